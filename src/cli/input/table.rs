//! CSV and TSV: a header that names the columns, and the rows under it.

use csv_core::{ReadRecordResult, ReaderBuilder};
use itertools::Itertools;
use numsmith::Number;

use super::columns::Columns;
use super::{Parsed, plain};

const DELIMITERS: [u8; 4] = *b",;\t|";

/// Splits rows into cells, reusing its buffers.
struct Splitter {
    reader: Box<csv_core::Reader>,
    text: Vec<u8>,
    ends: Vec<usize>,
    /// How much of `text` and `ends` the row so far has filled.
    filled: (usize, usize),
}

impl Splitter {
    fn new(delimiter: u8) -> Self {
        let reader = Box::new(ReaderBuilder::new().delimiter(delimiter).build());
        Self { reader, text: Vec::new(), ends: Vec::new(), filled: (0, 0) }
    }

    /// The trimmed cells of the row that `line` ends, or `None` if a quoted cell goes on.
    fn feed(&mut self, line: &str) -> Option<Vec<&str>> {
        let (mut text, mut ends) = self.filled;
        self.text.resize(text + line.len() + 2, 0);
        self.ends.resize(ends + line.len() + 2, 0);
        let mut state = ReadRecordResult::InputEmpty;
        for part in [line, "\n"].into_iter().filter(|part| !part.is_empty()) {
            let read = self.reader.read_record(part.as_bytes(), &mut self.text[text..], &mut self.ends[ends..]);
            (state, text, ends) = (read.0, text + read.2, ends + read.3);
        }
        let is_whole = state == ReadRecordResult::Record;
        self.filled = if is_whole { (0, 0) } else { (text, ends) };
        let cell = |(start, end): (&usize, &usize)| str::from_utf8(&self.text[*start..*end]).unwrap_or_default().trim();
        is_whole.then(|| [0].iter().chain(&self.ends[..ends]).tuple_windows().map(cell).collect())
    }
}

pub(super) struct Table {
    splitter: Splitter,
    columns: Columns,
}

/// Calls `read` with the delimiter that divides `line` into the most cells, and those cells.
fn with_cells<T>(line: &str, read: impl FnOnce(u8, &[&str]) -> Option<T>) -> Option<T> {
    let unquoted =
        |delimiter: &u8| line.split('"').step_by(2).flat_map(str::bytes).filter(|byte| byte == delimiter).count();
    let delimiter = DELIMITERS.into_iter().rev().max_by_key(unquoted)?;
    read(delimiter, &Splitter::new(delimiter).feed(line)?)
}

/// Whether `row` holds numbers and `heading` has a name for each of its cells, as a header would.
pub(super) fn is_headed_by(row: &str, heading: &str) -> bool {
    let verdict = with_cells(heading, |delimiter, names| {
        let words = names.iter().filter(|name| !name.is_empty() && Number::parse_list(name).is_err()).count();
        let mut splitter = Splitter::new(delimiter);
        let cells = splitter.feed(row)?;
        let has_numbers = cells.iter().any(|cell| !cell.is_empty() && plain::parse(cell).is_ok());
        Some(words > 1 && 2 * words > names.len() && cells.len() == names.len() && has_numbers)
    });
    verdict == Some(true)
}

impl Table {
    /// The table that `line` heads, if it names a hand's columns. The error is an ambiguity.
    pub(super) fn from_header(line: &str) -> Option<Parsed<Self>> {
        // Saves building a splitter for each of a file's bad lines.
        line.contains(char::is_alphabetic).then_some(())?;
        with_cells(line, |delimiter, names| {
            let columns = Columns::new(names, delimiter).transpose()?;
            Some(columns.map(|columns| Self { splitter: Splitter::new(delimiter), columns }))
        })
    }

    /// How many bytes an unfinished row has taken.
    pub(super) fn unfinished_bytes(&self) -> usize {
        self.splitter.filled.0 + self.splitter.filled.1
    }

    /// The row that `line` ends, or `None` if a quoted cell goes on.
    pub(super) fn feed(&mut self, line: &str) -> Option<Parsed> {
        self.splitter.feed(line).map(|cells| self.columns.read(&cells))
    }
}
