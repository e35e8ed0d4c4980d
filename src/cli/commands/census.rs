//! `numsmith census`.

use std::io::{self, Write};
use std::mem::ManuallyDrop;
use std::ops::ControlFlow;

use clap::Args;
use itertools::Itertools;
use numsmith::{CensusReport, HandReport, Rules, Solver, Strategy};
use serde_json::json;

use crate::cli::exit::{Exit, Failure, Result};
use crate::cli::options::{self, DeckOptions, Limits, RuleOptions};
use crate::cli::output::{self, Field, FormatOption, Out, Printer, phrase, progress, table};

pub(super) const EXAMPLES: &str = "\
Examples:
  numsmith census --count
  numsmith census -p countdown
  numsmith census --deck 1..10 --per-hand --format csv";

const SUMMARY_COLUMNS: &[&str] = &["hands", "puzzles", "solvable", "solutions", "share", "chance", "status"];
const HAND_COLUMNS: &[&str] = &["numbers", "solvable", "solutions", "difficulty", "chance"];
const HARDEST_SHOWN: usize = 10;
const HISTOGRAM_ROWS: u64 = 20;

#[derive(Args)]
pub(crate) struct Census {
    /// Count every solution, and show how the counts are spread
    #[arg(long)]
    count: bool,
    /// Print a record for each hand, with its difficulty
    #[arg(long)]
    per_hand: bool,
    /// auto, meet, formulas, subsets, or backtrack with pruning rules
    #[arg(long, default_value = "auto")]
    strategy: Strategy,
    #[command(flatten)]
    deck: DeckOptions,
    #[command(flatten)]
    rules: RuleOptions,
    #[command(flatten)]
    format: FormatOption,
    #[command(flatten)]
    limits: Limits,
}

impl Census {
    pub(super) fn run(self) -> Result {
        let budget = self.limits.budget()?;
        let game = self.rules.game(&budget)?;
        let pool = self.deck.pool(&game)?;
        if !self.count && pool.has_range() {
            options::note_unused(&self.strategy);
        }
        let census = numsmith::Census::new(pool).with_counts(self.count);
        let printer = self.format.printer(&[if self.per_hand { HAND_COLUMNS } else { SUMMARY_COLUMNS }]);
        let solver = Solver::new(game.rules.clone()).with_strategy(self.strategy);
        // The process ends soon after its solver, so freeing the tables would be wasted time.
        let mut solver = ManuallyDrop::new(solver.with_budget(progress::watch(budget.clone())));
        output::to_stdout(&budget, |out| {
            let mut written = printer.header(out);
            let report = if self.per_hand {
                census.run_each(&mut solver, |hand| {
                    written = write_hand(out, &printer, hand).and_then(|()| output::keep_flowing(out));
                    if written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
                })
            } else {
                census.run(&mut solver)
            };
            written?;
            let report = report.map_err(Failure::bad_input)?;
            if printer.is_for_people() {
                write_text(out, &report, &game.rules)?;
            } else if !self.per_hand {
                write_record(out, &printer, &report)?;
            }
            report.stopped.map_or(Ok(Exit::Done), |stop| Err(stop.into()))
        })
    }
}

fn write_hand(out: &mut Out, printer: &Printer, report: &HandReport) -> io::Result<()> {
    if !printer.is_for_people() {
        let record = [
            ("numbers", Field::Hand(report.hand.numbers())),
            ("solvable", Field::Count(report.solvable)),
            ("solutions", report.solutions.map_or(Field::Absent, Field::Count)),
            ("difficulty", Field::count_or_null(report.difficulty.map(u64::from))),
            ("chance", report.hand.chance().map_or(Field::Null, Field::Real)),
        ];
        return printer.record(out, &record);
    }
    write!(out, "{}: ", phrase::hand(report.hand.numbers()))?;
    match report.solvable {
        0 => return writeln!(out, "unsolvable"),
        1 => write!(out, "solvable")?,
        targets => write!(out, "{targets} targets")?,
    }
    if let Some(solutions) = report.solutions {
        write!(out, ", {}", phrase::counted(solutions, "solution"))?;
    }
    if let Some(difficulty) = report.difficulty {
        write!(out, ", difficulty {difficulty}")?;
    }
    writeln!(out)
}

