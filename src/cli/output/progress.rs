//! The progress bar, which appears on a terminal once a run has proved long.

use std::io::{self, IsTerminal};
use std::sync::{LazyLock, Mutex};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use numsmith::Budget;

const DELAY: Duration = Duration::from_millis(500);

static START: LazyLock<Instant> = LazyLock::new(Instant::now);
static BAR: Mutex<Option<ProgressBar>> = Mutex::new(None);

/// Shows the progress of searches under `budget`.
pub(crate) fn watch(budget: Budget) -> Budget {
    LazyLock::force(&START);
    budget.with_progress(|progress| show(progress.phase, progress.done, Some(progress.total)))
}

pub(crate) fn show(phase: &'static str, done: u64, total: Option<u64>) {
    let elapsed = START.elapsed();
    if elapsed < DELAY || !io::stderr().is_terminal() {
        return;
    }
    let Ok(mut bar) = BAR.lock() else { return };
    let bar = bar.get_or_insert_with(|| {
        let template = match total {
            Some(_) => "{msg} {wide_bar} {percent:>3}% {elapsed}",
            None => "{spinner} {human_pos} {msg} {elapsed}",
        };
        let style = ProgressStyle::with_template(template).expect("the template is valid");
        ProgressBar::no_length().with_style(style).with_message(phase).with_elapsed(elapsed)
    });
    bar.update(|state| {
        state.set_len(total.unwrap_or(u64::MAX));
        state.set_pos(done);
    });
    bar.set_message(phase);
}

/// Takes the bar off the screen, to make way for other text.
pub(crate) fn clear() {
    if let Some(bar) = BAR.lock().ok().and_then(|mut bar| bar.take()) {
        bar.finish_and_clear();
    }
}
