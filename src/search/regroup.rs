//! One grouping of each sum and product, where the rules allow them all.
//!
//! A sum of k terms has about 2^k groupings. Written as its added terms and then its subtracted
//! ones, each kind in descending order, it passes through no negative value on the way to a
//! positive total. A product written likewise passes through no fraction on the way to an integer.

use super::grammar::Grammar;
use super::hand::{Bag, Hand};
use crate::operator::{Binary, Family, Operator, Side};
use crate::rules::Forbid;

/// Whether every solution can be written in the standard grouping.
pub(super) fn is_sound(grammar: &Grammar, hand: &Hand) -> bool {
    let rules = &grammar.rules;
    let has_partner = |inverse, direct| !rules.has(inverse) || rules.has(direct);
    let numbers = || hand.numbers(hand.all());
    let keeps_forbidden_out = grammar.screen.forbid == Forbid::NONE
        || numbers().all(|number| !number.is_negative() && (number.is_integer() || !grammar.screen.forbid.fractions))
            && grammar.screen.forbid.negatives;
    grammar.is_mirrored
        && rules.max_value().is_none()
        && has_partner(&Operator::SUB, &Operator::ADD)
        && has_partner(&Operator::DIV, &Operator::MUL)
        && keeps_forbidden_out
}

/// A step that puts one more part, made of the numbers `last`, at the end of a sum or a product.
#[derive(Clone, Copy, Debug)]
pub(super) struct Extension {
    family: Family,
    is_inverted: bool,
    last: Bag,
}

impl Extension {
    #[inline]
    pub(super) fn of(operator: &Binary, last: Bag) -> Option<Self> {
        operator.family().map(|(family, is_inverted)| Self { family, is_inverted, last })
    }

    /// Whether the grouping stays standard if the operand on `side` ends with the step `inner`.
    #[inline]
    pub(super) fn accepts(self, side: Side, inner: Option<Self>) -> bool {
        inner.filter(|inner| inner.family == self.family).is_none_or(|inner| {
            side == Side::Left
                && if inner.is_inverted == self.is_inverted { self.last <= inner.last } else { self.is_inverted }
        })
    }
}
