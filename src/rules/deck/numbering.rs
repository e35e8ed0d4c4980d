//! Counting a deck's hands, and finding one by its number, without listing any.
//!
//! A hand from two piles is some cards from one and the rest from the other, so a pile's counts
//! are a convolution of its halves'. Like halves are shared, which makes a long range cheap.

use std::sync::Arc;

use itertools::Itertools;

use super::Rank;
use crate::number::Number;
use crate::rules::Order;

/// A one-to-one map from `0..len` to the hands of one size.
pub(crate) struct Numbering {
    ranks: Arc<[Rank]>,
    size: usize,
    order: Order,
    deck: Arc<Pile>,
}

/// Consecutive ranks.
struct Pile {
    ranks: usize,
    /// How many hands there are of each size.
    hands: Vec<Number>,
    halves: Option<[Arc<Pile>; 2]>,
}

impl Pile {
    /// `count` ranks that each have as many copies as `rank`.
    fn repeat(rank: &Rank, count: usize, size: usize, order: Order) -> Arc<Self> {
        if count == 1 {
            let hands = (0..=size).map(|cards| u8::from(cards == 0 || rank.has_more_than(cards - 1)).into()).collect();
            return Arc::new(Self { ranks: 1, hands, halves: None });
        }
        let half = Self::repeat(rank, count / 2, size, order);
        let even = Self::join(half.clone(), half, order);
        if count.is_multiple_of(2) { even } else { Self::join(even, Self::repeat(rank, 1, size, order), order) }
    }

    fn join(low: Arc<Self>, high: Arc<Self>, order: Order) -> Arc<Self> {
        let total = |cards| Self::splits(&low, &high, cards, order).fold(Number::ZERO, |sum, ways| &sum + &ways);
        let hands = (0..low.hands.len()).map(total).collect();
        Arc::new(Self { ranks: low.ranks + high.ranks, hands, halves: Some([low, high]) })
    }

    /// How many hands of `cards` take 0, 1, 2 and so on of them from `low`.
    fn splits(low: &Self, high: &Self, cards: usize, order: Order) -> impl Iterator<Item = Number> {
        (0..=cards)
            .map(move |lows| &(&low.hands[lows] * &high.hands[cards - lows]) * &merges(cards, lows, order).into())
    }

    /// The ranks of hand `index`, where the pile starts at rank `first`.
    fn hand(&self, first: usize, cards: usize, mut index: Number, order: Order) -> Vec<usize> {
        let Some([low, high]) = self.halves.as_ref().filter(|_| cards > 0) else { return vec![first; cards] };
        let mut lows = 0;
        for ways in Self::splits(low, high, cards, order) {
            if index < ways {
                break;
            }
            (index, lows) = (&index - &ways, lows + 1);
        }
        let low_hand = low.hand(first, lows, take_digit(&mut index, &low.hands[lows]), order);
        let high_index = take_digit(&mut index, &high.hands[cards - lows]);
        let high_hand = high.hand(first + low.ranks, cards - lows, high_index, order);
        let mut merge = index.to_i64().expect("32 cards merge in fewer than 2^32 ways").cast_unsigned();
        let mut left = cards;
        let low_comes_first = |_: &usize, _: &usize| {
            left -= 1;
            let with_low_first = merges(left, lows - 1, order);
            let is_low = merge < with_low_first;
            (merge, lows) = if is_low { (merge, lows - 1) } else { (merge - with_low_first, lows) };
            is_low
        };
        low_hand.into_iter().merge_by(high_hand, low_comes_first).collect()
    }
}

/// The ways to choose which `lows` of `cards` places hold the lower pile's cards.
fn merges(cards: usize, lows: usize, order: Order) -> u64 {
    match order {
        Order::Any => 1,
        Order::Fixed => (0..lows as u64).fold(1, |ways, chosen| ways * (cards as u64 - chosen) / (chosen + 1)),
    }
}

/// Removes and returns the last digit of `index` in a positive `base`.
fn take_digit(index: &mut Number, base: &Number) -> Number {
    let digit = index.checked_rem(base).expect("the base is positive");
    *index = (&*index - &digit).checked_div(base).expect("the base is positive");
    digit
}

impl Numbering {
    pub(super) fn new(ranks: Arc<[Rank]>, size: usize, order: Order) -> Self {
        let runs = ranks.chunk_by(|low, high| low.copies == high.copies);
        let piles = runs.map(|run| Pile::repeat(&run[0], run.len(), size, order));
        let deck = piles.tree_reduce(|low, high| Pile::join(low, high, order)).expect("a deck has cards");
        Self { ranks, size, order, deck }
    }

    pub(crate) fn len(&self) -> &Number {
        &self.deck.hands[self.size]
    }

    /// The hand at `index` modulo [`Self::len`], which must not be zero, and the quotient.
    pub(crate) fn hand(&self, mut index: Number) -> (Vec<Number>, Number) {
        let ranks = self.deck.hand(0, self.size, take_digit(&mut index, self.len()), self.order);
        (ranks.into_iter().map(|rank| self.ranks[rank].number.clone()).collect(), index)
    }
}
