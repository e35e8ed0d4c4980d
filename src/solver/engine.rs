//! The grammars and tables that a solver keeps between puzzles.

use std::sync::Arc;

use crate::rules::Rules;
use crate::search::{Grammar, Hand, Meter, Scratch, Store, SweepCache, Tables};

/// Tables are dropped between puzzles once they pass this size, so that memory stays flat.
const KEPT_BYTES: usize = 24 << 20;

/// How much later puzzles stand to gain from the tables that are kept.
#[derive(Clone, Copy)]
pub(super) enum Reuse {
    Ordinary,
    /// Each table is costly and serves many hands, as in a census of a range, or is for the same hand.
    Heavy,
}

/// What sets a solver's tables apart from each other.
#[derive(Clone, Copy)]
pub(super) struct Kind {
    pub(super) avoids_negatives: bool,
    /// Whether they know the least effort for each value.
    pub(super) is_ranked: bool,
}

#[derive(Debug)]
struct Engine {
    grammar: Arc<Grammar>,
    store: Store,
    scratch: Scratch,
    sweeps: SweepCache,
}

/// What a search works with, besides its tables.
pub(super) struct Kit<'k> {
    pub(super) grammar: &'k Arc<Grammar>,
    pub(super) scratch: &'k mut Scratch,
    pub(super) sweeps: &'k mut SweepCache,
}

impl Engine {
    fn clear(&mut self) {
        self.store.clear();
        self.sweeps.clear();
    }

    fn new(rules: &Rules, Kind { avoids_negatives, is_ranked }: Kind) -> Self {
        Self {
            grammar: Arc::new(Grammar::new(rules, avoids_negatives)),
            store: if is_ranked { Store::ranked() } else { Store::new() },
            scratch: Scratch::default(),
            sweeps: SweepCache::new(),
        }
    }
}

/// One engine of each kind, made when it is first needed.
#[derive(Debug, Default)]
pub(super) struct Engines([Option<Box<Engine>>; 4]);

impl Engines {
    /// Runs `search` on the tables of `hand`.
    pub(super) fn with_tables<R>(
        &mut self,
        rules: &Rules,
        kind: Kind,
        hand: &Hand,
        meter: &Meter,
        reuse: Reuse,
        search: impl FnOnce(&mut Tables, Kit) -> R,
    ) -> R {
        let is_too_much = matches!(reuse, Reuse::Ordinary) && self.bytes() > KEPT_BYTES;
        if is_too_much || !meter.has_room_for(self.bytes().saturating_mul(3)) {
            self.0.iter_mut().flatten().for_each(|engine| engine.clear());
        }
        meter.start_from(self.bytes());
        let kind = Kind { avoids_negatives: kind.avoids_negatives && !rules.forbid().negatives, ..kind };
        let which = 2 * usize::from(kind.is_ranked) + usize::from(kind.avoids_negatives);
        let Engine { grammar, store, scratch, sweeps } =
            &mut **self.0[which].get_or_insert_with(|| Box::new(Engine::new(rules, kind)));
        search(&mut Tables::new(grammar, hand, meter, store), Kit { grammar, scratch, sweeps })
    }

    fn bytes(&self) -> usize {
        self.0.iter().flatten().map(|engine| engine.store.bytes() + engine.sweeps.bytes()).sum()
    }

    /// Engines for another thread, which share value tables with these.
    pub(super) fn sibling(&mut self) -> Self {
        Self(self.0.each_mut().map(|engine| {
            engine.as_mut().map(|engine| {
                Box::new(Engine {
                    grammar: Arc::new(engine.grammar.as_ref().clone()),
                    store: engine.store.sibling(),
                    scratch: Scratch::default(),
                    sweeps: engine.sweeps.sibling(),
                })
            })
        }))
    }
}
