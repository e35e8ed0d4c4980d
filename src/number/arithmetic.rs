//! The four operations. Each tries machine words, and repeats the work in big integers on overflow.

use std::ops::{Add, Mul, Neg, Sub};

use dashu_ratio::RBig;

use super::Number;
use super::gcd::gcd;

type Words = (i64, i64);

#[inline(always)]
fn add_words((a, b): Words, (c, d): Words) -> Option<Number> {
    if b == 1 && d == 1 {
        return Number::from_words(a.checked_add(c)?, 1);
    }
    let (numerator, denominator) = (a.checked_mul(d)?.checked_add(c.checked_mul(b)?)?, b.checked_mul(d)?);
    // Only a factor that both denominators share can cancel.
    if b == 1 || d == 1 || gcd(b, d) == 1 {
        return Number::from_words(numerator, denominator);
    }
    let common = gcd(numerator, denominator);
    Number::from_words(numerator / common, denominator / common)
}

#[inline(always)]
fn multiply_words((a, b): Words, (c, d): Words) -> Option<Number> {
    let ((a, d), (c, b)) = (cancel(a, d), cancel(c, b));
    Number::from_words(a.checked_mul(c)?, b.checked_mul(d)?)
}

#[inline(always)]
fn subtract_words(left: Words, (c, d): Words) -> Option<Number> {
    add_words(left, (-c, d))
}

#[inline(always)]
fn divide_words(left: Words, (c, d): Words) -> Option<Number> {
    multiply_words(left, (d * c.signum(), c.abs()))
}

#[inline(always)]
fn cancel(numerator: i64, denominator: i64) -> Words {
    if denominator == 1 {
        return (numerator, 1);
    }
    let common = gcd(numerator, denominator);
    (numerator / common, denominator / common)
}

impl Number {
    #[inline(always)]
    fn combine(
        &self,
        other: &Self,
        small: impl Fn(Words, Words) -> Option<Self>,
        big: fn(&RBig, &RBig) -> RBig,
    ) -> Self {
        if let (Some(left), Some(right)) = (self.words(), other.words())
            && let Some(result) = small(left, right)
        {
            return result;
        }
        self.combine_big(other, big)
    }

    #[cold]
    fn combine_big(&self, other: &Self, operation: fn(&RBig, &RBig) -> RBig) -> Self {
        Self::from_big(operation(&self.to_big(), &other.to_big()))
    }

    /// The quotient, or `None` if `divisor` is zero.
    #[inline(always)]
    pub fn checked_div(&self, divisor: &Self) -> Option<Self> {
        if divisor.is_zero() { None } else { Some(self.combine(divisor, divide_words, |a, b| a / b)) }
    }
}

impl Add for &Number {
    type Output = Number;

    #[inline(always)]
    fn add(self, other: Self) -> Number {
        self.combine(other, add_words, |a, b| a + b)
    }
}

impl Sub for &Number {
    type Output = Number;

    #[inline(always)]
    fn sub(self, other: Self) -> Number {
        self.combine(other, subtract_words, |a, b| a - b)
    }
}

impl Mul for &Number {
    type Output = Number;

    #[inline(always)]
    fn mul(self, other: Self) -> Number {
        self.combine(other, multiply_words, |a, b| a * b)
    }
}

impl Neg for &Number {
    type Output = Number;

    #[inline]
    fn neg(self) -> Number {
        &Number::ZERO - self
    }
}
