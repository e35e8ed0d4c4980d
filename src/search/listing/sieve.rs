//! Keeping the simplest solution of each class.
//!
//! Solutions come in rounds, one for each number of dealt numbers, and in any order within a round.

use hashbrown::HashMap;
use hashbrown::hash_map::Entry;

use super::normalise::Normaliser;
use super::trees::{Repeats, Tree, TreeId, Trees};
use crate::expr::{Cores, Part};
use crate::rules::{Distinct, Usage};
use crate::search::budget::Stop;
use crate::search::grammar::Grammar;
use crate::search::meter::{Claim, Meter};

/// The trees that are made between looks at the budget.
const STRIDE: u32 = 64;

/// A class of solutions, and whether its value is negative.
type Class = (u32, bool);

/// The simplest solution of a class so far.
#[derive(Clone, Copy)]
struct Member {
    tree: TreeId,
    is_own_core: bool,
}

pub(super) struct Sieve<'a> {
    grammar: &'a Grammar,
    meter: &'a Meter<'a>,
    pub(super) trees: Trees,
    normaliser: Normaliser<'a>,
    cores: Cores,
    /// Whether solutions are kept, and not just counted.
    keeps: bool,
    counted: u64,
    /// This round's solutions that are alone in their class.
    loners: Vec<TreeId>,
    classes: HashMap<Class, Member>,
    /// The classes of earlier rounds, and whether each has a solution that is its own core.
    settled: HashMap<Class, bool>,
    claim: Claim<'a>,
    until_report: u32,
}

impl<'a> Sieve<'a> {
    pub(super) fn new(grammar: &'a Grammar, meter: &'a Meter<'a>, repeats: Repeats, keeps: bool) -> Self {
        Self {
            grammar,
            meter,
            trees: Trees::new(grammar, repeats),
            normaliser: Normaliser::new(grammar),
            cores: Cores::default(),
            keeps,
            counted: 0,
            loners: Vec::new(),
            classes: HashMap::new(),
            settled: HashMap::new(),
            claim: meter.claim(),
            until_report: STRIDE,
        }
    }

    /// A sieve for another thread's share of the round.
    pub(super) fn fork(&self) -> Self {
        Self::new(self.grammar, self.meter, self.trees.repeats, self.keeps)
    }

    /// Takes in a fork, with the same result as if its solutions had come here.
    pub(super) fn absorb(&mut self, fork: &Self) -> Result<(), Stop> {
        self.counted += fork.counted;
        let mut copies = vec![None; fork.trees.archive.trees.len()];
        let members = fork.classes.values().map(|member| member.tree);
        fork.loners.iter().copied().chain(members).try_for_each(|tree| {
            let tree = self.trees.archive.adopt(&fork.trees.archive, tree, &mut copies);
            self.offer(tree)
        })
    }

    /// Makes room for about so many trees. Room that is never used costs nothing, while growing copies.
    pub(super) fn reserve(&mut self, trees: usize) {
        self.trees.archive.trees.reserve(trees);
        self.normaliser.forms.reserve(trees / 4);
    }

    #[inline]
    pub(super) fn form(&mut self, tree: &Tree) -> Part {
        self.normaliser.form(&self.trees.archive, tree)
    }

    /// Takes a solution, unless its class has a simpler one.
    #[inline]
    pub(super) fn offer(&mut self, tree: Tree) -> Result<(), Stop> {
        if tree.may_repeat | tree.may_idle {
            self.classify(tree)?;
        } else if self.keeps {
            self.loners.push(self.trees.archive.keep(tree));
        } else {
            self.counted += 1;
        }
        self.pace()
    }

    fn classify(&mut self, tree: Tree) -> Result<(), Stop> {
        let form = self.form(&tree);
        let (class, is_own_core) = match self.grammar.rules.distinct() {
            Distinct::Essential => {
                let class = self.cores_of(form)?;
                (class, Cores::is_own_core(form, class))
            }
            _ => (form.index() as u32, true),
        };
        // Where nothing is negative, a core can always be written as a solution in its own right.
        if !is_own_core && self.trees.repeats == Repeats::Rarely && self.grammar.rules.usage() == Usage::Any {
            return Ok(());
        }
        let archive = &mut self.trees.archive;
        match self.classes.entry((class, tree.value.is_negative())) {
            Entry::Vacant(entry) => _ = entry.insert(Member { tree: archive.keep(tree), is_own_core }),
            Entry::Occupied(mut entry) => {
                let member = entry.get_mut();
                member.is_own_core |= is_own_core;
                // A whole solution is no other tree's operand, so it can be replaced.
                if tree.rank() < archive.get(member.tree).rank() {
                    archive.trees[member.tree as usize] = tree;
                }
            }
        }
        Ok(())
    }

    fn cores_of(&mut self, form: Part) -> Result<u32, Stop> {
        let held = self.bytes_in_trees();
        self.cores.class(&mut self.normaliser.forms, form, &mut |bytes| match is_due(&mut self.until_report) {
            true => self.meter.pace(2048).and(self.claim.grow_to(held + bytes)),
            false => Ok(()),
        })
    }

    /// Reports the work of making one tree.
    #[inline]
    pub(super) fn pace(&mut self) -> Result<(), Stop> {
        if is_due(&mut self.until_report) { self.report() } else { Ok(()) }
    }

    pub(super) fn report(&mut self) -> Result<(), Stop> {
        self.meter.pace(1024)?;
        self.claim.grow_to(self.bytes_in_trees() + self.normaliser.bytes() + self.cores.bytes())
    }

    /// It allows for sorting the solutions, and for a table of classes that is growing.
    #[inline]
    fn bytes_in_trees(&self) -> usize {
        size_of_val(&*self.trees.archive.trees)
            + 24 * self.loners.len()
            + 64 * (self.classes.len() + self.settled.len())
    }

    /// The round's solutions that are kept, in no particular order, and the number that are only counted.
    pub(super) fn harvest(&mut self) -> (Vec<TreeId>, u64) {
        let (mut kept, counted) = (std::mem::take(&mut self.loners), std::mem::take(&mut self.counted));
        let is_solution = |class| self.settled.get(&class) == Some(&true);
        let is_new = |&(&(class, is_negative), member): &(&Class, &Member)| {
            self.settled.is_empty()
                || !self.settled.contains_key(&(class, is_negative))
                    && (member.is_own_core
                        || !self.cores.classes_of_cores(class).any(|core| is_solution((core, is_negative))))
        };
        let members = self.classes.iter().filter(is_new).map(|(_, member)| member.tree);
        if self.keeps {
            kept.extend(members);
            (kept, counted)
        } else {
            (kept, counted + members.count() as u64)
        }
    }

    /// Ends the round, so that later ones leave out its classes.
    pub(super) fn settle(&mut self) {
        for (class, member) in self.classes.drain() {
            self.settled.entry(class).or_insert(member.is_own_core);
        }
    }
}

#[inline]
fn is_due(until_report: &mut u32) -> bool {
    *until_report = until_report.checked_sub(1).unwrap_or(STRIDE);
    *until_report == STRIDE
}
