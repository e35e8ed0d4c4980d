//! One puzzle's search: the exact target, and then the nearest values if it can't be made.

use std::cell::Cell;
use std::sync::Arc;

use smallvec::{SmallVec, smallvec};

use super::Goal;
use super::engine::{Engines, Kind, Kit, Reuse};
use super::method::Method;
use super::outcome::{Outcome, Status};
use crate::expr::Solution;
use crate::number::Number;
use crate::rules::{Distinct, Puzzle, Rules, Usage};
use crate::search::{
    Backtrack, Bound, Budget, Fillers, Grammar, Graph, Hand, Listing, Meet, Meter, Scratch, Solutions, Stats, Stop,
    Strategy, SweepCache, Tables, first_by_folding, nearest_distance, probe,
};

/// From this size on a listing may well be stopped, so one solution is put by first.
const MIN_INSURED: usize = 9;

/// Smaller hands have few enough derivations to find them all.
const MIN_BOUNDED: usize = 8;

type Targets = SmallVec<[Number; 2]>;

pub(super) struct Run<'a> {
    rules: &'a Rules,
    budget: &'a Budget,
    puzzle: &'a Puzzle,
    hand: Hand,
    meter: Meter<'a>,
    /// Whether every grouping of a sum or product matters.
    wants_every_tree: bool,
    may_avoid_negatives: bool,
    /// After the first search, the tables are this hand's own.
    reuse: Cell<Reuse>,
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
            budget,
            wants_every_tree,
            puzzle,
            reuse: Cell::new(Reuse::Ordinary),
            hand: Hand::new(puzzle.numbers(), rules.order()),
            meter: Meter::new(budget, rules, puzzle.numbers().iter().chain([puzzle.target()])),
            // Under `none`, a tree with a negative step is a solution of its own.
            may_avoid_negatives: !(wants_every_tree && rules.distinct() == Distinct::None)
                && Grammar::negatives_are_needless(rules, puzzle.numbers()),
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

    pub(super) fn exists(&self, engines: &mut Engines, strategy: &Strategy) -> Result<bool, Stop> {
        let target = std::slice::from_ref(self.puzzle.target());
        let mut stats = Stats { strategy: strategy.clone(), ..Stats::default() };
        if matches!(strategy, Strategy::Subsets | Strategy::Backtrack(_)) {
            let found = self.search(engines, target, Goal::First, &mut stats);
            return found.ending.map(|()| !found.values.is_empty());
        }
        self.budget.check()?;
        self.with_tables(engines, target, Goal::First, &mut stats, |tables, Kit { grammar, sweeps, .. }, _| {
            tables.fillers = Fillers::new(grammar, &self.hand, target);
            if first_by_folding(grammar, self.puzzle, &self.meter)?.is_some() {
                return Ok(true);
            }
            if let Some(found) = probe(tables, sweeps) {
                return Ok(found?.is_some());
            }
            Ok(Meet::find_in_roots(tables, |meet| Ok(meet.exists()?.then_some(())))?.is_some())
        })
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
        let mut nearest = None;
        let found = match self.with_tables(engines, std::slice::from_ref(target), Goal::First, stats, |tables, _, _| {
            nearest_distance(tables, target, &mut nearest)
        }) {
            Ok(Some(distance)) => self.search(engines, &self.either_side(&distance), goal, stats),
            nothing => Found::one(nothing.map(|_| None)),
        };
        let has_nothing_to_show = found.ending.is_err() && found.solutions.len() == 0 && goal != Goal::Count;
        if has_nothing_to_show { Found { solutions: nearest.into(), ..found } } else { found }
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
        goal: Goal,
        stats: &mut Stats,
        search: impl FnOnce(&mut Tables, Kit, &mut Stats) -> R,
    ) -> R {
        let avoids_negatives = self.may_avoid_negatives && targets.iter().all(|target| *target > Number::ZERO);
        let is_ranked = targets.len() == 1 && self.gains_from_bounds(goal, &stats.strategy);
        engines.with_tables(
            self.rules,
            Kind { avoids_negatives, is_ranked },
            &self.hand,
            &self.meter,
            self.reuse.replace(Reuse::Heavy),
            |tables, kit| {
                tables.aim_at(targets);
                let result = search(tables, kit, stats);
                tables.record(stats);
                result
            },
        )
    }

    fn search(&self, engines: &mut Engines, targets: &[Number], goal: Goal, stats: &mut Stats) -> Found {
        if let Err(stop) = self.budget.check() {
            return Found::one(Err(stop));
        }
        let strategy = stats.strategy.clone();
        self.with_tables(engines, targets, goal, stats, |tables, Kit { grammar, scratch, sweeps }, stats| {
            if goal == Goal::First || self.rules.distinct() == Distinct::Essential && !self.wants_every_tree {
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
                Goal::First => Found::one(self.first(&mut method, tables, sweeps)),
                _ => self.list(&mut method, tables, grammar, scratch, goal),
            };
            match &method {
                Method::Backtrack(searches) => searches.iter().for_each(|search| search.record(stats)),
                Method::Meet => stats.strategy = Strategy::Meet,
                Method::Formulas | Method::Subsets => {}
            }
            found
        })
    }

    /// Whether the simplest solutions are best found by raising a [`Bound`] on their effort.
    fn gains_from_bounds(&self, goal: Goal, strategy: &Strategy) -> bool {
        matches!((goal, strategy), (Goal::Simplest(_), Strategy::Meet | Strategy::Formulas))
            && self.hand.len() >= MIN_BOUNDED
            && self.rules.usage() == Usage::All
            && !self.rules.has_unary()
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

    fn first(
        &self,
        method: &mut Method,
        tables: &mut Tables,
        sweeps: &mut SweepCache,
    ) -> Result<Option<Solution>, Stop> {
        if let Some(solution) = self.folded(method, tables)? {
            return Ok(Some(solution));
        }
        let found = method.first(tables, sweeps)?;
        Ok(found.map(|(expr, value)| tables.grammar.solution(expr, value, None)))
    }

    fn list(
        &self,
        method: &mut Method,
        tables: &mut Tables,
        grammar: &Arc<Grammar>,
        scratch: &mut Scratch,
        goal: Goal,
    ) -> Found {
        let spare = if self.hand.len() >= MIN_INSURED { self.folded(method, tables).ok().flatten() } else { None };
        let limit = match goal {
            Goal::Count => 0,
            Goal::Simplest(limit) => limit.get(),
            Goal::All | Goal::First => usize::MAX,
        };
        let mut listing = Listing::new(grammar, tables, scratch, limit, self.wants_every_tree);
        if matches!(method, Method::Formulas) && !listing.has_few_formulas() {
            *method = Method::Meet;
        }
        let ending = grammar.sizes(&self.hand).try_for_each(|size| {
            // Once the list is full, larger selections can only tell which of two nearest values are made.
            if listing.is_full() && listing.values().len() == tables.targets().len() {
                return Ok(());
            }
            listing.start_round();
            if matches!(method, Method::Formulas) {
                return listing.try_formulas(tables.targets(), size);
            }
            let mut bound = tables.is_ranked().then(Bound::default);
            loop {
                let mut graph = Graph::new(size);
                let ending = method.derive(tables, size, bound.as_mut(), &mut graph);
                // Whatever backtracking has recorded before a stop is a whole solution.
                if ending.is_ok() || matches!(method, Method::Backtrack(_)) {
                    listing.add(graph, bound.map(|bound| bound.effort))?;
                }
                ending?;
                match bound {
                    Some(narrow) if !listing.is_full() => bound = narrow.widened(),
                    _ => return Ok(()),
                }
            }
        });
        let values = listing.take_values();
        let count = (ending.is_ok() && !listing.is_full()).then(|| listing.len());
        let listed = listing.finish(ending.is_err());
        let solutions = if listed.len() == 0 && limit > 0 { spare.into() } else { listed };
        Found { solutions, count, values, ending }
    }
}
