//! A solution as a person would work it, one step at a time.

use std::fmt;

use itertools::Itertools;

use super::tree::{Expr, Leaf};
use crate::number::Number;
use crate::operator::Notation;

/// One step of a solution. It prints as `4 + 8 = 12 (left: 4 6 12)`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// What is worked out, such as `4 + 8`.
    pub operation: String,
    /// What it comes to.
    pub result: Number,
    /// The numbers in hand afterwards, ascending.
    pub left: Vec<Number>,
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} = {} (left: {})", self.operation, self.result, self.left.iter().format(" "))
    }
}

pub(super) fn steps(expr: &Expr, hand: &[Number]) -> Vec<Step> {
    let mut left = hand.to_vec();
    let mut steps = Vec::new();
    expr.evaluate(&mut |node, operands, result| {
        let card = |index: usize| Expr::card(operands[index].clone());
        let (operation, used) = match node {
            Expr::Leaf(Leaf::Card(_)) => return,
            Expr::Leaf(Leaf::Numeral(numeral)) => {
                (format!("{} as {}", numeral.cards.iter().format(" "), numeral.text), numeral.cards.as_slice())
            }
            Expr::Unary(operator, _) => (Expr::Unary(*operator, Box::new(card(0))).to_string(), operands),
            Expr::Binary(operator, _) if operator.spelling().notation == Notation::Function => {
                (Expr::binary(operator, card(0), card(1)).to_string(), operands)
            }
            Expr::Binary(operator, _) => (format!("{} {} {}", card(0), operator.spelling().symbol, card(1)), operands),
        };
        for number in used {
            if let Some(place) = left.iter().position(|held| held == number) {
                left.swap_remove(place);
            }
        }
        left.push(result.clone());
        left.sort();
        steps.push(Step { operation, result: result.clone(), left: left.clone() });
    });
    steps
}
