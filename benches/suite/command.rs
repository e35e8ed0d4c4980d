//! The whole command, start-up included, in each output format.

use std::process::Command;

use criterion::{BenchmarkId, Criterion};

pub(crate) fn formats(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("formats");
    for format in ["text", "steps", "json", "csv"] {
        for (size, puzzle) in [(4, "3 3 8 8"), (7, "1 2 3 4 5 6 7 -t 100")] {
            let mut command = Command::new(env!("CARGO_BIN_EXE_numsmith"));
            command.args(puzzle.split(' ')).args(["--threads", "1", "--format", format]);
            group.bench_function(BenchmarkId::new(format, size), |bencher| {
                bencher.iter(|| assert!(command.output().unwrap().status.success()))
            });
        }
    }
}
