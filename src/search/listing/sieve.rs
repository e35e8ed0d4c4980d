//! Keeping the simplest solution of each class.

use hashbrown::HashMap;
use hashbrown::hash_map::Entry;

use super::solutions::Pick;
use super::trees::Trees;
use crate::expr::{Cores, Pace};
use crate::number::Number;
use crate::operator::Operator;
use crate::rules::{Distinct, Usage};
use crate::search::budget::Stop;
use crate::search::grammar::Grammar;
use crate::search::hand::Hand;

/// A class of solutions, and whether its value is negative.
type Class = (u32, bool);

pub(super) struct Sieve<'a> {
    grammar: &'a Grammar,
    pub(super) picks: Vec<Pick>,
    cores: Cores,
    /// Whether the same form can be offered twice.
    has_repeats: bool,
    /// For each class so far, its place in `picks` and whether that solution is its own core.
    classes: HashMap<Class, (u32, bool)>,
    /// Where different solutions could print alike, the place in `picks` of each text.
    printed: Option<HashMap<String, u32>>,
}

impl<'a> Sieve<'a> {
    pub(super) fn new(grammar: &'a Grammar, hand: &Hand, has_repeats: bool) -> Self {
        let printed = may_print_alike(grammar, hand).then(HashMap::new);
        Self { grammar, picks: Vec::new(), cores: Cores::default(), has_repeats, classes: HashMap::new(), printed }
    }

    /// Whether the solutions' texts matter, even to a count.
    pub(super) fn reads_texts(&self) -> bool {
        self.printed.is_some()
    }

    /// The memory held, apart from the cores.
    pub(super) fn bytes(&self) -> usize {
        let printed = self.printed.as_ref().map_or(0, |printed| 4 * printed.allocation_size());
        self.picks.capacity() * size_of::<Pick>() + 2 * self.classes.allocation_size() + printed
    }

    pub(super) fn reserve(&mut self, offers: usize) {
        self.picks.reserve(offers);
        if self.grammar.rules.distinct() == Distinct::Essential {
            self.classes.reserve(offers / 2 + 1);
        }
    }

    /// Forgets all but the first `len` picks.
    pub(super) fn truncate(&mut self, len: usize) {
        self.picks.truncate(len);
        self.classes.retain(|_, (place, _)| (*place as usize) < len);
        self.printed.iter_mut().for_each(|printed| printed.retain(|_, place| (*place as usize) < len));
    }

    /// Takes a solution, unless one that is the same came first. `pace` is told the bytes in forms and cores.
    pub(super) fn offer(
        &mut self,
        trees: &mut Trees,
        pick: Pick,
        value: &Number,
        pace: Pace<Stop>,
    ) -> Result<(), Stop> {
        if self.is_new(trees, pick, value.is_negative(), pace)? && self.prints_anew(trees, pick, value) {
            self.picks.push(pick);
        }
        pace(trees.forms.bytes() + self.cores.bytes())
    }

    fn is_new(&mut self, trees: &mut Trees, pick: Pick, is_negative: bool, pace: Pace<Stop>) -> Result<bool, Stop> {
        let form = trees.get(pick.tree).form;
        let (class, is_own_core) = match self.grammar.rules.distinct() {
            Distinct::Essential => {
                let class = self.cores.class(&mut trees.forms, form, pace)?;
                (class, Cores::is_own_core(form, class))
            }
            _ if self.has_repeats => (form.index() as u32, true),
            _ => return Ok(true),
        };
        if !is_own_core && self.grammar.rules.usage() == Usage::Any {
            let is_solution =
                |core| self.classes.get(&(core, is_negative)).is_some_and(|&(_, is_own_core)| is_own_core);
            if self.cores.classes_of_cores(class).any(is_solution) {
                return Ok(false);
            }
        }
        let Entry::Vacant(entry) = self.classes.entry((class, is_negative)) else { return Ok(false) };
        entry.insert((self.picks.len() as u32, is_own_core));
        Ok(true)
    }

    fn prints_anew(&mut self, trees: &Trees, pick: Pick, value: &Number) -> bool {
        let Some(printed) = &mut self.printed else { return true };
        let solution = self.grammar.solution(trees.archive.expr(self.grammar, pick.tree), value.clone(), None);
        *printed.entry(solution.to_string()).or_insert(self.picks.len() as u32) == self.picks.len() as u32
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
