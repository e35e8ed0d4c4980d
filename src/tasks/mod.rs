//! Jobs built on the solver.

mod check;

pub use check::{Checker, Judgement, MAX_ANSWER_DEPTH, MAX_ANSWER_LENGTH, Verdict};
