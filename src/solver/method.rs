//! The one place where the strategies part ways.

use itertools::Itertools;

use crate::expr::Expr;
use crate::number::Number;
use crate::search::{Appetite, Backtrack, Bound, Graph, Meet, Stop, SweepCache, Tables, probe};

/// A strategy at work.
pub(super) enum Method<'a> {
    Formulas,
    Meet,
    Subsets,
    /// One search for each target.
    Backtrack(Vec<Backtrack<'a>>),
}

impl Method<'_> {
    /// A solution with the fewest numbers, and its value.
    pub(super) fn first(
        &mut self,
        tables: &mut Tables,
        sweeps: &mut SweepCache,
    ) -> Result<Option<(Expr, Number)>, Stop> {
        let hand = tables.hand;
        let mut roots = tables.grammar.sizes(hand).flat_map(|size| hand.selections(size));
        match self {
            Self::Formulas | Self::Meet => {
                probe(tables, sweeps).unwrap_or_else(|| Meet::find_in_roots(tables, |meet| meet.first()))
            }
            Self::Subsets => {
                roots.find_map(|root| Meet::with_full_tables(tables, root).first().transpose()).transpose()
            }
            Self::Backtrack(searches) => {
                let mut tries = roots.cartesian_product(0..searches.len());
                let found = tries.find_map(|(root, search)| searches[search].first(root).transpose()).transpose()?;
                Ok(found.map(|expr| (expr.clone(), expr.value())))
            }
        }
    }

    /// Adds the solutions that use `size` numbers to `graph`, perhaps without those beyond `bound`.
    pub(super) fn derive(
        &mut self,
        tables: &mut Tables,
        size: usize,
        mut bound: Option<&mut Bound>,
        graph: &mut Graph,
    ) -> Result<(), Stop> {
        let mut roots = tables.hand.selections(size);
        match self {
            Self::Formulas | Self::Meet => {
                Meet::for_each_root(tables, size, Appetite::All, &mut |tables, root| {
                    Meet::new(tables, root).within(bound.as_deref_mut()).derive(graph)
                })?;
            }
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
