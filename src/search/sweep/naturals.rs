//! A table of natural numbers, laid out for marking a whole range of results at once.

use std::ops::Range;

use crate::search::tables::Shelved;

const BITS: usize = u64::BITS as usize;

/// Values for a range that ends within `words` words of bits.
#[derive(Debug)]
pub(crate) struct Naturals {
    /// Those below twice the range's end in ascending order, then the rest in any.
    values: Vec<u32>,
    /// How many values come before each word of `bits`.
    ranks: Vec<u16>,
    /// The low values, after a margin of `words + 1` empty words.
    bits: Vec<u64>,
}

impl Shelved for Naturals {
    fn heap_bytes(&self) -> usize {
        size_of_val(&*self.values) + size_of_val(&*self.bits) + size_of_val(&*self.ranks)
    }
}

impl Naturals {
    /// `values` has no repeats.
    pub(super) fn new(values: &[u32], words: usize) -> Self {
        let (mut bits, limit) = (vec![0_u64; 3 * words + 2], 2 * words * BITS);
        let (mut sorted, mut high) = (vec![0; values.len()], values.len());
        for &value in values {
            // High values fill the list from the back. Both stores always happen, to spare a branch.
            let is_low = (value as usize) < limit;
            bits[words + 1 + (value as usize).min(limit) / BITS] |= u64::from(is_low) << (value as usize % BITS);
            sorted[high - 1] = value;
            high -= usize::from(!is_low);
        }
        let (mut low, mut ranks) = (0, Vec::with_capacity(2 * words + 1));
        for (start, &(mut word)) in (0..).step_by(BITS).zip(&bits[words + 1..]) {
            ranks.push(low as u16);
            while word != 0 {
                sorted[low] = start + word.trailing_zeros();
                (low, word) = (low + 1, word & (word - 1));
            }
        }
        Self { values: sorted, ranks, bits }
    }

    #[inline]
    pub(super) fn values(&self) -> &[u32] {
        &self.values
    }

    /// How many values are under `bound`, or under twice the range's end if that is less.
    #[inline(always)]
    pub(super) fn rank(&self, bound: usize) -> usize {
        let word = (bound / BITS).min(self.ranks.len() - 1);
        let under = self.bits[self.bits.len() - self.ranks.len() + word] & !(u64::MAX << (bound % BITS));
        usize::from(self.ranks[word]) + under.count_ones() as usize
    }

    /// Sets the bit of each value plus `offset`, which is within the range's end either way, in `words` of `marks`.
    #[inline(always)]
    pub(super) fn mark_shifted(&self, offset: isize, words: Range<usize>, marks: &mut [u64]) {
        let start = ((marks.len() + 1 + words.start) * BITS).wrapping_add_signed(-offset);
        let (source, shift) = (&self.bits[start / BITS..][..=words.len()], start % BITS);
        for ((mark, low), high) in marks[words].iter_mut().zip(source).zip(&source[1..]) {
            *mark |= (low >> shift) | (high << 1 << (BITS - 1 - shift));
        }
    }
}
