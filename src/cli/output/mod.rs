//! Results on standard output, and everything else on standard error.

mod field;
pub(crate) mod notice;
pub(crate) mod phrase;
mod printer;
pub(crate) mod progress;
pub(crate) mod solution;
pub(crate) mod stats;
pub(crate) mod table;

use std::io::{self, BufWriter, Write};
use std::time::{Duration, Instant};

pub(crate) use field::{Field, Record, json_members};
use numsmith::{Budget, Stop};
pub(crate) use printer::{BAD, FAINT, Format, FormatOption, GOOD, Printer};

use super::exit::Result;
use super::system::Sink;

pub(crate) type Out = BufWriter<Sink>;

/// Runs `write` on standard output, and delivers what it wrote even if it then fails.
pub(crate) fn to_stdout<T>(budget: &Budget, write: impl FnOnce(&mut Out) -> Result<T>) -> Result<T> {
    let mut out = BufWriter::with_capacity(32 << 10, Sink::new(budget)?);
    let result = write(&mut out);
    let flushed = out.flush();
    // Dropping it would try a failed write again.
    drop(out.into_parts());
    progress::clear();
    flushed?;
    result
}

/// Delivers records that come too slowly to fill the buffer.
pub(crate) fn keep_flowing(out: &mut Out) -> io::Result<()> {
    if out.get_ref().idle_time() > Duration::from_millis(50) { out.flush() } else { Ok(()) }
}

/// A list no longer than this is printed whole, whatever the time.
pub(crate) const SHORT_LIST: usize = 256;

/// Prints items until they end, or until a stopped run has had its last moment to print.
/// Returns the reason if the list was cut short.
pub(crate) fn print_in_time<T>(
    items: impl IntoIterator<Item = T>,
    budget: &Budget,
    mut print: impl FnMut(T) -> io::Result<()>,
) -> io::Result<Option<Stop>> {
    const LAST_MOMENT: Duration = Duration::from_millis(60);
    let mut stopped_at = None;
    for (index, item) in items.into_iter().enumerate() {
        if index >= SHORT_LIST
            && index % 32 == 0
            && let Err(stop) = budget.check()
            && stopped_at.get_or_insert_with(Instant::now).elapsed() > LAST_MOMENT
        {
            return Ok(Some(stop));
        }
        print(item)?;
    }
    Ok(None)
}
