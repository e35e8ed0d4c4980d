//! Exact powers, roots and logarithms. Sizes are bounded before anything is computed.

use dashu_base::{NthRoot, UnsignedAbs};

use super::{Fault, Number};

impl Number {
    /// `self` to the power `exponent`, where that is rational and not far past `max_bits`.
    pub(crate) fn pow(&self, exponent: &Self, max_bits: u64) -> Result<Self, Fault> {
        if self.is_zero() {
            return if *exponent > Self::ZERO { Ok(Self::ZERO) } else { Err(Fault::Undefined) };
        }
        let (top, bottom) = (exponent.numerator(), exponent.denominator());
        if self.is_negative() && !bottom.is_odd() {
            return Err(Fault::Undefined);
        }
        let base = self.abs().root(&bottom).ok_or(Fault::Irrational)?;
        let magnitude = if base.is_one() {
            base
        } else {
            let times = top.to_i64().map(i64::unsigned_abs).ok_or(Fault::TooLarge)?;
            if (base.bits() - 1).saturating_mul(times) >= max_bits {
                return Err(Fault::TooLarge);
            }
            let power = base.raised(times as usize);
            if top.is_negative() { Self::ONE.checked_div(&power).ok_or(Fault::Undefined)? } else { power }
        };
        Ok(if self.is_negative() && top.is_odd() { -&magnitude } else { magnitude })
    }

    pub(super) fn raised(&self, times: usize) -> Self {
        let small = self.words().zip(u32::try_from(times).ok()).and_then(|((numerator, denominator), times)| {
            Self::from_words(numerator.checked_pow(times)?, denominator.checked_pow(times)?)
        });
        small.unwrap_or_else(|| Self::from_big(self.to_big().pow(times as _)))
    }

    fn is_odd(&self) -> bool {
        self.parts_modulo(2).0 == 1
    }

    /// The root of a positive number for a positive integer `degree`, if it is rational.
    fn root(&self, degree: &Self) -> Option<Self> {
        if degree.is_one() || self.is_one() {
            return Some(self.clone());
        }
        let degree = degree.to_i64().filter(|&degree| degree.cast_unsigned() < self.bits())? as usize;
        self.numerator().integer_root(degree)?.checked_div(&self.denominator().integer_root(degree)?)
    }

    fn integer_root(&self, degree: usize) -> Option<Self> {
        let floor = match self.to_i64() {
            Some(word) if degree == 2 => Self::whole(word.isqrt()),
            _ => Self::from_big(NthRoot::nth_root(&self.to_big().numerator().unsigned_abs(), degree).into()),
        };
        (floor.raised(degree) == *self).then_some(floor)
    }

    /// The only magnitude that an exponent taking `base` to `self` could have.
    ///
    /// Both heights must be powers of one integer. Euclid's algorithm on those unknown powers,
    /// carried out by dividing the heights, gives their ratio. `base` must not be 0, 1 or -1.
    pub(crate) fn logarithm_candidate(&self, base: &Self) -> Option<Self> {
        let (mut power, base) = (self.height(), base.height());
        let mut whole_part = 0;
        while power >= base {
            if !power.checked_rem(&base)?.is_zero() {
                return None;
            }
            power = power.checked_div(&base)?;
            whole_part += 1;
        }
        if power.is_one() {
            return Some(Self::whole(whole_part));
        }
        Some(&Self::whole(whole_part) + &Self::ONE.checked_div(&base.logarithm_candidate(&power)?)?)
    }
}
