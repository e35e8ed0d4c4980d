//! A puzzle's solutions in each format. They are printed as they are built.

use std::io::{self, Write};

use itertools::Itertools;
use numsmith::{Bounds, Budget, Goal, Outcome, Puzzle, Rules, Solution, Status, Stop, Strategy};

use crate::cli::input::Reply;
use crate::cli::output::solution::{puzzle_fields, solution_fields, write_steps};
use crate::cli::output::{BAD, FAINT, Field, Format, Printer, SHORT_LIST, json_members, phrase, print_in_time, stats};

pub(super) const COLUMNS: &[&str] = &["numbers", "target", "status", "count", "expression", "value"];

/// What every listing of a run shares.
pub(super) struct Presentation<'a> {
    pub(super) printer: Printer,
    pub(super) goal: Goal,
    /// The strategy that was asked for, if statistics were.
    pub(super) stats_for: Option<&'a Strategy>,
    pub(super) is_one_of_many: bool,
    pub(super) rules: &'a Rules,
    pub(super) budget: &'a Budget,
}

pub(super) struct Listing<'a> {
    pub(super) presentation: &'a Presentation<'a>,
    pub(super) puzzle: Puzzle,
    pub(super) outcome: Outcome,
}

impl Reply for Listing<'_> {
    fn size(&self) -> usize {
        128 + self.outcome.solutions().len() * 64
    }

    fn write(&self, out: &mut impl Write) -> io::Result<Option<Stop>> {
        let status = match self.presentation.printer.format {
            Format::Text | Format::Steps => self.write_text(out),
            Format::Json => self.write_json(out),
            Format::Csv => self.write_csv(out),
        };
        Ok(if let Status::Stopped(stop) = status? { Some(stop) } else { None })
    }
}

