//! The table builder: every value that some numbers make, from the tables of their parts.

use std::convert::Infallible;

use smallvec::SmallVec;

use super::route::{Origin, Route};
use super::shelf::{Id, Shelved};
use super::store::Tables;
use super::table::Table;
use crate::expr::{Leaf, effort};
use crate::number::Number;
use crate::operator::Precedence;
use crate::rules::Grouping;
use crate::search::budget::Stop;
use crate::search::chain::Chain;
use crate::search::grammar::{Grammar, Place, Split};
use crate::search::moves::{Choice, Move, RESULT};

/// The values that one place can make.
#[derive(Debug, Default)]
pub(crate) struct Values {
    pub(crate) table: Table,
    /// In a ranked store, the simplest way to each value.
    pub(crate) routes: Vec<Route>,
}

impl Shelved for Values {
    fn heap_bytes(&self) -> usize {
        self.table.bytes() + size_of_val(&*self.routes)
    }
}

/// A place's splits, each with the tables of its parts.
pub(super) type Recipe<'g> = Vec<(Split<'g>, [Id<Values>; 2])>;

/// Where a value came from.
#[derive(Clone, Copy)]
pub(crate) enum Source<'s> {
    Leaf { leaf: &'s Leaf, ordinal: u32 },
    Step { split: u32, step: &'s Move, parts: [&'s Values; 2], places: [usize; 2] },
}

impl Source<'_> {
    /// The route through this source and then `chain`, which comes to `value`.
    #[inline(always)]
    pub(crate) fn route(self, chain: Chain, value: &Number) -> Route {
        match self {
            Self::Leaf { leaf, ordinal } => Route {
                effort: effort::of_leaf(leaf) + chain.effort(leaf.value()),
                chain,
                origin: Origin::Leaf(ordinal),
            },
            Self::Step { split, step, parts, places } => {
                let [first, second] = [0, 1].map(|part| &parts[part].table.values()[places[part]]);
                let (left, right) = step.first.arrange(first, second);
                let effort = parts[0].routes[places[0]].effort
                    + parts[1].routes[places[1]].effort
                    + chain.effort_with_step(&step.operator, left, right, value);
                let places = places.map(|place| place as u32);
                Route { effort, chain, origin: Origin::Step { split, operator: step.index, first: step.first, places } }
            }
        }
    }
}

/// Takes each value that a place makes, as often as it is made.
pub(crate) trait Sink {
    /// Whether only integers are of any interest, which saves reducing fractions.
    const WANTS_INTEGERS: bool = false;

    fn take(&mut self, value: Number, chain: Chain, source: Source);

    fn bytes(&self) -> usize;
}

/// Fills a table. Values for a large one wait in a batch, so that their cache misses overlap.
struct Filler<const IS_RANKED: bool> {
    values: Values,
    waiting: Vec<(Number, Option<Route>)>,
}

/// The most values in a table that the caches hold.
const CACHED: usize = 1 << 13;
const BATCH: usize = 64;

impl<const IS_RANKED: bool> Sink for Filler<IS_RANKED> {
    #[inline(always)]
    fn take(&mut self, value: Number, chain: Chain, source: Source) {
        let route = IS_RANKED.then(|| source.route(chain, &value));
        if self.values.table.len() < CACHED {
            return self.values.offer(value, route);
        }
        self.waiting.push((value, route));
        if self.waiting.len() == BATCH {
            self.flush();
        }
    }

    fn bytes(&self) -> usize {
        self.values.heap_bytes()
    }
}

impl<const IS_RANKED: bool> Filler<IS_RANKED> {
    #[inline(never)]
    fn flush(&mut self) {
        let Values { table, routes } = &self.values;
        let places: SmallVec<[usize; BATCH]> =
            self.waiting.iter().map(|(value, _)| table.likely_place(value)).collect();
        let touch = |&place: &usize| {
            u32::from(table.values()[place].is_zero()) ^ routes.get(place).map_or(0, |route| route.effort)
        };
        std::hint::black_box(places.iter().map(touch).fold(0, |all, touched| all ^ touched));
        self.waiting.drain(..).for_each(|(value, route)| self.values.offer(value, route));
    }

    fn fill(tables: &Tables, place: Place, recipe: &Recipe, table: Table) -> Result<Values, Stop> {
        let mut filler = Self { values: Values { table, routes: Vec::new() }, waiting: Vec::new() };
        tables.pour(place, recipe, &mut filler)?;
        if !filler.waiting.is_empty() {
            filler.flush();
        }
        Ok(filler.values)
    }
}

