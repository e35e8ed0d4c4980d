//! The different functions under each node of a graph, each with its simplest tree.
//!
//! A node's list is made from its operands' lists, so a function that many groupings share is
//! carried upwards once. Edges go in a fixed order and the first of equally simple trees wins,
//! which makes every list independent of how the graph was found.

use std::ops::Range;

use smallvec::SmallVec;

use super::solutions::{Archive, Tree};
use crate::expr::{Forms, Part, effort};
use crate::number::Number;
use crate::operator::{Family, Unary};
use crate::rules::{Distinct, Order};
use crate::search::budget::Stop;
use crate::search::chain::Chain;
use crate::search::grammar::Grammar;
use crate::search::graph::{Body, Edge, Graph, NodeId};
use crate::search::meter::{Claim, Meter};

const UNKNOWN: u32 = u32::MAX;
/// The effort of a tree that a simpler one has replaced.
const REPLACED: u32 = u32::MAX;

/// What outlasts one graph.
pub(super) struct Trees {
    archive: Archive,
    pub(super) forms: Forms,
    /// For each form, where in the pending list it was last put.
    last_place: Vec<u32>,
    distinct: Distinct,
    has_concat: bool,
}

impl Trees {
    pub(super) fn new(grammar: &Grammar) -> Self {
        let forms = Forms::new(grammar.rules.order() == Order::Fixed);
        Self {
            archive: Archive::default(),
            forms,
            last_place: Vec::new(),
            distinct: grammar.rules.distinct(),
            has_concat: grammar.numerals.concat,
        }
    }

    /// Whether two different trees can be the same solution.
    pub(super) fn needs_forms(&self) -> bool {
        self.distinct != Distinct::None || self.has_concat
    }

    pub(super) fn effort(&self, tree: u32) -> u32 {
        self.archive.trees[tree as usize].effort
    }

    pub(super) fn form(&self, tree: u32) -> Part {
        self.archive.trees[tree as usize].form
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&*self.archive.trees) + size_of_val(&*self.last_place) + self.forms.bytes()
    }

    pub(super) fn into_archive(self) -> Archive {
        self.archive
    }
}

#[derive(Clone)]
struct Memo {
    list: Range<u32>,
    /// The first of the simplest trees, built without the rest.
    simplest: u32,
    least_effort: u32,
}

pub(super) struct Expander<'e> {
    grammar: &'e Grammar,
    meter: &'e Meter<'e>,
    graph: &'e Graph,
    trees: &'e mut Trees,
    /// How much harder than its node's simplest a tree may be, if that is limited.
    slack: Option<u32>,
    has_skipped: bool,
    memos: Vec<Memo>,
    /// The lists that are being made, the innermost node's last.
    pending: Vec<Tree>,
    claim: Claim<'e>,
    until_report: u32,
}

impl<'e> Expander<'e> {
    pub(super) fn new(
        grammar: &'e Grammar,
        meter: &'e Meter<'e>,
        graph: &'e Graph,
        trees: &'e mut Trees,
        slack: Option<u32>,
    ) -> Self {
        trees.archive.trees.reserve(2 * graph.len());
        trees.last_place.reserve(4 * graph.len());
        trees.forms.reserve(2 * graph.len());
        let memos = vec![Memo { list: UNKNOWN..UNKNOWN, simplest: UNKNOWN, least_effort: UNKNOWN }; graph.len()];
        let pending = Vec::with_capacity(16);
        Self {
            grammar,
            meter,
            graph,
            trees,
            slack,
            has_skipped: false,
            memos,
            pending,
            claim: meter.claim(),
            until_report: 0,
        }
    }

    /// Whether the slack left nothing out.
    pub(super) fn finish(self) -> bool {
        !self.has_skipped
    }

    /// Adds the roots' trees to `found`. On a stop, those that were made are there.
    pub(super) fn expand_roots(&mut self, found: &mut Vec<(u32, NodeId)>) -> Result<(), Stop> {
        let roots = &self.graph.roots;
        let least = self.slack.and_then(|_| roots.iter().map(|&root| self.least_effort(root)).min());
        let ceiling = least.zip(self.slack).map_or(u32::MAX, |(least, slack)| least + slack);
        for &root in roots {
            let edges = self.graph.ordered_edges(root);
            let ending = edges.iter().enumerate().try_for_each(|(done, edge)| {
                self.meter.report("listing solutions", done, || edges.len());
                self.expand_edge(root, edge, 0, ceiling)
            });
            found.extend(self.archive(0).map(|tree| (tree, root)));
            ending?;
        }
        Ok(())
    }

