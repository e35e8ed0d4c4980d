//! The library call behind each command, on a small job and a large one.

use std::hint::black_box;
use std::time::Duration;

use criterion::{Criterion, Throughput};
use numsmith::{Census, Checker, Comparison, Dealer, Forbid, Order, Pool, Puzzle, Rules, Solver, Strategy, Usage};

use crate::hands::{random, solver};

pub(crate) fn tasks(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("tasks");
    let (plain, countdown) = (Rules::default(), Rules::default().with_usage(Usage::Any).with_forbid(Forbid::ALL));
    let cards = |size| Pool::new("1..13x4".parse().unwrap(), size, 24).unwrap();
    let tiles =
        Pool::with_targets("1..10x2,25x1,50x1,75x1,100x1".parse().unwrap(), 6, &"101..999".parse().unwrap()).unwrap();

    let censuses = [
        ("4", &plain, cards(4), true),
        ("5", &plain, cards(5), true),
        ("6", &plain, cards(6), false),
        ("countdown", &countdown, tiles.clone(), false),
    ];
    for (name, rules, pool, counts) in censuses {
        let census = Census::new(pool).with_counts(counts);
        group.bench_function(format!("census/{name}"), |bencher| {
            bencher.iter(|| census.run(&mut solver(rules)).unwrap())
        });
    }
    for (name, rules, pool) in [("24", &plain, cards(4)), ("countdown", &countdown, tiles.clone())] {
        group.bench_function(format!("deal/{name}"), |bencher| {
            bencher.iter(|| Dealer::new(solver(rules), pool.clone(), 1).take(100).count())
        });
    }
    for size in [4, 7] {
        let (hand, targets) = (random(1, size, 1..=13, 0..=0).remove(0), "1..1000".parse().unwrap());
        group.bench_function(format!("reach/{size}"), |bencher| {
            bencher.iter(|| solver(&plain).reach(hand.numbers(), &targets).unwrap().solutions().count())
        });
    }
    for size in [4, 6] {
        let comparison = Comparison::new(plain.clone())
            .with_strategies([Strategy::Subsets, Strategy::Meet])
            .with_time_limit(Duration::from_millis(20));
        let puzzles = random(1, size, 1..=13, 24..=24);
        group.bench_function(format!("compare/{size}"), |bencher| bencher.iter(|| comparison.run(&puzzles).unwrap()));
    }

    let hands: Vec<Puzzle> = cards(4).puzzles(Order::Any).collect();
    group.throughput(Throughput::Elements(hands.len() as u64)).bench_function("solve/4-from-a-new-solver", |bencher| {
        let solve = |puzzle| Solver::new(Rules::default()).all(puzzle).unwrap().solutions().map(black_box).count();
        bencher.iter(|| hands.iter().map(solve).sum::<usize>());
    });
    for (name, rules, puzzles) in
        [("24", &plain, hands), ("countdown", &countdown, tiles.shuffled(Order::Any, 1).take(2000).collect())]
    {
        let first = |solver: &mut Solver, puzzle: &Puzzle| {
            solver.first(puzzle).unwrap().solutions().next().map(|solution| solution.to_string())
        };
        group.throughput(Throughput::Elements(puzzles.len() as u64));
        group.bench_function(format!("map/{name}"), |bencher| bencher.iter(|| solver(rules).map(&puzzles, first)));
        let (checker, answers) = (Checker::new(rules.clone()), solver(rules).map(&puzzles, first));
        group.bench_function(format!("check/{name}"), |bencher| {
            let check = |(answer, puzzle): (&Option<String>, _)| {
                checker.check(answer.as_deref().unwrap_or("1+1"), puzzle).unwrap()
            };
            bencher.iter(|| answers.iter().zip(&puzzles).map(check).map(black_box).count());
        });
    }
}
