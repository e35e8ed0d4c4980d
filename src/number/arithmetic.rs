//! The four operations. Each tries machine words, and repeats the work in big integers on overflow.

use std::ops::{Add, Mul, Neg, Sub};

use dashu_ratio::RBig;

use super::{Number, Word};

impl Number {
    #[inline(always)]
    fn combine(&self, other: &Self, small: impl Fn(Word, Word) -> Option<Word>, big: fn(&RBig, &RBig) -> RBig) -> Self {
        if let (Some(left), Some(right)) = (self.word(), other.word())
            && let Some(result) = small(left, right)
        {
            return result.into();
        }
        self.combine_big(other, big)
    }

    #[cold]
    fn combine_big(&self, other: &Self, operation: fn(&RBig, &RBig) -> RBig) -> Self {
        Self::from_big(operation(&self.to_big(), &other.to_big()))
    }

    /// The quotient, or `None` if `divisor` is zero.
    #[inline]
    pub fn checked_div(&self, divisor: &Self) -> Option<Self> {
        if divisor.is_zero() { None } else { Some(self.combine(divisor, |a, b| a.times(b.reciprocal()), |a, b| a / b)) }
    }
}

impl Add for &Number {
    type Output = Number;

    #[inline]
    fn add(self, other: Self) -> Number {
        self.combine(other, Word::plus, |a, b| a + b)
    }
}

impl Sub for &Number {
    type Output = Number;

    #[inline]
    fn sub(self, other: Self) -> Number {
        self.combine(other, |a, b| a.plus(b.negated()), |a, b| a - b)
    }
}

impl Mul for &Number {
    type Output = Number;

    #[inline]
    fn mul(self, other: Self) -> Number {
        self.combine(other, Word::times, |a, b| a * b)
    }
}

impl Neg for &Number {
    type Output = Number;

    #[inline]
    fn neg(self) -> Number {
        self.word().map_or_else(|| &Number::ZERO - self, |word| word.negated().into())
    }
}
