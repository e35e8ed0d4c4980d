//! Building tables side by side, and lending them to threads that search alone.

use std::cmp::Reverse;

use itertools::Itertools;

use super::store::Tables;
use crate::search::budget::Stop;
use crate::search::hand::Bag;
use crate::search::split::Place;

impl Tables<'_> {
    /// Builds, side by side, the tables of up to half of each of `roots`, which are all of one size.
    pub(crate) fn prefetch_halves(&mut self, roots: &[Bag]) -> Result<(), Stop> {
        let (Self { grammar, hand, .. }, half) = (&*self, roots[0].len().div_ceil(2));
        let bags = roots.iter().flat_map(|&root| hand.parts(root, half)).unique();
        let slots = || grammar.slots(false).filter(|&slot| grammar.can_fill(slot, half));
        self.prefetch_values(bags.flat_map(|bag| slots().map(move |slot| Place { bag, slot })).collect())
    }

    /// Builds the missing tables of `places` side by side.
    pub(crate) fn prefetch_values(&mut self, mut places: Vec<Place>) -> Result<(), Stop> {
        places.retain(|place| !matches!(self.by_bag.get(place.bag.bits() as usize), Some(Some(_))));
        places.sort_unstable_by_key(|place| place.key());
        places.dedup();
        for alike in places.chunk_by(|a, b| a.bag.len() == b.bag.len()) {
            let mut recipes = Vec::new();
            for &place in alike {
                match self.find_values(place) {
                    Some(id) => self.note_values(place, id),
                    None => recipes.push((place, self.recipe(place)?)),
                }
            }
            if self.meter.is_parallel() {
                // The largest go first, so that the threads finish together.
                recipes.sort_by_cached_key(|(_, recipe)| Reverse(self.all_pairs(recipe)));
            }
            let built = self.meter.map(&recipes, |(place, recipe)| self.build_values(*place, recipe))?;
            for (&(place, _), values) in recipes.iter().zip(built) {
                self.shelve_values(place, values);
            }
        }
        Ok(())
    }

    /// Builds the missing needs of `places`, which are all of one size, side by side.
    pub(crate) fn prefetch_needs(&mut self, root: Bag, places: &[Place]) -> Result<(), Stop> {
        let mut missing = Vec::new();
        for &place in places {
            if self.store.needs.find(self.needs_key(root, place)).is_none() {
                missing.push((place, self.parents(root, place)?));
            }
        }
        let built = self.meter.map(&missing, |(place, parents)| self.build_needs(root, *place, parents))?;
        for (&(place, _), needs) in missing.iter().zip(built) {
            self.tally(&needs.table);
            self.store.needs.insert(self.needs_key(root, place), needs);
        }
        Ok(())
    }

    /// Whether there are threads, and room for each to have tables of its own.
    #[inline]
    pub(crate) fn can_share(&self) -> bool {
        self.meter.is_parallel() && self.meter.could_grow(2 + self.meter.threads())
    }

    /// Maps `jobs` side by side. Each thread starts from the value tables so far, and any that it adds are dropped.
    pub(crate) fn share<J, R: Send>(
        &mut self,
        jobs: impl Iterator<Item = J> + Send,
        run: impl Fn(&mut Tables, J) -> Result<R, Stop> + Sync,
    ) -> Result<Vec<R>, Stop> {
        let mut stores = (0..self.meter.threads()).map(|_| self.copy_of_store()).collect_vec();
        let mut forks = stores.iter_mut().map(|store| self.fork(store)).collect_vec();
        let results = self.meter.share(&mut forks, jobs, |fork, job| run(fork, job));
        forks.into_iter().for_each(|fork| self.absorb(fork));
        results
    }
}
