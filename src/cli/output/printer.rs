//! The chosen format and colours.

use std::fmt::{self, Display};
use std::io::{self, Write};

use anstream::{AutoStream, ColorChoice};
use anstyle::{AnsiColor, Style};
use clap::{Args, ValueEnum};

use super::field::{Record, json_members};

pub(crate) const GOOD: Style = AnsiColor::Green.on_default();
pub(crate) const BAD: Style = AnsiColor::Red.on_default();
pub(crate) const FAINT: Style = Style::new().dimmed();

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(crate) enum Format {
    Text,
    Steps,
    Json,
    Csv,
}

#[derive(Args)]
#[command(next_help_heading = "Output")]
pub(crate) struct FormatOption {
    /// Text, a line a step, a JSON object a line, or CSV
    #[arg(long, value_enum, default_value_t = Format::Text, ignore_case = true)]
    format: Format,
}

impl FormatOption {
    /// `columns` names the fields that CSV shows.
    pub(crate) fn printer(&self, columns: &[&[&'static str]]) -> Printer {
        let mut printer = Printer { format: self.format, has_colour: false, columns: columns.concat() };
        printer.has_colour = printer.is_for_people() && AutoStream::choice(&io::stdout()) != ColorChoice::Never;
        printer
    }
}

pub(crate) struct Printer {
    pub(crate) format: Format,
    pub(crate) has_colour: bool,
    columns: Vec<&'static str>,
}

impl Printer {
    pub(crate) fn is_for_people(&self) -> bool {
        matches!(self.format, Format::Text | Format::Steps)
    }

    pub(crate) fn paint(&self, style: Style, text: impl Display) -> impl Display {
        let style = if self.has_colour { style } else { Style::new() };
        fmt::from_fn(move |f| write!(f, "{style}{text}{style:#}"))
    }

    /// Writes what goes before the first record.
    pub(crate) fn header(&self, out: &mut impl Write) -> io::Result<()> {
        if self.format == Format::Csv { writeln!(out, "{}", self.columns.join(",")) } else { Ok(()) }
    }

    /// Writes a line of CSV if that is the format, and otherwise of JSON.
    pub(crate) fn record(&self, out: &mut impl Write, record: &Record<'_>) -> io::Result<()> {
        self.joined_record(out, &[record])
    }

    /// Writes several groups of fields as one record.
    pub(crate) fn joined_record(&self, out: &mut impl Write, parts: &[&Record<'_>]) -> io::Result<()> {
        if self.format != Format::Csv {
            for (index, part) in parts.iter().enumerate() {
                json_members(out, if index == 0 { "{" } else { "," }, part)?;
            }
            return out.write_all(b"}\n");
        }
        for (index, column) in self.columns.iter().enumerate() {
            if index > 0 {
                out.write_all(b",")?;
            }
            if let Some((_, field)) = parts.iter().copied().flatten().find(|(name, _)| name == column) {
                field.write_csv(out)?;
            }
        }
        out.write_all(b"\n")
    }
}
