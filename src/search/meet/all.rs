//! Finding every derivation.

use std::convert::Infallible;

use super::Meet;
use super::derive::Wanted;
use super::level::{Collector, Known, Large, Level};
use crate::search::budget::Stop;
use crate::search::grammar::Place;
use crate::search::graph::{Derivation, Graph, Node, NodeId};
use crate::search::halt::Halt;
use crate::search::tables::{Needs, Table, Tables};

/// Enough places to keep threads busy.
const BATCH: usize = 64;

struct KeepAll;

impl Collector for KeepAll {
    type Kept = Derivation;
    type Answer = Infallible;

    #[inline]
    fn take(&self, _: &Tables, derivation: Derivation, kept: &mut Vec<Derivation>) -> Result<(), Halt<Infallible>> {
        kept.push(derivation);
        Ok(())
    }
}

impl Meet<'_, '_> {
    /// Adds the solutions to `graph`, down to the small places. [`Self::explain`] does the rest.
    ///
    /// The smallest large places go first. What they turn out to make then joins the larger ones.
    pub(crate) fn derive(mut self, graph: &mut Graph) -> Result<(), Stop> {
        let root = Place::whole(self.root);
        if self.root.len() <= self.small {
            for value in self.targets_in_table()? {
                let id = graph.want(Node { place: root, value });
                graph.roots.push(id);
            }
            return Ok(());
        }
        let (grammar, meter) = (self.tables.grammar, self.tables.meter);
        let (mut known, mut kept, mut open) = (Known::new(), Vec::new(), Vec::new());
        let (mut claim, mut known_bytes) = (meter.claim(), 0);
        for size in self.small + 1..=self.root.len() {
            Halt::caught(self.join_level(Level {
                size,
                known: &known,
                collector: &KeepAll,
                kept: &mut kept,
                open: &mut open,
            }))?;
            known.extend(open.drain(..).map(|place| (place, Large::Open)));
            for alike in kept.chunk_by(|a, b| a.node.place == b.node.place).filter(|_| size < self.root.len()) {
                let made: Table = alike.iter().map(|derivation| derivation.node.value.clone()).collect();
                known_bytes += made.bytes();
                known.insert(alike[0].node.place, Large::Made(made));
                meter.pace(4 * alike.len())?;
            }
            let kept_bytes = size_of_val(kept.as_slice());
            for (done, derivation) in kept.drain(..).enumerate() {
                let is_root = derivation.node.place == root;
                let id = graph.add(grammar, derivation);
                if is_root && graph.roots.last() != Some(&id) {
                    graph.roots.push(id);
                }
                if done % 256 == 255 {
                    meter.pace(4096)?;
                    claim.grow_to(graph.bytes() + known_bytes + kept_bytes)?;
                }
            }
        }
        Ok(())
    }

    /// Finds the derivations of every node that `graph` uses and hasn't yet explained.
    pub(crate) fn explain(tables: &Tables, graph: &mut Graph) -> Result<(), Stop> {
        let (grammar, meter) = (tables.grammar, tables.meter);
        let (mut claim, mut level) = (meter.claim(), Vec::new());
        let size_of = |graph: &Graph, id: NodeId| graph.node(id).place.bag.len();
        while let Some(size) = graph.unexplained.iter().map(|&id| size_of(graph, id)).max() {
            let mut unexplained = std::mem::take(&mut graph.unexplained);
            level.clear();
            level.extend(
                unexplained.extract_if(.., |id| size_of(graph, *id) == size).map(|id| (graph.node(id).place, id)),
            );
            graph.unexplained = unexplained;
            level.sort_unstable();
            let mut groups = level.chunk_by(|a, b| a.0 == b.0);
            let needs_of = |graph: &Graph, group: &[(Place, NodeId)]| {
                Needs::new(grammar, group.iter().map(|&(_, id)| graph.node(id).value.clone()).collect())
            };
            while let Some(group) = groups.next() {
                if !meter.is_parallel() {
                    Wanted { tables, place: group[0].0, needs: &needs_of(graph, group) }.all(&mut |derivation| {
                        graph.add(grammar, derivation);
                        claim.grow_to(graph.bytes())
                    })?;
                    continue;
                }
                let batch: Vec<_> = [group].into_iter().chain(groups.by_ref().take(BATCH)).collect();
                let found = meter.map(&batch, |group| {
                    let (mut found, mut claim) = (Vec::new(), meter.claim());
                    Wanted { tables, place: group[0].0, needs: &needs_of(graph, group) }.all(&mut |derivation| {
                        found.push(derivation);
                        claim.grow_to(size_of_val(found.as_slice()))
                    })?;
                    Ok(found)
                })?;
                for derivation in found.into_iter().flatten() {
                    graph.add(grammar, derivation);
                    claim.grow_to(graph.bytes())?;
                    meter.pace(16)?;
                }
            }
        }
        Ok(())
    }
}
