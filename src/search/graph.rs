//! Every derivation that takes part in a solution, with shared subproblems stored once.

use hashbrown::HashTable;
use hashbrown::hash_table::Entry;

use super::chain::Chain;
use super::grammar::{Grammar, Place};
use crate::expr::Leaf;
use crate::number::{Number, mix};

pub(crate) type NodeId = u32;

/// A value that some of the numbers make.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Node {
    pub(crate) place: Place,
    pub(crate) value: Number,
}

impl Node {
    fn fingerprint(&self) -> u64 {
        mix(self.value.fingerprint(), u64::from(self.place.bag.bits()))
    }

    /// An order that doesn't depend on how the node was found. The larger reads better on the left.
    #[inline]
    fn outranks(&self, other: &Self) -> bool {
        let (own, others) = (self.place.bag, other.place.bag);
        own.outranks(others) || own == others && self.value > other.value
    }
}

/// One way to make a node: a leaf or a binary step, then unary operators.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Derivation {
    pub(crate) node: Node,
    pub(crate) chain: Chain,
    pub(crate) body: Body<Leaf, Node>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Body<L, N> {
    Leaf(L),
    /// The operator's place in [`Grammar::binary`], and its left and right operands.
    Step(u16, [N; 2]),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Edge {
    node: NodeId,
    pub(crate) chain: Chain,
    pub(crate) body: Body<u32, NodeId>,
}

#[derive(Debug, Default)]
pub(crate) struct Graph {
    nodes: Vec<Node>,
    index: HashTable<NodeId>,
    edges: Vec<Edge>,
    leaves: Vec<Leaf>,
    /// Where each node's edges start, once the graph is sealed.
    starts: Vec<u32>,
    /// Nodes that have been used as operands, but whose own derivations are still to find.
    pub(super) unexplained: Vec<NodeId>,
    /// The nodes that are whole solutions.
    pub(crate) roots: Vec<NodeId>,
    heap_bytes: usize,
}

impl Graph {
    pub(crate) fn bytes(&self) -> usize {
        // Sealing copies the edges.
        size_of_val(&*self.nodes) + 2 * self.index.allocation_size() + 2 * size_of_val(&*self.edges) + self.heap_bytes
    }

    pub(crate) fn len(&self) -> usize {
        self.nodes.len()
    }

    pub(crate) fn node(&self, id: NodeId) -> &Node {
        &self.nodes[id as usize]
    }

    pub(crate) fn leaf(&self, index: u32) -> &Leaf {
        &self.leaves[index as usize]
    }

    /// The node's id, and whether it is new.
    fn intern(&mut self, node: Node) -> (NodeId, bool) {
        if self.nodes.is_empty() {
            self.nodes.reserve(24);
            self.edges.reserve(24);
            self.index = HashTable::with_capacity(24);
        }
        let nodes = &self.nodes;
        match self.index.entry(
            node.fingerprint(),
            |&id| nodes[id as usize] == node,
            |&id| nodes[id as usize].fingerprint(),
        ) {
            Entry::Occupied(entry) => (*entry.get(), false),
            Entry::Vacant(entry) => {
                let id = *entry.insert(nodes.len() as NodeId).get();
                self.heap_bytes += node.value.heap_bytes();
                self.nodes.push(node);
                (id, true)
            }
        }
    }

    /// The id of a node that is used somewhere, and so will need its derivations.
    pub(super) fn want(&mut self, node: Node) -> NodeId {
        let (id, is_new) = self.intern(node);
        if is_new {
            self.unexplained.push(id);
        }
        id
    }

    pub(super) fn add(&mut self, grammar: &Grammar, Derivation { node, chain, body }: Derivation) -> NodeId {
        let body = match body {
            Body::Leaf(leaf) => {
                // Only `concat` makes many leaves, and with it solutions are told apart by their forms.
                let known =
                    if grammar.numerals.concat { None } else { self.leaves.iter().position(|held| *held == leaf) };
                Body::Leaf(known.unwrap_or_else(|| {
                    self.heap_bytes += 8 * size_of::<Leaf>();
                    self.leaves.push(leaf);
                    self.leaves.len() - 1
                }) as u32)
            }
            Body::Step(operator, [left, right]) => {
                let swaps = grammar.stands_for_both_orders(operator) && right.outranks(&left);
                let [left, right] = [self.want(left), self.want(right)];
                Body::Step(operator, if swaps { [right, left] } else { [left, right] })
            }
        };
        let (node, _) = self.intern(node);
        self.edges.push(Edge { node, chain, body });
        node
    }

    /// Groups the edges by node. No more can be added.
    pub(super) fn seal(&mut self) {
        self.starts = vec![0; self.nodes.len() + 1];
        for edge in &self.edges {
            self.starts[edge.node as usize] += 1;
        }
        let mut total = 0;
        for end in &mut self.starts {
            total += *end;
            *end = total;
        }
        for edge in self.edges.clone() {
            self.starts[edge.node as usize] -= 1;
            self.edges[self.starts[edge.node as usize] as usize] = edge;
        }
        self.roots.sort_unstable();
        self.roots.dedup();
    }

    /// A sealed node's edges, perhaps with repeats, in no particular order.
    pub(super) fn edges(&self, node: NodeId) -> &[Edge] {
        &self.edges[self.starts[node as usize] as usize..self.starts[node as usize + 1] as usize]
    }

    /// Drops repeated edges, which matter only where trees are told apart by nothing else.
    pub(super) fn dedup(&mut self) {
        self.edges.sort_unstable();
        self.edges.dedup();
    }
}
