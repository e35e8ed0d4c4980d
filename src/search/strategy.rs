//! The ways to search.

use std::fmt;
use std::str::FromStr;

use itertools::Itertools;

use super::backtrack::Pruning;

/// How to search. Every strategy lists the same solutions in the same order.
///
/// ```
/// use numsmith::{Pruning, Strategy, prune};
///
/// let strategy = Strategy::Backtrack(Pruning::none().with(prune::Commute).with(prune::Memo));
/// assert_eq!("backtrack+commute+memo".parse(), Ok(strategy));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Strategy {
    /// Whichever suits the puzzle.
    #[default]
    Auto,
    /// Tables for up to half the numbers, which meet tables of the values that the target needs.
    Meet,
    /// Tries every formula, to list the solutions of up to six small numbers with `+ - * /`.
    /// Otherwise it is [`Self::Meet`].
    Formulas,
    /// A table of values for every sub-hand, from the bottom up.
    Subsets,
    /// Picks two values, replaces them with a result, and recurses.
    Backtrack(Pruning),
}

/// A word that names no strategy or pruning rule.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "'{0}' is not a strategy or pruning rule; use auto, meet, formulas, subsets, or backtrack with any of +{rules}",
    rules = Pruning::all().names().join(" +")
)]
pub struct UnknownStrategy(String);

impl FromStr for Strategy {
    type Err = UnknownStrategy;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.split('+').map(str::trim).collect_vec().as_slice() {
            ["auto"] => Ok(Self::Auto),
            ["meet"] => Ok(Self::Meet),
            ["formulas"] => Ok(Self::Formulas),
            ["subsets"] => Ok(Self::Subsets),
            ["backtrack", rules @ ..] => {
                let add = |pruning: Pruning, name: &&str| {
                    pruning.with_built_in(name).ok_or_else(|| UnknownStrategy((*name).to_owned()))
                };
                rules.iter().try_fold(Pruning::none(), add).map(Self::Backtrack)
            }
            _ => Err(UnknownStrategy(text.to_owned())),
        }
    }
}

impl fmt::Display for Strategy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Auto => f.pad("auto"),
            Self::Meet => f.pad("meet"),
            Self::Formulas => f.pad("formulas"),
            Self::Subsets => f.pad("subsets"),
            Self::Backtrack(pruning) => f.pad(&["backtrack"].into_iter().chain(pruning.names()).join("+")),
        }
    }
}
