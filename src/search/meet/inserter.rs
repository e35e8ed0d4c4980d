//! Adding derivations to a graph, with an account of the time and memory.

use super::receiver::{Receiver, Task};
use crate::search::budget::Stop;
use crate::search::graph::{Derivation, Graph};
use crate::search::meter::{Claim, Meter};
use crate::search::tables::Tables;

/// A draft starts with the room that a graph for so many numbers has.
const DRAFT_NUMBERS: usize = 5;

pub(super) struct Inserter<'f> {
    meter: &'f Meter<'f>,
    pub(super) graph: &'f mut Graph,
    claim: Claim<'f>,
}

impl<'f> Inserter<'f> {
    pub(super) fn new(meter: &'f Meter, graph: &'f mut Graph) -> Self {
        Self { meter, graph, claim: meter.claim() }
    }
}

/// Reports that `graph` has gained so many edges.
fn report(meter: &Meter, claim: &mut Claim, graph: &Graph, edges: usize) -> Result<(), Stop> {
    meter.pace(16 * edges)?;
    // The tables of what large places make hold each node's value again.
    claim.grow_to(graph.bytes() + 32 * graph.len())
}

#[inline]
fn insert(tables: &Tables, claim: &mut Claim, graph: &mut Graph, derivation: &Derivation) -> Result<(), Stop> {
    let edge = graph.edge(tables.grammar, derivation);
    graph.push(edge);
    if graph.edge_count().is_multiple_of(64) { report(tables.meter, claim, graph, 64) } else { Ok(()) }
}

impl Receiver for Inserter<'_> {
    type Ending = Stop;

    #[inline]
    fn receive(&mut self, tables: &Tables, derivation: &Derivation) -> Result<(), Stop> {
        insert(tables, &mut self.claim, self.graph, derivation)
    }

    /// Each thread drafts small graphs, so that the large one is searched once for a node, and not for each use.
    fn receive_all(&mut self, tables: &Tables, tasks: &[impl Task]) -> Result<(), Stop> {
        let draft = |piece: &[_]| {
            let (mut draft, mut claim) = (Graph::new(DRAFT_NUMBERS), self.meter.claim());
            for task in piece {
                Task::run(task, tables, &mut |derivation| insert(tables, &mut claim, &mut draft, derivation))?;
            }
            Ok((draft, claim))
        };
        self.meter.stream(tasks, draft, |(draft, _claim)| {
            self.graph.absorb(&draft);
            report(self.meter, &mut self.claim, self.graph, draft.len())
        })
    }
}
