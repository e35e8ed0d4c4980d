//! Each option and each kind of number beside the plain game, to show up any that is far slower.

use std::hint::black_box;
use std::num::NonZeroUsize;

use criterion::{BenchmarkId, Criterion, Throughput};
use numsmith::{Distinct, Forbid, Goal, Grouping, Number, Operator, Order, Puzzle, Rules, Strategy, Usage};

use crate::hands::{random, solve_each, solver};

fn with_ops(list: &str) -> Rules {
    Rules::default().with_operators(Operator::parse_list(list).unwrap())
}

fn countdown() -> Rules {
    Rules::default().with_usage(Usage::Any).with_forbid(Forbid::ALL).with_closest(true)
}

pub(crate) fn options(criterion: &mut Criterion) {
    let plain = Rules::default;
    let all = |name, rules| (name, rules, Goal::All, None, None);
    let first_number = |name, number| (name, plain(), Goal::All, Some(number), None);
    let target = |name, rules, target| (name, rules, Goal::All, None, Some(target));
    let goal = |name, goal| (name, plain(), goal, None, None);
    let cases = [
        all("plain", plain()),
        goal("first", Goal::First),
        goal("count", Goal::Count),
        goal("limit", Goal::Simplest(NonZeroUsize::new(5).unwrap())),
        all("algebraic", plain().with_distinct(Distinct::Algebraic)),
        all("distinct-none", plain().with_distinct(Distinct::None)),
        all("add-mul", with_ops("+*")),
        all("sub-div", with_ops("-/")),
        all("use-any", plain().with_usage(Usage::Any)),
        all("countdown", countdown()),
        all("fixed-order", plain().with_order(Order::Fixed)),
        all("precedence", plain().with_grouping(Grouping::Precedence)),
        all("left-to-right", plain().with_grouping(Grouping::LeftToRight)),
        all("pow", plain().with_operator(Operator::POW)),
        all("mod", plain().with_operator(Operator::MOD)),
        all("concat", plain().with_operator(Operator::CONCAT)),
        all("sqrt", plain().with_operator(Operator::SQRT)),
        all("factorial", plain().with_operator(Operator::FACTORIAL)),
        first_number("zero", "0"),
        first_number("negative", "-7"),
        first_number("fraction", "5/7"),
        first_number("big-integer", "100000000000000000000000000000007"),
        target("target-zero", plain(), "0"),
        target("closest", plain().with_closest(true), "100003/7"),
    ];
    let mut group = criterion.benchmark_group("options");
    for (name, rules, goal, number, target) in cases {
        for (size, count) in [(4, 100), (7, 2)] {
            let changed =
                |own: &Number, text: Option<&str>| text.map_or_else(|| own.clone(), |text| text.parse().unwrap());
            let change = |puzzle: &Puzzle| {
                let numbers =
                    puzzle.numbers().iter().enumerate().map(|(place, own)| changed(own, number.filter(|_| place == 0)));
                Puzzle::new(numbers, changed(puzzle.target(), target))
            };
            let targets = if size == 4 { 10..=40 } else { 1000..=3000 };
            let puzzles: Vec<_> = random(count, size, 1..=20, targets).iter().map(change).collect();
            group.throughput(Throughput::Elements(count as u64)).bench_function(
                BenchmarkId::new(name, size),
                |bencher| {
                    bencher.iter(|| solve_each(&rules, &Strategy::Auto, &puzzles, goal));
                },
            );
        }
    }
}

pub(crate) fn large_hands(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("first-of-many");
    for size in [10, 16, 24, 32] {
        let puzzles = random(50, size, 1..=99, 1..=9999);
        group.throughput(Throughput::Elements(50)).bench_function(BenchmarkId::from_parameter(size), |bencher| {
            bencher.iter(|| solve_each(&Rules::default(), &Strategy::Auto, &puzzles, Goal::First));
        });
    }
}

pub(crate) fn variants(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("variants");
    let in_order = with_ops("+-*/,concat").with_order(Order::Fixed);
    let century = in_order.clone().with_grouping(Grouping::Precedence).with_distinct(Distinct::None);
    let lists = [
        ("123456789-is-100", century, Puzzle::new(1..=9, 100)),
        ("six-cards-with-pow", with_ops("+-*/^"), Puzzle::new(1..=6, 24)),
    ];
    for (name, rules, puzzle) in lists {
        group.bench_function(name, |bencher| {
            bencher.iter(|| solve_each(&rules, &Strategy::Auto, std::slice::from_ref(&puzzle), Goal::All))
        });
    }
    group.bench_function("simplest-of-nine", |bencher| {
        let (puzzles, goal) = ([Puzzle::new(1..=9, 24)], Goal::Simplest(NonZeroUsize::new(3).unwrap()));
        bencher.iter(|| solve_each(&Rules::default(), &Strategy::Auto, &puzzles, goal))
    });
    let four_fours = with_ops("+-*/,pow,concat,point,sqrt,factorial");
    for (name, rules, hand, targets) in
        [("four-fours", four_fours, "4 4 4 4", "0..100"), ("1-to-9-in-order", in_order, "1 2 3 4 5 6 7 8 9", "1..")]
    {
        let (hand, targets) = (Number::parse_list(hand).unwrap(), targets.parse().unwrap());
        group.bench_function(name, |bencher| {
            bencher.iter(|| solver(&rules).reach(&hand, &targets).unwrap().solutions().map(black_box).count())
        });
    }
}
