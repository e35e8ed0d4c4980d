//! `--input`: many puzzles from a file or a pipe.
//!
//! Bytes become [`lines`], which the [`reader`] turns into entries by the layout that it finds
//! ([`plain`], [`table`] or [`json`]), and [`batch`] answers those in order.

mod batch;
mod columns;
mod faults;
mod header;
mod json;
mod lines;
mod plain;
mod reader;
mod table;

pub(crate) use batch::{Reply, answer_all};
pub(crate) use faults::ERROR_COLUMNS;
use numsmith::{Number, Puzzle};
pub(crate) use reader::Reader;

use super::exit::{self, Exit, Failure};
use super::output::{Out, Printer};

/// What one line, or one row of a table, asks. The error says what is wrong with it.
struct Entry {
    line: u64,
    question: Result<Question, String>,
}

pub(crate) struct Question {
    pub(crate) puzzle: Puzzle,
    pub(crate) answer: Option<String>,
}

/// A line's own fields, before the game's target fills in.
#[derive(Default)]
struct Fields {
    numbers: Vec<Number>,
    target: Option<Number>,
    answer: Option<String>,
}

type Parsed<T = Fields> = Result<T, Box<dyn std::error::Error>>;

/// Reads up to `limit` puzzles into memory. A bad line gets an error record, and shows in the exit status.
pub(crate) fn collect(
    mut reader: Reader<'_>,
    limit: usize,
    printer: &Printer,
    out: &mut Out,
) -> exit::Result<(Vec<Puzzle>, Exit)> {
    let (mut puzzles, mut faults) = (Vec::new(), faults::Faults::default());
    while let Some(Entry { line, question }) = reader.wait()? {
        match question {
            Ok(_) if puzzles.len() == limit => {
                return Err(Failure::bad_input(format_args!(
                    "line {line} is over the limit of {limit} puzzles; use fewer"
                )));
            }
            Ok(question) => puzzles.push(question.puzzle),
            Err(message) => faults.record(printer, out, line, &message)?,
        }
    }
    let exit = faults.ending();
    if puzzles.is_empty() {
        return Err(Failure::bad_input("the input holds no puzzle; give one a line, as in 3 3 8 8"));
    }
    Ok((puzzles, exit))
}
