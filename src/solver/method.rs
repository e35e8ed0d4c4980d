//! The one place where the strategies part ways.

use crate::expr::Expr;
use crate::number::Number;
use crate::search::{Backtrack, Bag, Graph, Meet, Stop, Tables};

/// A strategy at work.
pub(super) enum Method<'a> {
    Formulas,
    Meet,
    Subsets,
    /// One search for each target.
    Backtrack(Vec<Backtrack<'a>>),
}

impl Method<'_> {
    pub(super) fn first(&mut self, tables: &mut Tables, root: Bag) -> Result<Option<(Expr, Number)>, Stop> {
        match self {
            Self::Formulas | Self::Meet => Meet::for_one_of_many(tables, root).first(),
            Self::Subsets => Meet::with_full_tables(tables, root).first(),
            Self::Backtrack(searches) => {
                let found = searches.iter_mut().find_map(|search| search.first(root).transpose()).transpose()?;
                Ok(found.map(|expr| (expr.clone(), expr.value())))
            }
        }
    }

    pub(super) fn derive(
        &mut self,
        tables: &mut Tables,
        mut roots: impl Iterator<Item = Bag>,
        graph: &mut Graph,
    ) -> Result<(), Stop> {
        match self {
            Self::Formulas | Self::Meet => roots.try_for_each(|root| Meet::new(tables, root).derive(graph))?,
            Self::Subsets => roots.try_for_each(|root| Meet::with_full_tables(tables, root).derive(graph))?,
            Self::Backtrack(searches) => {
                return roots.try_for_each(|root| {
                    searches.iter_mut().try_for_each(|search| search.derive(root, tables.grammar, graph))
                });
            }
        }
        Meet::explain(tables, graph)
    }
}
