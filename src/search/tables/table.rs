//! A set of exact values, with the views of it that searches ask for.

use std::sync::OnceLock;

use hashbrown::HashTable;
use hashbrown::hash_table::Entry;
use smallvec::SmallVec;

use crate::number::Number;
use crate::search::budget::Stop;
use crate::search::filter::{Bitmap, Lanes};
use crate::search::meter::Meter;

/// Up to this many values, a scan beats a hash.
const FEW: usize = 6;
const FILTER_BYTES_PER_VALUE: usize = 12;

/// Values in the order of their first insertion, which is the same on every run.
#[derive(Debug, Default)]
pub(crate) struct Table {
    values: SmallVec<[Number; FEW]>,
    /// Unallocated while there are few values.
    index: HashTable<u32>,
    heap_bytes: usize,
    lanes: OnceLock<Lanes>,
    bitmap: OnceLock<Bitmap>,
    ascending: OnceLock<Vec<(f64, u32)>>,
    bits: OnceLock<u64>,
}

impl Table {
    pub(crate) fn with_capacity(capacity: usize) -> Self {
        let index = HashTable::with_capacity(if capacity > FEW { capacity } else { 0 });
        Self { values: SmallVec::with_capacity(capacity), index, ..Self::default() }
    }

    #[inline]
    pub(crate) fn values(&self) -> &[Number] {
        &self.values
    }

    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.values.len()
    }

    #[inline]
    pub(crate) fn get(&self, value: &Number) -> Option<&Number> {
        let values = self.values();
        if self.index.is_empty() {
            return values.iter().find(|&held| held == value);
        }
        self.index
            .find(value.fingerprint(), |&place| values[place as usize] == *value)
            .map(|&place| &values[place as usize])
    }

    /// The value's place, which is the old length if the value is new.
    #[inline(always)]
    pub(crate) fn insert(&mut self, value: Number) -> usize {
        let (values, fresh) = (self.values.as_slice(), self.values.len());
        if self.index.capacity() == 0 {
            if let Some(place) = values.iter().position(|held| *held == value) {
                return place;
            }
            if fresh < FEW {
                self.push(value);
                return fresh;
            }
            self.index = index_of(values);
        }
        let hash_at = |&place: &u32| values[place as usize].fingerprint();
        match self.index.entry(value.fingerprint(), |&place| values[place as usize] == value, hash_at) {
            Entry::Occupied(entry) => *entry.get() as usize,
            Entry::Vacant(entry) => {
                entry.insert(fresh as u32);
                self.push(value);
                fresh
            }
        }
    }

    #[inline(always)]
    fn push(&mut self, value: Number) {
        self.heap_bytes += value.heap_bytes();
        self.values.push(value);
    }

    /// Gives back the room that a generous capacity left over.
    pub(crate) fn shrink(&mut self) {
        if self.values.capacity() > self.len() + 64 {
            self.values.shrink_to_fit();
        }
    }

    /// The memory held, with room for the filter's views, which most tables come to have.
    pub(crate) fn bytes(&self) -> usize {
        (size_of::<Number>() + FILTER_BYTES_PER_VALUE) * self.len() + self.index.allocation_size() + self.heap_bytes
    }

    pub(crate) fn lanes(&self, meter: &Meter) -> Result<&Lanes, Stop> {
        self.view(&self.lanes, meter, Lanes::new)
    }

    pub(crate) fn bitmap(&self, meter: &Meter) -> Result<&Bitmap, Stop> {
        self.view(&self.bitmap, meter, Bitmap::new)
    }

    pub(crate) fn has_bitmap(&self) -> bool {
        self.bitmap.get().is_some()
    }

    /// Each value's approximation and place, in ascending order of the approximations.
    pub(crate) fn ascending(&self, meter: &Meter) -> Result<&[(f64, u32)], Stop> {
        let sort = |values: &[Number], meter: &Meter| {
            let mut pairs: Vec<_> = values.iter().map(Number::to_f64).zip(0..).collect();
            pairs.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
            meter.pace(8 * pairs.len()).map(|()| pairs)
        };
        Ok(self.view(&self.ascending, meter, sort)?)
    }

    /// The most bits in any value's numerator or denominator.
    pub(crate) fn bits(&self) -> u64 {
        *self.bits.get_or_init(|| self.values.iter().map(Number::bits).max().unwrap_or(0))
    }

    #[inline]
    fn view<'t, V>(
        &self,
        cell: &'t OnceLock<V>,
        meter: &Meter,
        make: impl FnOnce(&[Number], &Meter) -> Result<V, Stop>,
    ) -> Result<&'t V, Stop> {
        if let Some(view) = cell.get() {
            return Ok(view);
        }
        let view = make(&self.values, meter)?;
        Ok(cell.get_or_init(|| view))
    }
}

#[cold]
fn index_of(values: &[Number]) -> HashTable<u32> {
    let mut index = HashTable::with_capacity(4 * FEW);
    let hash_at = |&place: &u32| values[place as usize].fingerprint();
    for place in 0..values.len() as u32 {
        index.insert_unique(hash_at(&place), place, hash_at);
    }
    index
}

impl FromIterator<Number> for Table {
    fn from_iter<I: IntoIterator<Item = Number>>(values: I) -> Self {
        let values = values.into_iter();
        let mut table = Self::with_capacity(values.size_hint().0);
        for value in values {
            table.insert(value);
        }
        table
    }
}
