//! Verifying that strategies found the same solutions.

use std::cmp::Ordering;

use hashbrown::HashSet;
use itertools::Itertools;

use crate::expr::Solution;
use crate::operator::Side;
use crate::rules::{Puzzle, Rules, Usage};
use crate::search::Strategy;
use crate::solver::Outcome;

/// A solution that one strategy found and another missed.
///
/// Where only a first solution was wanted, the other found none, or none as near or as short.
#[derive(Clone, Debug, thiserror::Error)]
#[error(
    "the strategies disagree on {}: {}, where {found_by} found {solution} = {} and {missed_by} did not, so one of them is unsound",
    .puzzle.target(), .puzzle.numbers().iter().format(" "), .solution.value()
)]
#[non_exhaustive]
pub struct Disagreement {
    /// The first puzzle on which they differ.
    pub puzzle: Puzzle,
    /// The strategy that has the solution.
    pub found_by: Strategy,
    /// The strategy that lacks it.
    pub missed_by: Strategy,
    /// The solution.
    pub solution: Solution,
}

/// For each puzzle, the outcome of the first strategy to finish it.
pub(super) struct Agreement<'a> {
    puzzles: &'a [Puzzle],
    is_first_only: bool,
    usage: Usage,
    references: Vec<(Strategy, Outcome)>,
}

impl<'a> Agreement<'a> {
    pub(super) fn new(puzzles: &'a [Puzzle], rules: &Rules, is_first_only: bool) -> Self {
        Self { puzzles, is_first_only, usage: rules.usage(), references: Vec::new() }
    }

    /// Holds a strategy's outcomes, for as many puzzles as it finished, against the earlier ones.
    pub(super) fn verify(&mut self, strategy: &Strategy, outcomes: Vec<Outcome>) -> Result<(), Box<Disagreement>> {
        for (index, (puzzle, outcome)) in self.puzzles.iter().zip(outcomes).enumerate() {
            let Some((earlier, reference)) = self.references.get(index) else {
                self.references.push((strategy.clone(), outcome));
                continue;
            };
            let difference = match self.is_first_only {
                true => self.better_first(puzzle, reference, &outcome),
                false => unshared(reference, &outcome),
            };
            if let Some((side, solution)) = difference {
                let (found_by, missed_by) = side.arrange(earlier.clone(), strategy.clone());
                return Err(Box::new(Disagreement { puzzle: puzzle.clone(), found_by, missed_by, solution }));
            }
        }
        Ok(())
    }

    /// Strategies may pick different first solutions, but those must be equally near and equally short.
    fn better_first(&self, puzzle: &Puzzle, left: &Outcome, right: &Outcome) -> Option<(Side, Solution)> {
        let rank = |solution: &Solution| {
            let distance = (solution.value() - puzzle.target()).abs();
            let length = (self.usage == Usage::Any && distance.is_zero()).then(|| solution.numbers_used());
            std::cmp::Reverse((distance, length))
        };
        let (left, right) = (left.solutions().next(), right.solutions().next());
        match left.as_ref().map(rank).cmp(&right.as_ref().map(rank)) {
            Ordering::Greater => Some((Side::Left, left?)),
            Ordering::Less => Some((Side::Right, right?)),
            Ordering::Equal => None,
        }
    }
}

/// A solution that only one side has, or failing that, the first that is out of place.
fn unshared(left: &Outcome, right: &Outcome) -> Option<(Side, Solution)> {
    let misplaced = left
        .solutions()
        .zip_longest(right.solutions())
        .find(|pair| pair.as_ref().both().is_none_or(|(a, b)| a != b))?;
    let only_in = |this: &Outcome, other: &Outcome| {
        let others: HashSet<String> = other.solutions().map(|solution| solution.to_string()).collect();
        this.solutions().find(|solution| !others.contains(&solution.to_string()))
    };
    let sided = |left: Option<Solution>, right: Option<Solution>| {
        left.map(|solution| (Side::Left, solution)).or(right.map(|solution| (Side::Right, solution)))
    };
    let (misplaced_left, misplaced_right) = misplaced.left_and_right();
    sided(only_in(left, right), only_in(right, left)).or_else(|| sided(misplaced_left, misplaced_right))
}
