//! Printing with the fewest brackets that read back as the same tree.

use std::fmt::{self, Display, Formatter};

use super::tree::{Expr, Leaf};
use crate::operator::{Notation, Precedence};

impl Expr {
    /// Adds the text to `out`, in brackets if it is too loose for `slot`.
    fn write(&self, out: &mut String, slot: Precedence) {
        let (spelling, operands) = match self {
            Self::Leaf(leaf) => return leaf.write(out),
            Self::Unary(operator, operand) => (operator.spelling(), std::slice::from_ref(&**operand)),
            Self::Binary(operator, operands) => (operator.spelling(), operands.as_slice()),
        };
        let has_brackets = spelling.notation.level() < slot;
        if has_brackets {
            out.push('(');
        }
        match spelling.notation {
            Notation::Infix { left, right, .. } => {
                operands[0].write(out, left);
                out.push_str(spelling.symbol);
                operands[1].write(out, right);
            }
            Notation::Prefix { operand, .. } => {
                out.push_str(spelling.symbol);
                operands[0].write(out, operand);
            }
            Notation::Postfix { operand, .. } => {
                operands[0].write(out, operand);
                out.push_str(spelling.symbol);
            }
            Notation::Function => {
                out.push_str(spelling.symbol);
                for (separator, operand) in ["(", ", "].into_iter().zip(operands) {
                    out.push_str(separator);
                    operand.write(out, Precedence::Sum);
                }
                out.push(')');
            }
        }
        if has_brackets {
            out.push(')');
        }
    }
}

impl Leaf {
    fn write(&self, out: &mut String) {
        match self {
            Self::Card(value) => match value.to_i64() {
                Some(natural @ 0..) => out.push_str(itoa::Buffer::new().format(natural)),
                _ if value.is_natural() => out.push_str(&value.to_string()),
                _ => out.push_str(&format!("({value})")),
            },
            Self::Numeral(numeral) => out.push_str(&numeral.text),
        }
    }
}

impl Display for Expr {
    /// The text goes out in one piece, since each write to a formatter is a slow call.
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let mut text = String::with_capacity(64);
        self.write(&mut text, Precedence::Sum);
        f.pad(&text)
    }
}
