//! The inner loop: residues combined eight at a time, and tested against a bitmap.

use pulp::Arch;
use smallvec::{SmallVec, smallvec};

use super::residue::{self, Factor, PRIME};
use crate::number::Number;
use crate::search::budget::Stop;
use crate::search::meter::Meter;
use crate::search::moves::Choice;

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
    /// A bit for each lane that holds a value.
    filled: u8,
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
        let mut block = Self { filled: u8::MAX >> (WIDTH - values.len()), ..Self::default() };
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

#[inline(always)]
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
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Suspect {
    pub(crate) outer: u32,
    pub(crate) inner: u32,
    /// The moves that passed.
    pub(crate) choice: Choice,
}

pub(crate) type Suspects = SmallVec<[Suspect; 4 * WIDTH]>;

/// A place in the outer table, and a block of the inner one.
type Cursor = (usize, usize);

/// Replaces `suspects` with the next pairs, in order, that may combine to a value in `bitmap`.
///
/// It pauses after `blocks` blocks, or when `suspects` is nearly full. It returns the number of
/// pairs that it tried, and where to go on from.
pub(crate) fn scan(
    lanes: [&Lanes; 2],
    bitmap: &Bitmap,
    start: Cursor,
    blocks: usize,
    suspects: &mut Suspects,
) -> (usize, Option<Cursor>) {
    Arch::new().dispatch(
        #[inline(always)]
        || scan_in_lanes(lanes, bitmap, start, blocks, suspects),
    )
}

#[inline(always)]
fn scan_in_lanes(
    lanes: [&Lanes; 2],
    bitmap: &Bitmap,
    start: Cursor,
    blocks: usize,
    suspects: &mut Suspects,
) -> (usize, Option<Cursor>) {
    let [outer, inner] = lanes;
    let (words, shift, inner_blocks) = (bitmap.words.as_slice(), bitmap.shift, inner.blocks.as_slice());
    assert!(!words.is_empty());
    suspects.clear();
    let tried = |(row, place): Cursor| (row - start.0) * inner.len + place * WIDTH - start.1 * WIDTH;
    let (mut allowance, mut first) = (blocks, start.1);
    for row in start.0..outer.len {
        let (block, lane) = (&outer.blocks[row / WIDTH], row % WIDTH);
        let value = block.residues[lane];
        let factor = Factor::new(residue::multiply(value, GATHER));
        let inverse = Factor::new(residue::multiply(block.inverses[lane], GATHER));
        let row_irregular = ((block.irregular >> lane) & 1).wrapping_neg();
        for (place, other) in (first..).zip(&inner_blocks[std::mem::take(&mut first)..]) {
            if allowance == 0 {
                return (tried((row, place)), Some((row, place)));
            }
            allowance -= 1;
            let added =
                test(words, shift, lanes!(lane => other.residues[lane].wrapping_add(value.wrapping_sub(PRIME))));
            let subtracted = test(words, shift, lanes!(lane => other.residues[lane].wrapping_sub(value)));
            let multiplied = test(words, shift, lanes!(lane => factor.times(other.residues[lane])));
            let divided = test(words, shift, lanes!(lane => factor.times(other.inverses[lane])));
            let inverted = test(words, shift, lanes!(lane => inverse.times(other.residues[lane])));
            let irregular = row_irregular | other.irregular;
            let passed = lanes!(lane => (added[lane] | subtracted[lane] | multiplied[lane] | divided[lane] | inverted[lane]) & 1);
            if irregular == 0 && passed == [0; WIDTH] {
                continue;
            }
            let choose = |passed: u32, moves: u8| (passed & 1).wrapping_neg() & u32::from(moves);
            let choices = lanes!(lane => choose(added[lane] | subtracted[lane], Choice::SUMS)
                | choose(multiplied[lane], Choice::PRODUCT)
                | choose(divided[lane] | inverted[lane], Choice::QUOTIENTS)
                | choose(u32::from(irregular) >> lane, Choice::ARITHMETIC.0));
            let bits = lanes!(lane => u32::from(choices[lane] != 0) << lane);
            let mut left = bits.iter().fold(0, |all, bit| all | bit) & u32::from(other.filled);
            while left != 0 {
                let lane = left.trailing_zeros() as usize % WIDTH;
                left &= left - 1;
                suspects.push(Suspect {
                    outer: row as u32,
                    inner: (place * WIDTH + lane) as u32,
                    choice: Choice(choices[lane] as u8),
                });
            }
            if suspects.len() > 3 * WIDTH {
                allowance = 0;
            }
        }
    }
    (tried((outer.len, 0)), None)
}
