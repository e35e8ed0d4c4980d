//! `numsmith reach`.

mod map;

use std::io::{self, Write};
use std::mem::ManuallyDrop;
use std::ops::RangeInclusive;

use clap::Args;
use numsmith::{Budget, Number, Rules, Setting, Solver, Stop, Strategy, Targets};

use crate::cli::exit::{Exit, Failure, Result};
use crate::cli::options::{self, Limits, RuleOptions};
use crate::cli::output::solution::write_steps;
use crate::cli::output::{self, Field, Format, FormatOption, Out, Printer, phrase, print_in_time, progress, stats};

pub(super) const EXAMPLES: &str = "\
Examples:
  numsmith reach 1 2 3 4 --targets 1..30
  numsmith reach 1 2 5 8 --targets 1.. --count
  numsmith reach 4 4 4 4 -p four-fours --map";

#[derive(Args)]
pub(crate) struct Reach {
    /// The hand
    #[arg(value_name = "NUMBERS", required = true)]
    numbers: Vec<String>,
    /// The integers to try, as in 1..100, or 1.. for no upper end
    #[arg(long, value_name = "RANGE", conflicts_with = "target")]
    targets: Option<String>,
    /// Accepted as on other commands, though one sweep of value tables always does the work
    #[arg(long, default_value = "auto", hide = true)]
    strategy: Strategy,
    #[command(flatten)]
    rules: RuleOptions,
    #[command(flatten)]
    format: FormatOption,
    /// Say only how many can be made, and the first that can't
    #[arg(long, help_heading = "Output")]
    count: bool,
    /// Draw the range as a grid, in place of the expressions
    #[arg(long, conflicts_with = "count", help_heading = "Output")]
    map: bool,
    /// Report nodes, table sizes, peak memory and time
    #[arg(long, help_heading = "Output")]
    stats: bool,
    #[command(flatten)]
    limits: Limits,
}

impl Reach {
    pub(super) fn run(mut self) -> Result {
        let budget = self.limits.budget()?;
        // One target is a range of one.
        let targets = self.targets.clone().or(self.rules.target.take());
        let game = options::overlay(self.rules.game(&budget)?, &[(Setting::Targets, &targets)])?;
        let hand = options::hand(&self.numbers)?;
        let targets = game.targets.ok_or_else(|| Failure::bad_input("give a range to try, as in --targets 1..100"))?;
        let printer = self.format.printer(&[if self.count {
            &["reachable", "first_missing"]
        } else {
            &["target", "expression"]
        }]);
        if self.map {
            map::check(&targets, &printer)?;
        }
        let solver = Solver::new(game.rules.clone());
        options::note_unused(&self.strategy);
        // The process ends soon after these, so freeing them would be wasted time.
        let solver = ManuallyDrop::new(solver.with_budget(progress::watch(budget.clone())));
        let reach = ManuallyDrop::new(solver.reach(&hand, &targets).map_err(Failure::bad_input)?);
        let report =
            Report { reach: &reach, hand: &hand, targets: &targets, rules: &game.rules, printer, budget: &budget };
        let stop = output::to_stdout(&budget, |out| Ok(self.write(out, &report)?))?;
        stop.map_or(Ok(Exit::Done), |stop| Err(stop.into()))
    }

    fn write(&self, out: &mut Out, report: &Report<'_>) -> io::Result<Option<Stop>> {
        let Report { reach, printer, .. } = report;
        printer.header(out)?;
        let cut = match (self.count, self.map) {
            (true, _) => None,
            (_, true) => map::write(out, reach, report.targets, printer).map(|()| None)?,
            _ => report.write_list(out)?,
        };
        let stop = reach.stopped().or(cut);
        if printer.is_for_people() {
            report.write_summary(out, stop.is_some(), !self.count && !self.map)?;
        } else if self.count {
            let first_missing = reach.first_missing().filter(|_| stop.is_none()).map(Number::from);
            let record = [
                ("reachable", Field::Count(reach.len() as u64)),
                ("first_missing", first_missing.as_ref().map_or(Field::Null, Field::Value)),
                ("status", stop.map_or(Field::Absent, |_| Field::Text(&"stopped"))),
            ];
            printer.record(out, &record)?;
        }
        if self.stats {
            // Records of targets have no place for statistics.
            let mut out: &mut dyn Write = if printer.is_for_people() { out } else { &mut io::stderr() };
            stats::write_text(&mut out, reach.stats(), &self.strategy)?;
        }
        Ok(stop)
    }
}

struct Report<'a> {
    reach: &'a numsmith::Reach,
    hand: &'a [Number],
    targets: &'a Targets,
    rules: &'a Rules,
    printer: Printer,
    budget: &'a Budget,
}

impl Report<'_> {
    fn write_list(&self, out: &mut Out) -> io::Result<Option<Stop>> {
        let printed = print_in_time(out, self.reach.len(), self.budget, |out, place| {
            let Some(solution) = self.reach.solution(place) else { return Ok(()) };
            if !self.printer.is_for_people() {
                let record = [("target", Field::Value(solution.value())), ("expression", Field::Text(&solution))];
                return self.printer.record(out, &record);
            }
            writeln!(out, "{} = {solution}", solution.value())?;
            if self.printer.format == Format::Steps { write_steps(out, &solution, self.hand) } else { Ok(()) }
        });
        printed.map(|(_, stop)| stop)
    }

    fn write_summary(&self, out: &mut Out, is_stopped: bool, lists_gaps: bool) -> io::Result<()> {
        write!(out, "{} in {} can be made", phrase::counted(self.reach.len() as u64, "target"), self.targets)?;
        let bounds = phrase::within_bounds(self.rules);
        match self.reach.first_missing() {
            _ if is_stopped => writeln!(out, ", and perhaps more"),
            None => writeln!(out, "; none is missing"),
            Some(first) if !lists_gaps => writeln!(out, "{bounds}; the first missing is {first}"),
            Some(_) => {
                write!(out, "{bounds}\nmissing:")?;
                let mut gaps = self.reach.missing();
                gaps.try_for_each(|gap| write_gap(out, &gap))?;
                writeln!(
                    out,
                    "{}",
                    if self.targets.end().is_none() { " and every higher one that isn't listed" } else { "" }
                )
            }
        }
    }
}

fn write_gap(out: &mut Out, gap: &RangeInclusive<i64>) -> io::Result<()> {
    let (start, end) = (gap.start(), gap.end());
    if start == end { write!(out, " {start}") } else { write!(out, " {start}..{end}") }
}
