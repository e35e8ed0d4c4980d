//! Going through the selections that a solution could use, less those that are soon ruled out.

use std::ops::RangeInclusive;

use itertools::Itertools;

use super::Meet;
use crate::number::Number;
use crate::search::budget::Stop;
use crate::search::growth::Growth;
use crate::search::halt::Halt;
use crate::search::hand::Bag;
use crate::search::split::Place;
use crate::search::tables::Tables;

/// Each thread gets about so many selections at a time. With fewer than the least, they share each search instead.
const MOST_PER_THREAD: usize = 128;
const LEAST_PER_THREAD: usize = 4;
/// Smaller selections are searched sooner than they are shared out, and larger ones keep all the threads busy.
pub(super) const SHARED: RangeInclusive<usize> = 6..=12;

impl Meet<'_, '_> {
    /// What `search` finds in the first selection that it finds anything in, the fewest numbers first.
    #[inline]
    pub(crate) fn find_in_roots<T>(
        tables: &mut Tables,
        mut search: impl FnMut(Meet) -> Result<Option<T>, Stop>,
    ) -> Result<Option<T>, Stop> {
        let mut visit = |tables: &mut Tables, root| {
            search(Meet::for_one_of_many(tables, root))?.map_or(Ok(()), |found| Err(Halt::Found(found)))
        };
        Halt::caught(
            tables.grammar.sizes(tables.hand).try_for_each(|size| Self::for_each_root(tables, size, &mut visit)),
        )
    }

    /// Visits, in order, the selections of `size` numbers that may make a target.
    #[inline]
    pub(crate) fn for_each_root<E: From<Stop>>(
        tables: &mut Tables,
        size: usize,
        visit: &mut impl FnMut(&mut Tables, Bag) -> Result<(), E>,
    ) -> Result<(), E> {
        let (hand, meter) = (tables.hand, tables.meter);
        if size == hand.len() {
            return visit(tables, hand.all());
        }
        let growth = Growth::of(&tables.grammar.rules, hand.numbers(hand.all()));
        let bound = growth.zip(tables.targets().iter().map(Number::height).min());
        let is_in_reach =
            |&root: &Bag| bound.as_ref().is_none_or(|(growth, least)| growth.ceiling(hand.numbers(root)) >= *least);
        let mut roots = hand.selections(size);
        while let Some(root) = roots.next() {
            if SHARED.contains(&size) && meter.is_parallel() {
                let batch = [root].into_iter().chain(roots.by_ref().take(MOST_PER_THREAD * meter.threads()));
                let batch = with_solutions(tables, batch.filter(is_in_reach).collect())?;
                batch.into_iter().try_for_each(|root| visit(tables, root))?;
            } else if is_in_reach(&root) {
                visit(tables, root)?;
            } else if size >= *SHARED.start() {
                meter.pace(size)?;
            }
        }
        Ok(())
    }
}

/// Builds, side by side, the value tables of the small places of `roots`, which are all of one size.
pub(super) fn build_small(tables: &mut Tables, roots: &[Bag]) -> Result<(), Stop> {
    let (Tables { grammar, hand, .. }, small) = (&*tables, roots[0].len().div_ceil(2));
    let bags = roots.iter().flat_map(|&root| hand.parts(root, small)).unique();
    let slots = || grammar.slots(false).filter(|&slot| grammar.can_fill(slot, small));
    tables.prefetch_values(bags.flat_map(|bag| slots().map(move |slot| Place { bag, slot })).collect())
}

/// Leaves out the selections that have no solution, if there are enough for each thread to search some alone.
fn with_solutions(tables: &mut Tables, roots: Vec<Bag>) -> Result<Vec<Bag>, Stop> {
    let meter = tables.meter;
    meter.check()?;
    if roots.len() < LEAST_PER_THREAD * meter.threads() {
        return Ok(roots);
    }
    // The value tables are built first, so that no two threads build the same one.
    build_small(tables, &roots)?;

    let mut stores = (0..meter.threads()).map(|_| tables.copy_of_store()).collect_vec();
    let mut searches = stores.iter_mut().map(|store| (tables.fork(store), Vec::new())).collect_vec();
    let ending = meter.share(&mut searches, &roots, |(tables, solvable), &root| {
        Ok(solvable.extend(Meet::new(tables, root).exists()?.then_some(root)))
    });
    let solvable = searches.into_iter().flat_map(|(fork, solvable)| {
        tables.absorb(fork);
        solvable
    });
    let solvable = solvable.collect_vec();
    ending.map(|()| roots.into_iter().filter(|root| solvable.contains(root)).collect())
}
