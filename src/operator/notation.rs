//! How operators are written. The printer and the parser both work from this.

/// How tightly an expression holds together, loosest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Precedence {
    Sum,
    Product,
    Sign,
    Power,
    Append,
    Postfix,
    /// A number, a function call, or anything in brackets.
    Primary,
}

/// Where an operator stands, and the loosest operands that it takes without brackets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Notation {
    Infix { level: Precedence, left: Precedence, right: Precedence },
    Prefix { level: Precedence, operand: Precedence },
    Postfix { level: Precedence, operand: Precedence },
    Function,
}

impl Notation {
    pub(super) const SUM: Self = Self::infix(Precedence::Sum, Precedence::Product);
    pub(super) const PRODUCT: Self = Self::infix(Precedence::Product, Precedence::Sign);

    /// An infix operator that groups to the left.
    pub(super) const fn infix(level: Precedence, right: Precedence) -> Self {
        Self::Infix { level, left: level, right }
    }

    pub(crate) fn level(self) -> Precedence {
        match self {
            Self::Infix { level, .. } | Self::Prefix { level, .. } | Self::Postfix { level, .. } => level,
            Self::Function => Precedence::Primary,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Spelling<'a> {
    pub(crate) name: &'a str,
    /// What is printed.
    pub(crate) symbol: &'a str,
    /// What is read as well.
    pub(crate) aliases: &'a [&'a str],
    pub(crate) notation: Notation,
}

impl<'a> Spelling<'a> {
    pub(crate) fn symbols(self) -> impl Iterator<Item = &'a str> {
        self.aliases.iter().copied().chain([self.symbol])
    }
}
