//! The tables that a solver keeps between puzzles, and one search's view of them.

use smallvec::SmallVec;

use super::build::Values;
use super::needs::Needs;
use super::shelf::{Id, Key, Shelf, Shelved};
use super::table::Table;
use crate::number::Number;
use crate::rules::{Grouping, Order};
use crate::search::budget::Stop;
use crate::search::filler::Fillers;
use crate::search::grammar::Grammar;
use crate::search::growth::Growth;
use crate::search::hand::{Bag, Hand};
use crate::search::meter::Meter;
use crate::search::split::Place;
use crate::search::stats::Stats;

/// Hands up to this size find their tables through an array indexed by bag.
const MAX_INDEXED: usize = 12;
/// From this size on, cutting needs by the hand's own numbers gains more than sharing them would.
const MIN_PRUNED: usize = 7;

/// Tables for one [`Grammar`]. A table's parts are always on the shelf with it.
#[derive(Debug)]
pub(crate) struct Store {
    pub(super) values: Shelf<Values>,
    pub(super) needs: Shelf<Needs>,
    /// What the needs are for.
    pub(super) targets: SmallVec<[Number; 2]>,
    needs_are_pruned: bool,
    /// Whether each value has its simplest route.
    pub(super) is_ranked: bool,
}

impl Store {
    pub(crate) fn new() -> Self {
        Self {
            values: Shelf::new(),
            needs: Shelf::new(),
            targets: SmallVec::new(),
            needs_are_pruned: false,
            is_ranked: false,
        }
    }

    pub(crate) fn ranked() -> Self {
        Self { is_ranked: true, ..Self::new() }
    }

    /// An empty store for another thread, which shares value tables with this one from now on.
    pub(crate) fn sibling(&mut self) -> Self {
        Self { values: self.values.sibling(), is_ranked: self.is_ranked, ..Self::new() }
    }

    /// What is known of a place whose table, or a table that it is part of, has been built.
    pub(super) fn built(&self, hand: &Hand, place: Place) -> &Values {
        self.values.get(self.values.find(values_key(hand, place)).expect("a table is shelved after its parts"))
    }

    pub(crate) fn bytes(&self) -> usize {
        self.values.bytes + self.needs.bytes
    }

    pub(crate) fn clear(&mut self) {
        self.values.clear();
        self.needs.clear();
    }
}

#[inline(always)]
fn values_key(hand: &Hand, place: Place) -> Key<'_> {
    Key::new(hand, place.bag, place.slot as u16)
}

pub(crate) struct Tables<'a> {
    pub(crate) grammar: &'a Grammar,
    pub(crate) hand: &'a Hand,
    pub(crate) meter: &'a Meter<'a>,
    pub(super) store: &'a mut Store,
    /// Set where needs are cut by what the rest of the hand could make.
    pub(super) growth: Option<Growth>,
    /// Set where the numbers that a zero swallows needn't be searched.
    pub(crate) fillers: Option<Fillers>,
    pub(super) by_bag: Vec<Option<Id<Values>>>,
    /// The selection that the needs were last readied for.
    root: Option<Bag>,
    reused: u64,
    built: u64,
    entries: u64,
}

impl<'a> Tables<'a> {
    pub(crate) fn new(grammar: &'a Grammar, hand: &'a Hand, meter: &'a Meter<'a>, store: &'a mut Store) -> Self {
        let growth = (hand.len() >= MIN_PRUNED).then(|| Growth::of(&grammar.rules, hand.numbers(hand.all()))).flatten();
        Self {
            grammar,
            hand,
            meter,
            store,
            growth,
            fillers: None,
            by_bag: Vec::new(),
            root: None,
            reused: 0,
            built: 0,
            entries: 0,
        }
    }

    /// The value tables so far, for another thread to search with.
    pub(super) fn copy_of_store(&self) -> Store {
        Store {
            values: self.store.values.copy(),
            targets: self.store.targets.clone(),
            is_ranked: self.store.is_ranked,
            ..Store::new()
        }
    }

