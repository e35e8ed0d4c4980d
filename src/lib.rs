//! Exact, complete and fast expression search: the 24 game, Countdown, four fours and their kin.
//!
//! A [`Solver`] takes [`Rules`] and a [`Puzzle`], and lists every distinct [`Solution`]:
//!
//! ```
//! use numsmith::{Puzzle, Rules, Solver};
//!
//! let outcome = Solver::new(Rules::default()).all(&Puzzle::new([3, 3, 8, 8], 24))?;
//! for solution in outcome.solutions() {
//!     println!("{solution}");
//! }
//! # assert_eq!(outcome.count(), Some(1));
//! # Ok::<(), numsmith::HandError>(())
//! ```
//!
//! The library does no I/O. Turn off the default `cli` feature to build it without the command.

mod expr;
mod number;
mod operator;
mod rules;
mod search;
mod solver;
mod tasks;

pub use expr::{Solution, Step};
pub use number::{MAX_DIGITS, Number, ParseNumberError};
pub use operator::{CustomOperator, InvalidOperator, Operator, UnknownOperator};
pub use rules::{
    Bounds, DealtHand, Deck, Distinct, Forbid, Game, Grouping, HandError, MAX_NUMBERS, MAX_UNARY, Order,
    ParseDeckError, ParseRangeError, Preset, Puzzle, Rules, RulesFileError, Setting, SettingError, Targets,
    UnknownPreset, Usage,
};
pub use search::prune::PruningRule;
pub use search::{Budget, Progress, Pruning, Stats, Stop, Strategy, UnknownStrategy, prune};
pub use solver::{Goal, Outcome, Solver, Status};
pub use tasks::{
    Band, Census, CensusError, CensusReport, Checker, CompareError, Comparison, Deal, DealError, Dealer, Disagreement,
    HandReport, Judgement, MAX_ANSWER_DEPTH, MAX_ANSWER_LENGTH, Pool, PoolError, Reach, Row, SizeRows, Verdict,
};

/// Runs the manual's Rust examples as doctests.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
#[doc = include_str!("../docs/library.md")]
#[doc = include_str!("../docs/strategies.md")]
struct Manual;
