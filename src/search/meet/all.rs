//! Finding every derivation.

use super::Meet;
use super::derive::{Wanted, side_by_side};
use super::level::{Known, Large, Level};
use super::roots::{SHARED, build_small};
use crate::search::budget::Stop;
use crate::search::grammar::Grammar;
use crate::search::graph::{Derivation, Graph, Node, NodeId};
use crate::search::meter::{Claim, Meter};
use crate::search::split::Place;
use crate::search::tables::{Needs, Table, Tables};

/// Enough places to keep threads busy.
const BATCH: usize = 64;

/// Adds derivations to a graph, and accounts for the time and memory.
struct Inserter<'f> {
    grammar: &'f Grammar,
    meter: &'f Meter<'f>,
    graph: &'f mut Graph,
    claim: Claim<'f>,
    added: usize,
}

impl<'f> Inserter<'f> {
    fn new(grammar: &'f Grammar, meter: &'f Meter, graph: &'f mut Graph) -> Self {
        Self { grammar, meter, graph, claim: meter.claim(), added: 0 }
    }

    #[inline]
    fn add(&mut self, derivation: &Derivation) -> Result<NodeId, Stop> {
        self.added += 1;
        if self.added.is_multiple_of(64) {
            self.meter.pace(1024)?;
            // The tables of what large places make hold each node's value again.
            self.claim.grow_to(self.graph.bytes() + 32 * self.graph.len())?;
        }
        Ok(self.graph.add(self.grammar, derivation))
    }
}

impl Meet<'_, '_> {
    /// Adds the solutions to `graph`, down to the small places. [`Self::explain`] does the rest.
    ///
    /// The smallest large places go first. What they turn out to make then joins the larger ones.
    pub(crate) fn derive(mut self, graph: &mut Graph) -> Result<(), Stop> {
        let root = Place::whole(self.root);
        if self.root.len() <= self.small {
            for value in &self.targets_in_table()? {
                let id = graph.want(Node { place: root, value });
                graph.add_root(id);
            }
            return Ok(());
        }
        if self.bound.is_some() && SHARED.contains(&self.root.len()) {
            build_small(self.tables, &[self.root])?;
        }
        let mut inserter = Inserter::new(self.tables.grammar, self.tables.meter, graph);
        let (mut known, mut made, mut open) = (Known::new(), Vec::<(Place, Box<Table>)>::new(), Vec::new());
        for size in self.small + 1..=self.root.len() {
            let visit = &mut |_: &Tables, derivation: &Derivation| {
                let (id, Node { place, value }) = (inserter.add(derivation)?, derivation.node);
                match made.last_mut() {
                    _ if place == root => inserter.graph.add_root(id),
                    Some((last, table)) if *last == place => _ = table.insert(value.clone()),
                    _ => made.push((place, Box::new(Table::from_iter([value.clone()])))),
                }
                Ok::<_, Stop>(())
            };
            self.join_level(Level { size, known: &known, visit, open: &mut open })?;
            known.extend(open.drain(..).map(|place| (place, Large::Open)));
            known.extend(made.drain(..).map(|(place, table)| (place, Large::Made(table))));
        }
        Ok(())
    }

    /// Finds the derivations of every node that `graph` uses and hasn't yet explained.
    ///
    /// The largest places go first, so that each is joined once, for all its wanted values.
    pub(crate) fn explain(tables: &Tables, graph: &mut Graph) -> Result<(), Stop> {
        let (grammar, meter) = (tables.grammar, tables.meter);
        let mut inserter = Inserter::new(grammar, meter, graph);
        let mut waiting: Vec<(Place, NodeId)> = Vec::with_capacity(2 * inserter.graph.unexplained.len());
        loop {
            let graph = &mut *inserter.graph;
            waiting.extend(graph.unexplained.iter().map(|&id| (graph.node(id).place, id)));
            graph.unexplained.clear();
            waiting.sort_unstable_by_key(|(place, _)| place.key());
            let Some(size) = waiting.last().map(|(place, _)| place.bag.len()) else { return Ok(()) };
            let start = waiting.partition_point(|(place, _)| place.bag.len() < size);
            let wanted = |graph: &Graph, group: &[(Place, NodeId)]| {
                let mut table = Table::with_capacity(group.len());
                group.iter().for_each(|&(_, id)| _ = table.push(graph.node(id).value.clone()));
                (group[0].0, Needs::new(grammar, table))
            };
            let mut groups = waiting[start..].chunk_by(|a, b| a.0 == b.0);
            while let Some(group) = groups.next() {
                if meter.is_parallel() {
                    let batch = [group].into_iter().chain(groups.by_ref().take(BATCH));
                    let jobs: Vec<_> = batch.map(|group| wanted(inserter.graph, group)).collect();
                    let add = &mut |derivation: &Derivation| inserter.add(derivation).map(drop);
                    side_by_side(
                        tables,
                        &jobs,
                        |(place, needs), visit| Wanted { tables, place: *place, needs }.all(visit),
                        add,
                    )?;
                } else {
                    let (place, needs) = &wanted(inserter.graph, group);
                    Wanted { tables, place: *place, needs }
                        .all(&mut |derivation| inserter.add(derivation).map(drop))?;
                }
            }
            waiting.truncate(start);
        }
    }
}
