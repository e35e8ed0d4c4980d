//! What a search cost.

use std::time::Duration;

use super::strategy::Strategy;

/// The work that a search did.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Stats {
    /// The strategy that ran, which is never [`Strategy::Auto`].
    pub strategy: Strategy,
    /// Candidate steps: one operator applied to, or inverted on, one pair of values.
    pub nodes: u64,
    /// Subproblems that were answered from a table or a memo instead of being searched again.
    pub memo_hits: u64,
    /// The value tables that were built.
    pub tables: u64,
    /// The values in those tables.
    pub table_entries: u64,
    /// The most memory held at once in tables, memos and solutions.
    pub peak_bytes: usize,
    /// The branches that each pruning rule cut.
    pub cuts: Vec<(String, u64)>,
    /// The pruning rules that were asked for, but don't hold for the puzzle.
    pub stood_down: Vec<String>,
    /// The time taken.
    pub elapsed: Duration,
}

impl Stats {
    /// Adds another search's work to this.
    pub fn absorb(&mut self, other: &Self) {
        self.strategy.clone_from(&other.strategy);
        self.nodes += other.nodes;
        self.memo_hits += other.memo_hits;
        self.tables += other.tables;
        self.table_entries += other.table_entries;
        self.peak_bytes = self.peak_bytes.max(other.peak_bytes);
        self.elapsed += other.elapsed;
        for (rule, cuts) in &other.cuts {
            match self.cuts.iter_mut().find(|(known, _)| known == rule) {
                Some((_, total)) => *total += cuts,
                None => self.cuts.push((rule.clone(), *cuts)),
            }
        }
        for rule in &other.stood_down {
            if !self.stood_down.contains(rule) {
                self.stood_down.push(rule.clone());
            }
        }
    }
}
