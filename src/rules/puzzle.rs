//! A hand and its target.

use smallvec::SmallVec;

use crate::number::Number;

/// The most numbers that a hand may hold.
pub const MAX_NUMBERS: usize = 32;

/// Numbers to combine, and the value to make from them.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Puzzle {
    numbers: SmallVec<[Number; 6]>,
    target: Number,
}

impl Puzzle {
    /// A puzzle over `numbers`, in the order dealt.
    #[inline]
    pub fn new(numbers: impl IntoIterator<Item = impl Into<Number>>, target: impl Into<Number>) -> Self {
        let mut puzzle = Self { numbers: SmallVec::new(), target: target.into() };
        numbers.into_iter().for_each(|number| puzzle.numbers.push(number.into()));
        puzzle
    }

    /// The hand, in the order dealt.
    pub fn numbers(&self) -> &[Number] {
        &self.numbers
    }

    /// The value to make.
    pub fn target(&self) -> &Number {
        &self.target
    }
}

/// A hand of a size that can't be searched.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum HandError {
    /// There are no numbers.
    #[error("the hand is empty; give 1 to {MAX_NUMBERS} numbers")]
    Empty,
    /// There are this many numbers, which is more than [`MAX_NUMBERS`].
    #[error("a hand of {0} is over the limit of {MAX_NUMBERS} numbers; leave some out")]
    TooMany(usize),
}

pub(crate) fn check_hand(size: usize) -> Result<(), HandError> {
    match size {
        0 => Err(HandError::Empty),
        1..=MAX_NUMBERS => Ok(()),
        _ => Err(HandError::TooMany(size)),
    }
}
