//! Solutions stored as shared subtrees, and turned into expressions one at a time.

use std::sync::Arc;

use smallvec::SmallVec;

use crate::expr::{Expr, Leaf, Part, Solution};
use crate::number::Number;
use crate::search::chain::Chain;
use crate::search::grammar::Grammar;
use crate::search::graph::Body;
use crate::search::regroup::Extension;

/// An expression whose operands are earlier trees.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tree {
    pub(super) effort: u32,
    /// A hash of the tree as written, which settles ties the same way however it was found.
    pub(super) fingerprint: u64,
    pub(super) form: Part,
    /// The last step, if it extends a sum or a product.
    pub(super) top: Option<Extension>,
    pub(super) chain: Chain,
    pub(super) body: Body<u32, u32>,
}

impl Tree {
    /// The simpler tree has the lower rank.
    #[inline]
    pub(super) fn rank(&self) -> (u32, u64) {
        (self.effort, self.fingerprint)
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Archive {
    pub(super) trees: Vec<Tree>,
    pub(super) leaves: Vec<Leaf>,
}

impl Archive {
    pub(super) fn expr(&self, grammar: &Grammar, tree: u32) -> Expr {
        let Tree { chain, body, .. } = self.trees[tree as usize];
        chain.wrap(match body {
            Body::Leaf(leaf) => Expr::Leaf(self.leaves[leaf as usize].clone()),
            Body::Step(operator, [left, right]) => Expr::binary(
                &grammar.binary[usize::from(operator)],
                self.expr(grammar, left),
                self.expr(grammar, right),
            ),
        })
    }
}

/// A tree that is listed, and the place of its value.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pick {
    pub(super) tree: u32,
    pub(super) value: u32,
}

#[derive(Clone, Debug)]
pub(crate) struct Solutions(Storage);

#[derive(Clone, Debug)]
enum Storage {
    AtMostOne(Option<Solution>),
    Listed { grammar: Arc<Grammar>, archive: Archive, picks: Vec<Pick>, values: SmallVec<[Number; 2]> },
}

impl Solutions {
    pub(super) fn listed(
        grammar: &Arc<Grammar>,
        archive: Archive,
        picks: Vec<Pick>,
        values: SmallVec<[Number; 2]>,
    ) -> Self {
        if picks.is_empty() {
            None.into()
        } else {
            Self(Storage::Listed { grammar: Arc::clone(grammar), archive, picks, values })
        }
    }

    pub(crate) fn len(&self) -> usize {
        match &self.0 {
            Storage::AtMostOne(solution) => usize::from(solution.is_some()),
            Storage::Listed { picks, .. } => picks.len(),
        }
    }

    /// The solution at `place`, which must be below the length.
    pub(crate) fn get(&self, place: usize) -> Solution {
        match &self.0 {
            Storage::AtMostOne(solution) => solution.as_slice()[place].clone(),
            Storage::Listed { grammar, archive, picks, values } => {
                let Pick { tree, value } = picks[place];
                grammar.solution(
                    archive.expr(grammar, tree),
                    values[value as usize].clone(),
                    Some(archive.trees[tree as usize].effort),
                )
            }
        }
    }
}

impl From<Option<Solution>> for Solutions {
    fn from(solution: Option<Solution>) -> Self {
        Self(Storage::AtMostOne(solution))
    }
}
