//! One grouping of each sum and product, where the rules allow them all.
//!
//! A sum of k terms has about 2^k groupings. Written as its added terms and then its subtracted
//! ones, each kind in descending order, it passes through no negative value on the way to a
//! positive total. A product written likewise passes through no fraction on the way to an integer.

use super::solutions::Tree;
use crate::operator::{Family, Operator, Side};
use crate::rules::{Distinct, Forbid};
use crate::search::grammar::Grammar;
use crate::search::graph::Body;
use crate::search::hand::{Bag, Hand};

/// Whether every solution can be written in the standard grouping, and no other is wanted.
pub(super) fn is_sound(grammar: &Grammar, hand: &Hand) -> bool {
    let rules = &grammar.rules;
    let has_partner = |inverse, direct| !rules.has(inverse) || rules.has(direct);
    let numbers = || hand.numbers(hand.all());
    let keeps_forbidden_out = grammar.screen.forbid == Forbid::NONE
        || numbers().all(|number| !number.is_negative() && (number.is_integer() || !grammar.screen.forbid.fractions))
            && grammar.screen.forbid.negatives;
    grammar.is_mirrored
        && rules.distinct() != Distinct::None
        && rules.max_value().is_none()
        && has_partner(&Operator::SUB, &Operator::ADD)
        && has_partner(&Operator::DIV, &Operator::MUL)
        && keeps_forbidden_out
}

/// A step that adds one part, `last`, to the end of a sum or a product.
#[derive(Clone, Copy)]
pub(super) struct Extension {
    pub(super) family: Family,
    pub(super) is_inverted: bool,
    pub(super) last: Bag,
}

impl Extension {
    /// Whether `operand` on this `side` leaves the sum or product in the standard grouping.
    #[inline]
    pub(super) fn accepts(self, grammar: &Grammar, side: Side, operand: &Tree) -> bool {
        let Body::Step(operator, _) = operand.body else { return true };
        match grammar.binary[usize::from(operator)].family() {
            Some((family, was_inverted)) if family == self.family => {
                side == Side::Left
                    && if was_inverted == self.is_inverted { self.last <= operand.last } else { self.is_inverted }
            }
            _ => true,
        }
    }
}
