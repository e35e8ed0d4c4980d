//! Each strategy and each pruning rule, across hand sizes.

use criterion::{BenchmarkId, Criterion};
use numsmith::{Goal, Pruning, Rules, Strategy};

use crate::hands::{random, solve_each};

fn across_sizes(criterion: &mut Criterion, group: &str, strategies: impl IntoIterator<Item = (String, usize)>) {
    let mut group = criterion.benchmark_group(group);
    for (name, largest) in strategies {
        let strategy = name.parse().unwrap();
        for size in 4..=largest {
            let puzzles = random(4, size, 1..=13, 100..=999);
            group.bench_function(BenchmarkId::new(&name, size), |bencher| {
                bencher.iter(|| solve_each(&Rules::default(), &strategy, &puzzles, Goal::All));
            });
        }
    }
}

pub(crate) fn strategies(criterion: &mut Criterion) {
    let pruned = Strategy::Backtrack(Pruning::all()).to_string();
    let strategies = [("backtrack", 5), (&pruned, 6), ("subsets", 7), ("formulas", 6), ("meet", 8)];
    across_sizes(criterion, "strategies", strategies.map(|(name, largest)| (name.to_owned(), largest)));
}

pub(crate) fn pruning_rules(criterion: &mut Criterion) {
    across_sizes(criterion, "pruning", Pruning::all().names().map(|rule| (format!("backtrack+{rule}"), 5)));
}
