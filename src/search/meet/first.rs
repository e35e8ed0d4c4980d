//! Finding one solution.

use std::convert::Infallible;

use smallvec::SmallVec;

use super::Meet;
use super::derive::Wanted;
use super::level::{Collector, Known, Large, Level};
use crate::expr::Expr;
use crate::number::Number;
use crate::search::budget::Stop;
use crate::search::grammar::Place;
use crate::search::graph::{Body, Derivation, Node};
use crate::search::halt::Halt;
use crate::search::hand::Bag;
use crate::search::tables::{Needs, Table, Tables};

/// The derivations from a hit up to the root.
type Path = SmallVec<[Derivation; 3]>;

struct AnyHit;

impl Collector for AnyHit {
    type Kept = Infallible;
    type Answer = ();

    fn take(&self, _: &Tables, _: Derivation, _: &mut Vec<Infallible>) -> Result<(), Halt<()>> {
        Err(Halt::Found(()))
    }
}

struct FirstSolution {
    root: Bag,
}

impl Collector for FirstSolution {
    type Kept = Infallible;
    type Answer = (Expr, Number);

    fn take(&self, tables: &Tables, derivation: Derivation, _: &mut Vec<Infallible>) -> Result<(), Halt<Self::Answer>> {
        self.climb(tables, derivation, &mut Path::new())
    }
}

impl FirstSolution {
    /// Walks back through the needs to the root. A dead end, which only limits on unary operators
    /// can cause, returns normally.
    fn climb(&self, tables: &Tables, derivation: Derivation, path: &mut Path) -> Result<(), Halt<(Expr, Number)>> {
        let node = derivation.node.clone();
        path.push(derivation);
        if node.place.bag == self.root {
            return Err(Halt::Found((descend(tables, &node, path)?, node.value)));
        }
        let made = Table::from_iter([node.value]);
        tables.grammar.for_each_parent(tables.hand, (self.root, node.place), |place, split, which| {
            let needs = tables.built_needs(self.root, place);
            if needs.table.len() == 0 {
                return Ok(());
            }
            let sibling = tables.built(split.parts[1 - which]);
            let parts = if which == 0 { [&made, sibling] } else { [sibling, &made] };
            Wanted { tables, place, needs }
                .by_split(split, parts, &mut |derivation| self.climb(tables, derivation, path))
        })?;
        path.pop();
        Ok(())
    }
}

/// An expression for a node that is on `path` or in a table.
fn descend(tables: &Tables, node: &Node, path: &[Derivation]) -> Result<Expr, Stop> {
    let found;
    let derivation = match path.iter().find(|derivation| derivation.node == *node) {
        Some(derivation) => derivation,
        None if node.place.bag.bits().is_power_of_two() && tables.grammar.rules.is_arithmetic() => {
            return Ok(Expr::card(node.value.clone()));
        }
        None => {
            let needs = Needs::new(tables.grammar, Table::from_iter([node.value.clone()]));
            let search =
                Wanted { tables, place: node.place, needs: &needs }.all(&mut |derivation| Err(Halt::Found(derivation)));
            found = Halt::caught(search)?.expect("every value in a table has a derivation");
            &found
        }
    };
    Ok(derivation.chain.wrap(match &derivation.body {
        Body::Leaf(leaf) => Expr::Leaf(leaf.clone()),
        Body::Step(operator, [left, right]) => Expr::binary(
            &tables.grammar.binary[usize::from(*operator)],
            descend(tables, left, path)?,
            descend(tables, right, path)?,
        ),
    }))
}

impl Meet<'_, '_> {
    /// A solution and its value. It is the same one on any number of threads.
    pub(crate) fn first(mut self) -> Result<Option<(Expr, Number)>, Stop> {
        if self.root.len() > self.small {
            return self.search(&FirstSolution { root: self.root });
        }
        let Some(value) = self.targets_in_table()?.into_iter().next() else { return Ok(None) };
        let node = Node { place: Place::whole(self.root), value };
        Ok(Some((descend(self.tables, &node, &[])?, node.value)))
    }

    /// Whether there is a solution, without building it.
    pub(crate) fn exists(mut self) -> Result<bool, Stop> {
        if self.root.len() <= self.small {
            Ok(!self.targets_in_table()?.is_empty())
        } else if self.tables.grammar.unary.is_empty() {
            Ok(self.search(&AnyHit)?.is_some())
        } else {
            Ok(self.first()?.is_some())
        }
    }

    pub(super) fn targets_in_table(&mut self) -> Result<SmallVec<[Number; 2]>, Stop> {
        let id = self.tables.values(Place::whole(self.root))?;
        self.tables.meter.pace(4)?;
        Ok(self.tables.targets().iter().filter_map(|target| self.tables.get(id).get(target)).cloned().collect())
    }

    fn search<C: Collector>(&mut self, collector: &C) -> Result<Option<C::Answer>, Stop> {
        let sizes = self.small + 1..=self.root.len();
        let (kept, mut open) = (&mut Vec::new(), Vec::new());
        let mut join = |size, known: &Known, open: &mut Vec<Place>| {
            Halt::caught(self.join_level(Level { size, known, collector, kept, open }))
        };
        // The largest places have the smallest needs, so they are the cheapest to try.
        for size in sizes.clone().rev() {
            if let Some(answer) = join(size, &Known::new(), &mut open)? {
                return Ok(Some(answer));
            }
        }
        // Open places need their own tables, so they come last, and the smallest first.
        let known: Known = open.drain(..).map(|place| (place, Large::Open)).collect();
        for size in sizes.skip(1).filter(|_| !known.is_empty()) {
            if let Some(answer) = join(size, &known, &mut open)? {
                return Ok(Some(answer));
            }
        }
        Ok(None)
    }
}
