//! From derivations to distinct solutions, simplest first.

mod classes;
mod count;
mod efforts;
mod expand;
mod formulas;
mod normalise;
mod picks;
mod roots;
mod scope;
mod sieve;
mod solutions;
mod standard;
mod trees;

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
use crate::rules::Distinct;
use classes::Classes;
use formulas::{Formulas, Room};
use picks::{Picks, SALVAGED};
use scope::Scope;
use sieve::Sieve;
pub(crate) use solutions::Solutions;
use trees::{Archive, Repeats};

/// An archive with room for more trees than this isn't kept.
const KEPT_TREES: usize = 1 << 11;

/// What one listing leaves for the next, so that a batch of small hands allocates little and shares its cores.
#[derive(Debug, Default)]
pub(crate) struct Scratch {
    archive: Archive,
    classes: Option<Box<Classes>>,
    formulas: Room,
}

pub(crate) struct Listing<'a> {
    grammar: &'a Arc<Grammar>,
    hand: &'a Hand,
    meter: &'a Meter<'a>,
    sieve: Sieve<'a>,
    scratch: &'a mut Scratch,
    picks: Picks,
    scope: Scope<'a>,
    /// How many of the picks are from earlier rounds.
    settled: usize,
    /// How many solutions are wanted, if any.
    limit: usize,
    /// Solutions that were counted without being kept.
    counted: u64,
    /// The values of the solutions.
    values: SmallVec<[Number; 2]>,
}

impl<'a> Listing<'a> {
    /// A list of the `limit` simplest solutions. With a limit of 0, it counts them all.
    ///
    /// Unless it `wants_every_tree`, it may go by one grouping of each sum and product.
    pub(crate) fn new(
        grammar: &'a Arc<Grammar>,
        tables: &Tables<'a>,
        scratch: &'a mut Scratch,
        limit: usize,
        wants_every_tree: bool,
    ) -> Self {
        let Tables { hand, meter, fillers, .. } = *tables;
        let regroups = !wants_every_tree && regroup::is_sound(grammar, hand);
        let repeats = match grammar.rules.distinct() {
            // Different selections can spell the same numerals.
            Distinct::None if !grammar.numerals.concat => Repeats::Never,
            _ if regroups && grammar.screen.forbid.negatives => Repeats::Rarely,
            _ => Repeats::Freely,
        };
        let picks = Picks::new(grammar, hand);
        let takes_all = regroups && formulas::are_few(grammar, hand, tables.targets());
        let scope = Scope {
            slack: None,
            ceiling: u32::MAX,
            fillers: fillers.map(|fillers| (fillers, hand)),
            regroups,
            takes_all,
            prunes_idle: grammar.rules.distinct() == Distinct::Essential && !takes_all,
        };
        let mut sieve = Sieve::new(grammar, meter, repeats, limit > 0 || picks.reads_texts());
        (sieve.trees.archive, sieve.classes) = (std::mem::take(&mut scratch.archive), scratch.classes.take());
        Self {
            grammar,
            hand,
            meter,
            sieve,
            scratch,
            picks,
            scope,
            settled: 0,
            limit,
            counted: 0,
            values: SmallVec::new(),
        }
    }

    pub(crate) fn len(&self) -> u64 {
        self.picks.trees.len() as u64 + self.counted
    }

    /// Whether the limit has been reached, so that solutions may have been left out.
    pub(crate) fn is_full(&self) -> bool {
        self.limit > 0 && self.picks.trees.len() >= self.limit
    }

    /// The values that the solutions make, listed or not.
    pub(crate) fn values(&self) -> &[Number] {
        &self.values
    }

    /// Those values, in ascending order.
    pub(crate) fn take_values(&mut self) -> SmallVec<[Number; 2]> {
        self.values.sort_unstable();
        std::mem::take(&mut self.values)
    }

    fn note_value(&mut self, value: &Number) {
        if !self.values.contains(value) {
            self.values.push(value.clone());
        }
    }