    fn expand(&mut self, node: NodeId) -> Result<Range<u32>, Stop> {
        if self.memos[node as usize].list.start == UNKNOWN {
            let ceiling = self.slack.map_or(u32::MAX, |slack| self.least_effort(node) + slack);
            let start = self.pending.len();
            let ending =
                self.graph.ordered_edges(node).iter().try_for_each(|edge| self.expand_edge(node, edge, start, ceiling));
            self.memos[node as usize].list = self.archive(start);
            ending?;
        }
        Ok(self.memos[node as usize].list.clone())
    }

    /// Moves a finished list out of the pending ones.
    fn archive(&mut self, start: usize) -> Range<u32> {
        let trees = &mut self.trees.archive.trees;
        let first = trees.len() as u32;
        trees.extend(self.pending.drain(start..).filter(|tree| tree.effort != REPLACED));
        first..trees.len() as u32
    }

    fn expand_edge(&mut self, node: NodeId, edge: &Edge, start: usize, ceiling: u32) -> Result<(), Stop> {
        if self.slack.is_some() && self.least_effort_through(node, edge) > ceiling {
            self.has_skipped = true;
            return Ok(());
        }
        let step = self.prepare(node, edge);
        let Body::Step(operator, operands) = edge.body else {
            let tree = self.tree(&step, edge.body);
            return self.offer(tree, start);
        };
        let idle = self.idle_operand(operator, operands, &step.result);
        let mut lists = [0..0, 0..0];
        for (side, list) in lists.iter_mut().enumerate() {
            *list = if idle == Some(side) { self.simplest(operands[side]) } else { self.expand(operands[side])? };
        }
        let mirrors = self.trees.distinct == Distinct::None
            && self.grammar.stands_for_both_orders(operator)
            && operands[0] != operands[1];
        for left in lists[0].clone() {
            for right in lists[1].clone() {
                if self.slack.is_some() && step.effort + self.trees.effort(left) + self.trees.effort(right) > ceiling {
                    self.has_skipped = true;
                    self.meter.pace(1)?;
                    continue;
                }
                for &order in &[[left, right], [right, left]][..=usize::from(mirrors)] {
                    let tree = self.tree(&step, Body::Step(operator, order));
                    self.offer(tree, start)?;
                }
            }
        }
        Ok(())
    }

    /// The operand that no core keeps, such as `x` in `0*x`. Only its simplest tree can be shown.
    fn idle_operand(&self, operator: u16, operands: [NodeId; 2], result: &Number) -> Option<usize> {
        let operator = &self.grammar.binary[usize::from(operator)];
        let [left, right] = operands.map(|operand| &self.graph.node(operand).value);
        match operator.family() {
            _ if self.trees.distinct != Distinct::Essential => None,
            Some((Family::Product, _)) if result.is_zero() => [left, right].iter().position(|value| !value.is_zero()),
            _ => operator.right_is_idle(left, right).then_some(1),
        }
    }

    /// Puts a tree in the list that begins at `start`, unless its function is there with a simpler one.
    #[inline]
    fn offer(&mut self, tree: Tree, start: usize) -> Result<(), Stop> {
        if self.until_report == 0 {
            self.until_report = 64;
            self.meter.pace(1024)?;
            self.claim.grow_to(self.trees.bytes() + size_of_val(&*self.pending) + size_of_val(&*self.memos))?;
        }
        self.until_report -= 1;
        if self.trees.needs_forms() {
            let last_place = &mut self.trees.last_place;
            if last_place.len() <= tree.form.index() {
                last_place.resize(tree.form.index() + 32, UNKNOWN);
            }
            let place = last_place[tree.form.index()] as usize;
            if let Some(held) = self.pending.get_mut(place).filter(|held| place >= start && held.form == tree.form) {
                if held.effort <= tree.effort {
                    return Ok(());
                }
                // The winner takes its own place in the order, whether or not the loser was ever built.
                held.effort = REPLACED;
            }
            last_place[tree.form.index()] = self.pending.len() as u32;
        }
        self.pending.push(tree);
        Ok(())
    }

