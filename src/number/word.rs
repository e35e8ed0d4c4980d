//! Fractions in machine words. An operation gives `None` where it would overflow.

use super::gcd::gcd;

/// In lowest terms, with a positive denominator. Neither part is `i64::MIN`, so both can be negated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Word {
    pub(crate) numerator: i64,
    pub(crate) denominator: i64,
}

impl Word {
    pub(crate) const ZERO: Self = Self { numerator: 0, denominator: 1 };

    /// The parts must be in lowest terms, and the denominator positive.
    #[inline(always)]
    pub(super) fn new(numerator: i64, denominator: i64) -> Option<Self> {
        if numerator == i64::MIN { None } else { Some(Self { numerator, denominator }) }
    }

    #[inline(always)]
    fn parts(self) -> (i64, i64) {
        (self.numerator, self.denominator)
    }

    /// The larger of the numerator's magnitude and the denominator.
    #[inline(always)]
    pub(crate) fn height(self) -> u64 {
        self.numerator.unsigned_abs().max(self.denominator.cast_unsigned())
    }

    #[inline(always)]
    pub(crate) fn negated(self) -> Self {
        Self { numerator: -self.numerator, ..self }
    }

    /// The reciprocal of a value that isn't zero.
    #[inline(always)]
    pub(crate) fn reciprocal(self) -> Self {
        Self {
            numerator: if self.numerator < 0 { -self.denominator } else { self.denominator },
            denominator: self.numerator.abs(),
        }
    }

    #[inline(always)]
    pub(crate) fn plus(self, other: Self) -> Option<Self> {
        let ((a, b), (c, d)) = (self.parts(), other.parts());
        let (numerator, denominator) = (a.checked_mul(d)?.checked_add(c.checked_mul(b)?)?, b.checked_mul(d)?);
        // Only a factor that both denominators share can cancel.
        let (numerator, denominator) =
            if b == 1 || d == 1 { (numerator, denominator) } else { cancel(numerator, denominator) };
        Self::new(numerator, denominator)
    }

    #[inline(always)]
    pub(crate) fn times(self, other: Self) -> Option<Self> {
        let ((a, b), (c, d)) = (self.parts(), other.parts());
        let ((a, d), (c, b)) = (cancel(a, d), cancel(c, b));
        Self::new(a.checked_mul(c)?, b.checked_mul(d)?)
    }

    /// Whether the product is an integer, which is quicker to tell than to work out.
    #[inline(always)]
    pub(crate) fn times_is_whole(self, other: Self) -> bool {
        let divides =
            |divisor: i64, value: i64| divisor == 1 || value.unsigned_abs().is_multiple_of(divisor.cast_unsigned());
        divides(other.denominator, self.numerator) && divides(self.denominator, other.numerator)
    }
}

#[inline(always)]
fn cancel(numerator: i64, denominator: i64) -> (i64, i64) {
    if denominator == 1 {
        return (numerator, 1);
    }
    match gcd(numerator, denominator) {
        1 => (numerator, denominator),
        common => (numerator / common, denominator / common),
    }
}
