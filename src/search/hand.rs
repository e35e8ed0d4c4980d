//! Sub-hands as bit masks.
//!
//! Where order is free, the numbers are sorted, and a sub-hand always takes the first of equal
//! numbers. So each sub-multiset has one mask, and equal numbers never give the same work twice.

use itertools::Either;
use smallvec::SmallVec;

use crate::number::{Number, mix};
use crate::rules::{MAX_NUMBERS, Order};

/// Some of a [`Hand`]'s positions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Bag(u32);

impl Bag {
    pub(crate) const EMPTY: Self = Self(0);

    #[inline]
    pub(crate) fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub(crate) fn bits(self) -> u32 {
        self.0
    }

    /// A total order on bags: by size, then by their last positions.
    #[inline]
    pub(crate) fn outranks(self, other: Self) -> bool {
        (self.len(), self.0) > (other.len(), other.0)
    }

    /// How many of these positions lie before all those of `other`.
    pub(crate) fn count_before(self, other: Self) -> usize {
        Self(self.0 & !(u32::MAX << other.0.trailing_zeros().min(31))).len()
    }

    #[inline]
    fn positions(self) -> impl Iterator<Item = usize> + Clone {
        let mut left = self.0;
        std::iter::from_fn(move || {
            let position = (left != 0).then(|| left.trailing_zeros() as usize)?;
            left &= left - 1;
            Some(position)
        })
    }

    /// The first `count` positions.
    pub(crate) fn prefix(self, count: usize) -> Self {
        Self(self.positions().take(count).fold(0, |mask, position| mask | 1 << position))
    }

    /// The `count` positions that follow the first `skip`.
    pub(crate) fn run(self, skip: usize, count: usize) -> Self {
        Self(self.prefix(skip + count).0 ^ self.prefix(skip).0)
    }
}

#[derive(Debug)]
pub(crate) struct Hand {
    numbers: SmallVec<[Number; 8]>,
    hashes: [u64; MAX_NUMBERS],
    /// For each position, all those that hold an equal number.
    equals: [u32; MAX_NUMBERS],
    /// The positions that can trade places with another.
    repeated: u32,
    order: Order,
}

impl Hand {
    pub(crate) fn new(numbers: &[Number], order: Order) -> Self {
        let mut numbers: SmallVec<[Number; 8]> = numbers.into();
        if order == Order::Any {
            numbers.sort_unstable();
        }
        let (mut hashes, mut equals, mut repeated) = ([0; MAX_NUMBERS], [0; MAX_NUMBERS], 0);
        for (position, number) in numbers.iter().enumerate() {
            hashes[position] = number.fingerprint();
            equals[position] = numbers.iter().rfold(0, |mask, other| mask << 1 | u32::from(other == number));
            repeated |= u32::from(order == Order::Any && equals[position] != 1 << position) << position;
        }
        Self { numbers, hashes, equals, repeated, order }
    }

    pub(crate) fn len(&self) -> usize {
        self.numbers.len()
    }

    pub(crate) fn all(&self) -> Bag {
        Bag(u32::MAX >> (32 - self.len()))
    }

    #[inline]
    pub(crate) fn numbers(&self, bag: Bag) -> impl Iterator<Item = &Number> + Clone {
        bag.positions().map(|position| &self.numbers[position])
    }

    /// A hash of the bag's numbers, which is the same in every hand that has them.
    #[inline]
    pub(crate) fn hash(&self, bag: Bag, seed: u64) -> u64 {
        bag.positions().fold(seed, |hash, position| mix(hash, self.hashes[position]))
    }

    /// The numbers of `whole` that are left when those of `part` are taken out.
    #[inline]
    pub(crate) fn without(&self, whole: Bag, part: Bag) -> Bag {
        let take_last = |left: u32, position: usize| left ^ 1 << (left & self.equals[position]).ilog2();
        Bag(Bag(part.0 & self.repeated).positions().fold(whole.0 ^ (part.0 & !self.repeated), take_last))
    }

    /// The numbers of two parts of the hand together.
    #[inline]
    pub(crate) fn together(&self, first: Bag, second: Bag) -> Bag {
        let add_next = |held: u32, position: usize| held | 1 << (self.equals[position] & !held).trailing_zeros();
        Bag(Bag(second.0 & self.repeated).positions().fold(first.0 | (second.0 & !self.repeated), add_next))
    }

    /// Every different way to pick `size` of the numbers in `from`.
    #[inline]
    pub(crate) fn picks(&self, from: Bag, size: usize) -> Picks<'_> {
        Picks { equals: &self.equals, from: from.0, chosen: 0, missing: size, open: from.0, is_done: false }
    }

    /// Every different `size` numbers of `from` that one subexpression could use.
    pub(crate) fn parts(&self, from: Bag, size: usize) -> impl Iterator<Item = Bag> {
        match self.order {
            Order::Any => Either::Left(self.picks(from, size)),
            Order::Fixed => Either::Right((0..=from.len() - size).map(move |skip| from.run(skip, size))),
        }
    }

    /// How many [`Self::parts`] there are.
    pub(crate) fn count_parts(&self, from: Bag, size: usize) -> usize {
        if self.order == Order::Fixed {
            return from.len() - size + 1;
        }
        let mut ways = [0; MAX_NUMBERS + 1];
        ways[0] = 1;
        for position in from.positions().filter(|&position| self.equals[position].trailing_zeros() as usize == position)
        {
            let copies = Bag(from.0 & self.equals[position]).len();
            for taken in (1..=size).rev() {
                ways[taken] = ways[taken.saturating_sub(copies)..=taken].iter().sum();
            }
        }
        ways[size]
    }

    /// Every different `size` numbers of `from` that could come first in an expression.
    #[inline]
    pub(crate) fn heads(&self, from: Bag, size: usize) -> impl Iterator<Item = Bag> {
        self.picks(if self.order == Order::Any { from } else { from.prefix(size) }, size)
    }
}

/// Sub-sequences of one length, each by its leftmost positions.
pub(crate) struct Picks<'a> {
    equals: &'a [u32; MAX_NUMBERS],
    from: u32,
    chosen: u32,
    missing: usize,
    /// The positions that are still to try for the next pick.
    open: u32,
    is_done: bool,
}

impl Picks<'_> {
    fn after(&self, position: u32) -> u32 {
        self.from & (u32::MAX << position) << 1
    }

    fn take_back(&mut self) {
        let Some(last) = self.chosen.checked_ilog2() else { return self.is_done = true };
        self.chosen ^= 1 << last;
        self.missing += 1;
        self.open = self.after(last);
    }
}

impl Iterator for Picks<'_> {
    type Item = Bag;

    #[inline]
    fn next(&mut self) -> Option<Bag> {
        while !self.is_done {
            if self.missing == 0 {
                let bag = Bag(self.chosen);
                self.take_back();
                return Some(bag);
            }
            if Bag(self.open).len() < self.missing {
                self.take_back();
                continue;
            }
            let position = self.open.trailing_zeros();
            let since_last = self.chosen.checked_ilog2().map_or(self.from, |last| self.after(last));
            self.open &= self.open - 1;
            // An equal number that was passed over would have given the same pick.
            if (since_last & self.equals[position as usize]).trailing_zeros() == position {
                self.chosen |= 1 << position;
                self.missing -= 1;
            }
        }
        None
    }
}
