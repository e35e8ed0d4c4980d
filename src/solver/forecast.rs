//! A rough idea, ahead of time, of how long a listing will take.

use std::time::Duration;

use super::Solver;
use crate::rules::{Grouping, Order, Puzzle};

impl Solver {
    /// The order of magnitude of the time that a complete search takes on one thread.
    ///
    /// It goes by the size of the hand, its repeats and the rules. A target with very many
    /// solutions takes longer.
    pub fn forecast(&self, puzzle: &Puzzle) -> Duration {
        let (rules, size) = (&self.rules, puzzle.numbers().len() as i32);
        // How many times more work each further number makes, and the size that takes a second.
        let (growth, one_second): (f64, i32) = match (rules.order(), rules.grouping(), rules.forbid().fractions) {
            (Order::Any, Grouping::Free, false) => (18.0, 10),
            (Order::Any, Grouping::Free, true) => (10.0, 11),
            (Order::Any, ..) => (5.0, 13),
            (Order::Fixed, Grouping::Free, _) => (4.0, 17),
            (Order::Fixed, ..) => (2.2, 24),
        };
        let breadth = (rules.operators().len().max(1) as f64 / 4.0).powi(size * 2 / 3);
        let numbers = if rules.order() == Order::Any { puzzle.numbers() } else { &[] };
        let copy = |(place, number)| numbers[..=place].iter().filter(|&earlier| earlier == number).count() as f64;
        // Each further copy of a number saves a little less than its share.
        let symmetry: f64 = numbers.iter().enumerate().map(copy).map(|copy| copy / copy.sqrt().sqrt()).product();
        Duration::try_from_secs_f64(growth.powi(size - one_second) * breadth / symmetry).unwrap_or(Duration::MAX)
    }
}
