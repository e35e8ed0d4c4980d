//! The grammars and tables that a solver keeps between puzzles.

use std::sync::Arc;

use crate::rules::Rules;
use crate::search::{Grammar, Hand, Meter, Scratch, Store, Tables};

/// Tables are dropped between puzzles once they pass this size, so that memory stays flat.
const KEPT_BYTES: usize = 24 << 20;

/// How much later puzzles stand to gain from the tables that are kept.
#[derive(Clone, Copy)]
pub(super) enum Reuse {
    Ordinary,
    /// Each table is costly and serves many hands, as in a census of a range, or is for the same hand.
    Heavy,
}

#[derive(Debug)]
struct Engine {
    grammar: Arc<Grammar>,
    store: Store,
    scratch: Scratch,
}

impl Engine {
    fn new(rules: &Rules, avoids_negatives: bool) -> Self {
        Self {
            grammar: Arc::new(Grammar::new(rules, avoids_negatives)),
            store: Store::new(),
            scratch: Scratch::default(),
        }
    }
}

/// One engine for the rules as they are, and one that avoids negative steps.
#[derive(Debug, Default)]
pub(super) struct Engines([Option<Engine>; 2]);

impl Engines {
    /// Runs `search` on the tables of `hand`.
    pub(super) fn with_tables<R>(
        &mut self,
        rules: &Rules,
        avoids_negatives: bool,
        hand: &Hand,
        meter: &Meter,
        reuse: Reuse,
        search: impl FnOnce(&mut Tables, &Arc<Grammar>, &mut Scratch) -> R,
    ) -> R {
        let is_too_much = matches!(reuse, Reuse::Ordinary) && self.bytes() > KEPT_BYTES;
        if is_too_much || !meter.has_room_for(self.bytes().saturating_mul(3)) {
            self.0.iter_mut().flatten().for_each(|engine| engine.store.clear());
        }
        meter.start_from(self.bytes());
        let which = avoids_negatives && !rules.forbid().negatives;
        let Engine { grammar, store, scratch } =
            self.0[usize::from(which)].get_or_insert_with(|| Engine::new(rules, which));
        search(&mut Tables::new(grammar, hand, meter, store), grammar, scratch)
    }

    fn bytes(&self) -> usize {
        self.0.iter().flatten().map(|engine| engine.store.bytes()).sum()
    }

    /// Engines for another thread, which share value tables with these.
    pub(super) fn sibling(&mut self) -> Self {
        Self(self.0.each_mut().map(|engine| {
            engine.as_mut().map(|engine| Engine {
                grammar: Arc::new(engine.grammar.as_ref().clone()),
                store: engine.store.sibling(),
                scratch: Scratch::default(),
            })
        }))
    }
}
