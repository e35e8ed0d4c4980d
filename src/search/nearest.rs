//! How near a hand comes to a target that it can't make.
//!
//! With `+ - * /`, a descent skips the values that aren't nearer than the best so far. Otherwise all are made.

use std::convert::Infallible;

use super::budget::Stop;
use super::chain::Chain;
use super::descent::{Record, Start, Terms, is_nearer};
use super::grammar::Grammar;
use super::growth::Growth;
use super::hand::Hand;
use super::regroup;
use super::split::Place;
use super::tables::{Forks, Sink, Source, Tables};
use super::window::Window;
use crate::expr::Solution;
use crate::number::Number;

const FIRST_GUESS: u32 = 32;
/// A larger hand has too many splits to list, and too many tables to build before they are needed.
const MAX_SHARED: usize = 12;

#[derive(Clone)]
struct Best<'b> {
    target: &'b Number,
    distance: Option<Number>,
    /// Holds every value that is nearer.
    window: Window,
}

impl Best<'_> {
    fn offer(&mut self, value: &Number) {
        let distance = (value - self.target).abs();
        if is_nearer(&distance, self.distance.as_ref()) {
            self.window = Window::between(&(self.target - &distance), &(self.target + &distance));
            self.distance = Some(distance);
        }
    }
}

impl Sink for Best<'_> {
    #[inline(always)]
    fn take(&mut self, value: Number, _: Chain, _: Source) {
        if self.window.may_hold(&value) {
            self.offer(&value);
        }
    }

    fn bytes(&self) -> usize {
        0
    }
}

impl Forks for Best<'_> {
    fn fork(&self) -> Self {
        self.clone()
    }

    fn absorb(&mut self, fork: Self) {
        self.distance = self.distance.take().into_iter().chain(fork.distance).min();
    }
}

/// The least distance from `target`, which must be out of reach, to a value that the hand makes.
///
/// `nearest` follows the nearest solution so far, where the search has one, in case it is stopped.
pub(crate) fn nearest_distance(
    tables: &mut Tables,
    target: &Number,
    nearest: &mut Option<Solution>,
) -> Result<Option<Number>, Stop> {
    let (grammar, hand) = (tables.grammar, tables.hand);
    // The largest selections come nearest, and so narrow the windows soonest.
    let roots = || grammar.sizes(hand).rev().flat_map(|size| hand.selections(size));
    let Some(growth) = Growth::of(&grammar.rules, hand.numbers(hand.all())).filter(|_| grammar.unary.is_empty()) else {
        let mut best = Best { target, distance: None, window: Window::ALL };
        roots().try_for_each(|root| tables.sweep(Place::whole(root), &mut best))?;
        return Ok(best.distance);
    };
    let is_unsigned = grammar.screen.forbid.negatives && !hand.numbers(hand.all()).any(Number::is_negative);
    let (regroups, small) =
        (regroup::is_sound(grammar, hand), hand.len().div_ceil(2).max(if growth.stays_whole() { 4 } else { 1 }));
    let terms = Terms { target, growth, is_unsigned, regroups, small };
    // A narrow window often holds no integer after a division, so a good guess cuts most branches.
    let guesses = std::iter::successors(Some(Number::from(FIRST_GUESS)), |guess| Some(guess * guess));
    for guess in guesses.take_while(|guess| growth.stays_whole() && *guess < target.abs()).map(Some).chain([None]) {
        let record = Record::new(guess);
        let mut roots = roots().map(Place::whole);
        let ending = if hand.len() <= MAX_SHARED {
            search(tables, terms, &record, roots.flat_map(|root| starts(grammar, hand, root, small)))
        } else {
            roots.try_for_each(|root| terms.search(tables, &record, Start::Whole(root)))
        };
        *nearest = record.take_solution();
        ending?;
        if nearest.is_some() {
            return Ok(record.distance());
        }
    }
    Ok(None)
}

fn starts<'g>(grammar: &'g Grammar, hand: &Hand, root: Place, small: usize) -> Vec<Start<'g>> {
    if root.bag.len() <= small {
        return vec![Start::Whole(root)];
    }
    let mut starts = Vec::new();
    let Ok(()) = grammar.for_each_split(hand, root, usize::MAX, |split| {
        starts.push(Start::Split(split));
        Ok::<_, Infallible>(())
    });
    starts
}

/// Searches under each of `starts`, side by side once that has proved long.
fn search<'g>(
    tables: &mut Tables,
    terms: Terms,
    record: &Record,
    mut starts: impl Iterator<Item = Start<'g>> + Send,
) -> Result<(), Stop> {
    // Building the tables for the threads takes long, so there is a value to show by then.
    while record.distance().is_none() || !tables.can_share() {
        let Some(start) = starts.next() else { return Ok(()) };
        terms.search(tables, record, start)?;
    }
    tables.prefetch_halves(&[tables.hand.all()])?;
    tables.share(starts, |tables, start| terms.search(tables, record, start)).map(drop)
}
