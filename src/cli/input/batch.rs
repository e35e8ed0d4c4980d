//! Answers entries in parallel batches, and writes the replies in the order of the input.

use std::io::{self, Write};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use numsmith::{Solver, Stop};

use super::faults::Faults;
use super::{Entry, Question, Reader};
use crate::cli::exit::Result;
use crate::cli::output::{Out, Printer, notice, progress};

/// Batches grow or shrink to take about this long, so that output keeps flowing.
const BATCH_TIME: Duration = Duration::from_millis(100);
const MIN_BATCH: usize = 32;
const MAX_BATCH: usize = 8192;
/// A batch ends early once its input or its replies hold this much.
const BATCH_BYTES: usize = 2 << 20;
/// A reply larger than this is never held as text.
const LONG_REPLY_BYTES: usize = 256 << 10;

/// The answer to one question.
pub(crate) trait Reply: Send {
    /// Roughly how many bytes it prints as.
    fn size(&self) -> usize;

    /// Writes it. Returns what stopped it, if it is incomplete.
    fn write(&self, out: &mut impl Write) -> io::Result<Option<Stop>>;
}

enum Answered<R> {
    Text(Vec<u8>, Option<Stop>),
    Long(Box<R>),
    Bad(String),
    /// The batch was full or the run had stopped.
    PutOff,
}

/// Replies to every entry. A bad one gets an error record, and the rest go on.
pub(crate) fn answer_all<R: Reply>(
    mut reader: Reader<'_>,
    solver: &mut Solver,
    printer: &Printer,
    out: &mut Out,
    reply: impl Fn(&mut Solver, &Question) -> std::result::Result<R, String> + Sync,
) -> Result {
    let (mut batch, mut size, mut faults) = (Vec::new(), MIN_BATCH, Faults::default());
    let (mut done, mut ran_out_of_memory) = (0, false);
    // A fault in reading waits until the entries before it are answered.
    let mut reading = Ok(());
    printer.header(out)?;
    loop {
        out.flush()?;
        reading = reading.and_then(|()| fill(&mut batch, size, &mut reader));
        if batch.is_empty() {
            let exit = reading.map(|()| faults.ending())?;
            if done == 0 {
                notice::warning("the input holds no puzzle");
            }
            return if ran_out_of_memory { Err(Stop::Memory.into()) } else { Ok(exit) };
        }
        let start = Instant::now();
        let mut written = 0;
        for (entry, answered) in batch.iter().zip(answer_batch(&batch, solver, &reply)) {
            let stop = match answered {
                Answered::Text(text, stop) => out.write_all(&text).map(|()| stop)?,
                Answered::Long(reply) => reply.write(out)?,
                Answered::Bad(message) => faults.record(printer, out, entry.line, &message).map(|()| None)?,
                Answered::PutOff => break,
            };
            match stop {
                Some(Stop::Memory) => ran_out_of_memory = true,
                Some(stop) => return Err(stop.into()),
                None => {}
            }
            written += 1;
        }
        let is_light = written == batch.len() && start.elapsed() < BATCH_TIME;
        size = if is_light { 2 * size } else { written / 2 }.clamp(MIN_BATCH, MAX_BATCH);
        batch.drain(..written);
        if !batch.is_empty() {
            solver.budget().check()?;
        }
        done += written as u64;
        progress::show("lines", done, None);
    }
}

/// Waits for one entry, and adds whichever others have already arrived.
fn fill(batch: &mut Vec<Entry>, size: usize, reader: &mut Reader<'_>) -> Result<()> {
    let start = reader.bytes_read();
    while batch.len() < size && reader.bytes_read().wrapping_sub(start) < BATCH_BYTES {
        let Some(entry) = (if batch.is_empty() { reader.wait() } else { reader.poll() })? else { break };
        batch.push(entry);
    }
    Ok(())
}

fn answer_batch<R: Reply>(
    batch: &[Entry],
    solver: &mut Solver,
    reply: &(impl Fn(&mut Solver, &Question) -> std::result::Result<R, String> + Sync),
) -> Vec<Answered<R>> {
    let held = AtomicUsize::new(0);
    solver.map(batch, |solver, entry| {
        // The first entry always runs, so that every batch gets somewhere.
        if entry.line != batch[0].line && (held.load(Relaxed) > BATCH_BYTES || solver.budget().check().is_err()) {
            return Answered::PutOff;
        }
        let reply = match entry.question.as_ref().map_err(String::clone).and_then(|question| reply(solver, question)) {
            Ok(reply) => reply,
            Err(message) => return Answered::Bad(message),
        };
        let size = reply.size();
        // Short replies can't fill a batch, and counting them would make the threads contend.
        if size > BATCH_BYTES / MAX_BATCH {
            held.fetch_add(size, Relaxed);
        }
        if size > LONG_REPLY_BYTES {
            return Answered::Long(Box::new(reply));
        }
        let mut text = Vec::with_capacity(size);
        let stop = reply.write(&mut text).expect("writing to memory can't fail");
        Answered::Text(text, stop)
    })
}
