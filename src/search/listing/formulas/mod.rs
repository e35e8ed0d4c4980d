//! A few numbers have so few formulas that trying them all beats building tables.
//!
//! It meets in the middle as [`Meet`](crate::search::Meet) does, but over lists of formulas in the
//! standard grouping, where that has tables of values. A hit is then one solution, with no graph.

mod compare;
mod fraction;
mod splits;

use std::ops::Range;

use super::sieve::Sieve;
use super::trees::{Step, Tree, TreeId};
use crate::expr::{Leaf, effort};
use crate::number::Number;
use crate::operator::Side;
use crate::search::budget::Stop;
use crate::search::chain::Chain;
use crate::search::grammar::Grammar;
use crate::search::hand::{Bag, Hand};
use crate::search::moves::RESULT;
use crate::search::regroup::Extension;
use compare::{Suspects, compare};
use fraction::Fraction;
use splits::Splits;

const MAX_NUMBERS: usize = 6;
/// Any formula will do beside a zero, so a target of zero has too many beyond this.
const MAX_NUMBERS_FOR_ZERO: usize = 4;
/// A split's second part, as the unknown of [`Moves::complete`](crate::search::moves::Moves::complete).
const SECOND: usize = 1;

/// Whether the hand is small enough, and its numbers too. The rules must allow the standard grouping.
pub(super) fn are_few(grammar: &Grammar, hand: &Hand, targets: &[Number]) -> bool {
    let most = if targets.iter().any(Number::is_zero) { MAX_NUMBERS_FOR_ZERO } else { MAX_NUMBERS };
    hand.len() <= most
        && !grammar.moves.is_empty()
        && hand.numbers(hand.all()).chain(targets).all(|number| Fraction::of(number).is_some())
}

/// A way to combine the parts of a split.
#[derive(Clone, Copy)]
struct Operation {
    top: Extension,
    index: u16,
    /// The operand that the first part supplies.
    first: Side,
    is_even: bool,
}

/// A formula for some numbers, or else a way from what some numbers must make up to the target.
#[derive(Clone, Copy)]
struct Formula {
    /// A dealt number and the target have none.
    operation: Option<Operation>,
    /// The formulas of the two parts. A need has the need above it, and the formula of the first part.
    sources: [u16; 2],
    /// The tree, once a solution has needed it.
    tree: Option<TreeId>,
}

impl Formula {
    const GIVEN: Self = Self { operation: None, sources: [0; 2], tree: None };

    /// Whether the grouping stays standard with this as the operand on `side` of `operation`.
    #[inline(always)]
    fn fits(&self, operation: Operation, side: Side) -> bool {
        operation.top.accepts(side, self.operation.map(|own| own.top))
    }

    /// Whether it does with `operation` as the step that meets this need.
    #[inline(always)]
    fn admits(&self, operation: Operation) -> bool {
        self.operation.is_none_or(|above| above.top.accepts(above.first.other(), Some(operation.top)))
    }
}

pub(super) struct Formulas<'f, 'a> {
    grammar: &'a Grammar,
    hand: &'f Hand,
    splits: &'static Splits,
    sieve: &'f mut Sieve<'a>,
    ranks: bool,
    target: &'f Number,
    /// For the second part and for the result as the unknown, the move for each combination.
    moves: [[Option<Operation>; 6]; 2],
    /// The target, the formulas of the small bags, and a stack of needs.
    formulas: Vec<Formula>,
    values: Vec<Fraction>,
    by_bag: [Range<u16>; 1 << MAX_NUMBERS],
    /// The most numbers in a bag that has its formulas listed.
    small: usize,
    nodes: usize,
    is_solved: bool,
}

impl<'f, 'a> Formulas<'f, 'a> {
    /// A search that offers its solutions to `sieve`. The numbers and the target must be [few](are_few).
    pub(super) fn new(
        grammar: &'a Grammar,
        hand: &'f Hand,
        sieve: &'f mut Sieve<'a>,
        ranks: bool,
        target: &'f Number,
    ) -> Self {
        let operation = |unknown, bit| {
            let step = grammar.moves.first()?.for_combination(unknown, bit)?;
            let top = Extension::of(&step.operator, Bag::EMPTY)?;
            Some(Operation { top, index: step.index, first: step.first, is_even: false })
        };
        let room = if hand.len() <= 4 { 48 } else { 1 << (hand.len() + 5) };
        let mut formulas = Self {
            grammar,
            hand,
            splits: Splits::of(grammar, hand),
            sieve,
            ranks,
            target,
            moves: [SECOND, RESULT].map(|unknown| std::array::from_fn(|bit| operation(unknown, bit))),
            formulas: Vec::with_capacity(room),
            values: Vec::with_capacity(room),
            by_bag: [const { 0..0 }; 1 << MAX_NUMBERS],
            small: 0,
            nodes: 0,
            is_solved: false,
        };
        formulas.push_given(target);
        formulas
    }

