//! The different functions under each node of a graph, each with its simplest tree.
//!
//! A node's list is made from its operands' lists, so a function that many groupings share is
//! carried upwards once.

use std::ops::Range;

use super::efforts::Efforts;
use super::solutions::Tree;
use super::trees::{Step, Trees};
use crate::number::Number;
use crate::operator::{Binary, Family, Side};
use crate::rules::Distinct;
use crate::search::budget::Stop;
use crate::search::filler::Fillers;
use crate::search::grammar::Grammar;
use crate::search::graph::{Body, Edge, Graph, NodeId};
use crate::search::hand::Hand;
use crate::search::meter::{Claim, Meter};
use crate::search::regroup::{Endings, Extension};

const UNKNOWN: u32 = u32::MAX;

#[derive(Clone)]
struct Memo {
    list: Range<u32>,
    endings: Endings,
    /// The simplest tree, built without the rest.
    simplest: u32,
}

/// Which trees are worth making.
#[derive(Clone, Copy)]
pub(super) struct Scope<'a> {
    /// How much harder than its node's simplest a tree may be, if that is limited.
    pub(super) slack: Option<u32>,
    /// Which of the things that a zero multiplies are left out.
    pub(super) fillers: Option<(Fillers, &'a Hand)>,
    /// Whether only the standard grouping of each sum and product is needed.
    pub(super) regroups: bool,
    /// Whether every such tree is made, with no shortcuts, as [`super::formulas`] makes them.
    pub(super) takes_all: bool,
    /// Whether it matters which tree is the simplest, as it doesn't in a count.
    pub(super) ranks: bool,
}

pub(super) struct Expander<'e, 'a> {
    grammar: &'a Grammar,
    meter: &'a Meter<'a>,
    graph: &'e Graph,
    efforts: Efforts<'e>,
    trees: &'e mut Trees<'a>,
    scope: Scope<'a>,
    prunes_idle: bool,
    has_skipped: bool,
    memos: Vec<Memo>,
    /// For each form, the tree that last had it.
    last_tree: Vec<u32>,
    claim: Claim<'a>,
    until_report: u32,
}

impl<'e, 'a> Expander<'e, 'a> {
    pub(super) fn new(
        grammar: &'a Grammar,
        meter: &'a Meter<'a>,
        graph: &'e Graph,
        trees: &'e mut Trees<'a>,
        scope: Scope<'a>,
    ) -> Self {
        trees.reserve(graph.edge_count().min(1 << 20));
        let memo = Memo { list: UNKNOWN..UNKNOWN, endings: Endings::default(), simplest: UNKNOWN };
        let (memos, last_tree) = (vec![memo; graph.len()], Vec::with_capacity(2 * trees.archive.trees.capacity()));
        Self {
            grammar,
            meter,
            graph,
            efforts: Efforts::new(grammar, meter, graph),
            trees,
            scope,
            prunes_idle: grammar.rules.distinct() == Distinct::Essential && !scope.takes_all,
            has_skipped: false,
            memos,
            last_tree,
            claim: meter.claim(),
            until_report: 64,
        }
    }

    /// Whether the slack left nothing out.
    pub(super) fn finish(self) -> bool {
        !self.has_skipped
    }

    /// Visits each root's list of trees. On a stop, the last holds those that were made.
    pub(super) fn expand_roots(&mut self, mut visit: impl FnMut(Range<u32>)) -> Result<(), Stop> {
        let roots = &self.graph.roots;
        let mut least = None;
        for &root in roots.iter().filter(|_| self.scope.slack.is_some()) {
            least = Some(self.efforts.least(root)?.min(least.unwrap_or(u32::MAX)));
        }
        let ceiling = least.zip(self.scope.slack).map_or(u32::MAX, |(least, slack)| least + slack);
        roots.iter().try_for_each(|&root| {
            let edges = self.graph.edges(root);
            // Whatever edges have their operands ready can still give solutions after a stop.
            let mut ready = 0;
            let ending = edges.iter().try_for_each(|edge| {
                self.meter.report("listing solutions", ready, || edges.len());
                self.expand_operands(root, edge, ceiling).map(|()| ready += 1)
            });
            let start = self.trees.archive.trees.len() as u32;
            if ending.is_err() {
                self.until_report = super::SALVAGED as u32;
            }
            let combined = self.combine_all(root, &edges[..ready], ceiling);
            visit(start..self.trees.archive.trees.len() as u32);
            ending.and(combined)
        })
    }

