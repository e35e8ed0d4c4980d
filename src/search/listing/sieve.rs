//! Keeping the simplest solution of each class, within the budget.
//!
//! Solutions come in rounds, one for each number of dealt numbers, and in any order within a round.

use super::classes::Classes;
use super::trees::{Archive, Repeats, Tree, TreeId, Trees};
use crate::expr::Part;
use crate::rules::Usage;
use crate::search::budget::Stop;
use crate::search::grammar::Grammar;
use crate::search::meter::{Claim, Meter};

/// The trees that are made between looks at the budget.
const STRIDE: u32 = 64;
/// What a solution takes while it is sorted.
const PICK_BYTES: usize = 24;

pub(super) struct Sieve<'a> {
    grammar: &'a Grammar,
    meter: &'a Meter<'a>,
    pub(super) trees: Trees,
    /// Made when the first solution needs it.
    pub(super) classes: Option<Box<Classes>>,
    /// Whether solutions are ranked and kept, and not just counted.
    pub(super) ranks: bool,
    counted: u64,
    /// This round's solutions that are alone in their class.
    loners: Vec<TreeId>,
    claim: Claim<'a>,
    until_report: u32,
}

impl<'a> Sieve<'a> {
    pub(super) fn new(grammar: &'a Grammar, meter: &'a Meter<'a>, repeats: Repeats, ranks: bool) -> Self {
        Self {
            grammar,
            meter,
            trees: Trees::new(grammar, repeats),
            classes: None,
            ranks,
            counted: 0,
            loners: Vec::new(),
            claim: meter.claim(),
            until_report: STRIDE,
        }
    }

    /// A sieve for another thread's share of the round.
    pub(super) fn fork(&self) -> Self {
        Self::new(self.grammar, self.meter, self.trees.repeats, self.ranks)
    }

    /// Takes in a fork, with the same result as if its solutions had come here.
    pub(super) fn absorb(&mut self, fork: &Self) -> Result<(), Stop> {
        self.counted += fork.counted;
        let mut copies = vec![None; fork.trees.archive.trees.len()];
        fork.loners.iter().copied().chain(fork.members()).try_for_each(|tree| {
            let tree = self.trees.archive.adopt(&fork.trees.archive, tree, &mut copies);
            self.offer(tree)
        })
    }

    #[inline]
    fn classes(&mut self) -> (&mut Classes, &mut Archive) {
        (self.classes.get_or_insert_with(|| Box::new(Classes::new(self.grammar))), &mut self.trees.archive)
    }

    fn members(&self) -> impl Iterator<Item = TreeId> {
        self.classes.iter().flat_map(|classes| classes.members())
    }

    /// Makes room for about so many trees. Room that is never used costs nothing, while growing copies.
    #[inline]
    pub(super) fn reserve(&mut self, trees: usize) {
        self.trees.archive.trees.reserve(trees);
        if trees >= 1 << 10 {
            self.classes().0.reserve(trees / 4);
        }
    }

    #[inline]
    pub(super) fn form(&mut self, tree: &Tree) -> Part {
        let (grammar, (classes, archive)) = (self.grammar, self.classes());
        classes.form(grammar, archive, tree)
    }

    /// Takes a solution, unless its class has a simpler one.
    #[inline]
    pub(super) fn offer(&mut self, tree: Tree) -> Result<(), Stop> {
        if tree.may_repeat | tree.may_idle {
            self.classify(tree)?;
        } else if self.ranks {
            self.loners.push(self.trees.archive.keep(tree));
        } else {
            self.counted += 1;
        }
        self.pace()
    }

    fn classify(&mut self, tree: Tree) -> Result<(), Stop> {
        let held = self.bytes_in_trees();
        let classes = self.classes.get_or_insert_with(|| Box::new(Classes::new(self.grammar)));
        let (class, is_own_core) = classes.class(self.grammar, (&self.trees.archive, &tree), &mut |bytes| {
            if is_due(&mut self.until_report) {
                self.meter.pace(2048).and(self.claim.grow_to(held + bytes))
            } else {
                Ok(())
            }
        })?;
        // Where nothing is negative, a core can always be written as a solution in its own right.
        if is_own_core || self.trees.repeats != Repeats::Rarely || self.grammar.rules.usage() == Usage::All {
            classes.enter((class, is_own_core), &mut self.trees.archive, tree);
        }
        Ok(())
    }

    /// Reports the work of making one tree.
    #[inline]
    pub(super) fn pace(&mut self) -> Result<(), Stop> {
        if is_due(&mut self.until_report) { self.report() } else { Ok(()) }
    }

    fn report(&mut self) -> Result<(), Stop> {
        self.meter.pace(1024)?;
        self.claim.grow_to(self.bytes_in_trees() + self.classes.as_ref().map_or(0, |classes| classes.bytes()))
    }

    #[inline]
    fn bytes_in_trees(&self) -> usize {
        size_of_val(&*self.trees.archive.trees) + PICK_BYTES * self.loners.len()
    }

    /// The round's solutions that are kept, in no particular order, and the number that are only counted.
    pub(super) fn harvest(&mut self) -> (Vec<TreeId>, u64) {
        let (mut kept, counted) = (std::mem::take(&mut self.loners), std::mem::take(&mut self.counted));
        if self.ranks {
            kept.extend(self.members());
            (kept, counted)
        } else {
            (kept, counted + self.members().count() as u64)
        }
    }

    /// Starts a round, which leaves out the classes of those before.
    pub(super) fn start_round(&mut self) {
        self.classes.iter_mut().for_each(|classes| classes.settle());
    }
}

#[inline]
fn is_due(until_report: &mut u32) -> bool {
    *until_report = until_report.checked_sub(1).unwrap_or(STRIDE);
    *until_report == STRIDE
}
