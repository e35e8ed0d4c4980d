//! The expression tree.

use std::sync::Arc;

use crate::number::{Number, mix};
use crate::operator::{Binary, Family, Numeral, Unary};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Leaf {
    Card(Number),
    Numeral(Arc<Numeral>),
}

impl Leaf {
    pub(crate) fn value(&self) -> &Number {
        match self {
            Self::Card(value) => value,
            Self::Numeral(numeral) => &numeral.value,
        }
    }

    /// A hash that is the same on every run.
    pub(crate) fn fingerprint(&self) -> u64 {
        match self {
            Self::Card(value) => value.fingerprint(),
            Self::Numeral(numeral) => {
                numeral.cards.iter().fold(numeral.value.fingerprint(), |hash, card| mix(hash, card.fingerprint()))
            }
        }
    }

    /// The dealt numbers that the leaf uses up.
    pub(crate) fn cards(&self) -> &[Number] {
        match self {
            Self::Card(value) => std::slice::from_ref(value),
            Self::Numeral(numeral) => &numeral.cards,
        }
    }
}

/// An expression whose every step is defined.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Expr {
    Leaf(Leaf),
    Unary(Unary, Box<Expr>),
    Binary(Binary, Box<[Expr; 2]>),
}

impl Expr {
    pub(crate) fn card(value: Number) -> Self {
        Self::Leaf(Leaf::Card(value))
    }

    pub(crate) fn binary(operator: &Binary, left: Self, right: Self) -> Self {
        Self::Binary(operator.clone(), Box::new([left, right]))
    }

    /// Computes the value. `visit` sees each node with its operands and result, operands first.
    pub(crate) fn evaluate(&self, visit: &mut impl FnMut(&Self, &[Number], &Number)) -> Number {
        let report = |visit: &mut dyn FnMut(&Self, &[Number], &Number), operands: &[Number], result| {
            let result: Number = Result::expect(result, "the search only builds steps that are defined");
            visit(self, operands, &result);
            result
        };
        match self {
            Self::Leaf(leaf) => report(visit, &[], Ok(leaf.value().clone())),
            Self::Unary(operator, operand) => {
                let operands = [operand.evaluate(visit)];
                report(visit, &operands, operator.apply(&operands[0], u64::MAX))
            }
            Self::Binary(operator, operands) => {
                let operands = [operands[0].evaluate(visit), operands[1].evaluate(visit)];
                report(visit, &operands, operator.apply(&operands[0], &operands[1], u64::MAX))
            }
        }
    }

    pub(crate) fn value(&self) -> Number {
        self.evaluate(&mut |_, _, _| {})
    }

    /// Puts `replace(value)` in place of each card, left to right.
    pub(crate) fn substitute(self, replace: &mut impl FnMut(Number) -> Self) -> Self {
        match self {
            Self::Leaf(Leaf::Card(value)) => replace(value),
            Self::Leaf(_) => self,
            Self::Unary(operator, operand) => Self::Unary(operator, Box::new(operand.substitute(replace))),
            Self::Binary(operator, operands) => {
                Self::Binary(operator, Box::new(operands.map(|operand| operand.substitute(replace))))
            }
        }
    }

    /// Regroups `a+(b-c)` as `a+b-c`, `a*(b/c)` as `a*b/c` and `-(a*b)` as `-a*b`, wherever `allows` the new step.
    pub(crate) fn drop_needless_brackets(&mut self, allows: &impl Fn(&Self) -> bool) {
        while let Some((head, operator, tail)) = self.regrouped().filter(|(head, ..)| allows(head)) {
            *self = Self::binary(operator, head, tail.clone());
        }
        match self {
            Self::Leaf(_) => {}
            Self::Unary(_, operand) => operand.drop_needless_brackets(allows),
            Self::Binary(_, operands) => operands.iter_mut().for_each(|operand| operand.drop_needless_brackets(allows)),
        }
    }

    /// The new first step, and the operator and operand that would follow it.
    fn regrouped(&self) -> Option<(Self, &Binary, &Self)> {
        let (family, bracketed) = match self {
            Self::Unary(Unary::Neg, operand) => (Family::Product, &**operand),
            Self::Binary(outer, operands) => (outer.family().filter(|&(_, inverts)| !inverts)?.0, &operands[1]),
            _ => return None,
        };
        let Self::Binary(inner, operands) = bracketed else { return None };
        inner.family().filter(|&(other, _)| other == family)?;
        let head = match self {
            Self::Binary(outer, first) => Self::binary(outer, first[0].clone(), operands[0].clone()),
            _ if matches!(operands[0], Self::Unary(Unary::Neg, _)) || operands[0].value().is_zero() => return None,
            _ => Self::Unary(Unary::Neg, Box::new(operands[0].clone())),
        };
        Some((head, inner, &operands[1]))
    }

    /// The number of unary operators in a row at the top.
    pub(crate) fn unary_depth(&self) -> u8 {
        match self {
            Self::Unary(_, operand) => 1 + operand.unary_depth(),
            _ => 0,
        }
    }
}
