//! How large `+ - * /` can make a value.

use crate::number::Number;
use crate::operator::Operator;
use crate::rules::Rules;

/// A bound on the numerator and denominator of anything made from some numbers.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Growth {
    stays_whole: bool,
}

impl Growth {
    /// `None` if the rules have an operator that outgrows the bound.
    pub(crate) fn of<'n>(rules: &Rules, numbers: impl IntoIterator<Item = &'n Number>) -> Option<Self> {
        const TAME: &[Operator] = &[Operator::ADD, Operator::SUB, Operator::MUL, Operator::DIV, Operator::NEG];
        let makes_no_fractions = rules.forbid().fractions || !rules.has(&Operator::DIV);
        let stays_whole = makes_no_fractions && numbers.into_iter().all(Number::is_integer);
        rules.has_only(TAME).then_some(Self { stays_whole })
    }

    /// Whether every value is an integer.
    pub(crate) fn stays_whole(self) -> bool {
        self.stays_whole
    }

    /// A size for which no step's result outweighs the product of its operands:
    /// `max(|n|, 2)` among integers, and `|p| + q` among fractions.
    #[inline(always)]
    pub(crate) fn weight(self, number: &Number) -> Number {
        match number.to_i64() {
            Some(integer) if self.stays_whole => integer.abs().max(2).into(),
            _ => &number.numerator().abs() + &number.denominator(),
        }
    }

    /// The bound: the product of the weights.
    #[inline(always)]
    pub(crate) fn ceiling<'n>(self, numbers: impl Iterator<Item = &'n Number> + Clone) -> Number {
        let in_words =
            numbers.clone().try_fold(1_i64, |product, number| product.checked_mul(self.weight(number).to_i64()?));
        in_words
            .map_or_else(|| numbers.fold(Number::ONE, |product, number| &product * &self.weight(number)), Number::from)
    }
}
