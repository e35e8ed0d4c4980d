//! From derivations to distinct solutions, simplest first.

mod count;
mod efforts;
mod expand;
mod formulas;
mod sieve;
mod solutions;
mod trees;

use std::ops::Range;
use std::sync::Arc;

use smallvec::SmallVec;

use super::budget::Stop;
use super::grammar::Grammar;
use super::graph::Graph;
use super::hand::Hand;
use super::meter::Meter;
use super::regroup;
use super::tables::Tables;
use crate::number::Number;
use crate::rules::Usage;
use expand::{Expander, Scope};
use formulas::Formulas;
use sieve::Sieve;
use solutions::Pick;
pub(crate) use solutions::Solutions;
use trees::Trees;

/// The most solutions that a stopped search sorts out, so that it still ends promptly.
const SALVAGED: usize = 20_000;

/// Trees that lie side by side, and the place of their value.
type Lists = SmallVec<[(Range<u32>, u32); 8]>;

pub(crate) struct Listing<'a> {
    grammar: &'a Arc<Grammar>,
    hand: &'a Hand,
    meter: &'a Meter<'a>,
    trees: Trees<'a>,
    sieve: Sieve<'a>,
    scope: Scope<'a>,
    /// How many solutions are wanted, if any.
    limit: usize,
    /// Solutions that were counted without being built.
    counted: u64,
    /// The values of the solutions.
    values: SmallVec<[Number; 2]>,
}

impl<'a> Listing<'a> {
    /// A list of the `limit` simplest solutions. With a limit of 0, it counts them all.
    ///
    /// Unless it `wants_every_tree`, it may go by one grouping of each sum and product.
    pub(crate) fn new(grammar: &'a Arc<Grammar>, tables: &Tables<'a>, limit: usize, wants_every_tree: bool) -> Self {
        let Tables { hand, meter, fillers, .. } = *tables;
        let regroups = !wants_every_tree && regroup::is_sound(grammar, hand);
        let takes_all = regroups && hand.len() <= formulas::MAX_NUMBERS;
        // Different selections can spell the same numerals.
        let sieve = Sieve::new(grammar, hand, takes_all || grammar.numerals.concat);
        let scope = Scope {
            slack: None,
            fillers: fillers.map(|fillers| (fillers, hand)),
            regroups,
            takes_all,
            ranks: limit > 0 || sieve.reads_texts(),
        };
        Self {
            grammar,
            hand,
            meter,
            trees: Trees::new(grammar),
            sieve,
            scope,
            limit,
            counted: 0,
            values: SmallVec::new(),
        }
    }

    pub(crate) fn len(&self) -> u64 {
        self.sieve.picks.len() as u64 + self.counted
    }

    /// Whether the limit has been reached, so that solutions may have been left out.
    pub(crate) fn is_full(&self) -> bool {
        self.limit > 0 && self.sieve.picks.len() >= self.limit
    }

    /// The values that the solutions make, listed or not.
    pub(crate) fn values(&self) -> &[Number] {
        &self.values
    }

    fn place_of(&mut self, value: &Number) -> u32 {
        self.values.iter().position(|held| held == value).unwrap_or_else(|| {
            self.values.push(value.clone());
            self.values.len() - 1
        }) as u32
    }

    /// Whether [`Self::try_formulas`] can do the whole search.
    pub(crate) fn has_few_formulas(&self) -> bool {
        self.scope.takes_all && self.hand.len() > 1 && self.grammar.rules.usage() == Usage::All
    }

    /// Adds the solutions for `targets` by trying every formula.
    pub(crate) fn try_formulas(&mut self, targets: &[Number]) -> Result<(), Stop> {
        let mut lists = Lists::new();
        for target in targets {
            let (place, known) = (self.values.len() as u32, lists.len());
            let nodes = Formulas::solve(self.grammar, self.hand, &mut self.trees, target, |tree| {
                lists.push((tree..tree + 1, place))
            });
            self.values.extend((lists.len() > known).then(|| target.clone()));
            self.meter.count(nodes)?;
        }
        self.meter.hold(self.trees.bytes())?;
        self.sort_out(&lists)
    }

    /// Adds the solutions in `graph`, whose roots all use more numbers than those before.
    pub(crate) fn add(&mut self, mut graph: Graph) -> Result<(), Stop> {
        if graph.roots.is_empty() {
            return Ok(());
        }
        let mut claim = self.meter.claim();
        claim.grow_to(graph.bytes())?;
        graph.seal(self.meter, !self.trees.needs_forms)?;
        let places: SmallVec<[u32; 8]> =
            graph.roots.iter().map(|&root| self.place_of(&graph.node(root).value)).collect();
        if self.is_full() {
            return Ok(());
        }
        if !self.scope.ranks
            && !self.trees.needs_forms
            && let Some(total) = count::trees(self.grammar, &graph).and_then(|more| self.counted.checked_add(more))
        {
            self.counted = total;
            return Ok(());
        }
        self.list(&graph, &places)
    }

