//! Which integers of a range a hand makes, found by going forwards through all that it makes.
//!
//! Rules that allow only natural numbers have tables of their own, as bitsets.

mod divisor;
mod marks;
mod naturals;
mod probe;
mod tally;
mod whole;

use std::ops::RangeInclusive;

use fixedbitset::FixedBitSet;

use super::budget::Stop;
use super::chain::Chain;
use super::split::Place;
use super::tables::{Forks, Sink, Source, Tables};
use crate::number::Number;
pub(crate) use probe::probe;
pub(crate) use whole::SweepCache;
use whole::WholeSweep;

#[derive(Clone)]
struct Marks {
    start: i64,
    bits: FixedBitSet,
}

impl Sink for Marks {
    const WANTS_INTEGERS: bool = true;

    #[inline(always)]
    fn take(&mut self, value: Number, _: Chain, _: Source) {
        let offset = value.to_i64().and_then(|value| usize::try_from(value.checked_sub(self.start)?).ok());
        if let Some(offset) = offset.filter(|&offset| offset < self.bits.len()) {
            self.bits.insert(offset);
        }
    }

    fn bytes(&self) -> usize {
        self.bits.len() / 8
    }
}

impl Forks for Marks {
    fn fork(&self) -> Self {
        self.clone()
    }

    fn absorb(&mut self, fork: Self) {
        self.bits.union_with(&fork.bits);
    }
}

/// A bit for each integer in `range`, set if the hand makes it.
pub(crate) fn reachable(
    tables: &mut Tables,
    cache: &mut SweepCache,
    range: RangeInclusive<i64>,
) -> Result<FixedBitSet, Stop> {
    if let Some(kept) = WholeSweep::kept(tables, &range) {
        return WholeSweep::new(tables, cache, &range, kept).run();
    }
    let len = usize::try_from(range.end().abs_diff(*range.start()).saturating_add(1)).unwrap_or(usize::MAX);
    tables.meter.claim().grow_to(len / 8)?;
    let mut marks = Marks { start: *range.start(), bits: FixedBitSet::with_capacity(len) };
    for size in tables.grammar.sizes(tables.hand) {
        for root in tables.hand.selections(size) {
            tables.sweep(Place::whole(root), &mut marks)?;
        }
        if marks.bits.is_full() {
            break;
        }
    }
    Ok(marks.bits)
}
