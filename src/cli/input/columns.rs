//! Which cells of a table's row hold the hand, the target and the answer.

use itertools::Itertools;
use numsmith::Number;

use super::header::{self, Role};
use super::{Fields, Parsed, plain};

pub(super) struct Columns {
    width: usize,
    /// The column of whole hands, and the last one that its numbers may spill into.
    numbers: Option<(usize, usize)>,
    cards: Vec<usize>,
    target: Option<usize>,
    answer: Option<usize>,
    /// Spreadsheets save with semicolons where a thousand is written `1.000`.
    may_group_with_points: bool,
}

impl Columns {
    /// `None` if no name is that of a hand. The error is an ambiguity.
    pub(super) fn new(names: &[&str], delimiter: u8) -> Parsed<Option<Self>> {
        let roles = header::roles(names);
        let all = |wanted| roles.iter().positions(move |role| *role == wanted);
        let only = |wanted| match all(wanted).next_tuple() {
            Some((first, second)) => {
                Err(format!("the columns '{}' and '{}' mean the same; rename one", names[first], names[second]))
            }
            None => Ok(all(wanted).next()),
        };
        let place = |column: &usize| if let Role::Card(place) = roles[*column] { Some(place) } else { None };
        let cards = (0..roles.len()).filter(|column| place(column).is_some()).sorted_by_key(place).collect_vec();
        let cards = if cards.len() > 1 { cards } else { Vec::new() };
        if cards.is_empty() && !roles.contains(&Role::Numbers) {
            return Ok(None);
        }
        let spill = |column: usize| match roles[column + 1..].iter().position(|role| *role != Role::Unnamed) {
            Some(unnamed) => (column, column + unnamed),
            None => (column, usize::MAX),
        };
        let (numbers, target) = (only(Role::Numbers)?.map(spill), only(Role::Target)?);
        let answer = only(Role::Answer)?.or(all(Role::Expression).next());
        Ok(Some(Self { width: names.len(), numbers, cards, target, answer, may_group_with_points: delimiter == b';' }))
    }

    pub(super) fn read(&self, cells: &[&str]) -> Parsed {
        let (listed, surplus) = match self.numbers {
            Some((first, last)) => self.hand_cells(cells, first, last),
            None => (&[][..], 0),
        };
        // An unquoted list pushes the later cells along.
        let shift = |column: usize| if self.numbers.is_some_and(|(first, _)| column > first) { surplus } else { 0 };
        let cell = |column: usize| cells.get(column + shift(column)).copied().unwrap_or_default();
        if cells.iter().skip(self.width + surplus).any(|cell| !cell.is_empty()) {
            return Err("the row has more cells than the header; put quotes around a cell that holds commas".into());
        }
        let mut fields = match listed {
            [whole] => plain::parse(whole),
            parts if parts.iter().any(|part| part.contains(',')) => Err(DECIMAL_COMMA.into()),
            parts => plain::parse(&parts.join(",")),
        };
        // Beside a column a card, a "hand" column with no list in it is a label.
        if !self.cards.is_empty() && !fields.as_ref().is_ok_and(|fields| fields.numbers.len() > 1) {
            // A shorter hand leaves its last cells empty.
            let dealt = self.cards.iter().rposition(|&column| !cell(column).is_empty()).map_or(0, |last| last + 1);
            let numbers = self.cards[..dealt].iter().map(|&column| self.number(cell(column))).try_collect();
            fields = numbers.map(|numbers| Fields { numbers, ..Fields::default() });
        }
        let fields = fields?;
        let target =
            self.target.map(cell).filter(|target| !target.is_empty()).map(|cell| self.number(cell)).transpose()?;
        let answer = self.answer.map(|column| cell(column).trim_start_matches('\'').to_owned());
        Ok(Fields { numbers: fields.numbers, target: target.or(fields.target), answer })
    }

    fn number(&self, cell: &str) -> Parsed<Number> {
        let is_grouped =
            |(whole, rest): (&str, &str)| rest.len() == 3 && matches!(whole.parse::<i16>(), Ok(-999..=-1 | 1..=999));
        if self.may_group_with_points && cell.split_once('.').is_some_and(is_grouped) {
            return Err(format!("'{cell}' could be thousands or a decimal; drop the point, or write a fraction").into());
        }
        plain::number(cell)
    }

    /// The cells that hold the hand, and how many of them the header has no place for.
    fn hand_cells<'a>(&self, cells: &'a [&'a str], first: usize, last: usize) -> (&'a [&'a str], usize) {
        let rest = cells.get(first..).unwrap_or_default();
        let Some(cell) = rest.first() else { return (rest, 0) };
        let closes = |cell: &&str| cell.ends_with([']', ')', '"']);
        if cell.starts_with(['[', '(', '"'])
            && let Some(end) = rest.iter().position(closes)
        {
            return (&rest[..=end], end);
        }
        if last > first && plain::number(cell).is_ok() {
            let surplus = if last == usize::MAX { cells.len().saturating_sub(self.width) } else { 0 };
            return (&rest[..=(last - first).min(rest.len() - 1)], surplus);
        }
        (&rest[..1], 0)
    }
}

const DECIMAL_COMMA: &str = "a card's cell holds a comma; write a decimal with a point, as in 0.5";
