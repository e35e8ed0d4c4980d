//! From derivations to distinct solutions, simplest first.

mod count;
mod expand;
mod solutions;
mod trees;

use std::ops::Range;
use std::sync::Arc;

use hashbrown::HashMap;
use hashbrown::hash_map::Entry;
use smallvec::SmallVec;

use super::budget::Stop;
use super::grammar::Grammar;
use super::graph::{Graph, NodeId};
use super::hand::Hand;
use super::meter::Meter;
use super::regroup;
use crate::expr::{Cores, Part};
use crate::number::Number;
use crate::operator::Operator;
use crate::rules::{Distinct, Usage};
use expand::{Expander, Scope};
use solutions::Pick;
pub(crate) use solutions::Solutions;
use trees::Trees;

/// The most solutions that a stopped search sorts out, so that it still ends promptly.
const SALVAGED: usize = 20_000;

/// A class of solutions, and whether its value is negative.
type Class = (u32, bool);

pub(crate) struct Listing<'a> {
    grammar: &'a Arc<Grammar>,
    meter: &'a Meter<'a>,
    trees: Trees<'a>,
    cores: Cores,
    regroups: bool,
    /// How many solutions are wanted, if any.
    limit: usize,
    picks: Vec<Pick>,
    /// For each class so far, its place in `picks` and whether that solution is its own core.
    classes: HashMap<Class, (u32, bool)>,
    /// Where different solutions could print alike, the place in `picks` of each text.
    printed: Option<HashMap<String, u32>>,
    /// Solutions that were counted without being built.
    counted: u64,
    values: SmallVec<[Number; 2]>,
}

impl<'a> Listing<'a> {
    /// A list of the `limit` simplest solutions. With a limit of 0, it counts them all.
    pub(crate) fn new(grammar: &'a Arc<Grammar>, hand: &Hand, meter: &'a Meter<'a>, limit: usize) -> Self {
        Self {
            grammar,
            meter,
            trees: Trees::new(grammar),
            cores: Cores::default(),
            regroups: grammar.rules.distinct() != Distinct::None && regroup::is_sound(grammar, hand),
            printed: may_print_alike(grammar, hand).then(HashMap::new),
            limit,
            picks: Vec::new(),
            classes: HashMap::new(),
            counted: 0,
            values: SmallVec::new(),
        }
    }

    pub(crate) fn len(&self) -> u64 {
        self.picks.len() as u64 + self.counted
    }

    /// Whether the limit has been reached, so that solutions may have been left out.
    pub(crate) fn is_full(&self) -> bool {
        self.limit > 0 && self.picks.len() >= self.limit
    }

    fn ranks(&self) -> bool {
        self.limit > 0 || self.printed.is_some()
    }

    /// Adds the solutions in `graph`, whose roots all use more numbers than those before.
    pub(crate) fn add(&mut self, mut graph: Graph) -> Result<(), Stop> {
        if graph.roots.is_empty() || self.is_full() {
            return Ok(());
        }
        if !self.trees.needs_forms {
            graph.dedup();
        }
        graph.seal();
        if !self.ranks()
            && !self.trees.needs_forms
            && let Some(total) = count::trees(self.grammar, &graph).and_then(|more| self.counted.checked_add(more))
        {
            self.counted = total;
            return Ok(());
        }
        self.list(&graph)
    }

    fn list(&mut self, graph: &Graph) -> Result<(), Stop> {
        let mut claim = self.meter.claim();
        let (has_room, start) = (claim.grow_to(graph.bytes()), self.picks.len());
        // Only solutions within the slack of the simplest are built, and it widens until there are enough.
        let mut slack = (1..usize::MAX).contains(&self.limit).then_some(2);
        loop {
            let scope = Scope { slack, regroups: self.regroups, ranks: self.ranks() };
            let mut expander = Expander::new(self.grammar, self.meter, graph, &mut self.trees, scope);
            let mut lists = Vec::new();
            let ending = has_room.and_then(|()| expander.expand_roots(&mut lists));
            let is_whole = expander.finish();
            let ending = ending.and_then(|()| self.sort_out(graph, &lists, usize::MAX));
            if ending.is_err() && self.picks.len() == start {
                self.sort_out(graph, &lists, SALVAGED)?;
            }
            if ending.is_err() || is_whole || self.is_full() {
                return ending;
            }
            self.picks.truncate(start);
            self.classes.retain(|_, (place, _)| (*place as usize) < start);
            self.printed.iter_mut().for_each(|printed| printed.retain(|_, place| (*place as usize) < start));
            slack = slack.map(|slack| slack + slack / 2 + 1);
        }
    }

