//! Reading numbers as people type them.

use std::str::FromStr;

use dashu_int::UBig;

use super::Number;

/// The most digits that a number may be written with.
pub const MAX_DIGITS: usize = 1000;

/// Why a word is not a number.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseNumberError {
    /// The word has none of the accepted forms.
    #[error("'{0}' is not a number; write an integer (8), a fraction (3/4), a decimal (0.5) or a card (A, J, Q, K)")]
    Malformed(String),
    /// The word is a fraction over zero.
    #[error("'{0}' divides by zero; give the fraction another denominator")]
    ZeroDenominator(String),
    /// The word has more than [`MAX_DIGITS`] digits. The field holds its start.
    #[error("'{0}' is over the limit of {MAX_DIGITS} digits a number; use a shorter one")]
    TooLong(String),
}

/// The ASCII twin of a full-width character, a typeset minus or an ideographic comma.
pub(crate) fn narrow(character: char) -> char {
    match character {
        '！'..='～' => char::from((u32::from(character) - 0xFEE0) as u8),
        '−' => '-',
        '、' => ',',
        _ => character,
    }
}

impl Number {
    /// Reads numbers that spaces or commas separate, such as `3 3 8 8` or `[A, 3/4, 0.5]`.
    ///
    /// # Errors
    /// Names the first word that is not a number.
    pub fn parse_list(text: &str) -> Result<Vec<Self>, ParseNumberError> {
        text.split(|character: char| character.is_whitespace() || matches!(narrow(character), ',' | '[' | ']'))
            .filter(|word| !word.is_empty())
            .map(str::parse)
            .collect()
    }
}

impl FromStr for Number {
    type Err = ParseNumberError;

    fn from_str(word: &str) -> Result<Self, Self::Err> {
        let word = word.trim();
        if word.len() < 20
            && let Ok(integer) = word.parse::<i64>()
        {
            return Ok(integer.into());
        }
        let text: String = word.chars().map(narrow).collect();
        if text.bytes().filter(u8::is_ascii_digit).count() > MAX_DIGITS {
            return Err(ParseNumberError::TooLong(excerpt(word)));
        }
        let unsigned = text.strip_prefix(['-', '+']).unwrap_or(&text);
        let parts = match unsigned.split_once('/') {
            Some((numerator, denominator)) => digits(numerator).zip(digits(denominator)),
            None => card(unsigned).map(|rank| (rank, Self::ONE)).or_else(|| decimal(unsigned)),
        };
        let (numerator, denominator) = parts.ok_or_else(|| ParseNumberError::Malformed(excerpt(word)))?;
        let magnitude =
            numerator.checked_div(&denominator).ok_or_else(|| ParseNumberError::ZeroDenominator(excerpt(word)))?;
        Ok(if text.starts_with('-') { -&magnitude } else { magnitude })
    }
}

fn card(text: &str) -> Option<Number> {
    let ranks = [("A", 1), ("J", 11), ("Q", 12), ("K", 13)];
    ranks.into_iter().find(|(letter, _)| text.eq_ignore_ascii_case(letter)).map(|(_, rank)| rank.into())
}

fn decimal(text: &str) -> Option<(Number, Number)> {
    let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
    Some((digits(&[whole, fraction].concat())?, Number::power_of_ten(fraction.len())))
}

fn digits(text: &str) -> Option<Number> {
    let integer = text.bytes().all(|byte| byte.is_ascii_digit()).then(|| text.parse::<UBig>().ok())??;
    Some(Number::from_big(integer.into()))
}

/// Enough of a word to recognise it in a message.
fn excerpt(word: &str) -> String {
    match word.char_indices().nth(40) {
        Some((end, _)) => format!("{}…", &word[..end]),
        None => word.to_owned(),
    }
}
