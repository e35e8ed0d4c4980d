//! Tables of needed values: what a part of the hand must make for the rest to reach the target.

use std::convert::Infallible;

use super::build::Values;
use super::ladder::Rungs;
use super::shelf::{Id, Shelved};
use super::store::Tables;
use super::table::Table;
use crate::expr::effort;
use crate::number::Number;
use crate::search::budget::Stop;
use crate::search::grammar::Grammar;
use crate::search::hand::Bag;
use crate::search::moves::{Choice, Moves};
use crate::search::split::Place;

#[derive(Debug)]
pub(crate) struct Needs {
    pub(crate) table: Table,
    /// The values, and those that unary operators could turn into them, if the rules have any.
    before_unary: Option<Box<Table>>,
    /// Whether values outside the table could do too, as any `x` does in `0*x = 0`.
    pub(crate) is_open: bool,
    /// In a ranked store, the least effort from each value to a target.
    pub(super) efforts: Vec<u32>,
    pub(super) rungs: Rungs,
}

impl Needs {
    pub(crate) fn new(grammar: &Grammar, table: Table) -> Self {
        let before_unary = (!grammar.unary.is_empty()).then(|| Box::new(undo_unary(grammar, &table)));
        Self { table, before_unary, is_open: false, efforts: Vec::new(), rungs: Rungs::default() }
    }

    /// What the last binary step may come to.
    #[inline]
    pub(crate) fn results(&self) -> &Table {
        self.before_unary.as_deref().unwrap_or(&self.table)
    }
}

impl Shelved for Needs {
    fn heap_bytes(&self) -> usize {
        self.table.bytes()
            + 3 * size_of_val(&*self.efforts)
            + self.before_unary.as_ref().map_or(0, |table| size_of::<Table>() + table.bytes())
    }
}

fn undo_unary(grammar: &Grammar, values: &Table) -> Table {
    let mut table: Table = values.values().iter().filter(|value| grammar.allows(value)).cloned().collect();
    let mut start = 0;
    for _ in 0..grammar.rules.max_unary() {
        let end = table.len();
        for place in start..end {
            for operator in &grammar.unary {
                if let Some(operand) = operator.invert(&table.values()[place]).filter(|operand| grammar.allows(operand))
                {
                    table.insert(operand);
                }
            }
        }
        start = end;
    }
    table
}

/// A larger place, whose part `which` is the place in question and whose other part is a sibling.
pub(super) struct Parent<'g> {
    needs: Id<Needs>,
    sibling: Id<Values>,
    moves: &'g Moves,
    which: usize,
}

pub(super) type Parents<'g> = Vec<Parent<'g>>;

impl<'a> Tables<'a> {
    pub(super) fn parents(&mut self, root: Bag, place: Place) -> Result<Parents<'a>, Stop> {
        let mut parents = Parents::new();
        if place.bag == root {
            return Ok(parents);
        }
        self.grammar.for_each_parent(self.hand, (root, place), |parent, split, which| {
            let needs = self.needs(root, parent)?;
            if self.get_needs(needs).table.len() > 0 {
                parents.push(Parent {
                    needs,
                    sibling: self.values(split.parts[1 - which])?,
                    moves: split.moves,
                    which,
                });
            }
            self.meter.pace(4)
        })?;
        Ok(parents)
    }

    pub(super) fn build_needs(&self, root: Bag, place: Place, parents: &Parents) -> Result<Needs, Stop> {
        let (grammar, meter) = (self.grammar, self.meter);
        let screen = match self.growth {
            Some(growth) => grammar.screen.capped(growth.ceiling(self.hand.numbers(place.bag))),
            None => grammar.screen.clone(),
        };
        // The root is a large place, so its value is a step's too.
        let targets = if place.bag == root { self.targets() } else { &[] };
        let mut table: Table = targets.iter().filter(|target| screen.admits(target)).cloned().collect();
        let mut efforts = vec![0; if self.store.is_ranked { table.len() } else { 0 }];
        // Where any value would do, this is the least effort above the step that takes it.
        let (mut opening, mut claim, mut unreported) = (None::<u32>, meter.claim(), 0);
        for parent in parents {
            let (above, sibling) = (self.get_needs(parent.needs), self.store.values.get(parent.sibling));
            for (column, known) in sibling.table.values().iter().enumerate() {
                for (row, result) in above.results().values().iter().enumerate() {
                    let around = self.store.is_ranked.then(|| above.efforts[row] + sibling.routes[column].effort);
                    let Ok(()) = parent.moves.complete(
                        (parent.which, Choice::ALL),
                        [result, known],
                        &screen,
                        #[inline(always)]
                        |step, value| {
                            let Some(value) = value else {
                                opening = Some(opening.unwrap_or(u32::MAX).min(around.unwrap_or(0)));
                                return Ok::<_, Infallible>(());
                            };
                            let (left, right) = step.side_of(parent.which).arrange(&value, known);
                            let effort =
                                around.map(|around| around + effort::of_binary(&step.operator, left, right, result));
                            offer(&mut table, &mut efforts, value, effort);
                            Ok(())
                        },
                    );
                    unreported += parent.moves.list.len();
                    if unreported >= meter.chunk() {
                        meter.count(std::mem::take(&mut unreported))?;
                        claim.grow_to(table.bytes())?;
                    }
                }
            }
        }
        meter.count(unreported)?;
        drop(claim);
        if opening.is_some() && self.fillers.is_some_and(|fillers| fillers.skips(self.hand, place.bag)) {
            offer(&mut table, &mut efforts, Number::ZERO, opening.take().filter(|_| self.store.is_ranked));
        }
        table.shrink();
        let needs = Needs { is_open: opening.is_some(), efforts, ..Needs::new(grammar, table) };
        meter.hold(needs.bytes())?;
        Ok(needs)
    }
}

/// Adds a need, and keeps its effort, if it has one, where that is the least so far.
#[inline(always)]
fn offer(table: &mut Table, efforts: &mut Vec<u32>, value: Number, effort: Option<u32>) {
    let (place, Some(effort)) = (table.insert(value), effort) else { return };
    match efforts.get_mut(place) {
        Some(least) => *least = effort.min(*least),
        None => efforts.push(effort),
    }
}
