//! What each operator computes.

use num_traits::{One, Signed, ToPrimitive, Zero};

use super::{Value, value, whole};

/// No test allows a step of this many bits, so larger powers and factorials aren't computed.
const MAX_BITS: u32 = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Op {
    Add,
    Sub,
    Mul,
    Div,
    Pow,
    Root,
    Mod,
    Append,
    Concat,
    Point,
    Neg,
    Sqrt,
    Factorial,
    /// Custom, commutative and with an inverse: `a@b` is `(a+b)/2`.
    Mean,
    /// Custom, with an inverse: `a#b` is `2a+b`.
    Skew,
    /// Custom, commutative and without an inverse: `gap(a, b)` is `|a-b|`, undefined for equal operands.
    Gap,
}

impl Op {
    pub(crate) const ARITHMETIC: [Self; 4] = [Self::Add, Self::Sub, Self::Mul, Self::Div];
    pub(crate) const OTHERS: [Self; 12] = [
        Self::Pow,
        Self::Root,
        Self::Mod,
        Self::Append,
        Self::Concat,
        Self::Point,
        Self::Neg,
        Self::Sqrt,
        Self::Factorial,
        Self::Mean,
        Self::Skew,
        Self::Gap,
    ];

    pub(crate) fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }

    pub(crate) fn is_unary(self) -> bool {
        matches!(self, Self::Neg | Self::Sqrt | Self::Factorial)
    }

    pub(crate) fn is_binary(self) -> bool {
        !self.is_unary() && !matches!(self, Self::Concat | Self::Point)
    }

    pub(super) fn is_commutative(self) -> bool {
        matches!(self, Self::Add | Self::Mul | Self::Mean | Self::Gap)
    }

    /// The result, where it is defined and rational.
    pub(super) fn apply(self, operands: &[&Value]) -> Option<Value> {
        match (self, operands) {
            (Self::Add, &[a, b]) => Some(a + b),
            (Self::Sub, &[a, b]) => Some(a - b),
            (Self::Mul, &[a, b]) => Some(a * b),
            (Self::Div, &[a, b]) => (!b.is_zero()).then(|| a / b),
            (Self::Pow, &[a, b]) => power(a, b),
            (Self::Root, &[a, b]) => power(a, &(!b.is_zero()).then(|| b.recip())?),
            (Self::Mod, &[a, b]) => (a.is_integer() && is_natural(b) && !b.is_zero()).then(|| a - b * (a / b).floor()),
            (Self::Append, &[a, b]) => (is_natural(a) && is_natural(b)).then(|| value(&format!("{a}{b}"))),
            (Self::Mean, &[a, b]) => Some((a + b) / whole(2)),
            (Self::Skew, &[a, b]) => Some(a + a + b),
            (Self::Gap, &[a, b]) => (a != b).then(|| (a - b).abs()),
            (Self::Neg, &[a]) => Some(-a),
            (Self::Sqrt, &[a]) => power(a, &whole(2).recip()),
            (Self::Factorial, &[a]) => {
                let last = a.to_integer().to_u32().filter(|&last| is_natural(a) && last < MAX_BITS / 4)?;
                Some(Value::from_integer((1..=last).product()))
            }
            _ => panic!("{self:?} doesn't take {} operands", operands.len()),
        }
    }
}

pub(super) fn is_natural(value: &Value) -> bool {
    value.is_integer() && !value.is_negative()
}

fn power(base: &Value, exponent: &Value) -> Option<Value> {
    if base.is_zero() {
        return exponent.is_positive().then(Value::zero);
    }
    if base.is_negative() {
        let sign = whole(if exponent.numer().bit(0) { -1 } else { 1 });
        return Some(sign * power(&-base, exponent).filter(|_| exponent.denom().bit(0))?);
    }
    if base.is_one() {
        return Some(Value::one());
    }
    let degree = exponent.denom().to_u32().filter(|&degree| degree < MAX_BITS)?;
    let times = exponent.numer().to_i32().filter(|times| times.unsigned_abs() < MAX_BITS)?;
    let root = Value::new(base.numer().nth_root(degree), base.denom().nth_root(degree));
    (root.pow(degree.cast_signed()) == *base).then(|| root.pow(times))
}
