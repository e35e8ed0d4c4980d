//! A puzzle as plain text: `3 3 8 8`, or `952: 100 75 50 25 6 3`.

use numsmith::{Number, ParseNumberError};

use super::{Fields, Parsed};
use crate::cli::options;

/// Reads a line, which may end in a comment.
pub(super) fn parse_line(line: &str) -> Parsed {
    parse(line.split_once('#').map_or(line, |(puzzle, _)| puzzle))
}

pub(super) fn parse(text: &str) -> Parsed {
    let (target, hand) = match text.split_once([':', '：']) {
        Some((target, hand)) => (Some(number(target)?), hand),
        None => (None, text),
    };
    Ok(Fields { numbers: parse_hand(hand)?, target, answer: None })
}

/// Reads one number, which a spreadsheet may have quoted, marked as text or given an exponent.
pub(super) fn number(cell: &str) -> Parsed<Number> {
    let word = cell.trim_matches(|character: char| character.is_whitespace() || is_quote(character));
    word.parse().or_else(|error: ParseNumberError| scientific(word).unwrap_or_else(|| Err(error.into())))
}

fn scientific(word: &str) -> Option<Parsed<Number>> {
    /// From this exponent on, a spreadsheet saves only the first few digits of a number.
    const ROUNDED: u32 = 11;
    let (mantissa, exponent) = word.split_once(['e', 'E'])?;
    let (mantissa, exponent) = (mantissa.parse::<Number>().ok()?, exponent.parse::<i32>().ok()?);
    if exponent.unsigned_abs() >= ROUNDED {
        return Some(Err(format!("'{word}' may have been rounded; write out all of its digits").into()));
    }
    let scale = Number::from(10_i64.pow(exponent.unsigned_abs()));
    if exponent < 0 { mantissa.checked_div(&scale).map(Ok) } else { Some(Ok(&mantissa * &scale)) }
}

fn is_quote(character: char) -> bool {
    matches!(character, '"' | '\'')
}

fn is_bracket(character: char) -> bool {
    matches!(character, '[' | ']' | '(' | ')' | '［' | '］')
}

fn is_delimiter(character: char) -> bool {
    matches!(character, ',' | ';' | '\t' | '，' | '；' | '、')
}

fn is_punctuation(character: char) -> bool {
    character.is_whitespace() || is_delimiter(character) || is_quote(character) || is_bracket(character)
}

/// Reads numbers that one kind of separator divides. With two kinds, as in `3 3 8 8,24` or
/// `0,5;12`, there is no telling which of them are the hand.
fn parse_hand(text: &str) -> Parsed<Vec<Number>> {
    let text = text.trim_matches(is_punctuation);
    let mut numbers = Vec::with_capacity(6);
    for word in text.split(is_punctuation).filter(|word| !word.is_empty()) {
        if !numbers.is_empty() {
            options::refuse_thousands(word)?;
        }
        numbers.push(number(word)?);
    }
    let is_mixed = match text.chars().find(|&character| is_delimiter(character)) {
        Some(delimiter) => text.split(delimiter).filter(|cell| !cell.trim().is_empty()).count() != numbers.len(),
        None => false,
    };
    if is_mixed || text.contains(is_bracket) { Err(MIXED.into()) } else { Ok(numbers) }
}

const MIXED: &str = "the separators are mixed, so the hand is ambiguous; use one kind, write decimals with a point, \
    and give a target as in '24: 3 3 8 8' or in a column headed 'target'";
