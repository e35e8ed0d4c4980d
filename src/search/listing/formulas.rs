//! Up to four numbers have so few formulas that trying them all beats building tables.
//!
//! Fractions are kept unreduced and modulo 2^32, which takes no division. Equal values pass the
//! cross-multiplication test in that arithmetic too, and whatever passes is worked out exactly.

use std::convert::Infallible;
use std::ops::Range;

use multiversion::multiversion;
use smallvec::SmallVec;

use super::trees::{Step, Trees};
use crate::expr::{Leaf, effort};
use crate::number::{Number, Word};
use crate::operator::Side;
use crate::search::chain::Chain;
use crate::search::grammar::{Grammar, Place, Split};
use crate::search::hand::{Bag, Hand};
use crate::search::moves::RESULT;
use crate::search::regroup::Extension;

pub(super) const MAX_NUMBERS: usize = 4;

/// Lanes for the six combinations of [`Choice`](crate::search::moves::Choice), and two spare.
const LANES: usize = 8;
/// One for each number and pair, and 18 for each three.
const MAX_BLOCKS: usize = 4 + 6 + 4 * 18;

/// Residues of the numerators and denominators of one number, or of a pair's combinations.
#[derive(Clone, Copy)]
struct Block {
    numerators: [u32; LANES],
    denominators: [u32; LANES],
}

impl Block {
    /// A value beyond machine words becomes `0/0`, which passes every test.
    fn of(value: &Number) -> Self {
        let Word { numerator, denominator } = value.word().unwrap_or(Word { numerator: 0, denominator: 0 });
        Self { numerators: [numerator as u32; LANES], denominators: [denominator as u32; LANES] }
    }

    #[inline(always)]
    fn lane(&self, lane: usize) -> (u32, u32) {
        (self.numerators[lane % LANES], self.denominators[lane % LANES])
    }

    #[inline(always)]
    fn combining((a, b): (u32, u32), (c, d): (u32, u32)) -> Self {
        let (ad, cb, bd) = (a.wrapping_mul(d), c.wrapping_mul(b), b.wrapping_mul(d));
        let numerators =
            [ad.wrapping_add(cb), ad.wrapping_sub(cb), cb.wrapping_sub(ad), a.wrapping_mul(c), ad, cb, 0, 0];
        Self { numerators, denominators: [bd, bd, bd, bd, cb, ad, 0, 0] }
    }
}

/// One value of a bag: a block and a lane in it.
#[derive(Clone, Copy)]
struct Value {
    block: usize,
    lane: usize,
}

/// Two values, and the split that they come from.
#[derive(Clone, Copy)]
struct Formula<'a> {
    split: Split<'a>,
    operands: [Value; 2],
}

pub(super) struct Formulas<'f, 'a> {
    grammar: &'a Grammar,
    hand: &'f Hand,
    trees: &'f mut Trees<'a>,
    blocks: Vec<Block>,
    /// For each block, what it combines, unless it holds a dealt number.
    origins: Vec<Option<Formula<'a>>>,
    /// For each bag, its blocks.
    spans: [(u8, u8); 1 << MAX_NUMBERS],
    leaves: [Option<u32>; 1 << MAX_NUMBERS],
}

/// A formula that has been worked out, and is in the standard grouping.
struct Worked {
    step: Step,
    /// The operator and its operands' places among the worked steps, unless this is a dealt number.
    operation: Option<(u16, [usize; 2])>,
    bag: Bag,
}

type Working = SmallVec<[Worked; 2 * MAX_NUMBERS]>;

impl<'f, 'a> Formulas<'f, 'a> {
    /// Visits the tree of each formula that makes `target` in the standard grouping. Returns the nodes tried.
    pub(super) fn solve(
        grammar: &'a Grammar,
        hand: &'f Hand,
        trees: &'f mut Trees<'a>,
        target: &Number,
        visit: impl FnMut(u32),
    ) -> usize {
        let (blocks, origins) = (Vec::with_capacity(MAX_BLOCKS), Vec::with_capacity(MAX_BLOCKS));
        Self { grammar, hand, trees, blocks, origins, spans: Default::default(), leaves: Default::default() }
            .run(target, visit)
    }

    fn run(&mut self, target: &Number, mut visit: impl FnMut(u32)) -> usize {
        let (grammar, hand, wanted, mut nodes) = (self.grammar, self.hand, Block::of(target).lane(0), 0);
        let mut suspects = Suspects::new();
        let Ok(()) = grammar.for_each_split(hand, Place::whole(hand.all()), usize::MAX, |split| {
            let (known, others) = (self.span(split.parts[0].bag).start, self.span(split.parts[1].bag));
            for lane in 0..lanes_of(split.parts[0].bag) {
                let needed = Block::combining(wanted, self.blocks[known].lane(lane));
                nodes += 6 * others.len() * lanes_of(split.parts[1].bag);
                compare(&needed, &self.blocks[others.clone()], lanes_of(split.parts[1].bag), &mut suspects);
                for &(combination, block, other) in &suspects {
                    let operands = [
                        Value { block: known, lane },
                        Value { block: others.start + usize::from(block), lane: other.into() },
                    ];
                    let mut working = Working::new();
                    if self
                        .work_out(Formula { split, operands }, (1, combination.into()), &mut working)
                        .is_some_and(|last| working[last].step.result == *target)
                    {
                        visit(self.build(&working));
                    }
                }
            }
            Ok::<_, Infallible>(())
        });
        nodes
    }

