//! Simplicity: the effort that a person spends on each step.
//!
//! An expression's effort is the sum over its steps, so the simplest whole is made of simplest
//! parts, and a search can rank values without building their expressions.

use super::tree::{Expr, Leaf};
use crate::number::Number;
use crate::operator::{Binary, Unary};

pub(crate) fn of_leaf(leaf: &Leaf) -> u32 {
    match leaf {
        Leaf::Card(_) => 0,
        Leaf::Numeral(numeral) => numeral.effort(),
    }
}

pub(crate) fn of_unary(operator: Unary, result: &Number) -> u32 {
    operator.effort() + of_result(result)
}

#[inline]
pub(crate) fn of_binary(operator: &Binary, _left: &Number, _right: &Number, result: &Number) -> u32 {
    operator.effort() + of_result(result)
}

#[inline]
fn of_result(result: &Number) -> u32 {
    let size = result.bits().saturating_sub(5).min(20) as u32;
    size + if result.is_integer() { 0 } else { 8 } + if result.is_negative() { 4 } else { 0 }
}

pub(super) fn of_expr(expr: &Expr) -> u32 {
    let mut total = 0;
    expr.evaluate(&mut |node, operands, result| {
        total += match node {
            Expr::Leaf(leaf) => of_leaf(leaf),
            Expr::Unary(operator, _) => of_unary(*operator, result),
            Expr::Binary(operator, _) => of_binary(operator, &operands[0], &operands[1], result),
        }
    });
    total
}
