//! The options that make a [`Budget`].

use std::num::NonZeroUsize;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use bytesize::ByteSize;
use clap::Args;
use numsmith::Budget;
use signal_hook::consts::SIGINT;

use crate::cli::exit::{Failure, Result};
use crate::cli::system::available_memory;

/// What the process holds besides its searches: code, stacks and buffers.
const BASELINE: ByteSize = ByteSize::mib(6);
/// The limit on a system that doesn't say how much is free.
const UNKNOWN_MEMORY: ByteSize = ByteSize::gib(2);
const MAX_THREADS: usize = 1024;

#[derive(Args)]
#[command(next_help_heading = "Limits")]
pub(crate) struct Limits {
    /// How many threads may search [default: all cores]
    #[arg(long, value_name = "N", value_parser = threads)]
    pub(crate) threads: Option<NonZeroUsize>,
    /// Stop after this long, as in 500ms, 2s or 5min, and print what was found
    #[arg(long, value_name = "TIME", value_parser = time)]
    pub(crate) timeout: Option<Duration>,
    /// Stop rather than use more memory, as in 512M or 2G [default: two thirds of what is free]
    #[arg(long, value_name = "SIZE", value_parser = memory)]
    max_memory: Option<u64>,
}

impl Limits {
    /// The budget for a whole run, which starts now.
    pub(crate) fn budget(&self) -> Result<Budget> {
        Ok(self.start_clock(self.untimed_budget()?))
    }

    pub(crate) fn start_clock(&self, budget: Budget) -> Budget {
        match self.timeout.and_then(|timeout| Instant::now().checked_add(timeout)) {
            Some(deadline) => budget.with_deadline(deadline),
            None => budget,
        }
    }

    /// Threads, memory and Ctrl-C.
    pub(crate) fn untimed_budget(&self) -> Result<Budget> {
        let interrupt = Arc::new(AtomicBool::new(false));
        let registered = signal_hook::flag::register(SIGINT, Arc::clone(&interrupt));
        registered.map_err(|error| Failure::of_io("watch for Ctrl-C", error))?;
        let budget = Budget::default().with_interrupt(interrupt);
        let budget = match self.max_memory {
            Some(total) => budget.with_max_memory(for_searches(total)),
            None => budget.with_max_memory_from(|| {
                for_searches(available_memory().map_or(UNKNOWN_MEMORY.as_u64(), |free| free / 3 * 2))
            }),
        };
        Ok(match self.threads {
            Some(threads) => budget.with_threads(threads),
            None => budget,
        })
    }
}

fn for_searches(total: u64) -> usize {
    total.saturating_sub(BASELINE.as_u64()).max(total / 4).try_into().unwrap_or(usize::MAX)
}

fn threads(text: &str) -> std::result::Result<NonZeroUsize, String> {
    let count = text.parse().ok().filter(|count: &NonZeroUsize| count.get() <= MAX_THREADS);
    count.ok_or_else(|| format!("give a whole number from 1 to {MAX_THREADS}"))
}

fn time(text: &str) -> std::result::Result<Duration, &'static str> {
    let seconds = || Duration::try_from_secs_f64(text.parse().ok()?).ok();
    humantime::parse_duration(text).ok().or_else(seconds).ok_or("give a time such as 500ms, 2s or 5min")
}

fn memory(text: &str) -> std::result::Result<u64, &'static str> {
    let size = text.parse::<ByteSize>().ok().filter(|size| *size >= ByteSize::mb(1));
    size.map(|size| size.as_u64()).ok_or("give a size of at least 1M, such as 512M or 2G")
}
