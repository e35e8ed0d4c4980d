//! The sweep for `+ - * /` on natural numbers, as in a Countdown census.
//!
//! Adding a number to a whole table shifts its bitset, and only a few products and quotients fall
//! in range. Sub-hands that lack one card keep just the values that the card could bring into range.

use std::ops::RangeInclusive;

use fixedbitset::FixedBitSet;

use super::marks::{Marks, add_results, mark_split};
use super::naturals::Naturals;
use crate::number::Number;
use crate::operator::Operator;
use crate::rules::Usage;
use crate::search::budget::Stop;
use crate::search::growth::Growth;
use crate::search::hand::Bag;
use crate::search::split::Place;
use crate::search::tables::{Id, Key, Shelf, Shelved, Tables};

/// Beyond these, the bitsets and the marks outgrow the caches.
const MAX_END: i64 = 1 << 14;
const MAX_KEPT: i64 = 1 << 22;

/// What one hand's sweep leaves for the next.
#[derive(Debug)]
pub(crate) struct SweepCache {
    shelf: Shelf<Naturals>,
    /// The end of the range that the shelf is for.
    end: usize,
    /// All false between uses.
    is_seen: Vec<bool>,
}

impl SweepCache {
    pub(crate) fn new() -> Self {
        Self { shelf: Shelf::new(), end: 0, is_seen: Vec::new() }
    }

    /// An empty cache for another thread, which shares its tables with this one from now on.
    pub(crate) fn sibling(&mut self) -> Self {
        Self { shelf: self.shelf.sibling(), end: self.end, is_seen: Vec::new() }
    }

    pub(crate) fn bytes(&self) -> usize {
        self.shelf.bytes + self.is_seen.len()
    }
}

pub(super) struct WholeSweep<'t, 'a> {
    tables: &'t mut Tables<'a>,
    cache: &'t mut SweepCache,
    start: usize,
    end: usize,
    words: usize,
    /// The largest value that one more card could bring into range, for a hand's largest card.
    kept: usize,
}

impl<'t, 'a> WholeSweep<'t, 'a> {
    /// `None` unless the rules, the hand and the range all suit it.
    pub(super) fn new(
        tables: &'t mut Tables<'a>,
        cache: &'t mut SweepCache,
        range: &RangeInclusive<i64>,
    ) -> Option<Self> {
        let (grammar, hand, (start, end)) = (tables.grammar, tables.hand, range.clone().into_inner());
        let (rules, forbid) = (&grammar.rules, grammar.screen.forbid);
        let suits =
            grammar.is_mirrored && forbid.fractions && forbid.negatives && rules.operators() == Operator::ARITHMETIC;
        if !suits || rules.max_value().is_some() || hand.len() < 3 || start < 1 || end > MAX_END {
            return None;
        }
        let cards = hand.numbers(hand.all());
        let largest = cards.clone().try_fold(1, |_, card| card.to_i64().filter(|card| (1..MAX_KEPT).contains(card)))?;
        // Hands with different largest cards share their sub-hands, so the bound moves in steps.
        let kept = (end + 1) * largest.cast_unsigned().next_power_of_two().max(128).cast_signed();
        let fits = Growth::of(rules, cards.clone())?.ceiling(cards.skip(2)) <= Number::from(u32::MAX);
        let (start, end) = (start as usize, end as usize);
        (fits && kept <= MAX_KEPT).then(|| Self { tables, cache, start, end, words: end / 64 + 1, kept: kept as usize })
    }

    pub(super) fn run(mut self) -> Result<FixedBitSet, Stop> {
        let (grammar, hand) = (self.tables.grammar, self.tables.hand);
        if std::mem::replace(&mut self.cache.end, self.end) != self.end {
            // Other threads may still be on the old range, so this one stops sharing with them.
            self.cache.shelf = Shelf::new();
        }
        let mut marks =
            Marks { bits: vec![0; self.words], bytes: vec![0; 64 * self.words + 1], first_missing: self.start };
        let mut size = 1;
        grammar.for_each_split(hand, Place::whole(hand.all()), usize::MAX, |split| {
            // The most uneven splits mark the most, which leaves less of the range for the rest.
            if std::mem::replace(&mut size, split.parts[0].bag.len()) != split.parts[0].bag.len() {
                marks.gather();
            }
            if marks.first_missing > self.end {
                return Ok(());
            }
            let ids = [self.naturals(split.parts[0].bag)?, self.naturals(split.parts[1].bag)?];
            let parts = [self.cache.shelf.get(ids[0]), self.cache.shelf.get(ids[1])];
            mark_split(parts, grammar.rules.usage() == Usage::Any, &mut marks);
            self.tables.meter.count(parts[0].values().len() * parts[1].values().len())
        })?;
        marks.gather();
        marks.bits[self.words - 1] &= u64::MAX >> (63 - self.end % 64);
        let shifted = (self.start..=self.end).step_by(usize::BITS as usize).map(|first| {
            let word = |place: usize| u128::from(marks.bits.get(place).copied().unwrap_or(0));
            ((word(first / 64) | word(first / 64 + 1) << 64) >> (first % 64)) as usize
        });
        Ok(FixedBitSet::with_capacity_and_blocks(self.end - self.start + 1, shifted))
    }

    fn naturals(&mut self, bag: Bag) -> Result<Id<Naturals>, Stop> {
        let is_cut = bag.len() + 1 == self.tables.hand.len();
        let key = Key::new(self.tables.hand, bag, if is_cut { self.kept.ilog2() as u16 } else { 0 });
        if let Some(id) = self.cache.shelf.find(key).or_else(|| self.cache.shelf.borrow(key)) {
            return Ok(id);
        }
        let values: Vec<u32> = if is_cut {
            self.cut_values(bag)?
        } else {
            let id = self.tables.values(Place::whole(bag))?;
            self.tables.get(id).values().iter().filter_map(Number::to_i64).map(|value| value as u32).collect()
        };
        let naturals = Naturals::new(&values, self.words);
        self.tables.meter.hold(naturals.bytes())?;
        Ok(self.cache.shelf.insert(key, naturals))
    }

    /// The values of `bag` up to the bound that is kept.
    fn cut_values(&mut self, bag: Bag) -> Result<Vec<u32>, Stop> {
        let (grammar, hand, kept) = (self.tables.grammar, self.tables.hand, self.kept);
        let mut is_seen = std::mem::take(&mut self.cache.is_seen);
        is_seen.resize(is_seen.len().max(kept + 2), false);
        is_seen[0] = grammar.screen.forbid.zero;
        let (mut values, mut len, spare) = (Vec::new(), 0, kept + 1);
        is_seen[spare] = true;
        grammar.for_each_split(hand, Place::whole(bag), usize::MAX, |split| {
            let ids = [self.naturals(split.parts[0].bag)?, self.naturals(split.parts[1].bag)?];
            let [first, second] = ids.map(|id| self.cache.shelf.get(id).values());
            values.resize(values.len().max(len + 4 * first.len() * second.len()), 0);
            len += add_results([first, second], &mut is_seen[..=spare], &mut values[len..]);
            self.tables.meter.count(4 * first.len() * second.len())
        })?;
        values.truncate(len);
        values.iter().chain(&[0, spare as u32]).for_each(|&value| is_seen[value as usize] = false);
        self.cache.is_seen = is_seen;
        Ok(values)
    }
}