    /// Moves on to the solutions that use more numbers than those so far.
    pub(crate) fn start_round(&mut self) {
        self.sieve.start_round();
        self.settled = self.picks.trees.len();
    }

    /// Whether [`Self::try_formulas`] can do the whole search.
    pub(crate) fn has_few_formulas(&self) -> bool {
        self.scope.takes_all
    }

    /// Adds the solutions for `targets` that use `size` numbers.
    pub(crate) fn try_formulas(&mut self, targets: &[Number], size: usize) -> Result<(), Stop> {
        let ending = targets.iter().try_for_each(|target| {
            let mut formulas =
                Formulas::new(self.grammar, self.hand, target, &mut self.scratch.formulas, &mut self.sieve);
            let ending = self.hand.selections(size).try_for_each(|root| formulas.solve(root));
            let Formulas { nodes, is_solved, .. } = formulas;
            if is_solved {
                self.note_value(target);
            }
            ending.and(self.meter.count(nodes))
        });
        let ending = ending.and_then(|()| self.meter.touch(self.scratch.formulas.bytes()));
        self.harvest(ending)
    }

    /// Makes the solutions in `graph` those of this round. With a `ceiling`, it takes only those within that effort.
    pub(crate) fn add(&mut self, mut graph: Graph, ceiling: Option<u32>) -> Result<(), Stop> {
        if graph.roots.is_empty() {
            return Ok(());
        }
        let mut claim = self.meter.claim();
        claim.grow_to(graph.bytes())?;
        graph.roots.iter().for_each(|&root| self.note_value(&graph.node(root).value));
        if self.is_full() {
            return Ok(());
        }
        if self.scope.regroups {
            standard::keep_standard(self.grammar, self.meter, &mut graph, self.scope)?;
        }
        graph.seal(self.meter)?;
        if !self.sieve.ranks
            && self.sieve.trees.repeats == Repeats::Never
            && let Some(total) = count::trees(self.grammar, &graph).and_then(|more| self.counted.checked_add(more))
        {
            self.counted = total;
            return Ok(());
        }
        self.scope.ceiling = ceiling.unwrap_or(u32::MAX);
        self.list(&graph)
    }

    fn list(&mut self, graph: &Graph) -> Result<(), Stop> {
        // Only solutions within the slack of the simplest are built, and it widens until there are enough.
        let mut slack = (1..usize::MAX).contains(&self.limit).then_some(4);
        loop {
            let scope = Scope { slack, ..self.scope };
            let is_whole = roots::offer_all(self.grammar, self.meter, graph, &mut self.sieve, scope);
            self.harvest(is_whole.map(drop))?;
            if is_whole? || self.is_full() {
                return Ok(());
            }
            slack = slack.map(|slack| slack + slack / 2);
        }
    }

    /// Moves the round's solutions from the sieve to the list, in place of those from a narrower try.
    fn harvest(&mut self, ending: Result<(), Stop>) -> Result<(), Stop> {
        let (found, counted) = self.sieve.harvest();
        self.counted += counted;
        // A try that was stopped may have missed what a narrower one found.
        if found.is_empty() || ending.is_err() && self.picks.trees.len() > self.settled {
            return ending;
        }
        self.picks.truncate(self.settled);
        self.picks.add((self.grammar, &self.sieve.trees.archive), &found, self.meter, ending)
    }

    pub(crate) fn finish(self, was_stopped: bool) -> Solutions {
        let mut picks = self.picks.trees;
        picks.truncate(if was_stopped { self.limit.min(SALVAGED) } else { self.limit });
        let mut archive = self.sieve.trees.archive;
        self.scratch.classes = self.sieve.classes.and_then(Classes::recycled);
        if !picks.is_empty() {
            return Solutions::listed(self.grammar, archive, picks);
        }
        if archive.trees.capacity() <= KEPT_TREES {
            archive.trees.clear();
            archive.leaves.clear();
            archive.annexes.clear();
            self.scratch.archive = archive;
        }
        None.into()
    }
}
