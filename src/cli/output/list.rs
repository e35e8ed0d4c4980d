//! Printing a list of any length: on threads if it is long, and not for long once the run is stopped.

use std::io::{self, Write};
use std::ops::Range;
use std::time::{Duration, Instant};

use itertools::Itertools;
use numsmith::{Budget, Stop};

/// A list no longer than this is printed whole, whatever the time.
pub(crate) const SHORT_LIST: usize = 256;
/// A list that has taken this long to print repays starting threads.
const LONG: Duration = Duration::from_millis(4);
/// How long a stopped run goes on printing.
const LAST_MOMENT: Duration = Duration::from_millis(60);
/// The items in a piece of text, and the most pieces that are made at once.
const PIECE: usize = 64;
const MAX_PIECES: usize = 256;

/// Prints `len` items, which `render` turns into text, until they end or a stopped run has had its last moment.
///
/// Returns how many it printed, and the reason if that wasn't all.
pub(crate) fn print_in_time(
    out: &mut impl Write,
    len: usize,
    budget: &Budget,
    render: impl Fn(&mut Vec<u8>, usize) -> io::Result<()> + Sync,
) -> io::Result<(usize, Option<Stop>)> {
    let text = |piece: &Range<usize>| {
        let mut text = Vec::with_capacity(64 * piece.len());
        piece.clone().try_for_each(|item| render(&mut text, item)).map(|()| text)
    };
    let mut done = len.min(SHORT_LIST);
    out.write_all(&text(&(0..done))?)?;
    if done == len {
        return Ok((done, None));
    }
    let (started, mut stopped_at, mut pieces) = (Instant::now(), None, 1);
    while done < len {
        if let Err(stop) = budget.check()
            && stopped_at.get_or_insert_with(Instant::now).elapsed() > LAST_MOMENT
        {
            return Ok((done, Some(stop)));
        }
        let (end, began) = (len.min(done + pieces * PIECE), Instant::now());
        let batch = (done..end).step_by(PIECE).map(|start| start..end.min(start + PIECE)).collect_vec();
        budget.map(&batch, text).into_iter().try_for_each(|text| out.write_all(&text?))?;
        done = end;
        // Batches grow until one is long enough to keep threads busy.
        if started.elapsed() > LONG && began.elapsed() < LONG {
            pieces = MAX_PIECES.min(2 * pieces);
        }
    }
    Ok((done, None))
}
