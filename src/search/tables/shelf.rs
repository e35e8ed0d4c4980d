//! Finding a table by its numbers.

use std::marker::PhantomData;
use std::sync::{Arc, Mutex, PoisonError};

use hashbrown::HashTable;
use smallvec::SmallVec;

use crate::number::{Number, mix};
use crate::search::hand::{Bag, Hand};

/// Some of a hand's numbers, and whatever else sets a table apart.
#[derive(Clone, Copy)]
pub(crate) struct Key<'a> {
    hand: &'a Hand,
    bag: Bag,
    tag: u16,
    hash: u64,
}

impl<'a> Key<'a> {
    #[inline]
    pub(crate) fn new(hand: &'a Hand, bag: Bag, tag: u16) -> Self {
        Self { hand, bag, tag, hash: mix(hand.hash(bag), tag.into()) }
    }

    /// The hash only finds candidates. The numbers themselves decide.
    #[inline(always)]
    fn opens<T>(&self, entry: &Entry<T>) -> bool {
        entry.hash == self.hash
            && entry.tag == self.tag
            && entry.numbers.len() == self.bag.len()
            && entry.numbers.iter().zip(self.hand.numbers(self.bag)).all(|(a, b)| a == b)
    }
}

/// The key comes first, so that a look-up touches few cache lines.
#[derive(Debug)]
#[repr(C)]
pub(crate) struct Entry<T> {
    hash: u64,
    tag: u16,
    numbers: SmallVec<[Number; 4]>,
    item: T,
}

pub(crate) trait Shelved: Sized {
    /// The memory that the item owns.
    fn heap_bytes(&self) -> usize;

    /// The memory that the item takes once it is on a shelf.
    fn bytes(&self) -> usize {
        size_of::<Entry<Self>>() + 64 + self.heap_bytes()
    }
}

/// An item's place on its shelf.
#[derive(Debug)]
pub(crate) struct Id<T>(u32, PhantomData<fn() -> T>);

impl<T> Clone for Id<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Id<T> {}

/// The tables that the threads of one solver have built, for each other to take.
pub(crate) type Commons<T> = Arc<Mutex<HashTable<Arc<Entry<T>>>>>;

#[derive(Debug)]
pub(crate) struct Shelf<T> {
    entries: Vec<Arc<Entry<T>>>,
    index: HashTable<u32>,
    commons: Option<Commons<T>>,
    pub(crate) bytes: usize,
}

impl<T: Shelved> Shelf<T> {
    pub(crate) fn new() -> Self {
        Self { entries: Vec::new(), index: HashTable::new(), commons: None, bytes: 0 }
    }

    /// An empty shelf for another thread, which shares what is built from now on with this one.
    pub(crate) fn sibling(&mut self) -> Self {
        Self { commons: Some(self.commons.get_or_insert_default().clone()), ..Self::new() }
    }

    #[inline]
    pub(crate) fn find(&self, key: Key) -> Option<Id<T>> {
        self.index
            .find(key.hash, |&place| key.opens(&self.entries[place as usize]))
            .map(|&place| Id(place, PhantomData))
    }

    #[inline]
    pub(crate) fn get(&self, id: Id<T>) -> &T {
        &self.entries[id.0 as usize].item
    }

    /// Takes the item from the commons, if another thread has built it.
    pub(crate) fn borrow(&mut self, key: Key) -> Option<Id<T>> {
        let commons = self.commons.as_ref()?.lock().unwrap_or_else(PoisonError::into_inner);
        let entry = commons.find(key.hash, |entry| key.opens(entry)).cloned();
        drop(commons);
        Some(self.push(entry?))
    }

    pub(crate) fn insert(&mut self, key: Key, item: T) -> Id<T> {
        let numbers = key.hand.numbers(key.bag).cloned().collect();
        let entry = Arc::new(Entry { hash: key.hash, tag: key.tag, numbers, item });
        if let Some(commons) = &self.commons {
            let mut commons = commons.lock().unwrap_or_else(PoisonError::into_inner);
            commons.entry(key.hash, |entry| key.opens(entry), |entry| entry.hash).or_insert_with(|| Arc::clone(&entry));
        }
        self.push(entry)
    }

    fn push(&mut self, entry: Arc<Entry<T>>) -> Id<T> {
        let place = self.entries.len() as u32;
        if self.entries.capacity() == 0 {
            (self.entries, self.index) = (Vec::with_capacity(28), HashTable::with_capacity(28));
        }
        self.index.insert_unique(entry.hash, place, |&place| self.entries[place as usize].hash);
        self.bytes += entry.item.bytes();
        self.entries.push(entry);
        Id(place, PhantomData)
    }

    pub(crate) fn clear(&mut self) {
        if self.entries.is_empty() {
            return;
        }
        if let Some(commons) = &self.commons {
            commons.lock().unwrap_or_else(PoisonError::into_inner).clear();
        }
        self.entries.clear();
        self.index.clear();
        self.bytes = 0;
    }
}
