//! One puzzle's search: the exact target, and then the nearest values if it can't be made.

use std::sync::Arc;

use smallvec::{SmallVec, smallvec};

use super::Goal;
use super::engine::{Engines, Reuse};
use super::outcome::{Outcome, Status};
use crate::expr::{Expr, Solution};
use crate::number::Number;
use crate::rules::{Distinct, Puzzle, Rules, Usage};
use crate::search::{
    Backtrack, Bag, Budget, Fillers, Grammar, Graph, Hand, Listing, Meet, Meter, Solutions, Stats, Stop, Strategy,
    Tables, first_by_folding, nearest_distance,
};

/// From this size on a listing may well be stopped, so one solution is put by first.
const MIN_INSURED: usize = 9;

type Targets = SmallVec<[Number; 2]>;

pub(super) struct Run<'a> {
    rules: &'a Rules,
    puzzle: &'a Puzzle,
    hand: Hand,
    meter: Meter<'a>,
    may_avoid_negatives: bool,
}

/// What a search for some targets found, whether or not it was stopped.
struct Found {
    solutions: Solutions,
    count: Option<u64>,
    values: Targets,
    ending: Result<(), Stop>,
}

impl Found {
    fn is_refuted(&self) -> bool {
        self.ending.is_ok() && self.values.is_empty()
    }

    fn one(found: Result<Option<Solution>, Stop>) -> Self {
        let (ending, solution) = (found.as_ref().map(drop).map_err(|&stop| stop), found.ok().flatten());
        let count = (ending.is_ok() && solution.is_none()).then_some(0);
        Self {
            values: solution.iter().map(|solution| solution.value().clone()).collect(),
            solutions: solution.into(),
            count,
            ending,
        }
    }
}

impl<'a> Run<'a> {
    pub(super) fn new(rules: &'a Rules, budget: &'a Budget, puzzle: &'a Puzzle, wants_every_tree: bool) -> Self {
        Self {
            rules,
            puzzle,
            hand: Hand::new(puzzle.numbers(), rules.order()),
            meter: Meter::new(budget, puzzle.numbers().iter().chain([puzzle.target()])),
            may_avoid_negatives: !wants_every_tree && Grammar::negatives_are_needless(rules, puzzle.numbers()),
        }
    }

    pub(super) fn solve(&self, engines: &mut Engines, strategy: &Strategy, goal: Goal) -> Outcome {
        let mut stats = Stats { strategy: strategy.clone(), ..Stats::default() };
        let mut found = self.search(engines, std::slice::from_ref(self.puzzle.target()), goal, &mut stats);
        let mut status = if found.values.is_empty() { Status::Unsolvable } else { Status::Solved };
        if self.rules.closest() && found.is_refuted() {
            found = self.search_nearest(engines, goal, &mut stats);
            status = if found.values.is_empty() { Status::Unsolvable } else { Status::Closest };
        }
        self.meter.record(&mut stats);
        let status = found.ending.map_or_else(Status::Stopped, |()| status);
        let nearest = if status == Status::Closest { found.values } else { Targets::new() };
        Outcome { status, solutions: found.solutions, count: found.count, nearest, stats }
    }

    pub(super) fn exists(&self, engines: &mut Engines) -> Result<bool, Stop> {
        self.meter.check_budget()?;
        self.with_tables(
            engines,
            std::slice::from_ref(self.puzzle.target()),
            &mut Stats::default(),
            |tables, grammar, _| {
                tables.fillers = Fillers::new(grammar, &self.hand, tables.targets());
                if first_by_folding(grammar, self.puzzle, &self.meter)?.is_some() {
                    return Ok(true);
                }
                for root in grammar.sizes(&self.hand).flat_map(|size| self.hand.picks(self.hand.all(), size)) {
                    if Meet::for_one_of_many(tables, root).exists()? {
                        return Ok(true);
                    }
                }
                Ok(false)
            },
        )
    }

    fn search_nearest(&self, engines: &mut Engines, goal: Goal, stats: &mut Stats) -> Found {
        let target = self.puzzle.target();
        // Among integers a neighbour is usually in reach, and an exact search is the quickest way to it.
        if target.is_integer() && self.rules.forbid().fractions && self.puzzle.numbers().iter().all(Number::is_integer)
        {
            let found = self.search(engines, &self.either_side(&Number::ONE), goal, stats);
            if !found.is_refuted() {
                return found;
            }
        }
        match self
            .with_tables(engines, std::slice::from_ref(target), stats, |tables, _, _| nearest_distance(tables, target))
        {
            Ok(Some(distance)) => self.search(engines, &self.either_side(&distance), goal, stats),
            nothing => Found::one(nothing.map(|_| None)),
        }
    }

    fn either_side(&self, distance: &Number) -> Targets {
        let target = self.puzzle.target();
        let mut sides: Targets = smallvec![target - distance, target + distance];
        // Where signs can be turned, a negative value has a positive twin that is nearer.
        if self.may_avoid_negatives && *target > Number::ZERO {
            sides.retain(|value| !value.is_negative());
        }
        sides
    }

    fn with_tables<R>(
        &self,
        engines: &mut Engines,
        targets: &[Number],
        stats: &mut Stats,
        search: impl FnOnce(&mut Tables, &Arc<Grammar>, &mut Stats) -> R,
    ) -> R {
        let avoids_negatives = self.may_avoid_negatives && targets.iter().all(|target| *target > Number::ZERO);
        engines.with_tables(
            self.rules,
            avoids_negatives,
            &self.hand,
            &self.meter,
            Reuse::Ordinary,
            |tables, grammar| {
                tables.aim_at(targets);
                let result = search(tables, grammar, stats);
                tables.record(stats);
                result
            },
        )
    }

