//! Every target in a range, against the brute force.

use itertools::Itertools;
use num_traits::ToPrimitive;
use numsmith::{Goal, Strategy, Targets};

use crate::oracle::{Game, Level, whole};
use crate::random::{any_ops, check, game, small_case};
use crate::setup::{Setup, exact, number};
use crate::verify;

#[test]
fn reach_finds_every_target_with_its_simplest_solution() {
    let range = (-20..=20_i64, proptest::option::weighted(0.7, 0..=60_i64));
    check(100, (small_case(game(any_ops())), range), |(case, (start, width))| {
        let Some(setup) = case.setups.first() else { return };
        let end = width.map(|width| start + width);
        let targets: Targets = format!("{start}..{}", end.iter().join("")).parse().unwrap();
        let reach = setup.solver(&Strategy::Auto).reach(setup.puzzle().numbers(), &targets).unwrap();
        assert_eq!(reach.stopped(), None);

        let in_range = case.made.keys().filter(|&value| value.is_integer() && *value >= whole(start));
        let reachable = in_range.filter(|&value| end.is_none_or(|end| *value <= whole(end))).cloned().collect_vec();
        assert_eq!(reach.solutions().map(|solution| exact(solution.value())).collect_vec(), reachable);
        assert_eq!(reach.len(), reachable.len());

        let limit = end.unwrap_or(start + 2000);
        let missing = (start..=limit).filter(|&target| !case.made.contains_key(&whole(target))).collect_vec();
        assert_eq!(reach.first_missing(), missing.first().copied());
        let last = end.or_else(|| reachable.iter().rev().find_map(|value| value.to_i64()));
        let is_in_a_gap = |&target: &i64| Some(target) <= last;
        let gaps = reach.missing().flatten().take_while(|&target| target <= limit);
        assert_eq!(gaps.collect_vec(), missing.into_iter().filter(is_in_a_gap).collect_vec());

        for solution in reach.solutions().step_by(reach.len() / 20 + 1) {
            let game = Game { closest: false, ..setup.game.clone() };
            let single = Setup { game, hand: setup.hand.clone(), target: exact(solution.value()) };
            verify::solution(&single, &solution);
            let every_tree = single.at(Level::None).solve(&Strategy::Subsets, Goal::All);
            let simplest = every_tree.solutions().next().unwrap();
            assert_eq!(verify::rank(&solution), verify::rank(&simplest), "{single:?}: {solution} against {simplest}");
        }
    });
}

#[test]
fn published_ranges() {
    for (line, targets, reachable, first_missing) in [
        ("1 2 3 4", "1..", 31, Some(29)),
        ("1 2 5 8", "1..", 70, Some(52)),
        ("4 4 4 4 --with pow,concat,point,sqrt,factorial", "0..72", 73, None),
    ] {
        let setup = Setup::parse(line);
        let hand = setup.hand.iter().map(number).collect_vec();
        let reach = setup.solver(&Strategy::Auto).reach(&hand, &targets.parse().unwrap()).unwrap();
        assert_eq!((reach.len(), reach.first_missing()), (reachable, first_missing), "{line}");
        for solution in reach.solutions() {
            verify::solution(&setup, &solution);
        }
    }
}

#[test]
fn threads_reach_the_same_solutions() {
    let setup = Setup::parse("1 2 3 4 5 6 7 8 --order fixed --with concat");
    let lines = |threads: usize| {
        let budget = numsmith::Budget::default().with_threads(threads.try_into().unwrap());
        let solver = setup.solver(&Strategy::Auto).with_budget(budget);
        let reach = solver.reach(setup.puzzle().numbers(), &"1..".parse().unwrap()).unwrap();
        reach.solutions().map(|solution| solution.to_string()).collect::<Vec<_>>()
    };
    let alone = lines(1);
    assert!(alone.contains(&"12345678".to_owned()));
    assert_eq!(alone, lines(3));
}
