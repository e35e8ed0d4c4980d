//! The table builder: every value that some numbers make, from the tables of their parts.

use smallvec::SmallVec;

use super::route::{Origin, Route};
use super::shelf::{Id, Shelved};
use super::store::Tables;
use super::table::Table;
use crate::expr::{Leaf, effort};
use crate::number::Number;
use crate::rules::Grouping;
use crate::search::budget::Stop;
use crate::search::chain::Chain;
use crate::search::grammar::{Move, Place, Split};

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
pub(super) type Recipe<'g> = SmallVec<[(Split<'g>, [Id<Values>; 2]); 8]>;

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

impl Sink for Table {
    #[inline(always)]
    fn take(&mut self, value: Number, _: Chain, _: Source) {
        self.insert(value);
    }

    fn bytes(&self) -> usize {
        Self::bytes(self)
    }
}

impl Sink for Values {
    #[inline(always)]
    fn take(&mut self, value: Number, chain: Chain, source: Source) {
        let route = source.route(chain, &value);
        self.offer(value, route);
    }

    fn bytes(&self) -> usize {
        self.heap_bytes()
    }
}

impl Values {
    /// Keeps `route` if it is the first to `value`, or simpler than the one held.
    #[inline(always)]
    pub(crate) fn offer(&mut self, value: Number, route: Route) {
        match self.routes.get_mut(self.table.insert(value)) {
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
            self.meter.pace(4)
        })?;
        Ok(recipe)
    }

    pub(super) fn build_values(&self, place: Place, recipe: &Recipe) -> Result<Values, Stop> {
        let pairs: usize =
            recipe.iter().map(|(_, [first, second])| self.get(*first).len() * self.get(*second).len()).sum();
        let guess = if self.grammar.forbid.fractions { pairs } else { 2 * pairs };
        let mut values = Values { table: Table::with_capacity(guess.min(1 << 16)), routes: Vec::new() };
        if self.store.is_ranked {
            self.pour(place, recipe, &mut values)?;
        } else {
            self.pour(place, recipe, &mut values.table)?;
        }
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
            let source = Source::Leaf { leaf: &leaf, ordinal };
            ordinal += 1;
            grammar.for_each_chain(
                (Grouping::NUMBER_SHAPE, place.slot),
                leaf.value().clone(),
                &mut |chain, value, _| {
                    sink.take(value, chain, source);
                    claim.grow_to(sink.bytes())
                },
            )
        })?;
        let skips_fractions = S::WANTS_INTEGERS && grammar.unary.is_empty();
        for (ordinal, (split, ids)) in (0..).zip(recipe) {
            let parts = ids.map(|id| self.store.values.get(id));
            // The longer table goes in the inner loop.
            let inner = usize::from(parts[1].table.len() >= parts[0].table.len());
            for (row, fixed) in parts[1 - inner].table.values().iter().enumerate() {
                for (batch, varying) in parts[inner].table.values().chunks(meter.chunk()).enumerate() {
                    for step in &split.moves.list {
                        let side = if inner == 0 { step.first } else { step.first.other() };
                        for (column, value) in (batch * meter.chunk()..).zip(varying) {
                            let (left, right) = side.arrange(value, fixed);
                            if skips_fractions && !step.operator.may_be_whole(left, right) {
                                continue;
                            }
                            let Some(result) = grammar.step(&step.operator, left, right) else { continue };
                            let places = if inner == 0 { [column, row] } else { [row, column] };
                            let source = Source::Step { split: ordinal, step, parts, places };
                            grammar.for_each_chain(
                                (split.moves.shape, place.slot),
                                result,
                                &mut |chain, value, _| {
                                    sink.take(value, chain, source);
                                    Ok::<_, Stop>(())
                                },
                            )?;
                        }
                    }
                    meter.count(varying.len() * split.moves.list.len())?;
                    claim.grow_to(sink.bytes())?;
                }
            }
        }
        Ok(())
    }
}
