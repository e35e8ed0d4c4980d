//! Jobs built on the solver.

mod check;
mod pool;
mod reach;

pub use check::{Checker, Judgement, MAX_ANSWER_DEPTH, MAX_ANSWER_LENGTH, Verdict};
pub use pool::{Pool, PoolError};
pub use reach::Reach;
