//! The rows of a comparison, as tables and as records.

use std::io::{self, Write};

use itertools::Itertools;
use numsmith::{Row, SizeRows, Stop};

use crate::cli::output::{Field, Out, Printer, Record, phrase, stats, table};

pub(super) const COLUMNS: &[&str] =
    &["strategy", "status", "solvable", "count", "nodes", "memo_hits", "peak_bytes", "seconds", "speedup", "runs"];

pub(super) fn write_rows(out: &mut Out, printer: &Printer, rows: &[Row], puzzles: usize) -> io::Result<()> {
    if !printer.is_for_people() {
        return write_records(out, printer, &[], rows);
    }
    let labels = labels(rows.iter());
    let (fastest, slowest) = rows.iter().map(seconds).minmax().into_option().unwrap_or_default();
    let cells = rows.iter().zip(&labels).map(|(row, label)| {
        // One doubling is added, so that the fastest row has a bar too.
        let share = ((seconds(row) / fastest).log2() + 1.0) / ((slowest / fastest).log2() + 1.0);
        vec![
            label.clone(),
            row.stats.nodes.to_string(),
            row.stats.memo_hits.to_string(),
            phrase::bytes(row.stats.peak_bytes).to_string(),
            time(row, 1),
            speedup(row, rows).map_or_else(String::new, |speedup| format!("{}x", phrase::rounded(speedup))),
            table::bar(share),
        ]
    });
    table::write(out, &["strategy", "nodes", "memo hits", "memory", "time", "speed-up", "time (log)"], cells, 1..6)?;
    write_cuts(out, rows, &labels)?;
    let stood_down = rows.iter().flat_map(|row| &row.stats.stood_down).unique().cloned().collect_vec();
    if !stood_down.is_empty() {
        writeln!(out, "\n{}", stats::stood_down(&stood_down))?;
    }
    let Some(row) = rows.iter().find(|row| row.stopped.is_none()) else {
        return writeln!(out, "\nno row finished; raise --timeout, or try --first");
    };
    let solutions =
        row.count.map_or_else(String::new, |count| format!(", with {}", phrase::counted(count, "solution")));
    let puzzles = phrase::counted(puzzles as u64, "puzzle");
    let finished = rows.iter().filter(|row| row.stopped.is_none()).count();
    let verdict = if finished == 1 { "one row finished" } else { "the finished rows agree" };
    writeln!(out, "\n{verdict}: {} of {puzzles} solvable{solutions}", row.solvable)
}

fn write_cuts(out: &mut Out, rows: &[Row], labels: &[String]) -> io::Result<()> {
    let rules = rows.iter().flat_map(|row| &row.stats.cuts).map(|(rule, _)| rule.as_str()).unique().collect_vec();
    if rules.is_empty() {
        return Ok(());
    }
    let cells = rows.iter().zip(labels).filter(|(row, _)| !row.stats.cuts.is_empty()).map(|(row, label)| {
        let cuts =
            |wanted: &&str| row.stats.cuts.iter().find(|(rule, _)| rule == wanted).map(|(_, cuts)| cuts.to_string());
        [label.clone()].into_iter().chain(rules.iter().map(|rule| cuts(rule).unwrap_or_default())).collect()
    });
    writeln!(out)?;
    table::write(out, &[&["cuts"][..], &rules].concat(), cells, 1..usize::MAX)
}

pub(super) fn write_growth(out: &mut Out, printer: &Printer, growth: &[SizeRows]) -> io::Result<()> {
    printer.header(out)?;
    if !printer.is_for_people() {
        return growth.iter().try_for_each(|size| {
            let fields = [("size", Field::Count(size.size as u64)), ("puzzles", Field::Count(size.puzzles as u64))];
            write_records(out, printer, &fields, &size.rows)
        });
    }
    let sizes = growth.iter().map(|size| phrase::counted(size.size as u64, "card").to_string()).collect_vec();
    let header = ["time a hand"].into_iter().chain(sizes.iter().map(String::as_str)).collect_vec();
    let cells = series(growth).map(|(label, rows)| {
        [label].into_iter().chain(rows.into_iter().map(|(size, row)| time(row, size.puzzles))).collect()
    });
    table::write(out, &header, cells, 1..usize::MAX)
}

/// Each strategy's label, and its rows from the smallest size up.
pub(super) fn series(growth: &[SizeRows]) -> impl Iterator<Item = (String, Vec<(&SizeRows, &Row)>)> {
    let first = growth.first().map_or(&[][..], |size| &size.rows);
    labels(first.iter()).into_iter().zip(first).map(move |(label, wanted)| {
        let name = wanted.strategy.to_string();
        let rows = growth
            .iter()
            .map_while(|size| Some((size, size.rows.iter().find(|row| row.strategy.to_string() == name)?)));
        (label, rows.collect())
    })
}

fn write_records(out: &mut Out, printer: &Printer, extra: &Record<'_>, rows: &[Row]) -> io::Result<()> {
    rows.iter().try_for_each(|row| {
        let record = [
            ("strategy", Field::Text(&row.strategy)),
            ("status", Field::Text(if row.stopped.is_some() { &"stopped" } else { &"done" })),
            ("reason", row.stopped.map_or(Field::Absent, |stop| Field::Text(phrase::reason(stop)))),
            ("solvable", Field::Count(row.solvable)),
            ("count", Field::count_or_null(row.count)),
            ("nodes", Field::Count(row.stats.nodes)),
            ("memo_hits", Field::Count(row.stats.memo_hits)),
            ("peak_bytes", Field::Count(row.stats.peak_bytes as u64)),
            ("seconds", Field::Real(row.time.as_secs_f64())),
            ("speedup", speedup(row, rows).map_or(Field::Null, Field::Real)),
            ("runs", Field::Count(row.runs as u64)),
        ];
        printer.joined_record(out, &[&record, &stats::pruning_fields(&row.stats), extra])
    })
}

/// A row that adds rules to the one above is labelled with those alone, as `+memo`.
fn labels<'a>(rows: impl Iterator<Item = &'a Row>) -> Vec<String> {
    let names = rows.map(|row| row.strategy.to_string()).collect_vec();
    let label = |(index, name): (usize, &String)| {
        let added = index.checked_sub(1).and_then(|above| name.strip_prefix(&names[above]));
        added.filter(|added| added.starts_with('+')).unwrap_or(name).to_owned()
    };
    names.iter().enumerate().map(label).collect()
}

/// Never zero, so that ratios and logarithms exist.
pub(super) fn seconds(row: &Row) -> f64 {
    row.time.as_secs_f64().max(1e-9)
}

/// Against the first row that finished.
fn speedup(row: &Row, rows: &[Row]) -> Option<f64> {
    let baseline = rows.iter().find(|row| row.stopped.is_none())?;
    row.stopped.is_none().then(|| seconds(baseline) / seconds(row))
}

fn time(row: &Row, puzzles: usize) -> String {
    match row.stopped {
        None => phrase::time(row.time.div_f64(puzzles.max(1) as f64)),
        Some(Stop::Memory) => "out of memory".to_owned(),
        Some(_) => "stopped".to_owned(),
    }
}
