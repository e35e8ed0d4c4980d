//! Making trees, each with its effort and its normal form.

use super::solutions::{Archive, Tree};
use crate::expr::{Forms, Leaf, Part};
use crate::number::{Number, mix};
use crate::rules::{Distinct, Order};
use crate::search::chain::Chain;
use crate::search::grammar::Grammar;
use crate::search::graph::Body;
use crate::search::regroup::Extension;

/// What all the trees through one edge have in common.
pub(super) struct Step {
    pub(super) effort: u32,
    pub(super) chain: Chain,
    /// The value before the chain.
    pub(super) result: Number,
    pub(super) top: Option<Extension>,
}

pub(super) struct Trees<'a> {
    grammar: &'a Grammar,
    pub(super) archive: Archive,
    pub(super) forms: Forms,
    is_as_written: bool,
    /// Whether two different trees can be the same solution.
    pub(super) needs_forms: bool,
}

impl<'a> Trees<'a> {
    pub(super) fn new(grammar: &'a Grammar) -> Self {
        let is_as_written = grammar.rules.distinct() == Distinct::None;
        let forms = Forms::new(grammar.rules.order() == Order::Fixed);
        Self {
            grammar,
            archive: Archive::default(),
            forms,
            is_as_written,
            needs_forms: !is_as_written || grammar.numerals.concat,
        }
    }

    #[inline]
    pub(super) fn get(&self, tree: u32) -> &Tree {
        &self.archive.trees[tree as usize]
    }

    /// Makes ample room for about so many trees in all.
    #[inline]
    pub(super) fn reserve(&mut self, trees: usize) {
        if self.archive.trees.capacity() < trees {
            self.archive.trees.reserve(2 * trees);
            self.archive.leaves.reserve(8);
            self.forms.reserve(trees);
        }
    }

    #[inline]
    pub(super) fn keep(&mut self, tree: Tree) -> u32 {
        self.archive.trees.push(tree);
        self.archive.trees.len() as u32 - 1
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&*self.archive.trees) + self.forms.bytes()
    }

    pub(super) fn leaf(&mut self, step: &Step, leaf: &Leaf) -> Tree {
        self.archive.leaves.push(leaf.clone());
        let (form, body) = (self.forms.leaf(leaf), Body::Leaf(self.archive.leaves.len() as u32 - 1));
        self.finish(step, 0, leaf.fingerprint(), form, body)
    }

    #[inline(always)]
    pub(super) fn binary(&mut self, step: &Step, index: u16, operands: [u32; 2]) -> Tree {
        let (left, right) = (self.get(operands[0]), self.get(operands[1]));
        let (effort, forms) = (left.effort + right.effort, [left.form, right.form]);
        let fingerprint = mix(mix(left.fingerprint, index.into()), right.fingerprint);
        let form = match (self.needs_forms, self.is_as_written) {
            (false, _) => Part::default(),
            (true, true) => self.forms.binary_as_written(index, forms, &step.result),
            (true, false) => self.forms.binary(&self.grammar.binary[usize::from(index)], index, forms, &step.result),
        };
        self.finish(step, effort, fingerprint, form, Body::Step(index, operands))
    }

    #[inline(always)]
    fn finish(&mut self, step: &Step, effort: u32, fingerprint: u64, mut form: Part, body: Body<u32, u32>) -> Tree {
        let Step { chain, top, .. } = *step;
        if self.needs_forms && chain != Chain::EMPTY {
            form = self.unary_form(step, form);
        }
        Tree {
            effort: effort + step.effort,
            fingerprint: mix(fingerprint, chain.bits().into()),
            form,
            top,
            chain,
            body,
        }
    }

    fn unary_form(&mut self, step: &Step, operand: Part) -> Part {
        let make = if self.is_as_written { Forms::unary_as_written } else { Forms::unary };
        step.chain
            .steps(&step.result)
            .fold(operand, |form, (operator, value)| make(&mut self.forms, operator, form, &value))
    }
}
