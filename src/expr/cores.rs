//! Cores: the shortest forms that are left when idle groups are removed.
//!
//! A *reduction* of a form removes one idle group, at any depth. The cores are the shortest forms
//! at the ends of all chains of reductions. Both are worked out once for each form.

use std::ops::Range;

use hashbrown::HashMap;
use smallvec::SmallVec;

use super::normal::{FormId, Forms, Kind, Part, Parts};
use crate::number::Number;
use crate::operator::Family;

/// A set of cores: one form's id, or `MANY` plus an index into [`Cores::sets`].
type SetId = u32;
type Reductions = SmallVec<[FormId; 16]>;
type Set = SmallVec<[FormId; 4]>;

const MANY: SetId = 1 << 31;
const UNKNOWN: u32 = u32::MAX;

#[derive(Clone, Debug)]
struct Memo {
    cores: SetId,
    reductions: Range<u32>,
}

#[derive(Debug, Default)]
pub(crate) struct Cores {
    memos: Vec<Memo>,
    reductions: Vec<FormId>,
    sets: Vec<Set>,
    set_ids: HashMap<Set, SetId>,
}

impl Cores {
    pub(crate) fn bytes(&self) -> usize {
        size_of_val(&*self.memos) + size_of_val(&*self.reductions) + 4 * size_of_val(&*self.sets)
    }

    /// A number that two expressions share exactly when they have the same cores.
    pub(crate) fn class(&mut self, forms: &mut Forms, expression: Part) -> u32 {
        self.cores(forms, expression.form())
    }

    /// The class that each of a class's cores has on its own.
    pub(crate) fn classes_of_cores(&self, class: u32) -> impl Iterator<Item = u32> {
        self.members(class).into_iter()
    }

    /// Whether an expression of this class has no idle group.
    pub(crate) fn is_own_core(expression: Part, class: u32) -> bool {
        expression.form() == class
    }

    fn members(&self, set: SetId) -> Set {
        if set < MANY { Set::from_elem(set, 1) } else { self.sets[(set - MANY) as usize].clone() }
    }

    fn memo(&mut self, forms: &Forms, form: FormId) -> &mut Memo {
        if self.memos.len() <= form as usize {
            self.memos.resize(forms.len(), Memo { cores: UNKNOWN, reductions: UNKNOWN..UNKNOWN });
        }
        &mut self.memos[form as usize]
    }

    fn cores(&mut self, forms: &mut Forms, form: FormId) -> SetId {
        let known = self.memo(forms, form).cores;
        if known != UNKNOWN {
            return known;
        }
        let mut best = form;
        for place in self.reductions(forms, form) {
            let found = self.cores(forms, self.reductions[place as usize]);
            best = if best == form || best == found { found } else { self.shortest(forms, best, found) };
        }
        self.memo(forms, form).cores = best;
        best
    }

    fn shortest(&mut self, forms: &Forms, first: SetId, second: SetId) -> SetId {
        let (mut union, other) = (self.members(first), self.members(second));
        let (size, other_size) = (forms.get(union[0]).size, forms.get(other[0]).size);
        if size != other_size {
            return if size < other_size { first } else { second };
        }
        union.extend(other);
        union.sort_unstable();
        union.dedup();
        *self.set_ids.entry(union).or_insert_with_key(|union| {
            self.sets.push(union.clone());
            MANY + self.sets.len() as SetId - 1
        })
    }

    fn reductions(&mut self, forms: &mut Forms, form: FormId) -> Range<u32> {
        let known = self.memo(forms, form).reductions.clone();
        if known.start != UNKNOWN {
            return known;
        }
        let mut found = Reductions::new();
        self.reduce(forms, form, &mut found);
        found.sort_unstable();
        found.dedup();
        let start = self.reductions.len() as u32;
        self.reductions.extend(found);
        let range = start..self.reductions.len() as u32;
        self.memo(forms, form).reductions = range.clone();
        range
    }

