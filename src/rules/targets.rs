//! A range of whole-number targets.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use crate::number::{Number, ParseNumberError, narrow};

/// Consecutive integers, at least one: `A..B` with both ends, `A..` with no upper end, or just `N`.
///
/// ```
/// use numsmith::Targets;
///
/// let countdown: Targets = "101..999".parse()?;
/// assert_eq!((countdown.start(), countdown.end()), (101, Some(999)));
/// assert_eq!("1..".parse::<Targets>()?.end(), None);
/// # Ok::<(), numsmith::ParseRangeError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Targets {
    start: i64,
    end: Option<i64>,
}

/// Why a text is not a range.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseRangeError {
    /// The range has no lower end.
    #[error("the range has no start; write it as in 1..100")]
    NoStart,
    /// An end is not a number.
    #[error("{0}, and a range as in 1..100")]
    Number(#[from] ParseNumberError),
    /// An end is a fraction, or beyond `±i64::MAX`.
    #[error("'{0}' can't be the end of a range; use an integer of at most 18 digits, as in 1..100")]
    End(String),
    /// The start is above the end.
    #[error("the range {0}..{1} is empty; put the lower end first, as in {1}..{0}")]
    Empty(i64, i64),
}

impl Targets {
    /// `range` must not be empty.
    pub(crate) fn spanning(range: &RangeInclusive<i64>) -> Self {
        Self { start: *range.start(), end: Some(*range.end()) }
    }

    /// The lowest target.
    pub fn start(&self) -> i64 {
        self.start
    }

    /// The highest target, if there is one.
    pub fn end(&self) -> Option<i64> {
        self.end
    }

    /// The targets, if they have an upper end.
    pub fn bounded(&self) -> Option<RangeInclusive<i64>> {
        self.end.map(|end| self.start..=end)
    }
}

impl FromStr for Targets {
    type Err = ParseRangeError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let text: String = text.trim().chars().map(narrow).collect();
        let integer = |word: &str| match word.parse::<Number>()?.to_i64() {
            // `1...5` is a slip, and would otherwise read as ending in .5.
            Some(integer) if !word.starts_with('.') => Ok(integer),
            _ => Err(ParseRangeError::End(word.trim().to_owned())),
        };
        let (start, end) = text.split_once("..=").or_else(|| text.split_once("..")).unwrap_or((&text, &text));
        if start.is_empty() {
            return Err(ParseRangeError::NoStart);
        }
        let (start, end) = (integer(start)?, (!end.is_empty()).then(|| integer(end)).transpose()?);
        match end {
            Some(end) if end < start => Err(ParseRangeError::Empty(start, end)),
            _ => Ok(Self { start, end }),
        }
    }
}

impl fmt::Display for Targets {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.end {
            None => write!(f, "{}..", self.start),
            Some(end) if end == self.start => write!(f, "{end}"),
            Some(end) => write!(f, "{}..{end}", self.start),
        }
    }
}
