//! The table builder: every value that some numbers make, from the tables of their parts.

use std::convert::Infallible;
use std::ops::{Range, RangeInclusive};

use super::ladder::Rungs;
use super::route::Route;
use super::shelf::{Id, Shelved};
use super::sink::{Collector, Forks, Sink, Source};
use super::store::Tables;
use super::table::Table;
use crate::expr::Leaf;
use crate::number::Number;
use crate::operator::Precedence;
use crate::rules::Grouping;
use crate::search::budget::Stop;
use crate::search::chain::Chain;
use crate::search::grammar::Grammar;
use crate::search::hand::Bag;
use crate::search::moves::{Choice, RESULT};
use crate::search::split::{Place, Split};

/// About what a numeral takes, with its text and its cards.
const LEAF_BYTES: usize = 320;
const PREFETCHED: RangeInclusive<usize> = 6..=12;
/// A sweep of so many pairs is shared between threads, in about so many pieces.
const WORTH_FORKING: usize = 1 << 16;
const PIECES: usize = 16;

/// The values that one place can make.
#[derive(Debug, Default)]
pub(crate) struct Values {
    pub(crate) table: Table,
    /// In a ranked store, the simplest way to each value.
    pub(crate) routes: Vec<Route>,
    /// The cards and numerals that routes start from.
    pub(crate) leaves: Vec<Leaf>,
    pub(super) rungs: Rungs,
}

impl Shelved for Values {
    fn heap_bytes(&self) -> usize {
        self.table.bytes() + size_of_val(&*self.routes) + LEAF_BYTES * self.leaves.len()
    }
}

/// A place's splits, each with the tables of its parts.
pub(super) type Recipe<'g> = Vec<(Split<'g>, [Id<Values>; 2])>;

impl<'a> Tables<'a> {
    pub(super) fn recipe(&mut self, place: Place) -> Result<Recipe<'a>, Stop> {
        let (grammar, hand, meter) = (self.grammar, self.hand, self.meter);
        // The parts of a large place are built side by side, if they are few enough to list.
        if PREFETCHED.contains(&place.bag.len()) {
            let mut parts = Vec::new();
            grammar
                .for_each_split(hand, place, usize::MAX, |split| meter.pace(4).map(|()| parts.extend(split.parts)))?;
            self.prefetch_values(parts)?;
        }
        let mut recipe = Recipe::new();
        grammar.for_each_split(hand, place, usize::MAX, |split| {
            recipe.push((split, [self.values(split.parts[0])?, self.values(split.parts[1])?]));
            if recipe.len().is_multiple_of(64) { meter.pace(256) } else { Ok(()) }
        })?;
        Ok(recipe)
    }

    fn pairs(&self, (_, [first, second]): &(Split, [Id<Values>; 2])) -> usize {
        self.get(*first).len() * self.get(*second).len()
    }

    pub(super) fn all_pairs(&self, recipe: &Recipe) -> usize {
        recipe.iter().map(|split| self.pairs(split)).sum()
    }

    pub(super) fn build_values(&self, place: Place, recipe: &Recipe) -> Result<Values, Stop> {
        let pairs = self.all_pairs(recipe);
        let guess = if self.grammar.screen.forbid.fractions { pairs } else { 2 * pairs };
        let fill = if self.store.is_ranked { Self::fill::<true> } else { Self::fill::<false> };
        let values = fill(self, place, recipe, guess.min(1 << 16))?;
        self.meter.hold(Shelved::bytes(&values))?;
        Ok(values)
    }

    fn fill<const IS_RANKED: bool>(&self, place: Place, recipe: &Recipe, capacity: usize) -> Result<Values, Stop> {
        let mut collector = Collector::<IS_RANKED>::new(capacity);
        self.pour(place, recipe, 0..recipe.len(), &mut collector)?;
        Ok(collector.finish())
    }

    /// Gives `sink` everything that `place` makes, and keeps no table for the place itself.
    pub(crate) fn sweep<S: Forks>(&mut self, place: Place, sink: &mut S) -> Result<(), Stop> {
        let recipe = self.recipe(place)?;
        if !self.meter.is_parallel() || self.all_pairs(&recipe) < WORTH_FORKING {
            return self.pour(place, &recipe, 0..recipe.len(), sink);
        }
        let (share, mut pieces, mut load) = (self.all_pairs(&recipe) / PIECES, Vec::<Range<usize>>::new(), usize::MAX);
        for (split, pairs) in recipe.iter().map(|split| self.pairs(split)).enumerate() {
            match pieces.last_mut().filter(|_| load < share) {
                Some(piece) => (piece.end, load) = (split + 1, load + pairs),
                None => {
                    pieces.push(split..split + 1);
                    load = pairs;
                }
            }
        }
        // What was found before a stop is kept too.
        let forks = self.meter.map(&pieces, |piece| {
            let (mut fork, mut claim) = (sink.fork(), self.meter.claim());
            let ending = self.pour(place, &recipe, piece.clone(), &mut fork).and_then(|()| claim.grow_to(fork.bytes()));
            Ok((fork, ending, claim))
        })?;
        let mut ending = Ok(());
        for (fork, own_ending, _claim) in forks {
            sink.absorb(fork);
            ending = ending.and(own_ending);
        }
        ending
    }

    /// Gives `sink` the values from `splits` of the recipe. The leaves go with the first split.
    fn pour<S: Sink>(&self, place: Place, recipe: &Recipe, splits: Range<usize>, sink: &mut S) -> Result<(), Stop> {
        let (grammar, meter) = (self.grammar, self.meter);
        let mut claim = meter.claim();
        let leaves = if splits.start == 0 { place.bag } else { Bag::EMPTY };
        grammar.for_each_leaf(self.hand, leaves, meter, &mut |leaf| {
            let shapes = (Grouping::NUMBER_SHAPE, place.slot);
            pour_chains(grammar, shapes, leaf.value().clone(), Source::Leaf(&leaf), sink);
            claim.grow_to(sink.bytes())
        })?;
        let mut screen = grammar.screen.clone();
        screen.forbid.fractions |= S::WANTS_INTEGERS && grammar.unary.is_empty();
        let (mut unreported, has_unary) = (0, !grammar.unary.is_empty());
        for (ordinal, (split, ids)) in (splits.start as u32..).zip(&recipe[splits]) {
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
                            let source = || Source::Step { split: ordinal, step, parts, places: [row, column] };
                            match result {
                                Some(result) if has_unary => {
                                    pour_chains(grammar, (split.moves.shape, place.slot), result, source(), sink)
                                }
                                Some(result) => sink.take(result, Chain::EMPTY, source()),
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
