//! `Simplest`, `Count` and `First` against the complete listing and the brute force.

use std::num::NonZeroUsize;

use itertools::Itertools;
use numsmith::{Goal, Strategy};
use proptest::collection::vec;
use proptest::prelude::{Strategy as _, prop_oneof};
use proptest::sample::select;

use crate::oracle::Game;
use crate::random::{Case, any_ops, case, check, game, pruning, small_case, table_search};
use crate::setup::{Setup, exact};
use crate::verify::{self, Summary};

fn any_search() -> impl proptest::strategy::Strategy<Value = Strategy> {
    prop_oneof![3 => table_search(), 1 => pruning()]
}

pub(crate) fn assert_simplest_is_a_prefix(setup: &Setup, strategy: &Strategy, all: &Summary, limit: usize) {
    let simplest = Summary::of(&setup.solve(strategy, Goal::Simplest(NonZeroUsize::new(limit).unwrap())));
    assert_eq!((simplest.status, &simplest.nearest), (all.status, &all.nearest), "{setup:?}");
    assert_eq!(simplest.lines, all.lines[..limit.min(all.lines.len())], "{setup:?} --limit {limit}");
    assert!(simplest.count.is_none() || simplest.count == all.count, "{setup:?} --limit {limit}: the count");
}

pub(crate) fn assert_count_agrees(setup: &Setup, strategy: &Strategy, all: &Summary) {
    let counted = Summary::of(&setup.solve(strategy, Goal::Count));
    assert_eq!((counted.status, &counted.nearest), (all.status, &all.nearest), "{setup:?} --count");
    assert_eq!(counted.count, Some(all.lines.len() as u64), "{setup:?} --count");
}

#[test]
fn simplest_is_a_prefix_of_the_listing() {
    check(120, (small_case(game(any_ops())), any_search(), 2..=12_usize), |(case, strategy, limit)| {
        for setup in &case.setups {
            let all = Summary::of(&setup.solve(&Strategy::Subsets, Goal::All));
            for limit in [1, limit, usize::MAX] {
                assert_simplest_is_a_prefix(setup, &strategy, &all, limit);
            }
        }
    });
}

#[test]
fn count_is_the_length_of_the_listing() {
    check(120, (small_case(game(any_ops())), any_search()), |(case, strategy)| {
        for setup in &case.setups {
            assert_count_agrees(setup, &strategy, &Summary::of(&setup.solve(&Strategy::Subsets, Goal::All)));
        }
    });
}

fn first_matches_brute_force((case, strategy): (Case, Strategy)) {
    for setup in &case.setups {
        let outcome = setup.solve(&strategy, Goal::First);
        let values = verify::ending(setup, &case.made, &outcome);
        assert_eq!(outcome.solutions().len(), values.len().min(1), "{setup:?}");
        let Some(solution) = outcome.solutions().next() else { continue };
        let value = exact(solution.value());
        assert!(values.contains(&value), "{setup:?}: {solution} makes another value");
        verify::assert_nearest(setup, &outcome, &[value]);
        verify::solution(setup, &solution);
        let mut rivals =
            values.iter().flat_map(|value| &case.made[value]).cartesian_product(1..solution.numbers_used());
        let shorter = rivals.find(|&(tree, count)| setup.game.can_deal(tree, &setup.hand, count));
        assert_eq!(shorter, None, "{setup:?}: {solution} uses more numbers than it needs");
    }
}

#[test]
fn first_finds_a_solution_just_when_there_is_one() {
    check(160, (small_case(game(any_ops())), any_search()), first_matches_brute_force);
}

#[test]
fn first_uses_the_fewest_numbers() {
    let selections = game(any_ops()).prop_map(|game| Game { use_any: true, ..game });
    check(80, (case(selections, 3..=5, 20_000), any_search()), first_matches_brute_force);
}

/// Rounds of whole numbers are looked up in bitsets, which one solver keeps for all its targets.
#[test]
fn a_countdown_round_takes_as_few_numbers_as_the_full_tables_do() {
    let tile = prop_oneof![6 => 1..=10, 3 => select(vec![25, 50, 75, 100]), 1 => select(vec![127, 1022, 1023, 3000])];
    let target = prop_oneof![4 => 1..1000, 1 => 1020..1030, 1 => 1..20_000];
    let rounds = vec((vec(tile, 3..=6), target), 1..=12);
    check(40, (rounds, select(vec!["fractions,negatives,zero", "fractions,negatives"])), |(rounds, forbid)| {
        let round = |(tiles, target): &(Vec<i32>, i32)| {
            Setup::parse(&format!("{} -t {target} --use any --forbid {forbid} --closest", tiles.iter().join(" ")))
        };
        let mut solver = round(&rounds[0]).solver(&Strategy::Auto);
        for setup in rounds.iter().map(round) {
            let found =
                [solver.first(&setup.puzzle()).unwrap(), setup.solve(&Strategy::Subsets, Goal::First)].map(|outcome| {
                    let solution = outcome.solutions().next().unwrap();
                    verify::solution(&setup, &solution);
                    (outcome.status(), (solution.value() - setup.puzzle().target()).abs(), solution.numbers_used())
                });
            assert_eq!(found[0], found[1], "{setup:?}");
            let fresh = Summary::of(&setup.solve(&Strategy::Auto, Goal::First));
            fresh
                .assert_matches(&solver.first(&setup.puzzle()).unwrap(), format_args!("{setup:?}, after other rounds"));
        }
    });
}
