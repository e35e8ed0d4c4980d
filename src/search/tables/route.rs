//! Back-pointers from a value to its simplest expression.

use super::build::Values;
use super::store::Store;
use crate::expr::Expr;
use crate::operator::Side;
use crate::search::chain::Chain;
use crate::search::grammar::Grammar;
use crate::search::graph::Body;
use crate::search::hand::Hand;
use crate::search::split::Place;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Route {
    pub(crate) effort: u32,
    pub(super) chain: Chain,
    pub(super) origin: Origin,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Origin {
    /// A place in [`Values::leaves`].
    Leaf(u32),
    /// A split goes by its ordinal, which holds wherever the same numbers stand in a hand.
    Step { split: u32, operator: u16, first: Side, places: [u32; 2] },
}

impl Route {
    /// This route once its leaves have been moved behind so many others.
    pub(crate) fn after_leaves(self, count: usize) -> Self {
        match self.origin {
            Origin::Leaf(leaf) => Self { origin: Origin::Leaf(leaf + count as u32), ..self },
            Origin::Step { .. } => self,
        }
    }
}

impl Store {
    /// The simplest expression for the value at `index` in `values`, which are those of `place`.
    pub(crate) fn follow(&self, grammar: &Grammar, hand: &Hand, place: Place, values: &Values, index: usize) -> Expr {
        let Route { chain, origin, .. } = values.routes[index];
        let body = match origin {
            Origin::Leaf(leaf) => Body::Leaf(values.leaves[leaf as usize].clone()),
            Origin::Step { split: mut ordinal, operator, first, places } => {
                let found = grammar.for_each_split(hand, place, usize::MAX, |split| {
                    ordinal = ordinal.checked_sub(1).ok_or(split.parts)?;
                    Ok(())
                });
                let parts: [Place; 2] = found.expect_err("a route names one of its place's splits");
                let follow = |part: usize| {
                    self.follow(grammar, hand, parts[part], self.built(hand, parts[part]), places[part] as usize)
                };
                Body::Step(operator, first.arrange(follow(0), follow(1)).into())
            }
        };
        grammar.expr(chain, body)
    }
}
