//! Each operator on the operands where it, or its inverse, has a special case.

use itertools::Itertools;
use numsmith::{Goal, Strategy};

use crate::oracle::{Game, Level, Op, brute_force, value};
use crate::setup::{Setup, backtrack};
use crate::verify;

const OPERANDS: &str = "-8 -2 -1 -1/2 0 1/3 4/9 1/2 2/3 1 3/2 2 3 4 8 10 64 100";

/// Tries every value that each hand makes.
fn assert_each_operator_on(size: usize, operands: &str, strategies: &[Strategy]) {
    for op in Op::ARITHMETIC.into_iter().chain(Op::OTHERS) {
        let ops = if op.is_binary() { vec![op] } else { vec![Op::Sub, op] };
        let game = Game { ops, level: Level::None, max_unary: 1, ..Game::default() };
        for hand in operands.split(' ').map(value).combinations_with_replacement(size) {
            let made = brute_force(&game, &hand, usize::MAX).unwrap();
            for (target, strategy) in made.keys().cartesian_product(strategies) {
                let setup = Setup { game: game.clone(), hand: hand.clone(), target: target.clone() };
                verify::listing(&setup, &made, &setup.solve(strategy, Goal::All));
            }
        }
    }
}

#[test]
fn every_pair_of_operands() {
    assert_each_operator_on(2, OPERANDS, &[Strategy::Meet, backtrack(&["invert"])]);
}

#[test]
fn every_triple_of_the_most_special_operands() {
    assert_each_operator_on(3, "-2 0 1 3", &[Strategy::Meet, backtrack(&["invert"])]);
}

/// Only hands of this size make the search work out what a whole branch has to come to.
#[test]
fn five_operands() {
    for op in [Op::Sub, Op::Mul, Op::Div].into_iter().chain(Op::OTHERS).filter(|op| op.is_binary()) {
        let game = Game { ops: vec![Op::Add, op], level: Level::None, ..Game::default() };
        for hand in ["-2 0 1 3 4", "-7 -1 1/2 2 8"] {
            let hand = hand.split(' ').map(value).collect_vec();
            let made = brute_force(&game, &hand, usize::MAX).unwrap();
            for (target, trees) in made.iter().step_by(made.len() / 40 + 1) {
                let setup = Setup { game: game.clone(), hand: hand.clone(), target: target.clone() };
                assert_eq!(setup.solve(&Strategy::Meet, Goal::Count).count(), Some(trees.len() as u64), "{setup:?}");
            }
        }
    }
}