    fn prepare(&self, node: NodeId, edge: &Edge) -> Step {
        let value = &self.graph.node(node).value;
        let result = edge.chain.operand(value);
        Step {
            effort: self.own_effort(node, edge),
            chain: edge.chain,
            unary: edge.chain.steps(&result).collect(),
            result,
        }
    }

    /// The tree for `step` on `body`, which holds a leaf of the graph or two trees.
    #[inline]
    fn tree(&mut self, step: &Step, body: Body<u32, u32>) -> Tree {
        let (as_written, needs_forms) = (self.trees.distinct == Distinct::None, self.trees.needs_forms());
        let Trees { archive, forms, .. } = &mut *self.trees;
        let (effort, mut form, body) = match body {
            Body::Leaf(leaf) => {
                let leaf = self.graph.leaf(leaf);
                archive.leaves.push(leaf.clone());
                (0, forms.leaf(leaf), Body::Leaf(archive.leaves.len() as u32 - 1))
            }
            Body::Step(index, operands) => {
                let [left, right] = operands.map(|operand| archive.trees[operand as usize]);
                let form = match (needs_forms, as_written) {
                    (false, _) => Part::default(),
                    (true, true) => forms.binary_as_written(index, [left.form, right.form], &step.result),
                    (true, false) => forms.binary(
                        &self.grammar.binary[usize::from(index)],
                        index,
                        [left.form, right.form],
                        &step.result,
                    ),
                };
                (left.effort + right.effort, form, body)
            }
        };
        for (operator, value) in step.unary.iter().filter(|_| needs_forms) {
            form = if as_written {
                forms.unary_as_written(*operator, form, value)
            } else {
                forms.unary(*operator, form, value)
            };
        }
        Tree { effort: effort + step.effort, form, chain: step.chain, body }
    }

    /// A list of just the node's simplest tree.
    fn simplest(&mut self, node: NodeId) -> Range<u32> {
        if self.memos[node as usize].simplest == UNKNOWN {
            let edges = self.graph.ordered_edges(node);
            let edge = edges
                .iter()
                .min_by_key(|edge| self.least_effort_through(node, edge))
                .expect("every node has a derivation");
            let body = match edge.body {
                Body::Step(operator, operands) => {
                    Body::Step(operator, operands.map(|operand| self.simplest(operand).start))
                }
                leaf @ Body::Leaf(_) => leaf,
            };
            let tree = self.tree(&self.prepare(node, edge), body);
            self.memos[node as usize].simplest = self.trees.archive.trees.len() as u32;
            self.trees.archive.trees.push(tree);
        }
        let tree = self.memos[node as usize].simplest;
        tree..tree + 1
    }

    fn least_effort(&mut self, node: NodeId) -> u32 {
        if self.memos[node as usize].least_effort == UNKNOWN {
            let least = self.graph.edges(node).iter().map(|edge| self.least_effort_through(node, edge)).min();
            self.memos[node as usize].least_effort = least.expect("every node has a derivation");
        }
        self.memos[node as usize].least_effort
    }

    fn least_effort_through(&mut self, node: NodeId, edge: &Edge) -> u32 {
        let below = match edge.body {
            Body::Leaf(_) => 0,
            Body::Step(_, [left, right]) => self.least_effort(left) + self.least_effort(right),
        };
        below + self.own_effort(node, edge)
    }

    fn own_effort(&self, node: NodeId, edge: &Edge) -> u32 {
        match edge.body {
            Body::Leaf(leaf) => {
                effort::of_leaf(self.graph.leaf(leaf)) + edge.chain.effort(self.graph.leaf(leaf).value())
            }
            Body::Step(operator, operands) => {
                let [left, right] = operands.map(|operand| &self.graph.node(operand).value);
                edge.chain.effort_with_step(
                    &self.grammar.binary[usize::from(operator)],
                    left,
                    right,
                    &self.graph.node(node).value,
                )
            }
        }
    }
}

/// What all the trees through one edge have in common.
struct Step {
    effort: u32,
    chain: Chain,
    /// The value before the chain.
    result: Number,
    unary: SmallVec<[(Unary, Number); 3]>,
}
