//! The joins for all the large places of one size, run in order or side by side.

use hashbrown::HashMap;
use itertools::Itertools;
use smallvec::SmallVec;

use super::Meet;
use super::derive::Wanted;
use crate::search::budget::Stop;
use crate::search::grammar::{Place, Split};
use crate::search::graph::Derivation;
use crate::search::halt::Halt;
use crate::search::tables::{Id, Needs, Table, Tables};

/// Enough joins, or places, to keep threads busy.
const BATCH: usize = 512;

/// What is known of a large place that takes part in solutions.
pub(super) enum Large {
    /// Its needs can't be listed, so it gets a table of values as small places do.
    Open,
    /// The needed values that it does make.
    Made(Table),
}

pub(super) type Known = HashMap<Place, Large>;

/// Looks at a derivation, and either keeps something of it or ends the search.
pub(super) trait Collector: Sync {
    type Kept: Send;
    type Answer: Send;

    fn take(
        &self,
        tables: &Tables,
        derivation: Derivation,
        kept: &mut Vec<Self::Kept>,
    ) -> Result<(), Halt<Self::Answer>>;
}

pub(super) struct Level<'l, C: Collector> {
    pub(super) size: usize,
    pub(super) known: &'l Known,
    pub(super) collector: &'l C,
    pub(super) kept: &'l mut Vec<C::Kept>,
    /// Receives the places of this size that turn out to be open.
    pub(super) open: &'l mut Vec<Place>,
}

struct Job<'g> {
    place: Place,
    needs: Id<Needs>,
    split: Split<'g>,
}

impl<'a> Meet<'_, 'a> {
    pub(super) fn join_level<C: Collector>(&mut self, mut level: Level<C>) -> Result<(), Halt<C::Answer>> {
        let (grammar, hand, meter, root, size) =
            (self.tables.grammar, self.tables.hand, self.tables.meter, self.root, level.size);
        let slots = |bag| {
            grammar
                .slots(bag == root)
                .filter(move |&slot| grammar.can_fill(slot, size))
                .map(move |slot| Place { bag, slot })
        };
        let mut places = hand.parts(root, size).flat_map(slots);
        let (mut queue, mut claim, mut done) = (Vec::new(), meter.claim(), 0);
        loop {
            let batch: SmallVec<[Place; 1]> =
                places.by_ref().take(if meter.is_parallel() { BATCH } else { 1 }).collect();
            match batch.len() {
                0 => return self.flush(&mut queue, &mut level),
                1 => {}
                _ => self.tables.prefetch_needs(root, &batch)?,
            }
            for place in batch {
                meter.report("joining tables", done, || hand.count_parts(root, size));
                done += 1;
                self.join_place(place, &mut queue, &mut level)?;
                claim.grow_to(2 * size_of_val(level.kept.as_slice()))?;
            }
        }
    }

    fn join_place<C: Collector>(
        &mut self,
        place: Place,
        queue: &mut Vec<Job<'a>>,
        level: &mut Level<C>,
    ) -> Result<(), Halt<C::Answer>> {
        let (grammar, hand, meter, small) = (self.tables.grammar, self.tables.hand, self.tables.meter, self.small);
        let needs = self.tables.needs(self.root, place)?;
        if self.tables.get_needs(needs).is_open {
            level.open.push(place);
            return Ok(());
        }
        if self.tables.get_needs(needs).table.len() == 0 {
            return Ok(());
        }
        if grammar.numerals.concat {
            self.flush(queue, level)?;
            let wanted = Wanted { tables: self.tables, place, needs: self.tables.get_needs(needs) };
            wanted.by_leaves(&mut |derivation| level.collector.take(self.tables, derivation, level.kept))?;
        }
        let known = level.known;
        grammar.for_each_split(hand, place, if known.is_empty() { small } else { usize::MAX }, |split| {
            if split.parts.iter().any(|part| part.bag.len() > small && !known.contains_key(part)) {
                return Ok(meter.pace(1)?);
            }
            let job = Job { place, needs, split };
            if meter.is_parallel() {
                queue.push(job);
                return if queue.len() == BATCH { self.flush(queue, level) } else { Ok(()) };
            }
            for part in stored_parts(&job, known) {
                self.tables.values(part)?;
            }
            run(self.tables, &job, known, level.collector, level.kept)
        })
    }

    fn flush<C: Collector>(&mut self, queue: &mut Vec<Job>, level: &mut Level<C>) -> Result<(), Halt<C::Answer>> {
        if queue.is_empty() {
            return Ok(());
        }
        let (known, collector) = (level.known, level.collector);
        self.tables.prefetch_values(queue.iter().flat_map(|job| stored_parts(job, known)).collect_vec())?;
        let tables = &*self.tables;
        let results = tables.meter.map(queue, |job| {
            let mut kept = Vec::new();
            let answer = Halt::caught(run(tables, job, known, collector, &mut kept))?;
            Ok::<_, Stop>((kept, answer))
        })?;
        queue.clear();
        for (kept, answer) in results {
            level.kept.extend(kept);
            if let Some(answer) = answer {
                return Err(Halt::Found(answer));
            }
        }
        Ok(())
    }
}

fn made<'k>(part: &Place, known: &'k Known) -> Option<&'k Table> {
    match known.get(part)? {
        Large::Made(table) => Some(table),
        Large::Open => None,
    }
}

fn stored_parts(job: &Job, known: &Known) -> impl Iterator<Item = Place> {
    job.split.parts.into_iter().filter(move |part| made(part, known).is_none())
}

fn run<C: Collector>(
    tables: &Tables,
    job: &Job,
    known: &Known,
    collector: &C,
    kept: &mut Vec<C::Kept>,
) -> Result<(), Halt<C::Answer>> {
    let parts = job.split.parts.map(|part| made(&part, known).unwrap_or_else(|| tables.built(part)));
    let wanted = Wanted { tables, place: job.place, needs: tables.get_needs(job.needs) };
    let mut claim = tables.meter.claim();
    let start = kept.len();
    wanted.by_split(job.split, parts, &mut |derivation| {
        claim.grow_to(size_of_val(&kept[start..]))?;
        collector.take(tables, derivation, kept)
    })
}
