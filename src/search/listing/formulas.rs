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
use crate::number::Number;
use crate::operator::Side;
use crate::search::chain::Chain;
use crate::search::grammar::Grammar;
use crate::search::hand::{Bag, Hand};
use crate::search::moves::{Move, Moves, RESULT};
use crate::search::regroup::Extension;
use crate::search::split::Place;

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
    fn of(value: &Number) -> Self {
        let (numerator, denominator) = value.wrapped_parts();
        Self { numerators: [numerator; LANES], denominators: [denominator; LANES] }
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

/// A split's two bags, and a lane of the second. With three numbers at most, the first is a dealt number.
#[derive(Clone, Copy, Default)]
struct Origin {
    bags: [Bag; 2],
    lane: u8,
}

/// One of a bag's values.
#[derive(Clone, Copy)]
struct Value {
    bag: Bag,
    block: usize,
    lane: usize,
}

pub(super) struct Formulas<'f, 'a> {
    grammar: &'a Grammar,
    moves: &'a Moves,
    hand: &'f Hand,
    trees: &'f mut Trees<'a>,
    blocks: Vec<Block>,
    /// What each block combines, unless it holds a dealt number.
    origins: [Origin; MAX_BLOCKS],
    /// For each bag, where its blocks start and end.
    spans: [(u8, u8); 1 << MAX_NUMBERS],
    leaves: [Option<u32>; 1 << MAX_NUMBERS],
}

/// A step of a formula that is in the standard grouping, after those of its operands.
#[derive(Clone, Copy, Default)]
struct Planned {
    bag: Bag,
    /// The operator, its operands' places in the plan, and how it extends them. A dealt number has none.
    operation: Option<(u16, [u8; 2], Extension)>,
}

type Plan = SmallVec<[Planned; 2 * MAX_NUMBERS]>;

impl<'f, 'a> Formulas<'f, 'a> {
    /// Visits the tree of each formula that makes `target` in the standard grouping. Returns the nodes tried.
    pub(super) fn solve(
        grammar: &'a Grammar,
        hand: &'f Hand,
        trees: &'f mut Trees<'a>,
        target: &Number,
        visit: impl FnMut(u32),
    ) -> usize {
        let Some(moves) = grammar.moves.first() else { return 0 };
        let (blocks, origins) = (Vec::with_capacity(MAX_BLOCKS), [Origin::default(); MAX_BLOCKS]);
        Self { grammar, moves, hand, trees, blocks, origins, spans: Default::default(), leaves: Default::default() }
            .run(target, visit)
    }

    fn run(&mut self, target: &Number, mut visit: impl FnMut(u32)) -> usize {
        let (wanted, mut nodes, mut suspects) = (Block::of(target).lane(0), 0, Suspects::new());
        for &[first, second] in &self.splits(self.hand.all()) {
            let (known, others) = (self.span(first).start, self.span(second));
            for lane in self.useful_lanes(first) {
                nodes += 6 * others.len() * lanes_of(second);
                compare(
                    [wanted, self.blocks[known].lane(lane)],
                    &self.blocks[others.clone()],
                    lanes_of(second),
                    &mut suspects,
                );
                for &(combination, block, other) in &suspects {
                    let operands = [
                        Value { bag: first, block: known, lane },
                        Value { bag: second, block: others.start + usize::from(block), lane: other.into() },
                    ];
                    let mut plan = Plan::new();
                    if self
                        .plan_step(self.moves.for_combination(1, combination.into()), operands, None, &mut plan)
                        .is_some()
                    {
                        self.work_out(&plan, target).into_iter().for_each(&mut visit);
                    }
                }
            }
        }
        nodes
    }

    fn splits(&self, bag: Bag) -> SmallVec<[[Bag; 2]; 8]> {
        let mut splits = SmallVec::new();
        let Ok(()) = self.grammar.for_each_split(self.hand, Place::whole(bag), usize::MAX, |split| {
            splits.push([split.parts[0].bag, split.parts[1].bag]);
            Ok::<_, Infallible>(())
        });
        splits
    }

    /// The lanes of one number or a pair, less a difference that is known to be a forbidden negative.
    #[inline]
    fn useful_lanes(&self, bag: Bag) -> impl Iterator<Item = usize> + use<> {
        let mut cards = self.hand.numbers(bag);
        let is_ascending = self.grammar.screen.forbid.negatives && cards.next() != cards.next();
        (0..lanes_of(bag)).filter(move |&lane| lane != 1 || !is_ascending)
    }

    /// The blocks that hold all the values of `bag`.
    #[inline]
    fn span(&mut self, bag: Bag) -> Range<usize> {
        if self.spans[bag.bits() as usize].1 == 0 {
            self.fill(bag);
        }
        let (start, end) = self.spans[bag.bits() as usize];
        start.into()..end.into()
    }

    fn fill(&mut self, bag: Bag) {
        let mut splits = SmallVec::new();
        match bag.len() {
            1 => {}
            2 => splits.push([bag.run(0, 1), self.hand.without(bag, bag.run(0, 1))]),
            _ => splits = self.splits(bag),
        }
        splits.as_flattened().iter().for_each(|&part| _ = self.span(part));
        let start = self.blocks.len();
        if bag.len() == 1 {
            self.blocks.extend(self.hand.numbers(bag).map(Block::of));
        }
        for &bags in &splits {
            let (first, second) = (self.span(bags[0]).start, self.span(bags[1]).start);
            let (card, values) = (self.blocks[first].lane(0), self.blocks[second]);
            for lane in self.useful_lanes(bags[1]) {
                self.origins[self.blocks.len()] = Origin { bags, lane: lane as u8 };
                self.blocks.push(Block::combining(card, values.lane(lane)));
            }
        }
        self.spans[bag.bits() as usize] = (start as u8, self.blocks.len() as u8);
    }

    /// Adds a step and those under it to `plan`, if the grouping is standard under the step `above`.
    fn plan_step(
        &self,
        step: Option<&Move>,
        [first, second]: [Value; 2],
        above: Option<(Extension, Side)>,
        plan: &mut Plan,
    ) -> Option<u8> {
        let step = step?;
        let (left, right) = step.first.arrange(first, second);
        let top = Extension::of(&step.operator, right.bag)
            .filter(|&top| above.is_none_or(|(above, side)| above.accepts(side, Some(top))))?;
        let operands =
            [self.plan_value(left, (top, Side::Left), plan)?, self.plan_value(right, (top, Side::Right), plan)?];
        plan.push(Planned { bag: Bag::EMPTY, operation: Some((step.index, operands, top)) });
        Some(plan.len() as u8 - 1)
    }

    #[inline]
    fn plan_value(&self, Value { bag, block, lane }: Value, above: (Extension, Side), plan: &mut Plan) -> Option<u8> {
        if bag.len() == 1 {
            plan.push(Planned::default());
        } else {
            let Origin { bags, lane: inner } = self.origins[block];
            let value = |bag: Bag, lane| Value { bag, block: self.spans[bag.bits() as usize].0.into(), lane };
            self.plan_step(
                self.moves.for_combination(RESULT, lane),
                [value(bags[0], 0), value(bags[1], inner.into())],
                Some(above),
                plan,
            )?;
        }
        plan.last_mut()?.bag = bag;
        Some(plan.len() as u8 - 1)
    }

    /// The tree for a plan, if its steps are allowed and come to `target`.
    fn work_out(&mut self, plan: &[Planned], target: &Number) -> Option<u32> {
        let mut values = [Number::ZERO; 2 * MAX_NUMBERS];
        for (place, &Planned { bag, operation }) in plan.iter().enumerate() {
            values[place] = match operation {
                None => self.hand.numbers(bag).next()?.clone(),
                Some((index, operands, _)) => {
                    let [left, right] = operands.map(usize::from);
                    // Between parts made of the same numbers, the larger value goes first.
                    if plan[left].bag == plan[right].bag
                        && self.grammar.stands_for_both_orders(index)
                        && values[left] < values[right]
                    {
                        return None;
                    }
                    self.grammar.step(&self.grammar.binary[usize::from(index)], &values[left], &values[right])?
                }
            };
        }
        (values[plan.len() - 1] == *target).then(|| self.build(plan, &values))
    }

    fn build(&mut self, plan: &[Planned], values: &[Number]) -> u32 {
        self.trees.reserve(14);
        let mut built = [0; 2 * MAX_NUMBERS];
        for (place, (&Planned { bag, operation }, value)) in plan.iter().zip(values).enumerate() {
            let step = |effort, top| Step { effort, chain: Chain::EMPTY, result: value.clone(), top };
            built[place] = match operation {
                Some((index, operands, top)) => {
                    let [left, right] = operands.map(usize::from);
                    let effort = effort::of_binary(
                        &self.grammar.binary[usize::from(index)],
                        &values[left],
                        &values[right],
                        value,
                    );
                    let tree = self.trees.binary(&step(effort, Some(top)), index, [built[left], built[right]]);
                    self.trees.keep(tree)
                }
                None => *self.leaves[bag.bits() as usize].get_or_insert_with(|| {
                    let tree = self.trees.leaf(&step(0, None), &Leaf::Card(value.clone()));
                    self.trees.keep(tree)
                }),
            };
        }
        built[plan.len() - 1]
    }
}

fn lanes_of(bag: Bag) -> usize {
    if bag.len() == 1 { 1 } else { 6 }
}

/// A lane of the needed values, and a block and lane that may be equal to it.
type Suspects = SmallVec<[(u8, u8, u8); 32]>;

/// Finds where a combination of the target and a known value, the `pair`, may be among the `blocks`.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2"))]
fn compare(pair: [(u32, u32); 2], blocks: &[Block], lanes: usize, suspects: &mut Suspects) {
    let needed = Block::combining(pair[0], pair[1]);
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