    fn list(&mut self, graph: &Graph, places: &[u32]) -> Result<(), Stop> {
        let start = self.sieve.picks.len();
        // Only solutions within the slack of the simplest are built, and it widens until there are enough.
        let mut slack = (1..usize::MAX).contains(&self.limit).then_some(4);
        loop {
            let mut expander =
                Expander::new(self.grammar, self.meter, graph, &mut self.trees, Scope { slack, ..self.scope });
            let mut lists = Lists::new();
            let ending = expander.expand_roots(|list| lists.push((list, places[lists.len()])));
            let is_whole = expander.finish();
            let ending = ending.and_then(|()| self.sort_out(&lists));
            if ending.is_err() && self.sieve.picks.len() == start {
                return ending.and(self.salvage(&lists));
            }
            if ending.is_err() || is_whole || self.is_full() {
                return ending;
            }
            self.sieve.truncate(start);
            slack = slack.map(|slack| slack + slack / 2);
        }
    }

    /// Offers the trees to the sieve, simplest first.
    fn sort_out(&mut self, lists: &Lists) -> Result<(), Stop> {
        let (meter, mut claim) = (self.meter, self.meter.claim());
        let total: usize = lists.iter().map(|(list, _)| list.len()).sum();
        let fixed = total * size_of::<Ranked>() + size_of_val(&*self.trees.archive.trees);
        claim.grow_to(fixed + self.trees.forms.bytes())?;
        let found = self.ranked(lists, total, &mut || meter.check())?;
        self.sieve.reserve(total);
        let mut work = 0_u32;
        for (done, &(_, pick)) in found.iter().enumerate() {
            let held = fixed + self.sieve.bytes();
            self.sieve.offer(&mut self.trees, pick, &self.values[pick.value as usize], &mut |bytes| {
                work = work.wrapping_add(1);
                if !work.is_multiple_of(64) {
                    return Ok(());
                }
                meter.report("sorting out solutions", done, || total);
                meter.pace(2048).and(claim.grow_to(held + bytes))
            })?;
        }
        Ok(())
    }

    /// Sorts out a few of the trees after a stop, with a fixed allowance of work in place of the budget.
    fn salvage(&mut self, lists: &Lists) -> Result<(), Stop> {
        let mut allowance = 8 * SALVAGED;
        for (_, pick) in self.ranked(lists, SALVAGED, &mut || Ok(()))? {
            self.sieve.offer(&mut self.trees, pick, &self.values[pick.value as usize], &mut |_| {
                allowance = allowance.checked_sub(1).ok_or(Stop::Timeout)?;
                Ok(())
            })?;
        }
        Ok(())
    }

    /// Up to `most` of the trees, in order where that matters. `check` is called during long work.
    fn ranked(
        &self,
        lists: &Lists,
        most: usize,
        check: &mut impl FnMut() -> Result<(), Stop>,
    ) -> Result<Vec<Ranked>, Stop> {
        let mut found = Vec::with_capacity(most);
        for (list, value) in lists {
            for tree in list.clone().take(most - found.len()) {
                found.push((self.trees.get(tree).rank(), Pick { tree, value: *value }));
                if found.len().is_multiple_of(1 << 16) {
                    check()?;
                }
            }
        }
        if self.scope.ranks {
            sort_in_pieces(&mut found, check)?;
        }
        Ok(found)
    }

    pub(crate) fn finish(mut self, was_stopped: bool) -> Solutions {
        self.sieve.picks.truncate(if was_stopped { self.limit.min(SALVAGED) } else { self.limit });
        Solutions::listed(self.grammar, self.trees.archive, self.sieve.picks, self.values)
    }
}

type Ranked = ((u32, u64), Pick);

/// Sorts by rank. A long list is split at its median first, so that `check` can end it in good time.
fn sort_in_pieces(found: &mut [Ranked], check: &mut impl FnMut() -> Result<(), Stop>) -> Result<(), Stop> {
    if found.len() <= 1 << 19 {
        found.sort_unstable_by_key(|&(rank, _)| rank);
        return Ok(());
    }
    let (simpler, _, harder) = found.select_nth_unstable_by_key(found.len() / 2, |&(rank, _)| rank);
    [simpler, harder].into_iter().try_for_each(|piece| check().and_then(|()| sort_in_pieces(piece, check)))
}
