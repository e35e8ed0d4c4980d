//! Answers entries in parallel batches, and writes the replies in the order of the input.

use std::io::{self, Write};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use numsmith::{Solver, Stop};

use super::faults::Faults;
use super::{Entry, Question, Reader};
use crate::cli::exit::{Failure, Result};
use crate::cli::output::{Out, Printer, notice, progress};

/// Batches grow or shrink to take about this long, so that output keeps flowing.
const BATCH_TIME: Duration = Duration::from_millis(100);
const MIN_BATCH: usize = 32;
const MAX_BATCH: usize = 8192;
/// While a batch this long is answered, the one before is written and the next is read.
const MIN_OVERLAPPED: usize = 1024;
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
}

/// Replies to every entry. A bad one gets an error record, and the rest go on.
pub(crate) fn answer_all<R: Reply>(
    mut reader: Reader<'_>,
    solver: &mut Solver,
    printer: &Printer,
    out: &mut Out,
    reply: impl Fn(&mut Solver, &Question) -> std::result::Result<R, String> + Sync,
) -> Result {
    let (mut batch, mut size) = (Vec::new(), MIN_BATCH);
    let mut replies =
        Replies { printer, out, faults: Faults::default(), waiting: Vec::new(), done: 0, ran_out_of_memory: false };
    // A fault in reading waits until the entries before it are answered.
    let mut reading = Ok(());
    printer.header(replies.out)?;
    loop {
        let overlaps = size == MAX_BATCH && batch.len() >= MIN_OVERLAPPED && solver.budget().threads() > 1;
        if !overlaps {
            replies.write()?;
            if !batch.is_empty() {
                solver.budget().check()?;
            }
            reading = reading.and_then(|()| fill(&mut batch, size, &mut reader, true));
        }
        if batch.is_empty() {
            return reading.and_then(|()| replies.ending());
        }
        let (start, mut next) = (Instant::now(), Vec::new());
        let mut answer = || answer_batch(&batch, solver, &reply);
        let answers = if overlaps {
            std::thread::scope(|scope| {
                let answers = scope.spawn(answer);
                replies.write()?;
                reading =
                    std::mem::replace(&mut reading, Ok(())).and_then(|()| fill(&mut next, size, &mut reader, false));
                Ok::<_, Failure>(answers.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
            })?
        } else {
            answer()
        };
        let answered = answers.into_iter().map_while(|answered| answered);
        replies.waiting.extend(batch.iter().map(|entry| entry.line).zip(answered));
        let is_light = replies.waiting.len() == batch.len() && start.elapsed() < BATCH_TIME;
        size = if is_light { 2 * size } else { replies.waiting.len() / 2 }.clamp(MIN_BATCH, MAX_BATCH);
        batch.drain(..replies.waiting.len());
        if batch.is_empty() {
            batch = next
        } else {
            batch.append(&mut next)
        }
        if !overlaps && size == MAX_BATCH {
            reading = reading.and_then(|()| fill(&mut batch, size, &mut reader, false));
        }
    }
}

/// The replies that are still to be written, and what became of those before.
struct Replies<'a, R> {
    printer: &'a Printer,
    out: &'a mut Out,
    faults: Faults,
    /// Each has the line of its entry.
    waiting: Vec<(u64, Answered<R>)>,
    done: u64,
    ran_out_of_memory: bool,
}

impl<R: Reply> Replies<'_, R> {
    fn write(&mut self) -> Result<()> {
        for (line, answered) in self.waiting.drain(..) {
            let stop = match answered {
                Answered::Text(text, stop) => self.out.write_all(&text).map(|()| stop)?,
                Answered::Long(reply) => reply.write(self.out)?,
                Answered::Bad(message) => self.faults.record(self.printer, self.out, line, &message).map(|()| None)?,
            };
            match stop {
                Some(Stop::Memory) => self.ran_out_of_memory = true,
                Some(stop) => return Err(stop.into()),
                None => {}
            }
            self.done += 1;
        }
        self.out.flush()?;
        progress::show("lines", self.done, None);
        Ok(())
    }

    fn ending(self) -> Result {
        let exit = self.faults.ending();
        if self.done == 0 {
            notice::warning("the input holds no puzzle");
        }
        if self.ran_out_of_memory { Err(Stop::Memory.into()) } else { Ok(exit) }
    }
}

/// Adds whichever entries have already arrived. If it `waits`, it does so until the batch has one.
fn fill(batch: &mut Vec<Entry>, size: usize, reader: &mut Reader<'_>, waits: bool) -> Result<()> {
    let start = reader.bytes_read();
    while batch.len() < size && reader.bytes_read().wrapping_sub(start) < BATCH_BYTES {
        let Some(entry) = (if waits && batch.is_empty() { reader.wait() } else { reader.poll() })? else { break };
        batch.push(entry);
    }
    Ok(())
}

/// An entry gets no answer once the batch is full or the run has stopped.
fn answer_batch<R: Reply>(
    batch: &[Entry],
    solver: &mut Solver,
    reply: &(impl Fn(&mut Solver, &Question) -> std::result::Result<R, String> + Sync),
) -> Vec<Option<Answered<R>>> {
    let held = AtomicUsize::new(0);
    solver.map(batch, |solver, entry| {
        // The first entry always runs, so that every batch gets somewhere.
        if entry.line != batch[0].line && (held.load(Relaxed) > BATCH_BYTES || solver.budget().check().is_err()) {
            return None;
        }
        let reply = match entry.question.as_ref().map_err(String::clone).and_then(|question| reply(solver, question)) {
            Ok(reply) => reply,
            Err(message) => return Some(Answered::Bad(message)),
        };
        let size = reply.size();
        // Short replies can't fill a batch, and counting them would make the threads contend.
        if size > BATCH_BYTES / MAX_BATCH {
            held.fetch_add(size, Relaxed);
        }
        if size > LONG_REPLY_BYTES {
            return Some(Answered::Long(Box::new(reply)));
        }
        let mut text = Vec::with_capacity(size);
        let stop = reply.write(&mut text).expect("writing to memory can't fail");
        Some(Answered::Text(text, stop))
    })
}
