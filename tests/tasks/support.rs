//! Games and random inputs that the tests share.

use numsmith::{CustomOperator, Forbid, Number, Operator, Pool, Puzzle, Rules, Usage};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

pub(crate) const COUNTDOWN_DECK: &str = "1..10x2,25x1,50x1,75x1,100x1";

pub(crate) fn countdown() -> Rules {
    Rules::default().with_usage(Usage::Any).with_forbid(Forbid::ALL).with_closest(true)
}

/// The default rules with more operators.
pub(crate) fn with(operators: &str) -> Rules {
    Operator::parse_list(operators).unwrap().into_iter().fold(Rules::default(), Rules::with_operator)
}

/// Two operators of a user's own: `mean(a, b)`, and `a@b` for `2a+b`.
pub(crate) fn custom_operators() -> [Operator; 2] {
    let mean = CustomOperator::new("mean", "mean", |a, b| (a + b).checked_div(&2.into())).unwrap();
    [mean.commutative().into(), CustomOperator::new("twice", "@", |a, b| Some(&(a + a) + b)).unwrap().into()]
}

pub(crate) fn numbers(text: &str) -> Vec<Number> {
    Number::parse_list(text).unwrap()
}

/// Reads `24: 3 3 8 8`.
pub(crate) fn puzzle(text: &str) -> Puzzle {
    let (target, hand) = text.split_once(':').unwrap();
    Puzzle::new(numbers(hand), target.parse::<Number>().unwrap())
}

pub(crate) fn pool(deck: &str, cards: usize, targets: &str) -> Pool {
    Pool::with_targets(deck.parse().unwrap(), cards, &targets.parse().unwrap()).unwrap()
}

pub(crate) struct Random(pub(crate) ChaCha8Rng);

impl Random {
    pub(crate) fn new(seed: u64) -> Self {
        Self(ChaCha8Rng::seed_from_u64(seed))
    }

    pub(crate) fn one_in(&mut self, times: u32) -> bool {
        self.0.random_ratio(1, times)
    }

    pub(crate) fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices.choose(&mut self.0).unwrap().clone()
    }

    /// Up to `most` of the pieces, run together.
    pub(crate) fn jumble(&mut self, pieces: &[&str], most: usize) -> String {
        (0..self.0.random_range(0..=most)).map(|_| self.pick(pieces)).collect()
    }
}