    fn expand(&mut self, node: NodeId) -> Result<(), Stop> {
        let ceiling = self.scope.slack.map_or(u32::MAX, |slack| self.efforts.known(node) + slack);
        let edges = self.graph.edges(node);
        edges.iter().try_for_each(|edge| self.expand_operands(node, edge, ceiling))?;
        let start = self.trees.archive.trees.len() as u32;
        self.combine_all(node, edges, ceiling)?;
        let list = &self.trees.archive.trees[start as usize..];
        let memo = &mut self.memos[node as usize];
        memo.list = start..start + list.len() as u32;
        memo.endings = list.iter().fold(Endings::default(), |endings, tree| endings.or(Endings::of(tree.top)));
        Ok(())
    }

    #[inline(always)]
    fn is_too_hard(&mut self, node: NodeId, edge: &Edge, ceiling: u32) -> bool {
        let is_too_hard = self.scope.slack.is_some() && self.efforts.known_through(node, edge) > ceiling;
        self.has_skipped |= is_too_hard;
        is_too_hard
    }

    /// Makes the lists that an edge needs, so that its node's own list can lie in one piece after them.
    #[inline(always)]
    fn expand_operands(&mut self, node: NodeId, edge: &Edge, ceiling: u32) -> Result<(), Stop> {
        let Body::Step(operator, operands) = edge.body else { return Ok(()) };
        if self.is_too_hard(node, edge, ceiling) {
            return Ok(());
        }
        let idle = self.idle_operand(&self.grammar.binary[usize::from(operator)], operands);
        if self.is_filler(idle, operands) {
            return Ok(());
        }
        for (side, operand) in operands.into_iter().enumerate() {
            if idle == Some(side) {
                self.simplest(operand).map(drop)?
            } else if self.memos[operand as usize].list.start == UNKNOWN {
                self.expand(operand)?
            }
        }
        Ok(())
    }

    /// The test that keeps only standard groupings through an edge, where there is one.
    #[inline(always)]
    fn extension(&self, node: NodeId, operator: &Binary, right: NodeId) -> Option<Extension> {
        // A product with a zero keeps only the simplest of its other factors, in whatever grouping.
        let is_exempt = || {
            self.prunes_idle
                && matches!(operator.family(), Some((Family::Product, _)))
                && self.graph.node(node).value.is_zero()
        };
        Extension::of(operator, self.graph.node(right).place.bag).filter(|_| self.scope.regroups && !is_exempt())
    }

    /// Adds the trees through `edges` to a new list, after all others.
    #[inline(always)]
    fn combine_all(&mut self, node: NodeId, edges: &[Edge], ceiling: u32) -> Result<(), Stop> {
        let start = self.trees.archive.trees.len() as u32;
        for edge in edges {
            // Most edges give no standard grouping, and are passed over at a glance.
            if let Body::Step(index, [left, right]) = edge.body
                && let Some(extension) = self.extension(node, &self.grammar.binary[usize::from(index)], right)
                && !(extension.accepts_any(Side::Left, self.memos[left as usize].endings)
                    && extension.accepts_any(Side::Right, self.memos[right as usize].endings))
            {
                continue;
            }
            self.combine(node, edge, start, ceiling)?;
        }
        Ok(())
    }

    /// Adds the trees through `edge` to the list that begins at `start`.
    fn combine(&mut self, node: NodeId, edge: &Edge, start: u32, ceiling: u32) -> Result<(), Stop> {
        if self.is_too_hard(node, edge, ceiling) {
            return Ok(());
        }
        let step = self.step(node, edge);
        let (index, operands) = match edge.body {
            Body::Step(index, operands) => (index, operands),
            Body::Leaf(leaf) => {
                let tree = self.trees.leaf(&step, self.graph.leaf(leaf));
                return self.offer(tree, start);
            }
        };
        let (grammar, operator) = (self.grammar, &self.grammar.binary[usize::from(index)]);
        let (idle, extension) = (self.idle_operand(operator, operands), self.extension(node, operator, operands[1]));
        if self.is_filler(idle, operands) {
            return Ok(());
        }
        let list = |side: usize| {
            let Memo { list, simplest, .. } = &self.memos[operands[side] as usize];
            if idle == Some(side) { *simplest..simplest + 1 } else { list.clone() }
        };
        let (lefts, rights) = (list(0), list(1));
        let accepts =
            |trees: &Trees, side, tree| extension.is_none_or(|extension| extension.accepts(side, trees.get(tree).top));
        let mirrors = grammar.rules.distinct() == Distinct::None
            && grammar.stands_for_both_orders(index)
            && operands[0] != operands[1];
        for left in lefts {
            if !accepts(self.trees, Side::Left, left) {
                continue;
            }
            for right in rights.clone() {
                if !accepts(self.trees, Side::Right, right) {
                    continue;
                }
                if step.effort + self.trees.get(left).effort + self.trees.get(right).effort > ceiling {
                    self.has_skipped = true;
                    self.pace()?;
                    continue;
                }
                for &order in &[[left, right], [right, left]][..=usize::from(mirrors)] {
                    let tree = self.trees.binary(&step, index, order);
                    self.offer(tree, start)?;
                }
            }
        }
        Ok(())
    }

