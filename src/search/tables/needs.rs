//! Tables of needed values: what a part of the hand must make for the rest to reach the target.

use smallvec::SmallVec;

use super::build::Values;
use super::shelf::{Id, Shelved};
use super::store::Tables;
use super::table::Table;
use crate::number::Number;
use crate::operator::Preimage;
use crate::search::budget::Stop;
use crate::search::grammar::{Grammar, Moves, Place};
use crate::search::hand::Bag;

#[derive(Debug)]
pub(crate) struct Needs {
    pub(crate) table: Table,
    /// The values, and those that unary operators could turn into them, if the rules have any.
    before_unary: Option<Box<Table>>,
    /// Whether values outside the table could do too, as any `x` does in `0*x = 0`.
    pub(crate) is_open: bool,
}

impl Needs {
    pub(crate) fn new(grammar: &Grammar, table: Table) -> Self {
        let before_unary = (!grammar.unary.is_empty()).then(|| Box::new(undo_unary(grammar, &table)));
        Self { table, before_unary, is_open: false }
    }

    /// What the last binary step may come to.
    #[inline]
    pub(crate) fn results(&self) -> &Table {
        self.before_unary.as_deref().unwrap_or(&self.table)
    }
}

impl Shelved for Needs {
    fn heap_bytes(&self) -> usize {
        self.table.bytes() + self.before_unary.as_ref().map_or(0, |table| size_of::<Table>() + table.bytes())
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

pub(super) type Parents<'g> = SmallVec<[Parent<'g>; 8]>;

impl<'a> Tables<'a> {
    pub(super) fn parents(&mut self, root: Bag, place: Place) -> Result<Parents<'a>, Stop> {
        let mut parents = Parents::new();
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
        // The needs serve every selection, so the bound takes in all the numbers not yet used.
        let unused = self.hand.without(self.hand.all(), self.hand.without(root, place.bag));
        let ceiling = self.growth.map(|growth| growth.ceiling(self.hand.numbers(unused)));
        let is_possible =
            |value: &Number| grammar.allows(value) && ceiling.as_ref().is_none_or(|most| value.height() <= *most);

        let mut table = if place.bag == root { self.targets().iter().cloned().collect() } else { Table::default() };
        let (mut is_open, mut claim) = (false, meter.claim());
        for parent in parents {
            let results = self.get_needs(parent.needs).results().values();
            for known in self.get(parent.sibling).values() {
                for batch in results.chunks(meter.chunk()) {
                    for step in &parent.moves.list {
                        let unknown = if parent.which == 0 { step.first } else { step.first.other() };
                        for result in batch.iter().filter(|result| grammar.allows(result)) {
                            let preimage = step.operator.invert(unknown, known, result, grammar.max_bits);
                            is_open |= matches!(preimage, Preimage::Unbounded);
                            preimage.for_each(|value| {
                                if is_possible(&value) {
                                    table.insert(value);
                                }
                            });
                        }
                    }
                    meter.count(batch.len() * parent.moves.list.len())?;
                    claim.grow_to(table.bytes())?;
                }
            }
        }
        drop(claim);
        table.shrink();
        let needs = Needs { is_open, ..Needs::new(grammar, table) };
        meter.hold(needs.bytes())?;
        Ok(needs)
    }
}
