//! The expression tree.

use std::sync::Arc;

use crate::number::Number;
use crate::operator::{Binary, Numeral, Unary};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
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

    /// Regroups `a+(b-c)` as `a+b-c` and `a*(b/c)` as `a*b/c`, wherever `allows` the new step.
    pub(crate) fn drop_needless_brackets(&mut self, allows: &impl Fn(&Self) -> bool) {
        match self {
            Self::Leaf(_) => {}
            Self::Unary(_, operand) => operand.drop_needless_brackets(allows),
            Self::Binary(outer, operands) => {
                if let (Some((family, false)), [first, Self::Binary(inner, rest)]) = (outer.family(), &**operands)
                    && inner.family().is_some_and(|(other, _)| other == family)
                {
                    let head = Self::binary(outer, first.clone(), rest[0].clone());
                    if allows(&head) {
                        *self = Self::binary(inner, head, rest[1].clone());
                        return self.drop_needless_brackets(allows);
                    }
                }
                operands.iter_mut().for_each(|operand| operand.drop_needless_brackets(allows));
            }
        }
    }
}