impl Listing<'_> {
    /// Returns how many were printed, and the status, which is "stopped" if time ran out before the last.
    fn print_each(
        &self,
        out: &mut impl Write,
        render: impl Fn(&mut Vec<u8>, usize, Solution) -> io::Result<()> + Sync,
    ) -> io::Result<(usize, Status)> {
        let render = |text: &mut Vec<u8>, place| {
            self.outcome.solution(place).map_or(Ok(()), |solution| render(text, place, solution))
        };
        let (shown, cut) = print_in_time(out, self.outcome.solutions().len(), self.presentation.budget, render)?;
        Ok((shown, cut.map_or(self.outcome.status(), Status::Stopped)))
    }

    fn status_fields(&self, status: Status) -> [(&'static str, Field<'_>); 3] {
        let (name, count, reason) = match status {
            Status::Solved => (&"solved", self.outcome.count(), Field::Absent),
            Status::Closest => (&"closest", self.outcome.count(), Field::Absent),
            Status::Unsolvable => (&"unsolvable", Some(0), Field::Absent),
            Status::Stopped(stop) => (&"stopped", None, Field::Text(phrase::reason(stop))),
        };
        [("status", Field::Text(name)), ("count", Field::count_or_null(count)), ("reason", reason)]
    }

    /// What limits a claim that the target can't be made.
    fn bounds(&self, status: Status) -> Option<Bounds> {
        matches!(status, Status::Closest | Status::Unsolvable).then(|| self.presentation.rules.bounds())?
    }

    fn write_json(&self, out: &mut impl Write) -> io::Result<Status> {
        // A long list may be cut short, so its status has to follow it.
        let is_short = self.outcome.solutions().len() <= SHORT_LIST;
        json_members(out, "{", &puzzle_fields(&self.puzzle))?;
        if is_short {
            json_members(out, ",", &self.status_fields(self.outcome.status()))?;
        }
        out.write_all(b",\"solutions\":[")?;
        let (_, status) = self.print_each(out, |out, place, solution| {
            json_members(out, if place == 0 { "{" } else { ",{" }, &solution_fields(&solution))?;
            out.write_all(b"}")
        })?;
        out.write_all(b"]")?;
        if !is_short {
            json_members(out, ",", &self.status_fields(status))?;
        }
        if status == Status::Closest {
            json_members(out, ",", &[("nearest", Field::Hand(self.outcome.nearest()))])?;
        }
        json_members(out, ",", &bounds_field(self.bounds(status).as_ref()))?;
        if self.presentation.stats_for.is_some() {
            json_members(out, ",", &[("stats", stats::nested(self.outcome.stats()))])?;
        }
        out.write_all(b"}\n").map(|()| status)
    }

    /// A row a solution. A puzzle with none to show, or whose list was cut short, gets a row without one.
    fn write_csv(&self, out: &mut impl Write) -> io::Result<Status> {
        let (printer, puzzle) = (&self.presentation.printer, puzzle_fields(&self.puzzle));
        let bounds = self.bounds(self.outcome.status());
        let bounds = bounds_field(bounds.as_ref());
        let (searched, stats) = (self.status_fields(self.outcome.status()), stats::fields(self.outcome.stats()));
        let (_, status) = self.print_each(out, |out, _, solution| {
            printer.joined_record(out, &[&puzzle, &searched, &solution_fields(&solution), &bounds, &stats])
        })?;
        if self.outcome.solutions().len() == 0 || status != self.outcome.status() {
            printer.joined_record(out, &[&puzzle, &self.status_fields(status), &bounds, &stats])?;
        }
        Ok(status)
    }

    fn write_text(&self, out: &mut impl Write) -> io::Result<Status> {
        let Presentation { printer, goal, is_one_of_many, .. } = self.presentation;
        let hand = self.puzzle.numbers();
        let label = if *is_one_of_many { format!("{}: ", phrase::hand(hand)) } else { String::new() };
        let (shown, status) = self.print_each(out, |out, _, solution| {
            writeln!(out, "{label}{solution} = {}", solution.value())?;
            if printer.format == Format::Steps { write_steps(out, &solution, hand) } else { Ok(()) }
        })?;
        // Among many puzzles, --first keeps to a line each.
        if !(*is_one_of_many && *goal == Goal::First && status == Status::Solved) {
            let style = if status == Status::Solved { FAINT } else { BAD };
            writeln!(out, "{label}{}", printer.paint(style, self.summary(status, shown as u64)))?;
        }
        if let Some(asked_for) = self.presentation.stats_for {
            stats::write_text(out, self.outcome.stats(), asked_for)?;
        }
        Ok(status)
    }

    fn summary(&self, status: Status, shown: u64) -> String {
        let (target, bounds) = (self.puzzle.target(), phrase::within_bounds(self.presentation.rules));
        let found = |noun| match self.outcome.count() {
            Some(count) if shown == 0 || shown == count => phrase::counted(count, noun).to_string(),
            Some(count) => format!("the simplest {shown} of {}", phrase::counted(count, noun)),
            None if matches!(self.presentation.goal, Goal::Simplest(_)) => {
                let simplest = if shown == 1 { noun.to_owned() } else { phrase::counted(shown, noun).to_string() };
                format!("the simplest {simplest}; there may be more")
            }
            None => format!("{} shown; there may be more", phrase::counted(shown, noun)),
        };
        match status {
            Status::Solved => found("solution"),
            Status::Unsolvable => format!("no solution: a complete search{bounds} shows that {target} can't be made"),
            Status::Closest => {
                let nearest = self.outcome.nearest();
                let (verb, values) = (if nearest.len() == 1 { "is" } else { "are" }, nearest.iter().format(" and "));
                format!("{target} can't be made{bounds}; the nearest {verb} {values} ({})", found("way"))
            }
            Status::Stopped(stop) if shown == 0 => phrase::stopped(stop),
            Status::Stopped(stop) => {
                let is_exact = self.outcome.solutions().next().is_some_and(|solution| solution.value() == target);
                let noun = if is_exact { "solution" } else { "approximation" };
                format!("{} shown; {}", phrase::counted(shown, noun), phrase::stopped(stop))
            }
        }
    }
}

fn bounds_field(bounds: Option<&Bounds>) -> [(&'static str, Field<'_>); 1] {
    [("bounds", bounds.map_or(Field::Absent, |bounds| Field::Text(bounds)))]
}
