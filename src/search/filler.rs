//! The numbers that a zero swallows.
//!
//! `0*x` is 0 for every `x`, so a search for `x` would have to list all that its numbers can make.
//! But `0*a*b*c` uses the same numbers and has the same cores, so a large `x` can be left out.

use super::grammar::Grammar;
use super::hand::{Bag, Hand};
use super::regroup;
use crate::number::Number;
use crate::operator::Operator;

/// Smaller hands list every `x` quickly enough, and share their needs with other hands.
const MIN_HAND: usize = 7;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Fillers {
    has_zero_target: bool,
}

impl Fillers {
    /// `None` where every `x` has to be tried. Solutions with the same cores must count as one.
    pub(crate) fn new(grammar: &Grammar, hand: &Hand, targets: &[Number]) -> Option<Self> {
        let may_skip = hand.len() >= MIN_HAND && grammar.rules.has(&Operator::MUL) && regroup::is_sound(grammar, hand);
        may_skip.then(|| Self { has_zero_target: targets.iter().any(Number::is_zero) })
    }

    /// Whether an `x` other than zero that is made of `bag` can be left out.
    pub(super) fn skips(self, hand: &Hand, bag: Bag) -> bool {
        // As a factor of its own, a dealt zero would be a core of a target of zero.
        bag.len() > 2 && !(self.has_zero_target && hand.numbers(bag).any(Number::is_zero))
    }
}
