//! One grouping of each sum and product, where the rules allow them all.
//!
//! A sum of k terms has about 2^k groupings. Written as its added terms and then its subtracted
//! ones, each kind in descending order, it passes through no negative value on the way to a
//! positive total. A product written likewise passes through no fraction on the way to an integer.

use std::num::NonZeroU64;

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
///
/// From the top, its bits hold the family, whether the part is added or multiplies, and the part's
/// numbers. The parts of one family come in descending order of that.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Extension(NonZeroU64);

const PRODUCT: u64 = 1 << 49;
const DIRECT: u64 = 1 << 48;

impl Extension {
    /// A step that has no numbers so far.
    pub(super) const SUBTRACTION: Self = Self(NonZeroU64::MIN);

    /// The step for `operator`, where the part is made of the numbers `last`.
    #[inline]
    pub(super) fn of(operator: &Binary, last: Bag) -> Option<Self> {
        let (family, is_inverted) = operator.family()?;
        let kind = u64::from(family == Family::Product) * PRODUCT + u64::from(!is_inverted) * DIRECT;
        Some(Self(Self::SUBTRACTION.0 | kind).ending_in(Place::whole(last).key()))
    }

    /// This step, which so far has no numbers, with those of the place that has this key.
    #[inline]
    pub(super) fn ending_in(self, key: u64) -> Self {
        Self(self.0 | key)
    }

    #[inline]
    pub(super) fn family(self) -> Family {
        if self.0.get() & PRODUCT == 0 { Family::Sum } else { Family::Product }
    }

    /// Whether the part is subtracted, or divides.
    #[inline]
    pub(super) fn is_inverted(self) -> bool {
        self.0.get() & DIRECT == 0
    }

    /// Whether the grouping stays standard if the operand on `side` ends with the step `inner`.
    #[inline]
    pub(super) fn accepts(self, side: Side, inner: Option<Self>) -> bool {
        self.can_follow(side, Endings::order(inner, self.family()))
    }

    /// Whether it does for any of the expressions that `endings` sums up.
    #[inline]
    pub(super) fn accepts_any(self, side: Side, endings: Endings) -> bool {
        self.can_follow(side, endings.0[self.family() as usize])
    }

    #[inline]
    fn can_follow(self, side: Side, order: u64) -> bool {
        order >= self.least_order(side)
    }

    /// What it asks of the operand on `side`.
    #[inline]
    pub(super) fn demands(self, side: Side) -> Demands {
        let least = |family| if family == self.family() { self.least_order(side) } else { 0 };
        Demands([least(Family::Sum), least(Family::Product)])
    }

    #[inline]
    fn least_order(self, side: Side) -> u64 {
        if side == Side::Left { self.0.get() } else { u64::MAX }
    }
}

/// For some expressions, and for each family, the highest order of a part that could follow one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Endings([u64; 2]);

impl Endings {
    /// Those of no expression at all.
    pub(super) const NONE: Self = Self([0; 2]);

    #[inline]
    pub(super) fn of(last_step: Option<Extension>) -> Self {
        Self([Self::order(last_step, Family::Sum), Self::order(last_step, Family::Product)])
    }

    #[inline]
    fn order(last_step: Option<Extension>, family: Family) -> u64 {
        last_step.filter(|step| step.family() == family).map_or(u64::MAX, |step| step.0.get())
    }

    #[inline]
    pub(super) fn or(self, other: Self) -> Self {
        Self([self.0[0].max(other.0[0]), self.0[1].max(other.0[1])])
    }
}

/// For each family, the lowest order of a last step that some step above can follow.
#[derive(Clone, Copy, Debug)]
pub(super) struct Demands([u64; 2]);

impl Demands {
    /// Those of an expression that nothing uses.
    pub(super) const NONE: Self = Self([u64::MAX; 2]);
    pub(super) const ANY: Self = Self([0; 2]);

    #[inline]
    pub(super) fn are_met_by(self, last_step: Extension) -> bool {
        last_step.0.get() >= self.0[last_step.family() as usize]
    }

    #[inline]
    pub(super) fn or(self, other: Self) -> Self {
        Self([self.0[0].min(other.0[0]), self.0[1].min(other.0[1])])
    }
}
