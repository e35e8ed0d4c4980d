//! How near a hand comes to a target that it can't make.
//!
//! With `+ - * /`, the values nearer than the best so far form a window, which is carried down
//! through the larger operand of each step until a table can be searched for it. Windows are
//! floating-point and rounded outwards, so they only rule values out. Exact arithmetic decides.

use super::budget::Stop;
use super::chain::Chain;
use super::graph::Node;
use super::growth::Growth;
use super::hand::Bag;
use super::meet::descend;
use super::regroup::{self, Extension};
use super::split::{Place, Split};
use super::tables::{Forks, Id, Sink, Source, Tables, Values};
use super::window::Window;
use crate::expr::{Expr, Solution};
use crate::number::Number;
use crate::operator::{Binary, Side};

const FIRST_GUESS: u32 = 32;

#[derive(Clone)]
struct Best<'b> {
    target: &'b Number,
    distance: Option<Number>,
    /// Holds every value that is nearer.
    window: Window,
}

impl Best<'_> {
    fn improve(&mut self, value: &Number) -> bool {
        let distance = (value - self.target).abs();
        let is_nearer = self.distance.as_ref().is_none_or(|best| distance < *best);
        if is_nearer {
            self.window = Window::between(&(self.target - &distance), &(self.target + &distance));
            self.distance = Some(distance);
        }
        is_nearer
    }
}

impl Sink for Best<'_> {
    #[inline(always)]
    fn take(&mut self, value: Number, _: Chain, _: Source) {
        if self.window.may_hold(&value) {
            self.improve(&value);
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
    let mut best = Best { target, distance: None, window: Window::ALL };
    let Some(growth) = Growth::of(&grammar.rules, hand.numbers(hand.all())).filter(|_| grammar.unary.is_empty()) else {
        roots().try_for_each(|root| tables.sweep(Place::whole(root), &mut best))?;
        return Ok(best.distance);
    };
    let is_unsigned = grammar.screen.forbid.negatives && !hand.numbers(hand.all()).any(Number::is_negative);
    let (regroups, small) =
        (regroup::is_sound(grammar, hand), hand.len().div_ceil(2).max(if growth.stays_whole() { 4 } else { 1 }));
    let mut descent =
        Descent { tables, best, nearest, growth, is_unsigned, regroups, context: Vec::new(), version: 0, small };
    // A narrow window often holds no integer after a division, so a good guess cuts most branches.
    let guesses = std::iter::successors(Some(Number::from(FIRST_GUESS)), |guess| Some(guess * guess));
    for guess in guesses.take_while(|guess| growth.stays_whole() && *guess < target.abs()).map(Some).chain([None]) {
        descent.best.distance = guess;
        roots().try_for_each(|root| descent.visit(Place::whole(root), descent.window(), None))?;
        if descent.version > 0 {
            return Ok(descent.best.distance);
        }
    }
    Ok(None)
}

/// A step above the place being searched: its operator, the place's side, and the other operand.
type Layer<'a> = (&'a Binary, Side, Node);

struct Descent<'d, 'a> {
    tables: &'d mut Tables<'a>,
    best: Best<'d>,
    nearest: &'d mut Option<Solution>,
    growth: Growth,
    is_unsigned: bool,
    regroups: bool,
    context: Vec<Layer<'a>>,
    /// Counts improvements, after each of which the windows narrow.
    version: u64,
    small: usize,
}