    /// Picks the simplest of each class from the roots' lists. With `most` set, nothing stops it.
    fn sort_out(&mut self, graph: &Graph, lists: &[(Range<u32>, NodeId)], most: usize) -> Result<(), Stop> {
        let total = lists.iter().map(|(list, _)| list.len()).sum::<usize>().min(most);
        let (mut claim, is_metered) = (self.meter.claim(), most == usize::MAX && total > 16);
        let list_bytes = total * size_of::<((u32, u64), Pick, Pick)>();
        if is_metered {
            claim.grow_to(list_bytes + self.trees.bytes())?;
        }
        let mut found = Vec::with_capacity(total);
        for (list, root) in lists {
            let value = &graph.node(*root).value;
            let place = self.values.iter().position(|held| held == value).unwrap_or_else(|| {
                self.values.push(value.clone());
                self.values.len() - 1
            }) as u32;
            let room = most - found.len();
            found
                .extend(list.clone().take(room).map(|tree| (self.trees.get(tree).rank(), Pick { tree, value: place })));
        }
        if self.ranks() {
            sort_in_pieces(&mut found, &mut || if is_metered { self.meter.check() } else { Ok(()) })?;
        }
        self.picks.reserve(total);
        if self.grammar.rules.distinct() == Distinct::Essential {
            self.classes.reserve(total / 2 + 1);
        }
        for (done, &(_, pick)) in found.iter().enumerate() {
            if self.is_new(self.trees.get(pick.tree).form, self.values[pick.value as usize].is_negative())
                && self.prints_anew(pick)
            {
                self.picks.push(pick);
            }
            if is_metered && done % 16 == 15 {
                self.meter.report("sorting out solutions", done, || total);
                self.meter.pace(1024)?;
                claim.grow_to(
                    list_bytes + 2 * self.classes.allocation_size() + self.trees.bytes() + self.cores.bytes(),
                )?;
            }
        }
        Ok(())
    }

    fn prints_anew(&mut self, pick: Pick) -> bool {
        let Some(printed) = &mut self.printed else { return true };
        let solution = self.grammar.solution(self.trees.archive.expr(self.grammar, pick.tree), Number::ZERO, None);
        *printed.entry(solution.to_string()).or_insert(self.picks.len() as u32) == self.picks.len() as u32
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

    pub(crate) fn finish(mut self, was_stopped: bool) -> Solutions {
        self.picks.truncate(if was_stopped { self.limit.min(SALVAGED) } else { self.limit });
        Solutions::listed(Arc::clone(self.grammar), self.trees.archive, self.picks, self.values)
    }
}

/// Whether a step in brackets could read as a dealt number, as 3 over 4 does beside a dealt `(3/4)`.
fn may_print_alike(grammar: &Grammar, hand: &Hand) -> bool {
    let cards = hand.numbers(hand.all());
    let can_write = |natural: Number| grammar.numerals.concat || cards.clone().any(|card| *card == natural);
    cards.clone().filter(|card| !card.is_natural()).any(|card| {
        can_write(card.numerator().abs())
            && (card.is_integer() || grammar.rules.has(&Operator::DIV) && can_write(card.denominator()))
            && (!card.is_negative() || grammar.rules.has(&Operator::NEG))
    })
}

/// Sorts by rank. A long list is split at its median first, so that `check` can end it in good time.
fn sort_in_pieces(found: &mut [((u32, u64), Pick)], check: &mut impl FnMut() -> Result<(), Stop>) -> Result<(), Stop> {
    check()?;
    if found.len() <= 1 << 19 {
        found.sort_unstable_by_key(|&(rank, _)| rank);
        return Ok(());
    }
    let (simpler, _, harder) = found.select_nth_unstable_by_key(found.len() / 2, |&(rank, _)| rank);
    sort_in_pieces(simpler, check).and_then(|()| sort_in_pieces(harder, check))
}
