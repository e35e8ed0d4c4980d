//! An exact judge of answers.

mod judgement;
mod parser;
mod reading;
mod steps;
mod vocabulary;

use std::borrow::Cow;

use crate::number::{Number, narrow};
use crate::rules::{HandError, Order, Puzzle, Rules, Usage, check_hand};
use judgement::{Finding, Slip, excerpt};
pub use judgement::{Judgement, Verdict};
use parser::{CLOSING, Node, Nodes, OPENING};
use reading::{Failure, Terms};
use steps::{LONGEST_NUMBER, Steps};
use vocabulary::Vocabulary;

/// The most characters in an answer.
pub const MAX_ANSWER_LENGTH: usize = 10_000;
/// The most levels of nesting in an answer.
pub const MAX_ANSWER_DEPTH: usize = 256;

/// Judges answers exactly, under the same [`Rules`] as the solver.
///
/// It reads whatever the solver prints, and also `× ÷ − x`, `**`, square and full-width brackets,
/// card letters and a trailing `= 24`. Only the target is correct, even under the closest rule.
///
/// ```
/// use numsmith::{Checker, Puzzle, Rules, Verdict};
///
/// let (checker, puzzle) = (Checker::new(Rules::default()), Puzzle::new([3, 3, 8, 8], 24));
/// assert_eq!(checker.check("8 ÷ (3 − 8÷3) = 24", &puzzle)?.verdict(), Verdict::Correct);
/// assert_eq!(checker.check("6+6+6+6", &puzzle)?.to_string(), "uses 6, which isn't in the hand");
/// # Ok::<(), numsmith::HandError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Checker {
    rules: Rules,
    max_value: Option<Number>,
    terms: Terms,
    vocabulary: Vocabulary,
}

impl Checker {
    /// A judge for any number of answers.
    pub fn new(rules: Rules) -> Self {
        let terms = Terms { usage: rules.usage(), order: rules.order(), numerals: rules.numerals(), is_lenient: false };
        Self { max_value: rules.max_value(), terms, vocabulary: Vocabulary::new(&rules), rules }
    }

    /// Judges `answer` as a solution of `puzzle`.
    ///
    /// # Errors
    /// The hand is empty or too large. Whatever is wrong with the answer is in the judgement.
    pub fn check(&self, answer: &str, puzzle: &Puzzle) -> Result<Judgement, HandError> {
        check_hand(puzzle.numbers().len())?;
        Ok(self.judge(answer, puzzle).unwrap_or_else(|unreadable| Judgement { finding: *unreadable, value: None }))
    }

    fn judge(&self, answer: &str, puzzle: &Puzzle) -> Result<Judgement, Box<Finding>> {
        let answer = within_limits(answer)?;
        let (expression, claim) = split_equation(&answer)?;
        let mut nodes = Nodes::new();
        parser::parse(expression, &self.vocabulary, &mut nodes)?;
        Steps::new(&self.rules, self.max_value.as_ref(), &nodes).assess(&mut nodes, puzzle.numbers());
        let broken_rule = self.broken_rule(&nodes, puzzle.numbers());
        let value = nodes.pop().and_then(|root| root.value);
        let finding = broken_rule.unwrap_or_else(|| match (value.clone().expect("sound steps have values"), claim) {
            (value, _) if value != *puzzle.target() => Finding::Misses { value, target: puzzle.target().clone() },
            (value, Some(claim)) if claim != value => Finding::Misstates { value, claim },
            (value, _) => Finding::Makes(value),
        });
        Ok(Judgement { finding, value })
    }

    /// What is wrong with the kindest reading of an answer.
    fn broken_rule(&self, nodes: &[Node], hand: &[Number]) -> Option<Finding> {
        if reading::find(nodes, hand, self.terms).is_ok() {
            return None;
        }
        let flawed_step = |index: usize| Some(Finding::Step(excerpt(nodes[index].text), *nodes[index].flaw.clone()?));
        let may_be_in_card = |index: usize| {
            nodes[index..].iter().take(LONGEST_NUMBER).any(|outer| outer.may_be_dealt && outer.first <= index)
        };
        let certain_flaws = (0..nodes.len()).filter(|&index| !may_be_in_card(index));
        let gravest = certain_flaws.filter_map(|index| Some((nodes[index].flaw.as_ref()?.verdict(), index))).min();
        if let Some((_, index)) = gravest.filter(|&(verdict, _)| verdict < Verdict::WrongNumbers) {
            return flawed_step(index);
        }
        let lenient = Terms { is_lenient: true, ..self.terms };
        match reading::find(nodes, hand, lenient) {
            Ok(reading) => flawed_step(reading.flawed?.1),
            Err(Failure::GaveUp) => Some(Finding::TooManyReadings),
            Err(Failure::StuckAt(_)) => Some(wrong_numbers(nodes, hand, lenient)),
        }
    }
}

/// Drops one rule after another to see which of them the numbers break.
fn wrong_numbers(nodes: &[Node], hand: &[Number], terms: Terms) -> Finding {
    let any_order = Terms { order: Order::Any, ..terms };
    if terms.order == Order::Fixed && reading::find(nodes, hand, any_order).is_ok() {
        return Finding::OutOfOrder(hand.to_vec());
    }
    match reading::find(nodes, hand, Terms { usage: Usage::Any, ..any_order }) {
        Ok(reading) => {
            let left_out = hand.iter().enumerate().filter(|(place, _)| reading.used >> place & 1 == 0);
            Finding::LeftOut(left_out.map(|(_, card)| card.clone()).collect())
        }
        Err(Failure::StuckAt(index)) => match reading::dealt_from(nodes, index).next() {
            Some((_, card)) => Finding::Overused(card.clone()),
            None if terms.numerals.concat || terms.numerals.point => Finding::NotSpelt(excerpt(nodes[index].text)),
            None => Finding::NotDealt(excerpt(nodes[index].text)),
        },
        Err(Failure::GaveUp) => Finding::TooManyReadings,
    }
}

/// The answer with full-width characters narrowed, unless it is too long or too deep.
fn within_limits(answer: &str) -> Result<Cow<'_, str>, Finding> {
    if answer.len() > MAX_ANSWER_LENGTH && answer.chars().nth(MAX_ANSWER_LENGTH).is_some() {
        return Err(Finding::TooLong);
    }
    let answer: Cow<str> = if answer.is_ascii() { answer.into() } else { answer.chars().map(narrow).collect() };
    let mut depth = 0_usize;
    let is_too_deep = |byte: u8| {
        depth = (depth + usize::from(OPENING.contains(&byte))).saturating_sub(CLOSING.contains(&byte).into());
        depth > MAX_ANSWER_DEPTH
    };
    if answer.len() > MAX_ANSWER_DEPTH && answer.bytes().any(is_too_deep) { Err(Finding::TooDeep) } else { Ok(answer) }
}

/// The expression, and the number on the other side of its `=` if it has one.
fn split_equation(answer: &str) -> Result<(&str, Option<Number>), Finding> {
    // A spreadsheet's formula starts with one.
    let answer = answer.trim_start().strip_prefix('=').unwrap_or(answer);
    let Some((left, right)) = answer.split_once('=') else { return Ok((answer, None)) };
    match right.parse() {
        Ok(claim) => Ok((left, Some(claim))),
        Err(_) => left.parse().map(|claim| (right, Some(claim))).map_err(|_| Finding::Syntax(Slip::BadEquation)),
    }
}
