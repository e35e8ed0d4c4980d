//! Back-pointers from a value to its simplest expression.

use super::store::Store;
use crate::expr::Expr;
use crate::operator::Side;
use crate::search::chain::Chain;
use crate::search::grammar::{Grammar, Place};
use crate::search::halt::Halt;
use crate::search::hand::Hand;
use crate::search::meter::Meter;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Route {
    pub(crate) effort: u32,
    pub(super) chain: Chain,
    pub(super) origin: Origin,
}

/// Leaves and splits go by their ordinals, which hold wherever the same numbers stand in a hand.
#[derive(Clone, Copy, Debug)]
pub(super) enum Origin {
    Leaf(u32),
    Step { split: u32, operator: u16, first: Side, places: [u32; 2] },
}

/// Follows routes through a ranked store.
pub(crate) struct Router<'a> {
    pub(crate) grammar: &'a Grammar,
    pub(crate) hand: &'a Hand,
    pub(crate) store: &'a Store,
    /// A meter with no limits.
    pub(crate) meter: &'a Meter<'a>,
}

impl Router<'_> {
    /// The expression at the end of a route to one of the values of `place`.
    pub(crate) fn follow(&self, place: Place, route: Route) -> Expr {
        let Self { grammar, hand, store, meter } = *self;
        route.chain.wrap(match route.origin {
            Origin::Leaf(ordinal) => {
                Expr::Leaf(found(grammar.for_each_leaf(hand, place.bag, meter, &mut nth(ordinal))))
            }
            Origin::Step { split, operator, first, places } => {
                let parts = found(grammar.for_each_split(hand, place, usize::MAX, nth(split))).parts;
                let follow = |part: usize| {
                    self.follow(parts[part], store.built(hand, parts[part]).routes[places[part] as usize])
                };
                let (left, right) = first.arrange(follow(0), follow(1));
                Expr::binary(&grammar.binary[usize::from(operator)], left, right)
            }
        })
    }
}

fn found<T>(ending: Result<(), Halt<T>>) -> T {
    Halt::caught(ending).ok().flatten().expect("a route names one of its place's leaves or splits")
}

fn nth<T>(mut ordinal: u32) -> impl FnMut(T) -> Result<(), Halt<T>> {
    move |item| {
        ordinal = ordinal.checked_sub(1).ok_or(Halt::Found(item))?;
        Ok(())
    }
}
