//! The inner loops of the whole-number sweep: the results of two tables, listed or marked.

use pulp::Arch;

use super::naturals::Naturals;

/// Writes to `list` the results that aren't yet seen, and returns how many. The last flag is always set.
#[inline(never)]
pub(super) fn add_results([first, second]: [&[u32]; 2], is_seen: &mut [bool], list: &mut [u32]) -> usize {
    let (mut len, Some(spare)) = (0, is_seen.len().checked_sub(1)) else { return 0 };
    for &a in first {
        for &b in second {
            for_each_result(a, b, 0, |result| {
                let value = result.min(spare as u64) as usize;
                list[len] = value as u32;
                len += usize::from(!std::mem::replace(&mut is_seen[value], true));
            });
        }
    }
    len
}

/// Visits the natural results of a pair, perhaps without quotients under `least`.
#[inline(always)]
fn for_each_result(a: u32, b: u32, least: usize, mut visit: impl FnMut(u64)) {
    let (large, small) = (a.max(b), a.min(b));
    visit(u64::from(large) + u64::from(small));
    visit((large - small).into());
    visit(u64::from(large) * u64::from(small));
    if small > 0 && u64::from(large) >= least as u64 * u64::from(small) && large % small == 0 {
        visit((large / small).into());
    }
}

/// Exact division by a small number, as a multiplication by its odd part's inverse modulo 2^32.
#[derive(Clone, Copy)]
struct Divisor {
    inverse: u32,
    twos: u32,
}

impl Divisor {
    #[inline(always)]
    fn new(divisor: u32) -> Self {
        let (twos, odd) = (divisor.trailing_zeros(), divisor >> divisor.trailing_zeros());
        // The first guess is right to five bits, and each of Newton's steps doubles that.
        let improve = |guess: u32, _| guess.wrapping_mul(2_u32.wrapping_sub(odd.wrapping_mul(guess)));
        Self { inverse: (0..3).fold(odd.wrapping_mul(3) ^ 2, improve), twos }
    }

    /// Multiples take all the results up to `u32::MAX / divisor`, so any other value gives a larger one.
    #[inline(always)]
    fn quotient_or_huge(self, value: u32) -> u32 {
        value.wrapping_mul(self.inverse).rotate_right(self.twos)
    }
}

/// The results so far. Single ones go into bytes, since setting a bit must wait for the last store.
pub(super) struct Marks {
    pub(super) bits: Vec<u64>,
    /// The last byte takes whatever is out of range.
    pub(super) bytes: Vec<u8>,
    /// Nothing under this needs marking.
    pub(super) first_missing: usize,
}

impl Marks {
    pub(super) fn gather(&mut self) {
        for (word, bytes) in
            self.bits.iter_mut().zip(self.bytes.as_chunks::<64>().0).filter(|(word, _)| **word != u64::MAX)
        {
            let pack = |word, eight: &[u8; 8]| {
                word << 8 | u64::from_le_bytes(*eight).wrapping_mul(0x0102_0408_1020_4080) >> 56
            };
            *word |= bytes.as_chunks::<8>().0.iter().rfold(0, pack);
        }
        while let Some(word) = self.bits.get(self.first_missing / 64) {
            match (word >> (self.first_missing % 64)).trailing_ones() {
                0 => break,
                run => self.first_missing += run as usize,
            }
        }
    }
}

pub(super) fn mark_split(parts: [&Naturals; 2], keeps_parts: bool, marks: &mut Marks) {
    Arch::new().dispatch(
        #[inline(always)]
        || mark_in_lanes(parts, keeps_parts, marks),
    );
}

#[inline(always)]
fn mark_in_lanes(parts: [&Naturals; 2], keeps_parts: bool, marks: &mut Marks) {
    let [first, second] = parts;
    let (least, bits, bytes) = (marks.first_missing, marks.bits.as_mut_slice(), marks.bytes.as_mut_slice());
    let (words, spare) = (least / 64..bits.len(), bytes.len() as u64 - 1);
    let mut mark = |value: u64| bytes[value.min(spare) as usize] = 1;
    if keeps_parts {
        first.mark_shifted(0, words.clone(), bits);
        second.mark_shifted(0, words.clone(), bits);
    }
    let values = second.values();
    for &a in first.values() {
        if a as usize >= least {
            values.iter().for_each(|&b| for_each_result(a, b, least, &mut mark));
            continue;
        }
        // Since `a` is under the range, so is anything taken from it or divided into it.
        second.mark_shifted(a as isize, words.clone(), bits);
        second.mark_shifted(-(a as isize), words.clone(), bits);
        if a <= 1 {
            second.mark_shifted(0, words.clone(), bits);
            continue;
        }
        let factors = second.rank((least as u32 / a) as usize)..second.rank((spare as u32 / a) as usize + 1);
        values[factors].iter().for_each(|&b| mark(u64::from(a) * u64::from(b)));
        let dividends = &values[second.rank(least * a as usize)..];
        if dividends.is_empty() {
            continue;
        }
        let divisor = Divisor::new(a);
        for batch in dividends.chunks(32) {
            let is_wanted = |&b: &u32| {
                divisor.quotient_or_huge(b).wrapping_sub(least as u32) < (spare as u32).saturating_sub(least as u32)
            };
            let mut wanted =
                batch.iter().zip(0_u32..).fold(0, |all, (b, place)| all | u32::from(is_wanted(b)) << place);
            while wanted != 0 {
                mark(divisor.quotient_or_huge(batch[wanted.trailing_zeros() as usize]).into());
                wanted &= wanted - 1;
            }
        }
    }
}