impl<'a> Descent<'_, 'a> {
    /// The values that would improve on the best, as seen from under the context.
    fn window(&self) -> Window {
        let Some(distance) = &self.best.distance else { return Window::ALL };
        let (low, high) = (self.best.target - distance, self.best.target + distance);
        let top = if self.growth.stays_whole() {
            Window::between(&(&low.floor() + &Number::ONE), &-&(&(-&high).floor() + &Number::ONE))
        } else {
            Window::between(&low, &high)
        };
        self.context
            .iter()
            .fold(top, |window, (operator, side, known)| self.undo(window, operator, *side, &known.value))
    }

    #[inline(always)]
    fn undo(&self, window: Window, operator: &Binary, side: Side, known: &Number) -> Window {
        let window = if self.is_unsigned { window.at_least(0.0) } else { window };
        let window = window.undo(operator, side, known);
        if self.growth.stays_whole() { window.integers() } else { window }
    }

    /// `above` is the step that takes the place's value, where only standard groupings are tried.
    fn visit(&mut self, place: Place, window: Window, above: Option<(Extension, Side)>) -> Result<(), Stop> {
        if place.bag.len() <= self.small {
            let id = self.tables.values(place)?;
            return self.scan(place, id, window);
        }
        let (grammar, hand) = (self.tables.grammar, self.tables.hand);
        let mut current = (self.version, window);
        grammar.for_each_split(hand, place, usize::MAX, |split| self.visit_split(split, &mut current, above))
    }

    /// A window round everything that `bag` can make.
    fn reach(&self, bag: Bag) -> Window {
        let reach = Window::within(self.tables.hand.numbers(bag).map(|number| self.growth.weight(number)));
        if self.is_unsigned { reach.at_least(0.0) } else { reach }
    }

    fn visit_split(
        &mut self,
        split: Split<'a>,
        (version, window): &mut (u64, Window),
        above: Option<(Extension, Side)>,
    ) -> Result<(), Stop> {
        let larger = usize::from(split.parts[1].bag.len() >= split.parts[0].bag.len());
        let (known, rest) = (split.parts[1 - larger], split.parts[larger]);
        let known_id = self.tables.values(known)?;
        let rest_id = if rest.bag.len() <= self.small { Some(self.tables.values(rest)?) } else { None };
        let span = |id| self.tables.get(id).ascending(self.tables.meter).map(Window::spanning);
        let reach = rest_id.map_or_else(|| Ok(self.reach(rest.bag)), span)?;
        let needs_product = window.is_beyond_sum(span(known_id)?, reach);
        for step in &split.moves.list {
            let can_grow = step.operator == Binary::Mul || step.operator == Binary::Div && !self.growth.stays_whole();
            if needs_product && !can_grow {
                continue;
            }
            let (_, right) = step.first.arrange(split.parts[0], split.parts[1]);
            let (side, extension) =
                (step.side_of(larger), Extension::of(&step.operator, right.bag).filter(|_| self.regroups));
            if above.is_some_and(|(above, side)| !above.accepts(side, extension)) {
                continue;
            }
            self.tables.meter.count(self.tables.get(known_id).len())?;
            let mut next = 0;
            loop {
                if *version != self.version {
                    (*version, *window) = (self.version, self.window());
                }
                let ascending = rest_id.map(|id| self.tables.get(id).ascending(self.tables.meter)).transpose()?;
                let values = self.tables.get(known_id).values();
                let mut windows =
                    (next..values.len()).map(|place| (place, self.undo(*window, &step.operator, side, &values[place])));
                let has_candidate =
                    |inner: Window| ascending.is_none_or(|values| inner.candidates(values).next().is_some());
                let Some((place, inner)) = windows.find(|&(_, inner)| !inner.misses(reach) && has_candidate(inner))
                else {
                    break;
                };
                next = place + 1;
                self.context.push((&step.operator, side, Node { place: known, value: values[place].clone() }));
                self.visit(rest, inner, extension.map(|extension| (extension, side)))?;
                self.context.pop();
            }
        }
        Ok(())
    }

    /// The context, with an expression for `node` at the bottom.
    fn express(&self, node: Node<&Number>) -> Result<Expr, Stop> {
        self.context.iter().try_rfold(descend(self.tables, node)?, |inner, (operator, side, Node { place, value })| {
            let (left, right) = side.arrange(inner, descend(self.tables, Node { place: *place, value })?);
            Ok(Expr::binary(operator, left, right))
        })
    }

    fn scan(&mut self, place: Place, id: Id<Values>, mut window: Window) -> Result<(), Stop> {
        let (grammar, table) = (self.tables.grammar, self.tables.get(id));
        let mut nearest = None;
        for entry in window.candidates(table.ascending(self.tables.meter)?) {
            if window.candidates(std::slice::from_ref(entry)).next().is_none() {
                continue;
            }
            self.tables.meter.count(self.context.len())?;
            let value = self.context.iter().try_rfold(
                table.values()[entry.1 as usize].clone(),
                |value, (operator, side, known)| {
                    let (left, right) = side.arrange(&value, &known.value);
                    grammar.step(operator, left, right)
                },
            );
            if let Some(value) = value.filter(|value| self.best.improve(value)) {
                self.version += 1;
                window = self.window();
                nearest = Some((entry.1 as usize, value));
            }
        }
        if let Some((index, value)) = nearest {
            let expr = self.express(Node { place, value: &table.values()[index] })?;
            *self.nearest = Some(grammar.solution(expr, value, None));
        }
        Ok(())
    }
}
