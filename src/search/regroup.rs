//! One grouping of each sum and product, where the rules allow them all.
//!
//! A sum of k terms has about 2^k groupings. Written as its added terms and then its subtracted
//! ones, each kind in descending order, it passes through no negative value on the way to a
//! positive total. A product written likewise passes through no fraction on the way to an integer.

use super::grammar::Grammar;
use super::hand::{Bag, Hand};
use super::split::Place;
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

/// A step that puts one more part at the end of a sum or a product.
#[derive(Clone, Copy, Debug)]
#[repr(Rust, packed(4))]
pub(super) struct Extension {
    family: Family,
    /// Parts come in descending order of this.
    order: u64,
}

impl Extension {
    /// The step for `operator`, where the part is made of the numbers `last`.
    #[inline]
    pub(super) fn of(operator: &Binary, last: Bag) -> Option<Self> {
        operator.family().map(|(family, is_inverted)| Self {
            family,
            order: u64::from(!is_inverted) << 48 | Place::whole(last).key(),
        })
    }

    /// Whether the grouping stays standard if the operand on `side` ends with the step `inner`.
    #[inline]
    pub(super) fn accepts(self, side: Side, inner: Option<Self>) -> bool {
        self.accepts_any(side, Endings::of(inner))
    }

    /// Whether it does for any of the expressions that `endings` sums up.
    #[inline]
    pub(super) fn accepts_any(self, side: Side, endings: Endings) -> bool {
        endings.0[self.family as usize] >= if side == Side::Left { self.order } else { u64::MAX }
    }
}

/// For some expressions, and for each family, the highest order of a part that could follow one.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Endings([u64; 2]);

impl Endings {
    #[inline]
    pub(super) fn of(last_step: Option<Extension>) -> Self {
        let order = |family| last_step.filter(|step| step.family == family).map_or(u64::MAX, |step| step.order);
        Self([order(Family::Sum), order(Family::Product)])
    }

    #[inline]
    pub(super) fn or(self, other: Self) -> Self {
        Self([self.0[0].max(other.0[0]), self.0[1].max(other.0[1])])
    }
}