    /// The same search, over a [copy](Self::copy_of_store) of its store.
    pub(super) fn fork<'f>(&self, store: &'f mut Store) -> Tables<'f>
    where
        'a: 'f,
    {
        Tables { store, by_bag: self.by_bag.clone(), root: None, reused: 0, built: 0, entries: 0, ..*self }
    }

    /// Counts a fork's work as this search's, and gives up its memory.
    pub(super) fn absorb(&mut self, fork: Tables) {
        self.meter.release(fork.store.bytes());
        self.reused += fork.reused;
        self.built += fork.built;
        self.entries += fork.entries;
    }

    /// Sets the values that solutions may have.
    pub(crate) fn aim_at(&mut self, targets: &[Number]) {
        if self.store.targets.as_slice() != targets {
            self.forget_needs();
            self.store.targets = targets.into();
        }
    }

    /// Readies the needs for a new root. Those that were cut by one root's numbers fit no other.
    #[inline]
    pub(crate) fn start_root(&mut self, root: Bag) {
        if self.root.replace(root) != Some(root) && (self.store.needs_are_pruned || self.growth.is_some()) {
            self.forget_needs();
            self.store.needs_are_pruned = self.growth.is_some();
        }
    }

    fn forget_needs(&mut self) {
        self.meter.release(self.store.needs.bytes);
        self.store.needs.clear();
    }

    pub(crate) fn is_ranked(&self) -> bool {
        self.store.is_ranked
    }

    pub(crate) fn targets(&self) -> &[Number] {
        &self.store.targets
    }

    /// Adds this search's table work to `stats`.
    pub(crate) fn record(&self, stats: &mut Stats) {
        stats.memo_hits += self.reused;
        stats.tables += self.built;
        stats.table_entries += self.entries;
    }

    #[inline]
    pub(super) fn find_values(&self, place: Place) -> Option<Id<Values>> {
        self.store.values.find(values_key(self.hand, place))
    }

    /// The table of what `place` can make, which is built if need be.
    #[inline]
    pub(crate) fn values(&mut self, place: Place) -> Result<Id<Values>, Stop> {
        if let Some(&Some(id)) = self.by_bag.get(place.bag.bits() as usize) {
            self.reused += 1;
            return Ok(id);
        }
        self.index_values(place)
    }

    fn index_values(&mut self, place: Place) -> Result<Id<Values>, Stop> {
        if self.reused.is_multiple_of(64) {
            self.meter.pace(256)?;
        }
        let id = match self.find_values(place) {
            Some(id) => {
                self.reused += 1;
                id
            }
            None => self.add_values(place)?,
        };
        self.note_values(place, id);
        Ok(id)
    }

    #[inline]
    pub(super) fn note_values(&mut self, place: Place, id: Id<Values>) {
        if self.hand.len() <= MAX_INDEXED && self.grammar.rules.grouping() == Grouping::Free {
            self.by_bag.resize(1 << self.hand.len(), None);
            self.by_bag[place.bag.bits() as usize] = Some(id);
        }
    }

    fn add_values(&mut self, place: Place) -> Result<Id<Values>, Stop> {
        let recipe = self.recipe(place)?;
        if let Some(id) = self.store.values.borrow(values_key(self.hand, place)) {
            return self.meter.hold(self.store.values.get(id).bytes()).map(|()| id);
        }
        let values = self.build_values(place, &recipe)?;
        Ok(self.shelve_values(place, values))
    }

    pub(super) fn shelve_values(&mut self, place: Place, values: Values) -> Id<Values> {
        self.tally(&values.table);
        self.store.values.insert(values_key(self.hand, place), values)
    }

    #[inline]
    pub(crate) fn get(&self, id: Id<Values>) -> &Table {
        &self.store.values.get(id).table
    }

    /// The table of a place that has been built, on its own or as part of another.
    #[inline]
    pub(crate) fn built(&self, place: Place) -> &Table {
        &self.built_values(place).table
    }

    #[inline]
    pub(crate) fn built_values(&self, place: Place) -> &Values {
        match self.by_bag.get(place.bag.bits() as usize) {
            Some(&Some(id)) => self.store.values.get(id),
            _ => self.store.built(self.hand, place),
        }
    }

    /// The needs depend only on the numbers around `place`, and where among them it lies.
    pub(super) fn needs_key(&self, root: Bag, place: Place) -> Key<'a> {
        let context = self.hand.without(root, place.bag);
        let gap = if self.grammar.rules.order() == Order::Fixed { context.count_before(place.bag) } else { 0 };
        Key::new(self.hand, context, (gap as u16) << 8 | place.slot as u16)
    }

    /// What `place` would have to make for `root` to make a target. It is built if need be.
    pub(crate) fn needs(&mut self, root: Bag, place: Place) -> Result<Id<Needs>, Stop> {
        let key = self.needs_key(root, place);
        if let Some(id) = self.store.needs.find(key) {
            self.reused += 1;
            return Ok(id);
        }
        let parents = self.parents(root, place)?;
        let needs = self.build_needs(root, place, &parents)?;
        self.tally(&needs.table);
        Ok(self.store.needs.insert(key, needs))
    }

    #[inline]
    pub(crate) fn get_needs(&self, id: Id<Needs>) -> &Needs {
        self.store.needs.get(id)
    }

    /// The needs of a place that has had them built, or that lies around one that has.
    pub(crate) fn built_needs(&self, root: Bag, place: Place) -> &Needs {
        self.get_needs(
            self.store.needs.find(self.needs_key(root, place)).expect("needs are shelved after their parents"),
        )
    }

    pub(super) fn tally(&mut self, table: &Table) {
        self.built += 1;
        self.entries += table.len() as u64;
    }
}
