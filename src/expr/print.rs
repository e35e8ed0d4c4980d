//! Printing with the fewest brackets that read back as the same tree.

use std::fmt::{self, Display, Formatter, Write};

use itertools::Itertools;

use super::tree::{Expr, Leaf};
use crate::operator::{Notation, Precedence};

impl Expr {
    fn precedence(&self) -> Precedence {
        match self {
            Self::Leaf(_) => Precedence::Primary,
            Self::Unary(operator, _) => operator.spelling().notation.level(),
            Self::Binary(operator, _) => operator.spelling().notation.level(),
        }
    }

    fn write_operand(&self, f: &mut Formatter<'_>, slot: Precedence) -> fmt::Result {
        if self.precedence() >= slot {
            return self.fmt(f);
        }
        f.write_char('(')?;
        self.fmt(f)?;
        f.write_char(')')
    }
}

impl Display for Expr {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (spelling, operands) = match self {
            Self::Leaf(leaf) => return leaf.fmt(f),
            Self::Unary(operator, operand) => (operator.spelling(), std::slice::from_ref(&**operand)),
            Self::Binary(operator, operands) => (operator.spelling(), operands.as_slice()),
        };
        match spelling.notation {
            Notation::Infix { left, right, .. } => {
                operands[0].write_operand(f, left)?;
                f.write_str(spelling.symbol)?;
                operands[1].write_operand(f, right)
            }
            Notation::Prefix { operand, .. } => {
                f.write_str(spelling.symbol)?;
                operands[0].write_operand(f, operand)
            }
            Notation::Postfix { operand, .. } => {
                operands[0].write_operand(f, operand)?;
                f.write_str(spelling.symbol)
            }
            Notation::Function => write!(f, "{}({})", spelling.symbol, operands.iter().format(", ")),
        }
    }
}

impl Display for Leaf {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Card(value) if value.is_natural() => value.fmt(f),
            Self::Card(value) => write!(f, "({value})"),
            Self::Numeral(numeral) => f.write_str(&numeral.text),
        }
    }
}