    /// The blocks that hold all the values of `bag`, which are made if need be.
    fn span(&mut self, bag: Bag) -> Range<usize> {
        let (grammar, hand, key) = (self.grammar, self.hand, bag.bits() as usize);
        if self.spans[key].1 == 0 {
            let mut splits = SmallVec::<[_; 3]>::new();
            let Ok(()) = grammar.for_each_split(hand, Place::whole(bag), usize::MAX, |split| {
                splits.push((split, self.span(split.parts[0].bag).start, self.span(split.parts[1].bag).start));
                Ok::<_, Infallible>(())
            });
            let start = self.blocks.len();
            for card in hand.numbers(bag).filter(|_| bag.len() == 1) {
                self.blocks.push(Block::of(card));
                self.origins.push(None);
            }
            // With three numbers at most, the first part is one number and the second has one block.
            for &(split, first, second) in &splits {
                for lane in 0..lanes_of(split.parts[1].bag) {
                    self.blocks.push(Block::combining(self.blocks[first].lane(0), self.blocks[second].lane(lane)));
                    self.origins.push(Some(Formula {
                        split,
                        operands: [Value { block: first, lane: 0 }, Value { block: second, lane }],
                    }));
                }
            }
            self.spans[key] = (start as u8, self.blocks.len() as u8);
        }
        self.spans[key].0.into()..self.spans[key].1.into()
    }

    /// Adds a formula's steps to `working` and returns the place of the last, unless one isn't allowed.
    fn work_out(
        &self,
        Formula { split, operands }: Formula,
        (unknown, combination): (usize, usize),
        working: &mut Working,
    ) -> Option<usize> {
        let step = split.moves.for_combination(unknown, combination)?;
        let mut places = [0; 2];
        for (part, Value { block, lane }) in operands.into_iter().enumerate() {
            let bag = split.parts[part].bag;
            places[part] = match self.origins[block] {
                Some(formula) => self.work_out(formula, (RESULT, lane), working)?,
                None => {
                    let result = self.hand.numbers(bag).next()?.clone();
                    working.push(Worked {
                        step: Step { effort: 0, chain: Chain::EMPTY, result, top: None },
                        operation: None,
                        bag,
                    });
                    working.len() - 1
                }
            };
        }
        let (left, right) = step.first.arrange(places[0], places[1]);
        let operation = Some((step.index, [left, right]));
        let (left, right) = (&working[left], &working[right]);
        let top = Extension::of(&step.operator, right.bag)?;
        let is_standard = top.accepts(Side::Left, left.step.top)
            && top.accepts(Side::Right, right.step.top)
            && !(left.bag == right.bag && step.operator.is_commutative() && left.step.result < right.step.result);
        let result =
            is_standard.then(|| self.grammar.step(&step.operator, &left.step.result, &right.step.result))??;
        let effort = effort::of_binary(&step.operator, &left.step.result, &right.step.result, &result);
        let bag = self.hand.together(left.bag, right.bag);
        working.push(Worked { step: Step { effort, chain: Chain::EMPTY, result, top: Some(top) }, operation, bag });
        Some(working.len() - 1)
    }

    fn build(&mut self, working: &Working) -> u32 {
        self.trees.reserve(24);
        let mut built = [0; 2 * MAX_NUMBERS];
        for (place, Worked { step, operation, bag }) in working.iter().enumerate() {
            built[place] = match *operation {
                Some((index, [left, right])) => {
                    let tree = self.trees.binary(step, index, [built[left], built[right]]);
                    self.trees.keep(tree)
                }
                None => *self.leaves[bag.bits() as usize].get_or_insert_with(|| {
                    let tree = self.trees.leaf(step, &Leaf::Card(step.result.clone()));
                    self.trees.keep(tree)
                }),
            };
        }
        built[working.len() - 1]
    }
}

fn lanes_of(bag: Bag) -> usize {
    if bag.len() == 1 { 1 } else { 6 }
}

/// A lane of the needed values, and a block and lane that may be equal to it.
type Suspects = SmallVec<[(u8, u8, u8); 32]>;

#[multiversion(targets("x86_64+avx2+bmi1+bmi2"))]
fn compare(needed: &Block, blocks: &[Block], lanes: usize, suspects: &mut Suspects) {
    suspects.clear();
    for (place, block) in blocks.iter().enumerate() {
        let mut equal = [0; LANES];
        for need in 0..6 {
            let (numerator, denominator) = needed.lane(need);
            for (lane, equal) in equal.iter_mut().enumerate() {
                *equal |= u32::from(
                    block.numerators[lane].wrapping_mul(denominator)
                        == block.denominators[lane].wrapping_mul(numerator),
                ) << need;
            }
        }
        if equal[..6] == [0; 6] {
            continue;
        }
        for (lane, &(mut needs)) in equal[..lanes].iter().enumerate() {
            while needs != 0 {
                suspects.push((needs.trailing_zeros() as u8, place as u8, lane as u8));
                needs &= needs - 1;
            }
        }
    }
}
