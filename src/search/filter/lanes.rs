//! The inner loop: residues combined eight at a time, and tested against a bitmap.

use std::ops::Range;

use multiversion::multiversion;
use smallvec::{SmallVec, smallvec};

use super::residue::{self, Factor, PRIME};
use crate::number::Number;
use crate::search::budget::Stop;
use crate::search::meter::Meter;

const WIDTH: usize = 8;

/// Every stored residue is multiplied by this, which scatters small integers over the bitmap.
const SCATTER: u32 = 1_327_217_873;
const GATHER: u32 = residue::divide(1, SCATTER);

#[derive(Clone, Copy, Debug, Default)]
struct Block {
    residues: [u32; WIDTH],
    inverses: [u32; WIDTH],
    /// A bit for each value that has no residue or no inverse.
    irregular: u8,
}

/// A table's residues and their inverses.
#[derive(Debug)]
pub(crate) struct Lanes {
    blocks: SmallVec<[Block; 1]>,
    len: usize,
}

impl Lanes {
    pub(crate) fn new(values: &[Number], meter: &Meter) -> Result<Self, Stop> {
        let mut blocks = SmallVec::with_capacity(values.len().div_ceil(WIDTH));
        for batch in values.chunks(meter.chunk()) {
            meter.pace(batch.len())?;
            blocks.extend(batch.chunks(WIDTH).map(Block::new));
        }
        Ok(Self { blocks, len: values.len() })
    }
}

impl Block {
    fn new(values: &[Number]) -> Self {
        let mut block = Self::default();
        for (lane, value) in values.iter().enumerate() {
            let (numerator, denominator) = residue::parts(value);
            if numerator == 0 || denominator == 0 {
                block.irregular |= 1 << lane;
            } else {
                block.residues[lane] = scattered(numerator, denominator);
                block.inverses[lane] = scattered(denominator, numerator);
            }
        }
        // Spare lanes repeat the first, so that they pass no more often than it does.
        for lane in values.len()..WIDTH {
            (block.residues[lane], block.inverses[lane]) = (block.residues[0], block.inverses[0]);
        }
        block
    }
}

#[inline]
fn scattered(numerator: u32, denominator: u32) -> u32 {
    residue::divide(residue::multiply(numerator, SCATTER), denominator)
}

/// A Bloom filter of a table's residues, with both of a key's bits in one word.
#[derive(Debug)]
pub(crate) struct Bitmap {
    words: SmallVec<[u32; 16]>,
    shift: u32,
}

impl Bitmap {
    pub(crate) fn new(values: &[Number], meter: &Meter) -> Result<Self, Stop> {
        let len = (2 * values.len()).next_power_of_two().clamp(16, 1 << 28);
        // Keys are below 2^30.
        let mut bitmap = Self { words: smallvec![0; len], shift: 30 - len.ilog2() };
        for batch in values.chunks(meter.chunk()) {
            meter.pace(batch.len())?;
            // A value with no residue can't come from two that have both a residue and an inverse.
            for (numerator, denominator) in
                batch.iter().map(residue::parts).filter(|&(_, denominator)| denominator != 0)
            {
                let key = residue::unsigned(scattered(numerator, denominator));
                bitmap.words[(key >> bitmap.shift) as usize] |= 1 << (key & 31) | 1 << (key >> 5 & 31);
            }
        }
        Ok(bitmap)
    }
}

/// An array with `$value` in each lane. Unlike a closure, it is sure to compile to vector code.
macro_rules! lanes {
    ($lane:ident => $value:expr) => {{
        let mut lanes = [0; WIDTH];
        for ($lane, slot) in lanes.iter_mut().enumerate() {
            *slot = $value;
        }
        lanes
    }};
}

/// Sets the lowest bit of each lane whose residue, given within `±PRIME`, may be in the bitmap.
#[inline(always)]
fn test(words: &[u32], shift: u32, residues: [u32; WIDTH]) -> [u32; WIDTH] {
    // The mask changes nothing, but spares the bounds checks.
    let mask = words.len() - 1;
    let words = &words[..=mask];
    let keys = lanes!(lane => residue::unsigned(residues[lane]));
    let places = lanes!(lane => keys[lane] >> shift);
    let found = lanes!(lane => words[places[lane] as usize & mask]);
    lanes!(lane => (found[lane] >> (keys[lane] & 31)) & (found[lane] >> ((keys[lane] >> 5) & 31)))
}

/// A pair of values that the filter could not rule out.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Suspect {
    pub(crate) outer: u32,
    pub(crate) inner: u32,
    /// Whether its sum or difference passed, and whether its product or a quotient did.
    pub(crate) families: [bool; 2],
}

/// Adds to `suspects`, in order, the pairs from `rows` of `outer` and `columns` of `inner` that
/// may combine to a value in `bitmap`. `columns` starts at a multiple of eight.
#[multiversion(targets("x86_64+avx2+bmi2"))]
pub(crate) fn scan(
    (outer, rows): (&Lanes, Range<usize>),
    (inner, columns): (&Lanes, Range<usize>),
    bitmap: &Bitmap,
    suspects: &mut SmallVec<[Suspect; 32]>,
) {
    let (words, shift) = (bitmap.words.as_slice(), bitmap.shift);
    assert!(!words.is_empty());
    let blocks = &inner.blocks[columns.start / WIDTH..columns.end.div_ceil(WIDTH)];
    for row in rows {
        let (block, lane) = (&outer.blocks[row / WIDTH], row % WIDTH);
        let value = block.residues[lane];
        let factor = Factor::new(residue::multiply(value, GATHER));
        let inverse = Factor::new(residue::multiply(block.inverses[lane], GATHER));
        let row_irregular = (block.irregular >> lane & 1).wrapping_neg();
        for (place, other) in blocks.iter().enumerate() {
            let added =
                test(words, shift, lanes!(lane => other.residues[lane].wrapping_add(value.wrapping_sub(PRIME))));
            let subtracted = test(words, shift, lanes!(lane => other.residues[lane].wrapping_sub(value)));
            let multiplied = test(words, shift, lanes!(lane => factor.times(other.residues[lane])));
            let divided = test(words, shift, lanes!(lane => factor.times(other.inverses[lane])));
            let inverted = test(words, shift, lanes!(lane => inverse.times(other.residues[lane])));
            let sums = lanes!(lane => (added[lane] | subtracted[lane]) & 1);
            let passed = lanes!(lane => sums[lane] | ((multiplied[lane] | divided[lane] | inverted[lane]) & 1) << 1);
            let irregular = row_irregular | other.irregular;
            if irregular == 0 && passed == [0; WIDTH] {
                continue;
            }
            let start = columns.start + place * WIDTH;
            for (lane, &passed) in passed.iter().enumerate().take(inner.len - start) {
                let passed = if irregular >> lane & 1 == 1 { 3 } else { passed };
                if passed != 0 {
                    suspects.push(Suspect {
                        outer: row as u32,
                        inner: (start + lane) as u32,
                        families: [passed & 1 != 0, passed & 2 != 0],
                    });
                }
            }
        }
    }
}
