//! What the names of columns and JSON keys mean.

use itertools::Itertools;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Numbers,
    /// One number of the hand, and its place in the order.
    Card(usize),
    Target,
    Answer,
    /// An answer under the name that numsmith's own output gives it.
    Expression,
    Unnamed,
    Other,
}

const CARD_WORDS: [&str; 12] = ["card", "number", "num", "tile", "die", "dice", "digit", "value", "n", "c", "d", "x"];
const ORDINALS: [&str; 8] = ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth"];

impl Role {
    /// Letter case, spaces and punctuation make no difference.
    pub(super) fn of(name: &str) -> Self {
        Self::of_exact(name).unwrap_or_else(|| {
            let name = simplify(name);
            let stem = name.trim_end_matches(|character: char| character.is_ascii_digit());
            let numbered = name[stem.len()..].parse().ok().filter(|_| CARD_WORDS.contains(&stem));
            let ordinal = || ORDINALS.iter().position(|ordinal| *ordinal == name.trim_end_matches("card"));
            let place = numbered.or_else(ordinal).or((name == "card").then_some(0));
            Self::of_exact(&name).or(place.map(Self::Card)).unwrap_or(Self::Other)
        })
    }

    fn of_exact(name: &str) -> Option<Self> {
        match name {
            "numbers" | "nums" | "cards" | "hand" | "puzzles" | "puzzle" => Some(Self::Numbers),
            "target" | "targets" | "targetnumber" | "targetvalue" | "goal" => Some(Self::Target),
            "answer" | "answers" => Some(Self::Answer),
            "expression" => Some(Self::Expression),
            "" => Some(Self::Unnamed),
            _ => None,
        }
    }
}

fn simplify(name: &str) -> String {
    name.chars().filter(|character| character.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// The role of each cell of a header. A run of letters such as `a,b,c,d` names cards.
pub(super) fn roles(names: &[&str]) -> Vec<Role> {
    let role = |name: &str| match Role::of(name) {
        Role::Unnamed if !name.is_empty() => Role::Other,
        role => role,
    };
    let mut roles = names.iter().map(|name| role(name)).collect_vec();
    let letters = names.iter().map(|name| name.bytes().exactly_one().ok().filter(u8::is_ascii_alphabetic));
    for (index, pair) in letters.tuple_windows().enumerate() {
        if matches!(pair, (Some(letter), Some(next)) if letter + 1 == next) {
            roles[index..=index + 1].fill(Role::Card(0));
        }
    }
    roles
}
