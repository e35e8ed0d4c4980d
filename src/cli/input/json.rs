//! A puzzle as a JSON object. Numbers are read from their text, so that none is rounded.

use std::borrow::Cow;
use std::fmt;

use serde::Deserialize;
use serde::de::{Deserializer, Error, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::header::Role;
use super::{Fields, Parsed, plain};

pub(super) fn parse(line: &str) -> Parsed {
    let members: Members<'_> = serde_json::from_str(line).map_err(|error| {
        let cause = error.to_string().replace(" at line 1 column ", " at column ");
        format!("{cause}; write one JSON object a line, as in {{\"numbers\":[3,3,8,8]}}")
    })?;
    let numbers = members.numbers.ok_or("the object has no hand; give one, as in \"numbers\":[3,3,8,8]")?;
    let mut fields = if numbers.get().starts_with('[') {
        let items: Vec<&RawValue> = serde_json::from_str(numbers.get())?;
        Fields { numbers: items.into_iter().map(number).collect::<Parsed<_>>()?, ..Fields::default() }
    } else {
        plain::parse(&text(numbers)?)?
    };
    fields.target = members.target.map(number).transpose()?.or(fields.target);
    fields.answer = members.answer.or(members.expression).map(text).transpose()?.map(Cow::into_owned);
    Ok(fields)
}

fn number(value: &RawValue) -> Parsed<numsmith::Number> {
    plain::number(&text(value)?)
}

/// A string's contents, or any other value as written.
fn text(value: &RawValue) -> Parsed<Cow<'_, str>> {
    let raw = value.get();
    Ok(if raw.starts_with('"') { serde_json::from_str::<Text<'_>>(raw)?.0 } else { raw.into() })
}

#[derive(Deserialize)]
struct Text<'a>(#[serde(borrow)] Cow<'a, str>);

#[derive(Default)]
struct Members<'a> {
    numbers: Option<&'a RawValue>,
    target: Option<&'a RawValue>,
    answer: Option<&'a RawValue>,
    expression: Option<&'a RawValue>,
}

impl<'a> Deserialize<'a> for Members<'a> {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self::default())
    }
}

impl<'a> Visitor<'a> for Members<'a> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some((Text(key), value)) = map.next_entry::<Text<'_>, Option<&RawValue>>()? {
            let member = match Role::of(&key) {
                Role::Numbers => &mut self.numbers,
                Role::Target => &mut self.target,
                Role::Answer => &mut self.answer,
                Role::Expression => &mut self.expression,
                Role::Card(_) | Role::Unnamed | Role::Other => continue,
            };
            if value.is_some_and(|value| member.replace(value).is_some()) {
                return Err(A::Error::custom(format_args!("the key '{key}' means the same as an earlier one")));
            }
        }
        Ok(self)
    }
}
