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
use super::filler::Fillers;
use super::grammar::Grammar;
use super::graph::Graph;
use super::hand::Hand;
use super::meter::Meter;
use super::regroup;
use crate::number::Number;
use crate::rules::{Distinct, Usage};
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
    pub(crate) fn new(
        grammar: &'a Arc<Grammar>,
        hand: &'a Hand,
        meter: &'a Meter<'a>,
        fillers: Option<Fillers>,
        limit: usize,
    ) -> Self {
        let regroups = grammar.rules.distinct() != Distinct::None && regroup::is_sound(grammar, hand);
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
        self.sort_out(&lists, usize::MAX)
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
            let ending = ending.and_then(|()| self.sort_out(&lists, usize::MAX));
            if ending.is_err() && self.sieve.picks.len() == start {
                self.sort_out(&lists, SALVAGED)?;
            }
            if ending.is_err() || is_whole || self.is_full() {
                return ending;
            }
            self.sieve.truncate(start);
            slack = slack.map(|slack| slack + slack / 2);
        }
    }

    /// Offers the trees to the sieve, simplest first. With `most` set, it takes so many and nothing stops it.
    fn sort_out(&mut self, lists: &Lists, most: usize) -> Result<(), Stop> {
        let total = lists.iter().map(|(list, _)| list.len()).sum::<usize>().min(most);
        if total == 0 {
            return Ok(());
        }
        let (meter, mut claim, is_metered) = (self.meter, self.meter.claim(), most == usize::MAX && total > 16);
        let list_bytes = total * size_of::<Ranked>();
        let mut check =
            |bytes: usize| if is_metered { meter.check().and(claim.grow_to(list_bytes + bytes)) } else { Ok(()) };
        let mut found = Vec::with_capacity(total);
        for pick in
            lists.iter().flat_map(|(list, value)| list.clone().map(|tree| Pick { tree, value: *value })).take(most)
        {
            if found.len().is_multiple_of(1 << 16) {
                check(self.trees.bytes())?;
            }
            found.push((self.trees.get(pick.tree).rank(), pick));
        }
        if self.scope.ranks {
            sort_in_pieces(&mut found, &mut || check(self.trees.bytes()))?;
        }
        self.sieve.reserve(total);
        for (done, &(_, pick)) in found.iter().enumerate() {
            self.sieve.offer(&mut self.trees, pick, &self.values[pick.value as usize]);
            if done % 32 == 31 {
                meter.report("sorting out solutions", done, || total);
                check(self.trees.bytes() + self.sieve.bytes())?;
            }
        }
        Ok(())
    }

    pub(crate) fn finish(mut self, was_stopped: bool) -> Solutions {
        self.sieve.picks.truncate(if was_stopped { self.limit.min(SALVAGED) } else { self.limit });
        Solutions::listed(self.grammar, self.trees.archive, self.sieve.picks, self.values)
    }
}

type Ranked = ((u32, u64), Pick);

/// Sorts by rank. A long list is split at its median first, so that `check` can end it in good time.
fn sort_in_pieces(found: &mut [Ranked], check: &mut impl FnMut() -> Result<(), Stop>) -> Result<(), Stop> {
    check()?;
    if found.len() <= 1 << 19 {
        found.sort_unstable_by_key(|&(rank, _)| rank);
        return Ok(());
    }
    let (simpler, _, harder) = found.select_nth_unstable_by_key(found.len() / 2, |&(rank, _)| rank);
    sort_in_pieces(simpler, check).and_then(|()| sort_in_pieces(harder, check))
}