    fn reduce(&mut self, forms: &mut Forms, form: FormId, found: &mut Reductions) {
        let (kind, value) = (forms.get(form).kind, forms.get(form).value.clone());
        let mut parts = Parts::from_slice(forms.parts(form));
        let is_zero = |forms: &Forms, part: Part| forms.get(part.form()).value.is_zero();
        match kind {
            Kind::Flat(Family::Product) if value.is_zero() => {
                let zeros = parts.iter().filter(|&&factor| is_zero(forms, factor));
                return found.extend(zeros.map(|zero| zero.form()));
            }
            Kind::Flat(family) => {
                for group in idle_groups(forms, family, &parts, &value) {
                    let kept = parts.iter().enumerate().filter(|(place, _)| group >> place & 1 == 0);
                    let mut rest: Parts = kept.map(|(_, &part)| part).collect();
                    if family == Family::Sum || rest.iter().any(|factor| !factor.is_inverted()) {
                        found.push(rebuild(forms, kind, &mut rest, &value));
                    }
                }
            }
            Kind::Binary { right_is_idle: true, .. } => {
                found.push(parts[0].form());
                // Whatever else is removed first, the right operand still goes.
                return;
            }
            _ => {}
        }
        // Zero has no sign, so both ways of writing it have the same cores.
        if let Some(place) = parts.iter().position(|&part| part.is_inverted() && is_zero(forms, part))
            && !matches!(kind, Kind::Flat(_))
        {
            parts[place] = Part::new(parts[place].form(), false);
            return found.push(rebuild(forms, kind, &mut parts, &value));
        }
        for place in 0..parts.len() {
            let part = parts[place];
            // A term of zero goes whole. Opened up, its numbers could cancel those around it.
            if forms.get(part.form()).kind == Kind::Leaf || kind == Kind::Flat(Family::Sum) && is_zero(forms, part) {
                continue;
            }
            for reduction in self.reductions(forms, part.form()) {
                let smaller = self.reductions[reduction as usize];
                parts[place] = Part::new(smaller, part.is_inverted());
                found.push(rebuild(forms, kind, &mut parts.clone(), &value));
            }
            parts[place] = part;
        }
    }
}

fn rebuild(forms: &mut Forms, kind: Kind, parts: &mut [Part], value: &Number) -> FormId {
    match (kind, &*parts) {
        (Kind::Flat(_), &[only]) => only.form(),
        (Kind::Flat(Family::Sum), _) => forms.sum(parts, value).form(),
        (Kind::Flat(Family::Product), _) => forms.product(parts, value),
        _ => forms.opaque(kind, parts, value).form(),
    }
}

/// Idle groups as bit masks over `parts`. Every idle group is a union of these.
fn idle_groups(forms: &Forms, family: Family, parts: &[Part], value: &Number) -> SmallVec<[u32; 8]> {
    let neutral = if family == Family::Sum { Number::ZERO } else { Number::ONE };
    let mut search = GroupSearch { forms, family, parts, neutral: &neutral, groups: SmallVec::new() };
    search.extend(0, 0, &neutral, parts.len().max(3) - 2);
    // All the parts but one are idle when that one is the whole value, which takes no arithmetic.
    if parts.len() > 2 {
        let all = u32::MAX >> (32 - parts.len());
        let is_whole =
            |part: &Part| forms.get(part.form()).value == *value && (!part.is_inverted() || *value == neutral);
        search
            .groups
            .extend(parts.iter().enumerate().filter(|(_, part)| is_whole(part)).map(|(place, _)| all ^ 1 << place));
    }
    search.groups
}

struct GroupSearch<'a> {
    forms: &'a Forms,
    family: Family,
    parts: &'a [Part],
    neutral: &'a Number,
    groups: SmallVec<[u32; 8]>,
}

impl GroupSearch<'_> {
    /// Adds up to `room` more parts, from `start` on, to a `group` that comes to `total`.
    fn extend(&mut self, group: u32, start: usize, total: &Number, room: usize) {
        for (place, &part) in self.parts.iter().enumerate().skip(start) {
            if place > start && part == self.parts[place - 1] {
                continue;
            }
            let value = &self.forms.get(part.form()).value;
            let is_idle = if group == 0 { value == self.neutral } else { self.cancels(total, part, value) };
            if is_idle {
                self.groups.push(group | 1 << place);
            } else if room > 1 && value != self.neutral && place + 1 < self.parts.len() {
                self.extend(group | 1 << place, place + 1, &self.with(total, part, value), room - 1);
            }
        }
    }

    fn cancels(&self, total: &Number, part: Part, value: &Number) -> bool {
        if part.is_inverted() { total == value } else { self.with(total, part, value) == *self.neutral }
    }

    fn with(&self, total: &Number, part: Part, value: &Number) -> Number {
        match (self.family, part.is_inverted()) {
            (Family::Sum, false) => total + value,
            (Family::Sum, true) => total - value,
            (Family::Product, false) => total * value,
            (Family::Product, true) => total.checked_div(value).expect("a product that isn't zero has no zero factor"),
        }
    }
}
