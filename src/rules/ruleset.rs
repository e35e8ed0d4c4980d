//! The rules that the solver and the checker share.

use std::fmt;

use itertools::Itertools;
use smallvec::SmallVec;

use super::grouping::Grouping;
use super::options::{Distinct, Forbid, Order, Usage};
use crate::number::Number;
use crate::operator::{Kind, Numerals, Operator};

/// The highest setting of [`Rules::with_max_unary`].
pub const MAX_UNARY: u8 = 16;

const DEFAULT_MAX_VALUE: i64 = 10_i64.pow(18);

/// What a solution may do. The default is the 24 game's: `+ - * /` on all the numbers.
///
/// ```
/// use numsmith::{Forbid, Operator, Rules, Usage};
///
/// let countdown = Rules::default().with_usage(Usage::Any).with_forbid(Forbid::ALL).with_closest(true);
/// let powers = Rules::default().with_operator(Operator::POW);
/// assert_eq!(countdown.max_value(), None);
/// assert_eq!(powers.max_value(), Some(10_i64.pow(18).into()));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rules {
    /// Sorted and free of repeats, so that equal sets search in the same order.
    operators: SmallVec<[Operator; 4]>,
    /// The operators' bits, which answer the questions that every search asks.
    kinds: u16,
    usage: Usage,
    forbid: Forbid,
    order: Order,
    grouping: Grouping,
    distinct: Distinct,
    closest: bool,
    max_value: Option<Number>,
    max_unary: u8,
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            operators: Operator::ARITHMETIC.into(),
            kinds: kinds(&Operator::ARITHMETIC),
            usage: Usage::default(),
            forbid: Forbid::NONE,
            order: Order::default(),
            grouping: Grouping::default(),
            distinct: Distinct::default(),
            closest: false,
            max_value: None,
            max_unary: 3,
        }
    }
}

impl Rules {
    /// Replaces the set of operators.
    #[must_use]
    pub fn with_operators(self, operators: impl IntoIterator<Item = Operator>) -> Self {
        let operators: SmallVec<_> = operators.into_iter().sorted().dedup().collect();
        Self { kinds: kinds(&operators), operators, ..self }
    }

    /// Adds one operator to the set.
    #[must_use]
    pub fn with_operator(mut self, operator: impl Into<Operator>) -> Self {
        let operators = std::mem::take(&mut self.operators);
        self.with_operators(operators.into_iter().chain([operator.into()]))
    }

    /// Sets how many of the numbers a solution uses.
    #[must_use]
    pub fn with_usage(self, usage: Usage) -> Self {
        Self { usage, ..self }
    }

    /// Sets the values that no step may produce.
    #[must_use]
    pub fn with_forbid(self, forbid: Forbid) -> Self {
        Self { forbid, ..self }
    }

    /// Sets whether the numbers may be rearranged.
    #[must_use]
    pub fn with_order(self, order: Order) -> Self {
        Self { order, ..self }
    }

    /// Sets how a solution may group its steps.
    #[must_use]
    pub fn with_grouping(self, grouping: Grouping) -> Self {
        Self { grouping, ..self }
    }

    /// Sets when two solutions count as one.
    #[must_use]
    pub fn with_distinct(self, distinct: Distinct) -> Self {
        Self { distinct, ..self }
    }

    /// Sets whether a target that can't be made gives way to the nearest values that can.
    #[must_use]
    pub fn with_closest(self, closest: bool) -> Self {
        Self { closest, ..self }
    }

    /// Bounds the numerator and denominator of every step.
    #[must_use]
    pub fn with_max_value(self, max_value: impl Into<Number>) -> Self {
        Self { max_value: Some(max_value.into().abs().floor()), ..self }
    }

    /// Bounds the number of unary operators in a row, which is 3 by default. More than [`MAX_UNARY`] counts as that.
    #[must_use]
    pub fn with_max_unary(self, max_unary: u8) -> Self {
        Self { max_unary: max_unary.min(MAX_UNARY), ..self }
    }

    /// The operators that a solution may use.
    pub fn operators(&self) -> &[Operator] {
        &self.operators
    }

    /// How many of the numbers a solution uses.
    pub fn usage(&self) -> Usage {
        self.usage
    }

    /// The values that no step may produce.
    pub fn forbid(&self) -> Forbid {
        self.forbid
    }

    /// Whether the numbers may be rearranged.
    pub fn order(&self) -> Order {
        self.order
    }

    /// How a solution may group its steps.
    pub fn grouping(&self) -> Grouping {
        self.grouping
    }

    /// When two solutions count as one.
    pub fn distinct(&self) -> Distinct {
        self.distinct
    }

    /// Whether a target that can't be made gives way to the nearest values that can.
    pub fn closest(&self) -> bool {
        self.closest
    }

    /// The bound on a step's numerator and denominator.
    ///
    /// Unless it was set, there is none with only `+ - * /`, and otherwise it is 10^18.
    pub fn max_value(&self) -> Option<Number> {
        self.max_value.clone().or_else(|| (!self.has_only(&Operator::ARITHMETIC)).then(|| DEFAULT_MAX_VALUE.into()))
    }

    /// The most unary operators in a row.
    pub fn max_unary(&self) -> u8 {
        self.max_unary
    }

    /// The bounds within which "unsolvable" holds, or `None` if it holds outright.
    pub fn bounds(&self) -> Option<Bounds> {
        Some(Bounds {
            max_value: self.max_value()?,
            max_unary: self.has_unary().then_some(self.max_unary),
            skips_irrationals: [Operator::POW, Operator::ROOT, Operator::SQRT]
                .iter()
                .any(|operator| self.has(operator)),
        })
    }

    #[inline(always)]
    pub(crate) fn has(&self, operator: &Operator) -> bool {
        self.kinds & operator.bit() != 0
            && (operator.bit() != Operator::OTHER_BINARY || self.operators.contains(operator))
    }

    pub(crate) fn has_unary(&self) -> bool {
        self.operators.iter().any(|operator| matches!(operator.0, Kind::Unary(_)))
    }

    /// Whether there are no operators but these, which have bits of their own.
    #[inline(always)]
    pub(crate) fn has_only(&self, operators: &[Operator]) -> bool {
        self.kinds & !kinds(operators) == 0
    }

    pub(crate) fn numerals(&self) -> Numerals {
        Numerals { concat: self.has(&Operator::CONCAT), point: self.has(&Operator::POINT) }
    }
}

#[inline(always)]
fn kinds(operators: &[Operator]) -> u16 {
    operators.iter().fold(0, |all, operator| all | operator.bit())
}

/// What narrowed a search that would otherwise have no end.
///
/// It prints as a phrase that can follow "with".
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Bounds {
    /// The largest numerator or denominator of a step.
    pub max_value: Number,
    /// The most unary operators in a row, if the rules have any.
    pub max_unary: Option<u8>,
    /// Whether steps with irrational results, such as `sqrt(2)`, were left out.
    pub skips_irrationals: bool,
}

impl fmt::Display for Bounds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digits = self.max_value.to_string();
        if digits.len() > 6 && digits.trim_end_matches('0') == "1" {
            write!(f, "values up to 10^{}", digits.len() - 1)?;
        } else {
            write!(f, "values up to {digits}")?;
        }
        if let Some(max_unary) = self.max_unary {
            let joint = if self.skips_irrationals { "," } else { " and" };
            write!(f, "{joint} unary operators at most {max_unary} deep")?;
        }
        if self.skips_irrationals {
            f.write_str(" and no irrational steps")?;
        }
        Ok(())
    }
}
