//! What the judge says.

use std::fmt;

use itertools::Itertools;
use strum::{Display, IntoStaticStr};

use super::{MAX_ANSWER_DEPTH, MAX_ANSWER_LENGTH};
use crate::number::{Fault, MAX_DIGITS, Number};
use crate::operator::Operator;
use crate::rules::Grouping;

/// Whether an answer is right. Where several faults apply, the first listed here is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Display, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Verdict {
    /// The text is past a limit, or a step is past the rules' largest value.
    TooLarge,
    /// The text is not an expression.
    Syntax,
    /// It uses an operator that the rules lack.
    ForbiddenOperator,
    /// It uses numbers that weren't dealt, leaves some out, or breaks a fixed order.
    WrongNumbers,
    /// A step has no exact value, as in `1/0` or `sqrt(2)`.
    Undefined,
    /// A step gives a forbidden value, breaks the grouping, or is one unary operator too many.
    ForbiddenStep,
    /// It keeps the rules, but doesn't make the target or the value after its `=`.
    WrongValue,
    /// It keeps the rules and makes the target.
    Correct,
}

/// A verdict and its grounds. It prints as one plain sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Judgement {
    pub(super) finding: Finding,
    pub(super) value: Option<Number>,
}

impl Judgement {
    /// Whether the answer is right, and if not, the kind of fault.
    pub fn verdict(&self) -> Verdict {
        match &self.finding {
            Finding::TooLong | Finding::TooDeep | Finding::TooManyDigits | Finding::TooManyReadings => {
                Verdict::TooLarge
            }
            Finding::Syntax(_) => Verdict::Syntax,
            Finding::Step(_, flaw) => flaw.verdict(),
            Finding::NotDealt(_)
            | Finding::NotSpelt(_)
            | Finding::Overused(_)
            | Finding::LeftOut(_)
            | Finding::OutOfOrder(_) => Verdict::WrongNumbers,
            Finding::Misses { .. } | Finding::Misstates { .. } => Verdict::WrongValue,
            Finding::Makes(_) => Verdict::Correct,
        }
    }

    /// What the answer makes, if that could be worked out.
    pub fn value(&self) -> Option<&Number> {
        self.value.as_ref()
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Finding {
    TooLong,
    TooDeep,
    TooManyDigits,
    TooManyReadings,
    Syntax(Slip),
    /// A step as it was written, and what is wrong with it.
    Step(String, Flaw),
    NotDealt(String),
    NotSpelt(String),
    Overused(Number),
    LeftOut(Vec<Number>),
    OutOfOrder(Vec<Number>),
    Misses {
        value: Number,
        target: Number,
    },
    Misstates {
        value: Number,
        claim: Number,
    },
    Makes(Number),
}

/// Why a text is no expression.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Slip {
    Empty,
    EndsEarly,
    /// What belongs at some place, and the text from there on.
    Expected(&'static str, String),
    Unclosed(char),
    Unopened(char),
    NeedsBrackets(String),
    BadEquation,
}

/// Why a step is against the rules.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Flaw {
    /// The largest value allowed, or `None` for the limit on any number's digits.
    TooLarge(Option<Number>),
    Operator(Operator),
    DividesByZero,
    NoValue(Fault),
    /// The step's value, and which forbidden kind it is.
    Gives(Number, &'static str),
    UnaryRun(u8),
    Grouping(Grouping),
}

impl Flaw {
    pub(super) fn verdict(&self) -> Verdict {
        match self {
            Self::TooLarge(_) => Verdict::TooLarge,
            Self::Operator(_) => Verdict::ForbiddenOperator,
            Self::DividesByZero | Self::NoValue(_) => Verdict::Undefined,
            Self::Gives(..) | Self::UnaryRun(_) | Self::Grouping(_) => Verdict::ForbiddenStep,
        }
    }
}

/// Enough of a text to recognise it in a sentence.
pub(super) fn excerpt(text: &str) -> String {
    let text = text.trim();
    let plain = text.chars().take(40).map(|character| if character.is_control() { ' ' } else { character });
    plain.chain(text.chars().nth(40).and(Some('…'))).collect()
}

impl fmt::Display for Judgement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.finding {
            Finding::TooLong => write!(f, "is over the limit of {MAX_ANSWER_LENGTH} characters; write it shorter"),
            Finding::TooDeep => write!(f, "is over the limit of {MAX_ANSWER_DEPTH} levels of nesting; use fewer"),
            Finding::TooManyDigits => write!(f, "has a number over the limit of {MAX_DIGITS} digits"),
            Finding::TooManyReadings => write!(f, "can be split into the hand's numbers in too many ways to try"),
            Finding::Syntax(slip) => slip.fmt(f),
            Finding::Step(step, flaw) => describe_step(f, step, flaw),
            Finding::NotDealt(numeral) => write!(f, "uses {numeral}, which isn't in the hand"),
            Finding::NotSpelt(numeral) => write!(f, "uses {numeral}, which can't be written with the numbers left"),
            Finding::Overused(number) => write!(f, "uses {number} more often than the hand has it"),
            Finding::LeftOut(numbers) => {
                write!(f, "leaves out {}, but every number must be used", numbers.iter().format(" and "))
            }
            Finding::OutOfOrder(hand) => write!(f, "must keep the numbers in the order {}", hand.iter().format(" ")),
            Finding::Misses { value, target } => write!(f, "makes {value}, not {target}"),
            Finding::Misstates { value, claim } => write!(f, "makes {value}, but has {claim} across the = sign"),
            Finding::Makes(value) => write!(f, "makes {value}"),
        }
    }
}

fn describe_step(f: &mut fmt::Formatter<'_>, step: &str, flaw: &Flaw) -> fmt::Result {
    match flaw {
        Flaw::TooLarge(None) => write!(f, "needs a number over the limit of {MAX_DIGITS} digits for {step}"),
        Flaw::TooLarge(Some(most)) => write!(f, "needs a number over the limit of {most} for {step}"),
        Flaw::Operator(operator) => write!(f, "uses the operator {operator} in {step}, which the rules don't allow"),
        Flaw::DividesByZero => write!(f, "divides by zero in {step}"),
        Flaw::NoValue(Fault::Irrational) => write!(f, "uses {step}, which is no whole number or exact fraction"),
        Flaw::NoValue(_) => write!(f, "uses {step}, which has no value"),
        Flaw::Gives(value, kind) => write!(f, "gets {value} from {step}, but no step may give {kind}"),
        Flaw::UnaryRun(most) => {
            write!(f, "piles too many minus signs, square roots or factorials on {step}; the most in a row is {most}")
        }
        Flaw::Grouping(Grouping::LeftToRight) => {
            write!(f, "works out {step} on the side, but each step must join the result so far to one more number")
        }
        Flaw::Grouping(_) => write!(f, "needs brackets around {step}, but the rules allow none"),
    }
}

impl fmt::Display for Slip {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Empty => write!(f, "is empty; write a calculation such as (1+2)*3"),
            Self::EndsEarly => write!(f, "ends where a number should come next"),
            Self::Expected(wanted, rest) => write!(f, "needs {wanted} at '{rest}'"),
            Self::Unclosed(bracket) => write!(f, "opens a bracket '{bracket}' and doesn't close it"),
            Self::Unopened(bracket) => write!(f, "closes a bracket '{bracket}' that it didn't open"),
            Self::NeedsBrackets(part) => write!(f, "is unclear; put brackets around {part}"),
            Self::BadEquation => write!(f, "needs just one number after the = sign"),
        }
    }
}