fn write_record(out: &mut Out, printer: &Printer, report: &CensusReport) -> io::Result<()> {
    let list = |items: Vec<_>| if items.is_empty() { Field::Absent } else { Field::Nested(json!(items)) };
    let histogram = report.histogram.iter().map(|(count, puzzles)| json!({"solutions": count, "puzzles": puzzles}));
    let hardest = report.hardest_targets().into_iter().take(HARDEST_SHOWN);
    let hardest = hardest.map(|(target, hands)| json!({"target": Field::Value(&target.into()), "hands": hands}));
    let record = [
        ("hands", Field::Count(report.hands)),
        ("puzzles", Field::Count(report.puzzles)),
        ("solvable", Field::Count(report.solvable)),
        ("solutions", report.solutions.map_or(Field::Absent, Field::Count)),
        ("share", Field::Real(report.share())),
        ("chance", report.chance.map_or(Field::Null, Field::Real)),
        ("histogram", list(histogram.collect())),
        ("hardest_targets", list(hardest.collect())),
        ("status", report.stopped.map_or(Field::Absent, |_| Field::Text(&"stopped"))),
    ];
    printer.record(out, &record)
}

fn write_text(out: &mut Out, report: &CensusReport, rules: &Rules) -> io::Result<()> {
    match report.stopped {
        Some(_) => writeln!(out, "hands      {} of {}", report.hands, report.total_hands)?,
        None => writeln!(out, "hands      {}", report.hands)?,
    }
    if report.puzzles != report.hands {
        writeln!(out, "puzzles    {}", report.puzzles)?;
    }
    writeln!(out, "solvable   {} ({:.2}%){}", report.solvable, 100.0 * report.share(), phrase::within_bounds(rules))?;
    if let Some(chance) = report.chance {
        writeln!(out, "chance     {:.2}% that a shuffled deal is solvable", 100.0 * chance)?;
    }
    if let Some(solutions) = report.solutions {
        writeln!(out, "solutions  {solutions}")?;
    }
    let hardest = report.hardest_targets();
    if !hardest.is_empty() {
        let row = |(target, hands): &(i64, u64)| vec![target.to_string(), hands.to_string()];
        writeln!(out)?;
        table::write(out, &["hardest target", "hands"], hardest.iter().take(HARDEST_SHOWN).map(row), 0..2)?;
    }
    write_histogram(out, report)
}

/// A row for each count of solutions, or where there would be too many, for each doubling.
fn write_histogram(out: &mut Out, report: &CensusReport) -> io::Result<()> {
    let Some((&most, _)) = report.histogram.last_key_value() else { return Ok(()) };
    let label = |count: u64| match count.checked_ilog2() {
        Some(power @ 1..) if most >= HISTOGRAM_ROWS => format!("{}..{}", 1_u64 << power, (2_u128 << power) - 1),
        _ => count.to_string(),
    };
    let groups = report.histogram.iter().chunk_by(|(count, _)| label(**count));
    let rows =
        groups.into_iter().map(|(label, group)| (label, group.map(|(_, puzzles)| puzzles).sum::<u64>())).collect_vec();
    let tallest = rows.iter().map(|(_, puzzles)| *puzzles).max().unwrap_or(1) as f64;
    let row = |(label, puzzles): (String, u64)| vec![label, puzzles.to_string(), table::bar(puzzles as f64 / tallest)];
    writeln!(out)?;
    table::write(out, &["solutions", "puzzles", ""], rows.into_iter().map(row), 0..2)
}
