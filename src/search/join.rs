//! The join: every way that a value from one table and a value from another make one in a third.
//!
//! A step can be solved for any of its three places, so the two smaller tables are paired and the
//! largest is only looked into. Hits come in the same order with or without the filter.

use smallvec::SmallVec;

use super::budget::Stop;
use super::filter::scan;
use super::grammar::{Grammar, Move};
use super::meter::Meter;
use super::tables::Table;
use crate::number::Number;
use crate::operator::Preimage;

/// The place of the results among a join's tables. The parts of the split come before.
const RESULT: usize = 2;

/// The values of the first part, the second part and the result.
pub(super) type Hit<'t> = [&'t Number; 3];

pub(super) struct Join<'t> {
    pub(super) grammar: &'t Grammar,
    pub(super) meter: &'t Meter<'t>,
    pub(super) tables: [&'t Table; 3],
}

/// Which table is looked into, and which two are paired.
#[derive(Clone, Copy)]
struct Roles {
    outer: usize,
    inner: usize,
    probed: usize,
}

impl<'t> Join<'t> {
    pub(super) fn run<E: From<Stop>>(
        &self,
        moves: &[Move],
        visit: &mut impl FnMut(&Move, Hit<'t>) -> Result<(), E>,
    ) -> Result<(), E> {
        let lens = self.tables.map(Table::len);
        if lens.contains(&0) {
            return Ok(());
        }
        let largest = if lens[RESULT] >= lens[0].max(lens[1]) { RESULT } else { usize::from(lens[1] >= lens[0]) };
        let roles = |probed: usize| {
            let (a, b) = ((probed + 1) % 3, (probed + 2) % 3);
            if lens[a] <= lens[b] { Roles { outer: a, inner: b, probed } } else { Roles { outer: b, inner: a, probed } }
        };
        let (arithmetic, others) = moves.split_at(moves.iter().take_while(|step| step.family.is_some()).count());
        if !arithmetic.is_empty() {
            let roles = roles(largest);
            let pairs = lens[roles.outer] * lens[roles.inner];
            if pairs > 1 && (256 * pairs >= lens[largest] || self.tables[largest].has_bitmap()) {
                self.filtered(arithmetic, roles, visit)?;
            } else {
                self.exhaustive(arithmetic, roles, visit)?;
            }
        }
        for step in others {
            let probed = if step.operator.is_invertible() { largest } else { RESULT };
            self.exhaustive(std::slice::from_ref(step), roles(probed), visit)?;
        }
        Ok(())
    }

    fn exhaustive<E: From<Stop>>(
        &self,
        moves: &[Move],
        roles: Roles,
        visit: &mut impl FnMut(&Move, Hit<'t>) -> Result<(), E>,
    ) -> Result<(), E> {
        for outer in self.tables[roles.outer].values() {
            for batch in self.tables[roles.inner].values().chunks(self.meter.chunk()) {
                self.meter.count(batch.len() * moves.len())?;
                for inner in batch {
                    moves.iter().try_for_each(|step| self.confirm(step, roles, outer, inner, visit))?;
                }
            }
        }
        Ok(())
    }

    fn filtered<E: From<Stop>>(
        &self,
        moves: &[Move],
        roles: Roles,
        visit: &mut impl FnMut(&Move, Hit<'t>) -> Result<(), E>,
    ) -> Result<(), E> {
        let (outer, inner) = (self.tables[roles.outer], self.tables[roles.inner]);
        let (outer_lanes, inner_lanes) = (outer.lanes(self.meter)?, inner.lanes(self.meter)?);
        let bitmap = self.tables[roles.probed].bitmap(self.meter)?;
        let width = inner.len().min(2 * self.meter.chunk());
        let height = 2 * self.meter.chunk() / width;
        let mut suspects = SmallVec::new();
        for top in (0..outer.len()).step_by(height) {
            for start in (0..inner.len()).step_by(width) {
                let (rows, columns) = (top..outer.len().min(top + height), start..inner.len().min(start + width));
                self.meter.count(rows.len() * columns.len() * 5)?;
                suspects.clear();
                scan((outer_lanes, rows), (inner_lanes, columns), bitmap, &mut suspects);
                for suspect in &suspects {
                    let (outer, inner) =
                        (&outer.values()[suspect.outer as usize], &inner.values()[suspect.inner as usize]);
                    for step in
                        moves.iter().filter(|step| step.family.is_some_and(|family| suspect.families[family as usize]))
                    {
                        self.confirm(step, roles, outer, inner, visit)?;
                    }
                }
            }
        }
        Ok(())
    }

    /// Completes a pair in exact arithmetic.
    #[inline(always)]
    fn confirm<E: From<Stop>>(
        &self,
        step: &Move,
        roles: Roles,
        outer: &'t Number,
        inner: &'t Number,
        visit: &mut impl FnMut(&Move, Hit<'t>) -> Result<(), E>,
    ) -> Result<(), E> {
        let probed = self.tables[roles.probed];
        let mut hit = [outer; 3];
        hit[roles.inner] = inner;
        let mut complete = |found: Option<&'t Number>| {
            let mut hit = hit;
            hit[roles.probed] = found?;
            self.grammar.allows(hit[RESULT]).then(|| visit(step, hit))
        };
        if roles.probed == RESULT {
            let (left, right) = step.first.arrange(hit[0], hit[1]);
            let result = self.grammar.step(&step.operator, left, right);
            return complete(result.and_then(|result| probed.get(&result))).unwrap_or(Ok(()));
        }
        let (known, result) = (hit[1 - roles.probed], hit[RESULT]);
        let unknown = if roles.probed == 0 { step.first } else { step.first.other() };
        let max_bits = if step.family.is_some() { u64::MAX } else { probed.bits() };
        match step.operator.invert(unknown, known, result, max_bits) {
            Preimage::None => Ok(()),
            Preimage::One(value) => complete(probed.get(&value)).unwrap_or(Ok(())),
            Preimage::Both(value) => [-&value, value].iter().filter_map(|value| complete(probed.get(value))).collect(),
            Preimage::Unbounded => probed.values().iter().try_for_each(|value| {
                self.meter.count(1)?;
                let (left, right) = unknown.arrange(value, known);
                let works = self.grammar.step(&step.operator, left, right).is_some_and(|made| made == *result);
                complete(works.then_some(value)).unwrap_or(Ok(()))
            }),
        }
    }
}