impl Values {
    /// Adds `value`, and keeps `route` if it is the first to it or simpler than the one held.
    #[inline(always)]
    fn offer(&mut self, value: Number, route: Option<Route>) {
        let (place, Some(route)) = (self.table.insert(value), route) else { return };
        match self.routes.get_mut(place) {
            Some(held) if held.effort <= route.effort => {}
            Some(held) => *held = route,
            None => self.routes.push(route),
        }
    }
}

impl<'a> Tables<'a> {
    pub(super) fn recipe(&mut self, place: Place) -> Result<Recipe<'a>, Stop> {
        let mut recipe = Recipe::new();
        self.grammar.for_each_split(self.hand, place, usize::MAX, |split| {
            recipe.push((split, [self.values(split.parts[0])?, self.values(split.parts[1])?]));
            if recipe.len().is_multiple_of(64) { self.meter.pace(256) } else { Ok(()) }
        })?;
        Ok(recipe)
    }

    pub(super) fn build_values(&self, place: Place, recipe: &Recipe) -> Result<Values, Stop> {
        let pairs: usize =
            recipe.iter().map(|(_, [first, second])| self.get(*first).len() * self.get(*second).len()).sum();
        let guess = if self.grammar.screen.forbid.fractions { pairs } else { 2 * pairs };
        let fill = if self.store.is_ranked { Filler::<true>::fill } else { Filler::<false>::fill };
        let mut values = fill(self, place, recipe, Table::with_capacity(guess.min(1 << 16)))?;
        values.table.shrink();
        self.meter.hold(Shelved::bytes(&values))?;
        Ok(values)
    }

    /// Gives `sink` everything that `place` makes, and keeps no table for the place itself.
    pub(crate) fn sweep(&mut self, place: Place, sink: &mut impl Sink) -> Result<(), Stop> {
        let recipe = self.recipe(place)?;
        self.pour(place, &recipe, sink)
    }

    fn pour<S: Sink>(&self, place: Place, recipe: &Recipe, sink: &mut S) -> Result<(), Stop> {
        let (grammar, meter) = (self.grammar, self.meter);
        let mut claim = meter.claim();
        let mut ordinal = 0;
        grammar.for_each_leaf(self.hand, place.bag, meter, &mut |leaf| {
            let shapes = (Grouping::NUMBER_SHAPE, place.slot);
            pour_chains(grammar, shapes, leaf.value().clone(), Source::Leaf { leaf: &leaf, ordinal }, sink);
            ordinal += 1;
            claim.grow_to(sink.bytes())
        })?;
        let mut screen = grammar.screen.clone();
        screen.forbid.fractions |= S::WANTS_INTEGERS && grammar.unary.is_empty();
        let (mut unreported, has_unary) = (0, !grammar.unary.is_empty());
        for (ordinal, (split, ids)) in (0..).zip(recipe) {
            let parts = [self.store.values.get(ids[0]), self.store.values.get(ids[1])];
            let (firsts, seconds) = (parts[0].table.values(), parts[1].table.values());
            for (row, first) in firsts.iter().enumerate() {
                for (column, second) in seconds.iter().enumerate() {
                    let Ok(()) = split.moves.complete(
                        (RESULT, Choice::ALL),
                        [first, second],
                        &screen,
                        #[inline(always)]
                        |step, result| {
                            let source = Source::Step { split: ordinal, step, parts, places: [row, column] };
                            match result {
                                Some(result) if has_unary => {
                                    pour_chains(grammar, (split.moves.shape, place.slot), result, source, sink)
                                }
                                Some(result) => sink.take(result, Chain::EMPTY, source),
                                None => {}
                            }
                            Ok::<_, Infallible>(())
                        },
                    );
                    unreported += split.moves.list.len();
                    if unreported >= meter.chunk() {
                        meter.count(std::mem::take(&mut unreported))?;
                        claim.grow_to(sink.bytes())?;
                    }
                }
            }
        }
        meter.count(unreported)
    }
}

#[inline(never)]
fn pour_chains(
    grammar: &Grammar,
    shapes: (Precedence, Precedence),
    value: Number,
    source: Source,
    sink: &mut impl Sink,
) {
    let Ok(()) = grammar.for_each_chain(shapes, value, &mut |chain, value, _| {
        sink.take(value, chain, source);
        Ok::<_, Infallible>(())
    });
}
