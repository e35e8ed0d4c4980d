//! Runs the binary and reads what it printed.

use std::process::Command;

use proptest::test_runner::{Config, RngSeed};
use serde_json::Value;

#[derive(Debug)]
pub(crate) struct Run {
    pub(crate) status: i32,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
}

/// The binary with these arguments, which spaces separate.
pub(crate) fn command(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_numsmith"));
    command.args(arguments.split_whitespace()).env_remove("CLICOLOR_FORCE").env_remove("NO_COLOR");
    command
}

pub(crate) fn finish(command: Command, stdin: impl Into<Vec<u8>>) -> Run {
    let output = assert_cmd::Command::from_std(command).write_stdin(stdin).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { status: output.status.code().unwrap(), stdout: text(output.stdout), stderr: text(output.stderr) }
}

pub(crate) fn run(arguments: &str) -> Run {
    feed(arguments, "")
}

pub(crate) fn feed(arguments: &str, stdin: impl Into<Vec<u8>>) -> Run {
    finish(command(arguments), stdin)
}

/// The one record of a run in JSON.
pub(crate) fn record(arguments: &str) -> Value {
    let run = run(&format!("{arguments} --format json"));
    let [record] = run.records().try_into().unwrap_or_else(|_| panic!("{run:?}"));
    record
}

impl Run {
    pub(crate) fn records(&self) -> Vec<Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// One field of every record.
    pub(crate) fn column(&self, name: &str) -> Value {
        self.records().iter().map(|record| record[name].clone()).collect()
    }

    #[track_caller]
    pub(crate) fn assert_refused(&self, cause: &str) {
        assert!(self.status == 2 && self.stderr.contains(cause), "expected a refusal naming {cause:?}: {self:?}");
    }
}

pub(crate) fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(24), failure_persistence: None, ..Config::default() }
}
