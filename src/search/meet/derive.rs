//! The derivations of a place's wanted values.

use crate::expr::Leaf;
use crate::number::Number;
use crate::operator::Precedence;
use crate::rules::Grouping;
use crate::search::budget::Stop;
use crate::search::grammar::{Place, Split};
use crate::search::graph::{Body, Derivation, Node};
use crate::search::join::Join;
use crate::search::tables::{Needs, Table, Tables};

#[derive(Clone, Copy)]
pub(super) struct Wanted<'t, 'a> {
    pub(super) tables: &'t Tables<'a>,
    pub(super) place: Place,
    pub(super) needs: &'t Needs,
}

impl Wanted<'_, '_> {
    /// Visits every derivation, for a place whose parts all have tables.
    pub(super) fn all<E: From<Stop>>(self, visit: &mut impl FnMut(Derivation) -> Result<(), E>) -> Result<(), E> {
        self.by_leaves(visit)?;
        self.tables.grammar.for_each_split(self.tables.hand, self.place, usize::MAX, |split| {
            self.by_split(split, split.parts.map(|part| self.tables.built(part)), visit)
        })
    }

    pub(super) fn by_leaves<E: From<Stop>>(self, visit: &mut impl FnMut(Derivation) -> Result<(), E>) -> Result<(), E> {
        self.tables.grammar.for_each_leaf(self.tables.hand, self.place.bag, self.tables.meter, &mut |leaf| {
            self.by_chains(Grouping::NUMBER_SHAPE, leaf.value(), || Body::Leaf(leaf.clone()), visit)
        })
    }

    pub(super) fn by_split<E: From<Stop>>(
        self,
        split: Split,
        [first, second]: [&Table; 2],
        visit: &mut impl FnMut(Derivation) -> Result<(), E>,
    ) -> Result<(), E> {
        let join = Join {
            grammar: self.tables.grammar,
            meter: self.tables.meter,
            tables: [first, second, self.needs.results()],
        };
        join.run(&split.moves.list, &mut |step, hit| {
            let node = |part: usize| Node { place: split.parts[part], value: hit[part].clone() };
            self.by_chains(
                split.moves.shape,
                hit[2],
                || Body::Step(step.index, step.first.arrange(node(0), node(1)).into()),
                visit,
            )
        })
    }

    #[inline]
    fn by_chains<E>(
        self,
        shape: Precedence,
        value: &Number,
        body: impl Fn() -> Body<Leaf, Node>,
        visit: &mut impl FnMut(Derivation) -> Result<(), E>,
    ) -> Result<(), E> {
        self.tables.grammar.for_each_chain((shape, self.place.slot), value.clone(), &mut |chain, value, _| {
            if self.needs.table.get(&value).is_none() {
                return Ok(());
            }
            visit(Derivation { node: Node { place: self.place, value }, chain, body: body() })
        })
    }
}