    /// The operand that no core keeps, such as `x` in `0*x`. Only its simplest tree can be shown.
    #[inline(always)]
    fn idle_operand(&self, operator: &Binary, operands: [NodeId; 2]) -> Option<usize> {
        let value = |side: usize| -> &Number { &self.graph.node(operands[side]).value };
        match operator.family() {
            _ if !self.prunes_idle => None,
            Some((Family::Sum, _)) => None,
            Some((Family::Product, _)) => {
                (value(0).is_zero() != value(1).is_zero()).then(|| usize::from(value(0).is_zero()))
            }
            None => operator.right_is_idle(value(0), value(1)).then_some(1),
        }
    }

    #[inline(always)]
    fn is_filler(&self, idle: Option<usize>, operands: [NodeId; 2]) -> bool {
        idle.zip(self.scope.fillers)
            .is_some_and(|(side, (fillers, hand))| fillers.skips(hand, self.graph.node(operands[side]).place.bag))
    }

    /// Puts a tree in the list that begins at `start`, unless its function is there with a simpler one.
    #[inline(always)]
    fn offer(&mut self, tree: Tree, start: u32) -> Result<(), Stop> {
        let trees = &mut self.trees.archive.trees;
        if self.trees.needs_forms && !self.scope.takes_all {
            if self.last_tree.len() <= tree.form.index() {
                self.last_tree.resize(tree.form.index() + 256, UNKNOWN);
            }
            let last = &mut self.last_tree[tree.form.index()];
            if let Some(held) = trees.get_mut(*last as usize).filter(|_| *last >= start) {
                if tree.rank() < held.rank() {
                    *held = tree;
                }
                return self.pace();
            }
            *last = trees.len() as u32;
        }
        trees.push(tree);
        self.pace()
    }

    #[inline]
    fn pace(&mut self) -> Result<(), Stop> {
        self.until_report -= 1;
        if self.until_report > 0 {
            return Ok(());
        }
        self.until_report = 64;
        self.meter.pace(1024)?;
        self.claim.grow_to(self.trees.bytes() + size_of_val(&*self.last_tree) + size_of_val(&*self.memos))
    }

    #[inline(always)]
    fn step(&self, node: NodeId, edge: &Edge) -> Step {
        let top = match edge.body {
            Body::Leaf(_) => None,
            Body::Step(index, [_, right]) => {
                Extension::of(&self.grammar.binary[usize::from(index)], self.graph.node(right).place.bag)
            }
        };
        Step {
            effort: if self.scope.ranks { self.efforts.own(node, edge) } else { 0 },
            chain: edge.chain,
            result: edge.chain.operand(&self.graph.node(node).value),
            top,
        }
    }

    /// The node's simplest tree.
    fn simplest(&mut self, node: NodeId) -> Result<u32, Stop> {
        if self.memos[node as usize].simplest == UNKNOWN {
            let mut best: Option<Tree> = None;
            for edge in self.graph.edges(node) {
                self.pace()?;
                if self.efforts.least(node)? < self.efforts.known_through(node, edge) {
                    continue;
                }
                let step = self.step(node, edge);
                let tree = match edge.body {
                    Body::Leaf(leaf) => self.trees.leaf(&step, self.graph.leaf(leaf)),
                    Body::Step(index, [left, right]) => {
                        let operands = [self.simplest(left)?, self.simplest(right)?];
                        self.trees.binary(&step, index, operands)
                    }
                };
                best = best.filter(|best| best.rank() <= tree.rank()).or(Some(tree));
            }
            self.memos[node as usize].simplest = self.trees.keep(best.expect("every node has a derivation"));
        }
        Ok(self.memos[node as usize].simplest)
    }
}
