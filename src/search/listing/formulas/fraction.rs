//! Fractions that are never reduced, so that combining them takes no division.
//!
//! A needed value of 0/0 stands for any value, as `x` is in `0*x = 0`. It passes every test by
//! cross-multiplication, and whatever is combined with it is 0/0 too.

use std::ops::{Add, Mul, Sub};

use crate::number::Number;
use crate::rules::Forbid;

/// Three numbers of this many bits can be combined in any way within an `i64`.
const MAX_BITS: u64 = 20;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Fraction<T = i64> {
    pub(super) numerator: T,
    pub(super) denominator: T,
}

impl<T: Copy + Add<Output = T> + Sub<Output = T> + Mul<Output = T>> Fraction<T> {
    /// The six combinations, in the order of [`Choice`](crate::search::moves::Choice).
    #[inline(always)]
    pub(super) fn combinations(self, other: Self) -> [Self; 6] {
        let (ad, cb) = (self.numerator * other.denominator, other.numerator * self.denominator);
        let (ac, bd) = (self.numerator * other.numerator, self.denominator * other.denominator);
        let over = |numerator, denominator| Self { numerator, denominator };
        [over(ad + cb, bd), over(ad - cb, bd), over(cb - ad, bd), over(ac, bd), over(ad, cb), over(cb, ad)]
    }
}

impl Fraction {
    pub(super) const ANY: Self = Self { numerator: 0, denominator: 0 };

    /// `None` if the number is too large.
    #[inline]
    pub(super) fn of(number: &Number) -> Option<Self> {
        let word = number.word().filter(|word| word.height() < 1 << MAX_BITS)?;
        Some(Self { numerator: word.numerator, denominator: word.denominator })
    }

    /// A bit for each of the `values` that a step may come to, and if they are `needs`, for each that is any value.
    #[inline(always)]
    pub(super) fn allowed(values: &[Self; 6], forbid: Forbid, are_needs: bool) -> u8 {
        let mask = |test: fn(i64, i64) -> bool| {
            (0..6).fold(0, |all, bit| all | u8::from(test(values[bit].numerator, values[bit].denominator)) << bit)
        };
        let (zeros, undefined) = (mask(|top, _| top == 0), mask(|_, bottom| bottom == 0));
        let mut barred = undefined;
        if forbid.negatives {
            // Nothing that is combined is negative then, so no denominator is.
            barred |= mask(|top, _| top < 0);
        }
        if forbid.zero {
            barred |= zeros;
        }
        if forbid.fractions {
            barred |= mask(|top, bottom| bottom > 1 && top % bottom != 0);
        }
        !barred | if are_needs { zeros & undefined } else { 0 }
    }
}
