//! Lines into entries: finds the layout, and skips titles, comments and blank rows.

use std::collections::VecDeque;
use std::time::Duration;

use numsmith::{HandError, MAX_NUMBERS, Number, Puzzle};

use super::lines::{Lines, MAX_LINE_BYTES, Next};
use super::table::{self, Table};
use super::{Entry, Fields, Parsed, Question, json, plain};
use crate::cli::exit::{Failure, Result};
use crate::cli::system::Source;

/// The most lines that a title above a header may have.
const MAX_TITLE_LINES: usize = 20;
/// How long a line that may be a title waits for a header to follow it through a pipe.
const TITLE_PATIENCE: Duration = Duration::from_millis(100);

pub(crate) struct Reader<'a> {
    lines: Lines<'a>,
    layout: Layout,
}

/// Everything about a file but its bytes.
struct Layout {
    default_target: Option<Number>,
    table: Option<Table>,
    /// Where the row being read began.
    row_line: u64,
    entries: VecDeque<Entry>,
    /// Until the first sure puzzle, `entries` are held back, since a header would make them a title.
    is_in_title: bool,
    /// The last of those lines.
    title: String,
    has_puzzles: bool,
    bytes_read: usize,
}

impl<'a> Reader<'a> {
    pub(crate) fn new(source: &'a Source, default_target: Option<Number>) -> Self {
        let layout = Layout {
            default_target,
            table: None,
            row_line: 0,
            entries: VecDeque::new(),
            is_in_title: true,
            title: String::new(),
            has_puzzles: false,
            bytes_read: 0,
        };
        Self { lines: Lines::new(source), layout }
    }

    pub(super) fn bytes_read(&self) -> usize {
        self.layout.bytes_read
    }

    /// The next entry, or `None` at the end.
    pub(super) fn wait(&mut self) -> Result<Option<Entry>> {
        self.next(None)
    }

    /// The next entry, if it has already arrived.
    pub(super) fn poll(&mut self) -> Result<Option<Entry>> {
        self.next(Some(Duration::ZERO))
    }

    fn next(&mut self, patience: Option<Duration>) -> Result<Option<Entry>> {
        let layout = &mut self.layout;
        while layout.entries.is_empty() || layout.is_in_title {
            let is_holding = !layout.entries.is_empty();
            match self.lines.next(if is_holding { Some(TITLE_PATIENCE) } else { patience })? {
                Next::Item((number, line)) => layout.read(number, &line)?,
                Next::Pending | Next::End if is_holding => layout.is_in_title = false,
                Next::End if layout.is_in_row() => return Err(refuse(layout.row_line, OPEN_QUOTE)),
                Next::Pending | Next::End => return Ok(None),
            }
        }
        Ok(layout.entries.pop_front())
    }
}

impl Layout {
    fn is_in_row(&self) -> bool {
        self.table.as_ref().is_some_and(|table| table.unfinished_bytes() > 0)
    }

    fn read(&mut self, number: u64, line: &str) -> Result<()> {
        self.bytes_read = self.bytes_read.wrapping_add(line.len());
        // Files that were joined keep their byte-order marks.
        let line = line.trim_start_matches('\u{feff}');
        if !self.is_in_row() {
            self.row_line = number;
            if self.is_skipped(line) {
                return Ok(());
            }
        }
        if self.table.is_none() && !self.has_puzzles && (matches!(line.trim(), "[" | "{") || line.starts_with("[{")) {
            return Err(refuse(number, JSON_DOCUMENT));
        }
        let is_json = self.table.is_none() && line.trim_start().starts_with('{');
        let fields = match &mut self.table {
            Some(table) => match table.feed(line) {
                Some(fields) => fields,
                None if table.unfinished_bytes() > MAX_LINE_BYTES => return Err(refuse(self.row_line, OPEN_QUOTE)),
                None => return Ok(()),
            },
            None if is_json => json::parse(line),
            None => plain::parse_line(line),
        };
        let is_sure = is_json || fields.as_ref().is_ok_and(|fields| fields.numbers.len() > 1);
        // Tables may be joined end to end, but among plain puzzles a word is a bad line.
        if !is_sure && (self.table.is_some() || !self.has_puzzles) && self.take_header(number, line)? {
            return Ok(());
        }
        self.has_puzzles |= is_sure;
        if self.is_in_title {
            // Under a header that names no hand, a row of numbers could hold anything.
            if let (None, Some(heading)) = (&self.table, self.entries.back())
                && !is_json
                && table::is_headed_by(line, &self.title)
            {
                return Err(refuse(heading.line, NO_HAND_COLUMN));
            }
            self.is_in_title = !is_sure && self.entries.len() < MAX_TITLE_LINES;
            line.clone_into(&mut self.title);
        }
        let question = fields.and_then(|fields| self.question(fields)).map_err(|error| error.to_string());
        self.entries.push_back(Entry { line: self.row_line, question });
        Ok(())
    }

    /// Blank rows and comments. `#` may also head a column, or begin a row's label as in `#1`.
    fn is_skipped(&self, line: &str) -> bool {
        let is_filler = |character: char| character.is_whitespace() || matches!(character, ',' | ';' | '"');
        match line.trim_start_matches(is_filler).strip_prefix('#') {
            Some(rest) if rest.starts_with([',', ';', '\t', '"']) => {
                self.table.is_none() && Table::from_header(line).is_none()
            }
            Some(rest) => self.table.is_none() || !rest.starts_with(|next: char| next.is_ascii_digit()),
            None => line.chars().all(is_filler),
        }
    }

    /// Starts a table if `line` is a header.
    fn take_header(&mut self, number: u64, line: &str) -> Result<bool> {
        let Some(table) = Table::from_header(line) else { return Ok(false) };
        self.table = Some(table.map_err(|ambiguity| refuse(number, ambiguity))?);
        if self.is_in_title {
            self.entries.clear();
        }
        Ok(true)
    }

    fn question(&self, fields: Fields) -> Parsed<Question> {
        match fields.numbers.len() {
            0 => return Err(HandError::Empty.into()),
            size if size > MAX_NUMBERS => return Err(HandError::TooMany(size).into()),
            _ => {}
        }
        let target = fields.target.or_else(|| self.default_target.clone());
        let target =
            target.ok_or("there is no target; give one as in '100: 2 5 10', in a target column, or with -t")?;
        Ok(Question { puzzle: Puzzle::new(fields.numbers, target), answer: fields.answer })
    }
}

fn refuse(line: u64, reason: impl std::fmt::Display) -> Failure {
    Failure::bad_input(format_args!("line {line}: {reason}"))
}

const JSON_DOCUMENT: &str = "this is one JSON document; write an object a line, as jq -c '.[]' does";
const OPEN_QUOTE: &str = "a quote opens a cell and is never closed; close it or remove it";
const NO_HAND_COLUMN: &str = "no column of this header holds the hand; name one 'numbers' (or nums, cards, hand, \
    puzzles), or give each card its own: card1, card2 and so on";
