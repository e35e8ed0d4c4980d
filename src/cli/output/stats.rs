//! What a search cost.

use std::io::{self, Write};

use itertools::Itertools;
use numsmith::{Stats, Strategy};
use serde_json::json;

use super::{Field, phrase};

/// The names of [`fields`].
pub(crate) const COLUMNS: &[&str] =
    &["strategy", "nodes", "memo_hits", "tables", "table_entries", "peak_bytes", "seconds"];

pub(crate) fn fields(stats: &Stats) -> [(&'static str, Field<'_>); 7] {
    [
        ("strategy", Field::Text(&stats.strategy)),
        ("nodes", Field::Count(stats.nodes)),
        ("memo_hits", Field::Count(stats.memo_hits)),
        ("tables", Field::Count(stats.tables)),
        ("table_entries", Field::Count(stats.table_entries)),
        ("peak_bytes", Field::Count(stats.peak_bytes as u64)),
        ("seconds", Field::Real(stats.elapsed.as_secs_f64())),
    ]
}

pub(crate) fn pruning_fields(stats: &Stats) -> [(&'static str, Field<'_>); 2] {
    [
        ("cuts", Field::Nested(stats.cuts.iter().cloned().collect())),
        ("stood_down", Field::Nested(json!(stats.stood_down))),
    ]
}

/// All of those as one JSON member.
pub(crate) fn nested(stats: &Stats) -> Field<'static> {
    Field::Nested(
        fields(stats).iter().chain(&pruning_fields(stats)).map(|(name, field)| (*name, json!(field))).collect(),
    )
}

pub(crate) fn write_text(out: &mut impl Write, stats: &Stats, asked_for: &Strategy) -> io::Result<()> {
    let chooser = if matches!(asked_for, Strategy::Auto) { " (chosen by auto)" } else { "" };
    writeln!(out, "strategy     {}{chooser}", stats.strategy)?;
    writeln!(out, "nodes        {}", stats.nodes)?;
    writeln!(out, "memo hits    {}", stats.memo_hits)?;
    writeln!(out, "tables       {}, holding {}", stats.tables, phrase::counted(stats.table_entries, "value"))?;
    if !stats.cuts.is_empty() {
        let cuts = stats.cuts.iter().format_with(", ", |(rule, cuts), f| f(&format_args!("{rule} {cuts}")));
        writeln!(out, "cuts         {cuts}")?;
    }
    if !stats.stood_down.is_empty() {
        writeln!(out, "stood down   {}", stats.stood_down.join(", "))?;
    }
    writeln!(out, "peak memory  {}", phrase::bytes(stats.peak_bytes))?;
    writeln!(out, "time         {}", phrase::time(stats.elapsed))
}

pub(crate) fn stood_down(rules: &[String]) -> String {
    format!("pruning that doesn't hold here stood down: {}", rules.join(", "))
}
