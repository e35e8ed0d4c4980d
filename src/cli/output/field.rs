//! The values of a record, as JSON and as CSV.

use std::fmt::Display;
use std::io::{self, Write};

use itertools::Itertools;
use numsmith::Number;
use serde::{Serialize, Serializer};

/// Named values. The names need no escaping.
pub(crate) type Record<'a> = [(&'static str, Field<'a>)];

pub(crate) enum Field<'a> {
    /// Left out of a JSON record.
    Absent,
    Null,
    Count(u64),
    Real(f64),
    Value(&'a Number),
    Hand(&'a [Number]),
    Text(&'a (dyn Display + Sync)),
    /// Small nested data, which only JSON shows.
    Nested(serde_json::Value),
}

impl Field<'_> {
    pub(crate) fn count_or_null(count: Option<u64>) -> Self {
        count.map_or(Self::Null, Self::Count)
    }

    pub(super) fn write_csv(&self, out: &mut impl Write) -> io::Result<()> {
        match self {
            Self::Absent | Self::Null | Self::Nested(_) => Ok(()),
            Self::Count(count) => write!(out, "{count}"),
            Self::Real(real) => write!(out, "{real}"),
            Self::Value(value) if value.is_integer() => write!(out, "{value}"),
            Self::Value(value) => write_csv_text(out, &value.to_string()),
            Self::Hand(numbers) => write_csv_text(out, &numbers.iter().join(" ")),
            Self::Text(text) => write_csv_text(out, &text.to_string()),
        }
    }
}

/// An apostrophe keeps a spreadsheet from running text as a formula.
fn write_csv_text(out: &mut impl Write, text: &str) -> io::Result<()> {
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    let guard = if is_formula || text.starts_with(['\t', '\r']) { "'" } else { "" };
    if text.contains([',', ';', '\t', '"', '\n', '\r']) {
        write!(out, "\"{guard}{}\"", text.replace('"', "\"\""))
    } else {
        write!(out, "{guard}{text}")
    }
}

impl Serialize for Field<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Absent | Self::Null => serializer.serialize_none(),
            Self::Count(count) => count.serialize(serializer),
            Self::Real(real) => real.serialize(serializer),
            // Past 2^53, many JSON readers would round.
            Self::Value(value) => match value.to_i64().filter(|integer| integer.unsigned_abs() <= 1 << 53) {
                Some(integer) => integer.serialize(serializer),
                None => serializer.collect_str(value),
            },
            Self::Hand(numbers) => serializer.collect_seq(numbers.iter().map(Field::Value)),
            Self::Text(text) => serializer.collect_str(text),
            Self::Nested(value) => value.serialize(serializer),
        }
    }
}

/// Writes members of a JSON object: the first after `opening`, and the others after commas.
pub(crate) fn json_members(out: &mut impl Write, opening: &str, record: &Record<'_>) -> io::Result<()> {
    let mut separator = opening;
    for (name, field) in record.iter().filter(|(_, field)| !matches!(field, Field::Absent)) {
        for part in [separator, "\"", name, "\":"] {
            out.write_all(part.as_bytes())?;
        }
        serde_json::to_writer(&mut *out, field)?;
        separator = ",";
    }
    Ok(())
}