    fn search(&self, engines: &mut Engines, targets: &[Number], goal: Goal, stats: &mut Stats) -> Found {
        if let Err(stop) = self.meter.check_budget() {
            return Found::one(Err(stop));
        }
        let strategy = stats.strategy.clone();
        self.with_tables(engines, targets, stats, |tables, grammar, stats| {
            if goal == Goal::First || self.rules.distinct() == Distinct::Essential {
                tables.fillers = Fillers::new(grammar, &self.hand, targets);
            }
            let mut method = match &strategy {
                Strategy::Backtrack(pruning) => {
                    let puzzles =
                        targets.iter().map(|target| Puzzle::new(self.puzzle.numbers().iter().cloned(), target.clone()));
                    Method::Backtrack(
                        puzzles
                            .map(|puzzle| Backtrack::new(pruning, grammar, &self.hand, &self.meter, puzzle))
                            .collect(),
                    )
                }
                Strategy::Subsets => Method::Subsets,
                Strategy::Formulas if goal != Goal::First => Method::Formulas,
                _ => Method::Meet,
            };
            let found = match goal {
                Goal::First => Found::one(self.first(&mut method, tables)),
                _ => self.list(&mut method, tables, grammar, goal),
            };
            match &method {
                Method::Backtrack(searches) => searches.iter().for_each(|search| search.record(stats)),
                Method::Meet => stats.strategy = Strategy::Meet,
                Method::Formulas | Method::Subsets => {}
            }
            found
        })
    }

    /// A solution by folding, where that is sure to be as good as any.
    fn folded(&self, method: &Method, tables: &Tables) -> Result<Option<Solution>, Stop> {
        let target = self.puzzle.target();
        if !matches!(method, Method::Meet)
            || self.rules.usage() == Usage::Any
            || tables.targets() != std::slice::from_ref(target)
        {
            return Ok(None);
        }
        Ok(first_by_folding(tables.grammar, self.puzzle, &self.meter)?
            .map(|expr| tables.grammar.solution(expr, target.clone(), None)))
    }

    fn first(&self, method: &mut Method, tables: &mut Tables) -> Result<Option<Solution>, Stop> {
        if let Some(solution) = self.folded(method, tables)? {
            return Ok(Some(solution));
        }
        for size in tables.grammar.sizes(&self.hand) {
            for root in self.hand.picks(self.hand.all(), size) {
                if let Some((expr, value)) = method.first(tables, root)? {
                    return Ok(Some(tables.grammar.solution(expr, value, None)));
                }
            }
        }
        Ok(None)
    }

    fn list(&self, method: &mut Method, tables: &mut Tables, grammar: &Arc<Grammar>, goal: Goal) -> Found {
        let spare = if self.hand.len() >= MIN_INSURED { self.folded(method, tables).ok().flatten() } else { None };
        let limit = match goal {
            Goal::Count => 0,
            Goal::Simplest(limit) => limit.get(),
            Goal::All | Goal::First => usize::MAX,
        };
        let mut listing = Listing::new(grammar, &self.hand, &self.meter, tables.fillers, limit);
        if matches!(method, Method::Formulas) && !listing.has_few_formulas() {
            *method = Method::Meet;
        }
        let ending = grammar.sizes(&self.hand).try_for_each(|size| {
            if matches!(method, Method::Formulas) {
                return listing.try_formulas(tables.targets());
            }
            // Once the list is full, larger selections can only tell which of two nearest values are made.
            if listing.is_full() && listing.values().len() == tables.targets().len() {
                return Ok(());
            }
            let mut graph = Graph::default();
            let ending = method.derive(tables, self.hand.picks(self.hand.all(), size), &mut graph);
            // Whatever backtracking has recorded before a stop is a whole solution.
            if ending.is_ok() || matches!(method, Method::Backtrack(_)) {
                ending.and(listing.add(graph))
            } else {
                ending
            }
        });
        let mut values = Targets::from(listing.values());
        values.sort_unstable();
        let count = (ending.is_ok() && !listing.is_full()).then(|| listing.len());
        let solutions = if listing.len() == 0 && limit > 0 { spare.into() } else { listing.finish(ending.is_err()) };
        Found { solutions, count, values, ending }
    }
}

/// A strategy at work.
enum Method<'a> {
    Formulas,
    Meet,
    Subsets,
    /// One search for each target.
    Backtrack(Vec<Backtrack<'a>>),
}

impl Method<'_> {
    fn first(&mut self, tables: &mut Tables, root: Bag) -> Result<Option<(Expr, Number)>, Stop> {
        match self {
            Self::Formulas | Self::Meet => Meet::for_one_of_many(tables, root).first(),
            Self::Subsets => Meet::with_full_tables(tables, root).first(),
            Self::Backtrack(searches) => {
                let found = searches.iter_mut().find_map(|search| search.first(root).transpose()).transpose()?;
                Ok(found.map(|expr| (expr.clone(), expr.value())))
            }
        }
    }

    fn derive(
        &mut self,
        tables: &mut Tables,
        mut roots: impl Iterator<Item = Bag>,
        graph: &mut Graph,
    ) -> Result<(), Stop> {
        match self {
            Self::Formulas | Self::Meet => roots.try_for_each(|root| Meet::new(tables, root).derive(graph))?,
            Self::Subsets => roots.try_for_each(|root| Meet::with_full_tables(tables, root).derive(graph))?,
            Self::Backtrack(searches) => {
                return roots.try_for_each(|root| {
                    searches.iter_mut().try_for_each(|search| search.derive(root, tables.grammar, graph))
                });
            }
        }
        Meet::explain(tables, graph)
    }
}
