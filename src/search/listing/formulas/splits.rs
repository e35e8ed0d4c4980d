//! The splits of a small hand's bags, which depend only on where it has equal numbers.

use std::convert::Infallible;
use std::ops::Range;
use std::sync::OnceLock;

use super::MAX_NUMBERS;
use crate::search::grammar::Grammar;
use crate::search::hand::{Bag, Hand};
use crate::search::split::Place;

pub(super) struct Splits {
    all: Vec<[Bag; 2]>,
    by_bag: [Range<u16>; 1 << MAX_NUMBERS],
}

impl Splits {
    /// They are worked out once for all the hands of a pattern. The grammar must allow any grouping.
    #[inline]
    pub(super) fn of(grammar: &Grammar, hand: &Hand) -> &'static Self {
        static BY_PATTERN: [OnceLock<Box<Splits>>; 1 << MAX_NUMBERS] = [const { OnceLock::new() }; 1 << MAX_NUMBERS];
        BY_PATTERN[hand.pattern() as usize].get_or_init(|| Box::new(Self::new(grammar, hand)))
    }

    #[cold]
    fn new(grammar: &Grammar, hand: &Hand) -> Self {
        let (mut all, mut by_bag) = (Vec::new(), [const { 0..0 }; 1 << MAX_NUMBERS]);
        for bag in (2..=hand.len()).flat_map(|size| hand.picks(hand.all(), size)) {
            let start = all.len() as u16;
            let Ok(()) = grammar.for_each_split(hand, Place::whole(bag), usize::MAX, |split| {
                all.push(split.parts.map(|part| part.bag));
                Ok::<_, Infallible>(())
            });
            by_bag[bag.bits() as usize] = start..all.len() as u16;
        }
        Self { all, by_bag }
    }

    /// The ways to divide `bag` in two. The second part is the larger.
    #[inline]
    pub(super) fn get(&self, bag: Bag) -> &[[Bag; 2]] {
        let Range { start, end } = self.by_bag[bag.bits() as usize];
        &self.all[start.into()..end.into()]
    }
}
