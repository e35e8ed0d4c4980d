//! Seeded random puzzles, and solvers to run them on.

use std::hint::black_box;
use std::num::NonZeroUsize;
use std::ops::RangeInclusive;

use numsmith::{Budget, Goal, Puzzle, Rules, Solver, Strategy};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

pub(crate) fn random(
    count: usize,
    size: usize,
    numbers: RangeInclusive<i64>,
    targets: RangeInclusive<i64>,
) -> Vec<Puzzle> {
    let mut random = ChaCha8Rng::seed_from_u64(size as u64);
    let mut puzzle = |_| {
        let target = random.random_range(targets.clone());
        Puzzle::new((0..size).map(|_| random.random_range(numbers.clone())), target)
    };
    (0..count).map(&mut puzzle).collect()
}

pub(crate) fn solver(rules: &Rules) -> Solver {
    Solver::new(rules.clone()).with_budget(Budget::default().with_threads(NonZeroUsize::MIN))
}

/// Solves each puzzle with a new solver, and builds every solution.
pub(crate) fn solve_each(rules: &Rules, strategy: &Strategy, puzzles: &[Puzzle], goal: Goal) -> usize {
    let solve = |puzzle| solver(rules).with_strategy(strategy.clone()).solve(puzzle, goal).unwrap();
    puzzles.iter().map(|puzzle| solve(puzzle).solutions().map(black_box).count()).sum()
}
