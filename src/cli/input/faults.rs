//! Bad lines: a record for each, and a summary at the end.

use std::io::{self, Write};

use crate::cli::exit::{Exit, Failure};
use crate::cli::output::{BAD, Field, Out, Printer, phrase};

/// The CSV columns that the records of bad lines need, besides `status`.
pub(crate) const ERROR_COLUMNS: &[&str] = &["line", "message"];

#[derive(Default)]
pub(super) struct Faults {
    count: u64,
    first: Option<String>,
}

impl Faults {
    pub(super) fn record(&mut self, printer: &Printer, out: &mut Out, line: u64, message: &str) -> io::Result<()> {
        self.count += 1;
        let text = || phrase::printable(format_args!("line {line}: {message}"));
        self.first.get_or_insert_with(text);
        if printer.is_for_people() {
            return writeln!(out, "{}", printer.paint(BAD, format_args!("error on {}", text())));
        }
        let record =
            [("status", Field::Text(&"error")), ("line", Field::Count(line)), ("message", Field::Text(&message))];
        printer.record(out, &record)
    }

    pub(super) fn ending(self) -> Exit {
        let Some(first) = self.first else { return Exit::Done };
        Failure::bad_input(format_args!("{}, starting at {first}", phrase::counted(self.count, "bad line"))).report()
    }
}
