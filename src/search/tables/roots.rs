//! Going through the selections that a solution could use.

use super::store::Tables;
use crate::number::Number;
use crate::search::budget::Stop;
use crate::search::growth::Growth;
use crate::search::hand::Bag;

impl Tables<'_> {
    /// What `search` finds in the first selection that it finds anything in, the fewest numbers first.
    #[inline]
    pub(crate) fn find_root<T>(
        &mut self,
        mut search: impl FnMut(&mut Self, Bag) -> Result<Option<T>, Stop>,
    ) -> Result<Option<T>, Stop> {
        let (grammar, hand) = (self.grammar, self.hand);
        let sizes = grammar.sizes(hand);
        // Among many selections, most of the small ones can't come near the target.
        let growth =
            (sizes.start() < sizes.end()).then(|| Growth::of(&grammar.rules, hand.numbers(hand.all()))).flatten();
        let least = growth.and_then(|_| self.targets().iter().map(Number::height).min());
        for size in sizes {
            for root in hand.selections(size) {
                if growth.zip(least.as_ref()).is_some_and(|(growth, least)| growth.ceiling(hand.numbers(root)) < *least)
                {
                    self.meter.pace(1)?;
                } else if let Some(found) = search(self, root)? {
                    return Ok(Some(found));
                }
            }
        }
        Ok(None)
    }
}
