//! The simplest way to each integer of a range, from one forward search over ranked tables.

use super::budget::{Budget, Stop};
use super::chain::Chain;
use super::grammar::Grammar;
use super::hand::Hand;
use super::meter::Meter;
use super::split::Place;
use super::stats::Stats;
use super::strategy::Strategy;
use super::tables::{Forks, Route, Shelved, Sink, Source, Store, Tables, Values};
use crate::expr::Solution;
use crate::number::Number;
use crate::rules::{Rules, Targets};

#[derive(Debug)]
pub(crate) struct Reached {
    grammar: Grammar,
    hand: Hand,
    store: Store,
    found: Found,
    /// Why the search is incomplete, if it is.
    pub(crate) stopped: Option<Stop>,
    pub(crate) stats: Stats,
}

/// The values in range, each with its simplest route and the numbers that it uses.
#[derive(Debug)]
struct Found {
    start: Number,
    end: Option<Number>,
    values: Values,
    places: Vec<Place>,
    /// The numbers that are being swept.
    current: Place,
}

impl Sink for Found {
    const WANTS_INTEGERS: bool = true;

    #[inline(always)]
    fn take(&mut self, value: Number, chain: Chain, source: Source) {
        if !value.is_integer() || value < self.start || self.end.as_ref().is_some_and(|end| value > *end) {
            return;
        }
        let route = source.route(chain, &value, &mut self.values.leaves);
        self.offer(value, route);
    }

    fn bytes(&self) -> usize {
        self.values.heap_bytes() + size_of_val(&*self.places)
    }
}

impl Found {
    #[inline(always)]
    fn offer(&mut self, value: Number, route: Route) {
        let index = self.values.table.insert(value);
        if index == self.places.len() {
            self.values.routes.push(route);
            self.places.push(self.current);
        } else if route.effort < self.values.routes[index].effort
            && self.places[index].bag.len() == self.current.bag.len()
        {
            (self.values.routes[index], self.places[index]) = (route, self.current);
        }
    }
}

impl Forks for Found {
    fn fork(&self) -> Self {
        Self {
            start: self.start.clone(),
            end: self.end.clone(),
            values: Values::default(),
            places: Vec::new(),
            ..*self
        }
    }

    fn absorb(&mut self, fork: Self) {
        let (Values { table, routes, leaves, .. }, before) = (fork.values, self.values.leaves.len());
        self.values.leaves.extend(leaves);
        table
            .values()
            .iter()
            .zip(routes)
            .for_each(|(value, route)| self.offer(value.clone(), route.after_leaves(before)));
    }
}

impl Reached {
    pub(crate) fn search(rules: &Rules, budget: &Budget, numbers: &[Number], targets: &Targets) -> Self {
        let grammar = Grammar::new(rules, targets.start() >= 0 && Grammar::negatives_are_needless(rules, numbers));
        let (hand, meter, mut store) =
            (Hand::new(numbers, rules.order()), Meter::new(budget, rules, numbers), Store::ranked());
        let (start, end) = (Number::from(targets.start()), targets.end().map(Number::from));
        let width = end.as_ref().map(|end| &(end - &start) + &Number::ONE);
        let mut found =
            Found { start, end, values: Values::default(), places: Vec::new(), current: Place::whole(hand.all()) };
        let mut tables = Tables::new(&grammar, &hand, &meter, &mut store);
        let ending = budget.check().and_then(|()| {
            grammar.sizes(&hand).try_for_each(|size| {
                // Selections come smallest first, so a full range can't be improved on.
                if width == Some(found.places.len().into()) {
                    return Ok(());
                }
                hand.selections(size).try_for_each(|root| {
                    found.current = Place::whole(root);
                    tables.sweep(found.current, &mut found)
                })
            })
        });
        let mut stats = Stats { strategy: Strategy::Subsets, ..Stats::default() };
        tables.record(&mut stats);
        meter.record(&mut stats);
        drop(tables);
        Self { grammar, hand, store, found, stopped: ending.err(), stats }
    }

    /// The values that were reached, in no particular order.
    pub(crate) fn values(&self) -> &[Number] {
        self.found.values.table.values()
    }

    /// The solution for one of [`Self::values`].
    pub(crate) fn solution(&self, index: usize) -> Solution {
        let Found { values, places, .. } = &self.found;
        let expr = self.store.follow(&self.grammar, &self.hand, places[index], values, index);
        self.grammar.solution(expr, self.values()[index].clone(), Some(values.routes[index].effort))
    }
}
