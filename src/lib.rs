//! Exact, complete and fast expression search.

mod number;
mod operator;
mod rules;
mod tasks;

pub use number::{MAX_DIGITS, Number, ParseNumberError};
pub use operator::{CustomOperator, InvalidOperator, Operator, UnknownOperator};
pub use rules::*;
pub use tasks::*;