    /// The nodes that were tried, and whether there was a solution.
    pub(super) fn finish(self) -> (usize, bool) {
        (self.nodes, self.is_solved)
    }

    /// Offers every solution that uses just the numbers of `root`.
    pub(super) fn solve(&mut self, root: Bag) -> Result<(), Stop> {
        self.small = root.len().div_ceil(2);
        // The needs come and go behind the lists, so those are all made first.
        for &part in self.splits.get(root).as_flattened() {
            if part.len() <= self.small && self.by_bag[part.bits() as usize].end == 0 {
                self.list(part);
            }
        }
        match self.hand.numbers(root).next() {
            Some(card) if root.len() == 1 => {
                let tree = self.leaf(card);
                self.offer(tree)
            }
            _ => self.descend(root, 0..1),
        }
    }

    fn push_given(&mut self, number: &Number) {
        self.formulas.push(Formula::GIVEN);
        self.values.push(Fraction::of(number).unwrap_or(Fraction::ANY));
    }

    #[inline(always)]
    fn span(&self, bag: Bag) -> Range<usize> {
        let Range { start, end } = self.by_bag[bag.bits() as usize];
        start.into()..end.into()
    }

    /// Lists the formulas of `bag`, after those of its parts.
    fn list(&mut self, bag: Bag) {
        for &part in self.splits.get(bag).as_flattened() {
            if self.by_bag[part.bits() as usize].end == 0 {
                self.list(part);
            }
        }
        let start = self.formulas.len() as u16;
        if bag.len() == 1 {
            self.hand.numbers(bag).for_each(|card| self.push_given(card));
            self.formulas[usize::from(start)].sources[0] = bag.bits().trailing_zeros() as u16;
        }
        for &split in self.splits.get(bag) {
            self.combine::<RESULT>(split, [self.span(split[0]), self.span(split[1])]);
        }
        self.by_bag[bag.bits() as usize] = start..self.formulas.len() as u16;
    }

    /// The operation on a split for which the value at `unknown` is this combination of the other two.
    #[inline(always)]
    fn operation(&self, unknown: usize, bit: usize, [first, second]: [Bag; 2]) -> Option<Operation> {
        let operation = self.moves[unknown - SECOND][bit]?;
        let (right, is_even) = (operation.first.arrange(first, second).1, first == second);
        // Parts made of the same numbers come in both orders anyway.
        (!is_even || operation.first == Side::Right).then(|| Operation {
            top: operation.top.ending_in(right),
            is_even,
            ..operation
        })
    }

    /// Adds what the parts of a split make, or else what some needs and the first part ask of the second.
    #[inline(always)]
    fn combine<const UNKNOWN: usize>(&mut self, split: [Bag; 2], [xs, ys]: [Range<usize>; 2]) {
        let forbid = self.grammar.screen.forbid;
        for y in ys {
            for x in xs.clone() {
                let (sources, known) = ([x as u16, y as u16], [self.formulas[x], self.formulas[y]]);
                let values = self.values[x].combinations(self.values[y]);
                for (bit, value) in values.into_iter().enumerate() {
                    let Some(operation) = self.operation(UNKNOWN, bit, split) else { continue };
                    let is_wanted = if UNKNOWN == RESULT {
                        known[0].fits(operation, operation.first) && known[1].fits(operation, operation.first.other())
                    } else {
                        known[0].admits(operation) && known[1].fits(operation, operation.first)
                    };
                    if is_wanted && (value.is_allowed(forbid) || UNKNOWN == SECOND && value.is_any()) {
                        self.formulas.push(Formula { operation: Some(operation), sources, tree: None });
                        self.values.push(value);
                    }
                }
            }
        }
    }

