//! Figures that others have published.

use itertools::Itertools;
use numsmith::{Distinct, Puzzle, Rules, Solver, Status, Strategy};

use crate::oracle::{Game, Level, brute_force, whole};
use crate::setup::{PRUNING_RULES, backtrack, number, rules};

fn four_card_puzzles() -> impl Iterator<Item = Puzzle> {
    (1..=13).combinations_with_replacement(4).map(|hand| Puzzle::new(hand, 24))
}

#[test]
fn of_1820_hands_1362_make_24() {
    let mut solver = Solver::new(Rules::default());
    let endings = four_card_puzzles().map(|puzzle| solver.first(&puzzle).unwrap().status()).collect_vec();
    let count = |status| endings.iter().filter(|&&ending| ending == status).count();
    assert_eq!((count(Status::Solved), count(Status::Unsolvable)), (1362, 1820 - 1362));
}

#[test]
fn they_have_3017_essential_and_4078_algebraic_solutions() {
    for strategy in [Strategy::Auto, Strategy::Meet, Strategy::Subsets, backtrack(&PRUNING_RULES)] {
        for (distinct, published) in [(Distinct::Essential, 3017), (Distinct::Algebraic, 4078)] {
            let mut solver = Solver::new(Rules::default().with_distinct(distinct)).with_strategy(strategy.clone());
            let listed: usize = four_card_puzzles().map(|puzzle| solver.all(&puzzle).unwrap().solutions().len()).sum();
            assert_eq!(listed, published, "{distinct} solutions by {strategy}");
        }
    }
}

/// OEIS A140606. No two functions agree on these numbers, so the brute force must make as many values.
#[test]
fn the_functions_of_up_to_five_variables_are_counted() {
    let generic = [1009, 31_337, 77_773, 524_287, 999_983];
    let game = Game::default().at(Level::Algebraic);
    let mut solver = Solver::new(rules(&game));
    for (size, published) in (1..).zip([1, 6, 68, 1170, 27_142]) {
        let hand = &generic[..size];
        let made = brute_force(&game, &hand.iter().copied().map(whole).collect_vec(), usize::MAX).unwrap();
        let mut count = |value| solver.count(&Puzzle::new(hand.to_vec(), number(value))).unwrap().count().unwrap();
        assert_eq!(made.keys().map(&mut count).sum::<u64>(), published, "the solver, on {size} variables");
        assert_eq!(made.len() as u64, published, "the brute force, on {size} variables");
    }
}
