//! `mod` and `append`, which take integers only.

use super::definition::{Definition, Preimage, Side};
use super::notation::{Notation, Precedence, Spelling};
use crate::number::{Fault, Number};

pub(super) struct Mod;
pub(super) struct Append;

impl Definition for Mod {
    fn spelling(&self) -> Spelling<'_> {
        Spelling { name: "mod", symbol: "%", aliases: &["mod"], notation: Notation::PRODUCT }
    }

    fn effort(&self) -> u32 {
        14
    }

    fn apply(&self, left: &Number, right: &Number, _: u64) -> Result<Number, Fault> {
        left.checked_rem(right).ok_or(Fault::Undefined)
    }

    fn invert(&self, unknown: Side, known: &Number, result: &Number, _: u64) -> Preimage {
        let is_possible = match unknown {
            Side::Left => result < known,
            Side::Right => known.is_negative() || known == result || *known > result + result,
        };
        Preimage::unbounded_if(is_possible && known.is_integer() && result.is_natural())
    }

    fn is_invertible(&self) -> bool {
        false
    }
}

impl Definition for Append {
    fn spelling(&self) -> Spelling<'_> {
        let notation = Notation::infix(Precedence::Append, Precedence::Postfix);
        Spelling { name: "append", symbol: "||", aliases: &["‖"], notation }
    }

    fn effort(&self) -> u32 {
        12
    }

    fn apply(&self, left: &Number, right: &Number, _: u64) -> Result<Number, Fault> {
        let is_defined = left.is_natural() && right.is_natural();
        is_defined.then(|| &(left * &right.decimal_shift()) + right).ok_or(Fault::Undefined)
    }

    fn invert(&self, unknown: Side, known: &Number, result: &Number, max_bits: u64) -> Preimage {
        if !known.is_natural() || !result.is_natural() {
            return Preimage::None;
        }
        let candidate = match unknown {
            Side::Left => (result - known).checked_div(&known.decimal_shift()),
            Side::Right if known.is_zero() => Some(result.clone()),
            Side::Right => {
                result.decimal_shift().checked_div(&known.decimal_shift()).map(|shift| result - &(known * &shift))
            }
        };
        let works = |candidate: &Number| {
            let (left, right) = unknown.arrange(candidate, known);
            self.apply(left, right, max_bits).is_ok_and(|joined| joined == *result)
        };
        candidate.filter(works).into()
    }
}
