//! Lines of bounded length, read without blocking unless the caller allows it.

use std::borrow::Cow;
use std::io::{self, Read};
use std::time::Duration;

use crate::cli::exit::{Failure, Result};
use crate::cli::system::Source;

pub(super) const MAX_LINE_BYTES: usize = 1 << 20;
/// Far more than the decoder buffers, so that a read leaves it holding nothing back.
const CHUNK_BYTES: usize = 64 << 10;

pub(super) enum Next<T> {
    Item(T),
    /// Nothing more has arrived yet.
    Pending,
    End,
}

pub(super) struct Lines<'a> {
    source: &'a Source,
    /// Opened by the first read, since that waits for input.
    text: Option<Box<dyn Read + 'a>>,
    buffer: Vec<u8>,
    /// The unread part of `buffer`.
    start: usize,
    end: usize,
    /// How much of the unread part is known to hold no line break.
    scanned: usize,
    follows_return: bool,
    is_exhausted: bool,
    count: u64,
}

impl<'a> Lines<'a> {
    pub(super) fn new(source: &'a Source) -> Self {
        Self {
            source,
            text: None,
            buffer: Vec::new(),
            start: 0,
            end: 0,
            scanned: 0,
            follows_return: false,
            is_exhausted: false,
            count: 0,
        }
    }

    /// The next line and its number, if it comes within `patience`. `None` waits for it.
    pub(super) fn next(&mut self, patience: Option<Duration>) -> Result<Next<(u64, Cow<'_, str>)>> {
        let length = loop {
            if self.follows_return && self.start < self.end {
                self.follows_return = false;
                self.start += usize::from(self.buffer[self.start] == b'\n');
            }
            let unread = &self.buffer[self.start..self.end];
            let found = unread[self.scanned..].iter().position(|byte| matches!(byte, b'\n' | b'\r' | 0));
            self.scanned = found.map_or(unread.len(), |offset| self.scanned + offset);
            match unread.get(self.scanned) {
                _ if self.scanned > MAX_LINE_BYTES => return Err(self.refuse("is over the limit of 1 MiB a line")),
                Some(0) => return Err(self.refuse("is not text; save the file as CSV or plain text, in UTF-8")),
                Some(&ending) => {
                    self.follows_return = ending == b'\r';
                    break self.scanned;
                }
                None if self.is_exhausted && unread.is_empty() => return Ok(Next::End),
                None if self.is_exhausted => break self.scanned,
                None if patience.is_some_and(|patience| !self.source.is_ready(patience)) => return Ok(Next::Pending),
                None => self.fill().map_err(|error| self.source.failure(error))?,
            }
        };
        let line = &self.buffer[self.start..][..length];
        (self.start, self.scanned) = (self.end.min(self.start + length + 1), 0);
        self.count += 1;
        Ok(Next::Item((self.count, String::from_utf8_lossy(line))))
    }

    fn fill(&mut self) -> io::Result<()> {
        self.buffer.copy_within(self.start..self.end, 0);
        (self.start, self.end) = (0, self.end - self.start);
        self.buffer.resize(self.buffer.len().max(self.end + CHUNK_BYTES), 0);
        let text = match &mut self.text {
            Some(text) => text,
            unopened => unopened.insert(self.source.text()?),
        };
        let read = text.read(&mut self.buffer[self.end..])?;
        self.end += read;
        self.is_exhausted = read == 0;
        Ok(())
    }

    fn refuse(&self, fault: &str) -> Failure {
        Failure::bad_input(format_args!("line {} of {} {fault}", self.count + 1, self.source))
    }
}
