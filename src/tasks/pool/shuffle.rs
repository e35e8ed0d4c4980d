//! A lazy Fisher–Yates shuffle, which stores only the places that it has disturbed.

use hashbrown::HashMap;
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use crate::number::Number;

/// The integers in `0..len`, each once, in a seeded random order.
pub(in crate::tasks) struct Shuffle {
    left: Number,
    moved: HashMap<Number, Number>,
    random: ChaCha8Rng,
}

impl Shuffle {
    pub(in crate::tasks) fn new(len: Number, seed: u64) -> Self {
        Self { left: len, moved: HashMap::new(), random: ChaCha8Rng::seed_from_u64(seed) }
    }
}

impl Iterator for Shuffle {
    type Item = Number;

    fn next(&mut self) -> Option<Number> {
        // With 64 bits to spare, the remainder's bias is below 2^-64.
        let (words, word_base) = (self.left.bits().div_ceil(64) + 1, Number::from(1_u128 << 64));
        let random = (0..words).fold(Number::ZERO, |high, _| &(&high * &word_base) + &self.random.next_u64().into());
        let place = random.checked_rem(&self.left)?;
        self.left = &self.left - &Number::ONE;
        let last = self.moved.remove(&self.left).unwrap_or_else(|| self.left.clone());
        if place == self.left { Some(last) } else { Some(self.moved.insert(place.clone(), last).unwrap_or(place)) }
    }
}