    /// Finds the ways that a large bag meets its `needs`.
    fn descend(&mut self, bag: Bag, needs: Range<usize>) -> Result<(), Stop> {
        let mut suspects = Suspects::new();
        for &split in self.splits.get(bag) {
            if split[1].len() <= self.small {
                self.join(split, needs.clone(), &mut suspects)?;
                continue;
            }
            let start = self.formulas.len();
            self.combine::<SECOND>(split, [needs.clone(), self.span(split[0])]);
            self.descend(split[1], start..self.formulas.len())?;
            self.formulas.truncate(start);
            self.values.truncate(start);
        }
        Ok(())
    }

    #[inline(always)]
    fn join(&mut self, split: [Bag; 2], needs: Range<usize>, suspects: &mut Suspects) -> Result<(), Stop> {
        let (firsts, seconds) = (self.span(split[0]), self.span(split[1]));
        self.nodes += 6 * firsts.len() * seconds.len() * needs.len();
        // The longer list fills the lanes better.
        let is_reversed = firsts.len() > needs.len();
        let (xs, ys) = if is_reversed { (firsts.clone(), needs.clone()) } else { (needs.clone(), firsts.clone()) };
        compare(&self.values[xs], &self.values[ys], &self.values[seconds.clone()], suspects);
        for &([x, y, z], mut combinations) in suspects.as_slice() {
            let (need, first) = if is_reversed { (y, x) } else { (x, y) };
            let [need, first, second] =
                [(&needs, need), (&firsts, first), (&seconds, z)].map(|(list, place)| list.start + usize::from(place));
            while combinations != 0 {
                let bit = combinations.trailing_zeros() as usize;
                combinations &= combinations - 1;
                let bit = if is_reversed { [0, 2, 1, 3, 5, 4][bit] } else { bit };
                if let Some(operation) = self.operation(SECOND, bit, split)
                    && self.formulas[need].admits(operation)
                    && self.formulas[first].fits(operation, operation.first)
                    && self.formulas[second].fits(operation, operation.first.other())
                    && let Some(tree) = self.climb(operation, [first, second], need)
                {
                    self.offer(tree)?;
                }
            }
        }
        Ok(())
    }

    fn offer(&mut self, tree: Tree) -> Result<(), Stop> {
        if tree.value != *self.target {
            return Ok(());
        }
        self.is_solved = true;
        self.sieve.offer(tree)
    }

    /// The whole tree of a hit, in exact arithmetic, if its steps are allowed.
    fn climb(&mut self, operation: Operation, [first, second]: [usize; 2], mut need: usize) -> Option<Tree> {
        let parts = [self.tree(first)?, self.tree(second)?];
        let mut tree = self.step(operation, parts)?;
        while let Formula { operation: Some(operation), sources: [above, first], .. } = self.formulas[need] {
            let parts = [self.tree(first.into())?, self.sieve.trees.archive.keep(tree)];
            (tree, need) = (self.step(operation, parts)?, above.into());
        }
        Some(tree)
    }

    #[inline(always)]
    fn tree(&mut self, formula: usize) -> Option<TreeId> {
        self.formulas[formula].tree.or_else(|| self.build(formula))
    }

    fn build(&mut self, formula: usize) -> Option<TreeId> {
        let tree = match self.formulas[formula] {
            Formula { operation: Some(operation), sources: [first, second], .. } => {
                let parts = [self.tree(first.into())?, self.tree(second.into())?];
                self.step(operation, parts)?
            }
            Formula { sources: [position, _], .. } => self.leaf(self.hand.number(position.into())),
        };
        Some(*self.formulas[formula].tree.insert(self.sieve.trees.archive.keep(tree)))
    }

    fn leaf(&mut self, card: &Number) -> Tree {
        let step = Step { value: card.clone(), effort: 0, chain: Chain::EMPTY, top: None, is_even: false };
        self.sieve.trees.leaf(&step, &Leaf::Card(card.clone()))
    }

    fn step(&self, Operation { top, index, first, is_even }: Operation, parts: [TreeId; 2]) -> Option<Tree> {
        let (operands, trees): ([TreeId; 2], _) = (first.arrange(parts[0], parts[1]).into(), &self.sieve.trees);
        let (operator, [left, right]) = (self.grammar.operator(index), operands.map(|id| &trees.archive.get(id).value));
        // Between parts made of the same numbers, the larger value goes first.
        if is_even && !top.is_inverted() && left < right {
            return None;
        }
        let value = self.grammar.step(operator, left, right)?;
        let effort = if self.ranks { effort::of_binary(operator, left, right, &value) } else { 0 };
        Some(trees.binary(&Step { value, effort, chain: Chain::EMPTY, top: Some(top), is_even }, index, operands))
    }
}
