//! Benchmarks on one thread. Pick a group by name, as in `cargo bench -- variants`.

mod command;
mod hands;
mod rules;
mod strategies;
mod tasks;

use std::time::Duration;

use criterion::{Criterion, criterion_group, criterion_main};

fn brief() -> Criterion {
    Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(100))
        .measurement_time(Duration::from_millis(500))
}

criterion_group! {
    name = benches;
    config = brief();
    targets = strategies::strategies, strategies::pruning_rules, rules::options, rules::large_hands, rules::variants,
        tasks::tasks, command::formats
}
criterion_main!(benches);
