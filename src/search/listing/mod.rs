//! From derivations to distinct solutions, simplest first.

mod count;
mod expand;
mod solutions;

use std::sync::Arc;

use hashbrown::HashMap;
use hashbrown::hash_map::Entry;

use super::budget::Stop;
use super::grammar::Grammar;
use super::graph::{Graph, NodeId};
use super::meter::Meter;
use crate::expr::{Cores, Part};
use crate::number::Number;
use crate::rules::{Distinct, Usage};
use expand::{Expander, Trees};
use solutions::Pick;
pub(crate) use solutions::Solutions;

/// The most solutions that a stopped search sorts out, so that it still ends promptly.
const SALVAGED: usize = 20_000;

/// A class of solutions, and whether its value is negative.
type Class = (u32, bool);

pub(crate) struct Listing<'a> {
    grammar: &'a Arc<Grammar>,
    meter: &'a Meter<'a>,
    trees: Trees,
    cores: Cores,
    picks: Vec<Pick>,
    /// For each class so far, its place in `picks` and whether that solution is its own core.
    classes: HashMap<Class, (u32, bool)>,
    /// Solutions that were counted without being built.
    counted: u64,
    values: Vec<Number>,
}

impl<'a> Listing<'a> {
    pub(crate) fn new(grammar: &'a Arc<Grammar>, meter: &'a Meter<'a>) -> Self {
        let trees = Trees::new(grammar);
        Self {
            grammar,
            meter,
            trees,
            cores: Cores::default(),
            picks: Vec::new(),
            classes: HashMap::new(),
            counted: 0,
            values: Vec::new(),
        }
    }

    pub(crate) fn len(&self) -> u64 {
        self.picks.len() as u64 + self.counted
    }

    /// Counts the solutions in `graph`, building them only where that is the only way.
    pub(crate) fn count(&mut self, mut graph: Graph) -> Result<(), Stop> {
        graph.seal();
        let counted = (!self.trees.needs_forms())
            .then(|| count::trees(self.grammar, &graph)?.checked_add(self.counted))
            .flatten();
        match counted {
            Some(total) => self.counted = total,
            None => self.list(&graph, None)?,
        }
        Ok(())
    }

    /// Lists the solutions in `graph`, whose roots all use more numbers than those before.
    ///
    /// With a `limit` on the whole list, it may leave out any that would come after.
    pub(crate) fn add(&mut self, mut graph: Graph, limit: Option<usize>) -> Result<(), Stop> {
        graph.seal();
        self.list(&graph, limit)
    }

    fn list(&mut self, graph: &Graph, limit: Option<usize>) -> Result<(), Stop> {
        let mut claim = self.meter.claim();
        claim.grow_to(graph.bytes())?;
        let start = self.picks.len();
        // Only solutions within `slack` of the simplest are built, and it widens until there are enough.
        let mut slack = limit.map(|_| 2);
        loop {
            let mut expander = Expander::new(self.grammar, self.meter, graph, &mut self.trees, slack);
            let mut found = Vec::new();
            let ending = expander.expand_roots(&mut found);
            let is_whole = expander.finish();
            let ending = ending.and_then(|()| self.sort_out(graph, &mut found, true));
            if ending.is_err() && self.picks.len() == start {
                found.truncate(SALVAGED);
                self.sort_out(graph, &mut found, false)?;
            }
            if ending.is_err() || is_whole || limit.is_some_and(|limit| self.picks.len() >= limit) {
                return ending;
            }
            self.picks.truncate(start);
            self.classes.retain(|_, (place, _)| (*place as usize) < start);
            slack = slack.map(|slack| slack + slack / 2 + 1);
        }
    }

    /// Picks the simplest of each class from `found`.
    fn sort_out(&mut self, graph: &Graph, found: &mut [(u32, NodeId)], is_metered: bool) -> Result<(), Stop> {
        found.sort_by_cached_key(|&(tree, _)| self.trees.effort(tree));
        let mut claim = self.meter.claim();
        self.picks.reserve(found.len());
        for (done, &(tree, root)) in found.iter().enumerate() {
            let value = &graph.node(root).value;
            if self.is_new(self.trees.form(tree), value.is_negative()) {
                let place = self.values.iter().position(|held| held == value).unwrap_or_else(|| {
                    self.values.push(value.clone());
                    self.values.len() - 1
                });
                self.picks.push(Pick { tree, value: place as u32 });
            }
            if is_metered && done % 16 == 15 {
                self.meter.report("sorting out solutions", done, || found.len());
                self.meter.pace(1024)?;
                let own = size_of_val(found) + size_of_val(&*self.picks) + 2 * self.classes.allocation_size();
                claim.grow_to(own + self.trees.bytes() + self.cores.bytes())?;
            }
        }
        Ok(())
    }

    fn is_new(&mut self, form: Part, is_negative: bool) -> bool {
        let (class, is_own_core) = match self.grammar.rules.distinct() {
            Distinct::Essential => {
                let class = self.cores.class(&mut self.trees.forms, form);
                (class, Cores::is_own_core(form, class))
            }
            // Different selections can spell the same numerals.
            _ if self.grammar.numerals.concat => (form.index() as u32, true),
            _ => return true,
        };
        if !is_own_core && self.grammar.rules.usage() == Usage::Any {
            let is_solution =
                |core| self.classes.get(&(core, is_negative)).is_some_and(|&(_, is_own_core)| is_own_core);
            if self.cores.classes_of_cores(class).any(is_solution) {
                return false;
            }
        }
        let Entry::Vacant(entry) = self.classes.entry((class, is_negative)) else { return false };
        entry.insert((self.picks.len() as u32, is_own_core));
        true
    }

    /// The first `limit` solutions.
    pub(crate) fn finish(mut self, limit: usize, was_stopped: bool) -> Solutions {
        self.picks.truncate(if was_stopped { limit.min(SALVAGED) } else { limit });
        Solutions::listed(Arc::clone(self.grammar), self.trees.into_archive(), self.picks, self.values)
    }
}
