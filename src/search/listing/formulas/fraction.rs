//! Fractions that are never reduced, so that combining them takes no division.
//!
//! A needed value of 0/0 stands for any value, as `x` is in `0*x = 0`. It passes every test by
//! cross-multiplication, and whatever is combined with it is 0/0 too.

use std::ops::{Add, Mul, Sub};

use crate::number::Number;
use crate::rules::Forbid;

/// Three numbers of this many bits can be combined in any way within an `i64`.
const MAX_BITS: u64 = 20;

#[derive(Clone, Copy, Debug)]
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

    #[inline(always)]
    pub(super) fn is_any(self) -> bool {
        self.numerator == 0 && self.denominator == 0
    }

    /// Whether it is defined, and a step may come to it.
    #[inline(always)]
    pub(super) fn is_allowed(self, forbid: Forbid) -> bool {
        let Self { numerator, denominator } = self;
        let is_negative = numerator != 0 && (numerator ^ denominator) < 0;
        let is_fraction = forbid.fractions && denominator > 1 && numerator % denominator != 0;
        denominator != 0 && !forbid.rejects_kind(is_fraction, is_negative, numerator == 0)
    }
}
