//! Wording that several commands share.

use std::fmt::{self, Display};
use std::time::Duration;

use bytesize::ByteSize;
use itertools::Itertools;
use numsmith::{Number, Rules, Stop};

/// `1 solution`, `2 solutions`.
pub(crate) fn counted(count: u64, noun: &str) -> impl Display {
    fmt::from_fn(move |f| write!(f, "{count} {noun}{}", if count == 1 { "" } else { "s" }))
}

pub(crate) fn hand(numbers: &[Number]) -> impl Display {
    fmt::from_fn(move |f| numbers.iter().format(" ").fmt(f))
}

/// The qualification that a claim of "can't be made" needs under these rules, with a space before it.
pub(crate) fn within_bounds(rules: &Rules) -> impl Display {
    fmt::from_fn(move |f| rules.bounds().map_or(Ok(()), |bounds| write!(f, " with {bounds}")))
}

pub(crate) fn stopped(stop: Stop) -> String {
    let remedy = match stop {
        Stop::Timeout => "; raise --timeout to go on",
        Stop::Memory => "; raise --max-memory to go on",
        _ => "",
    };
    format!("{stop}, so the rest is unknown{remedy}")
}

/// A stop's name in records.
pub(crate) fn reason(stop: Stop) -> &'static &'static str {
    match stop {
        Stop::Timeout => &"timeout",
        Stop::Memory => &"memory",
        _ => &"interrupted",
    }
}

/// A time to three significant digits.
pub(crate) fn time(time: Duration) -> String {
    let seconds = time.as_secs_f64();
    let (value, unit) = match seconds {
        1.0.. => (seconds, "s"),
        0.001.. => (seconds * 1e3, "ms"),
        _ => (seconds * 1e6, "µs"),
    };
    format!("{} {unit}", rounded(value))
}

pub(crate) fn rounded(value: f64) -> String {
    format!("{value:.*}", usize::from(value < 100.0) + usize::from(value < 10.0))
}

pub(crate) fn bytes(bytes: usize) -> impl Display {
    ByteSize::b(bytes as u64)
}

/// Text that may quote a file, made safe for one line of a terminal.
///
/// A long one keeps its two ends, which hold the cause and the remedy.
pub(crate) fn printable(text: impl Display) -> String {
    const END_BYTES: usize = 400;
    let mut text = text.to_string().replace(char::is_control, "\u{fffd}");
    if text.len() > 3 * END_BYTES {
        text.replace_range(text.floor_char_boundary(END_BYTES)..text.ceil_char_boundary(text.len() - END_BYTES), "…");
    }
    text
}
