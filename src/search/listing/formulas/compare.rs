//! The inner loop: eight fractions at a time, cross-multiplied modulo 2^32.
//!
//! Equal values are equal in that arithmetic too. Whatever passes is then worked out exactly.

use std::ops::{Add, Mul, Sub};

use multiversion::multiversion;
use smallvec::SmallVec;

use super::fraction::Fraction;
use crate::search::filter::{WIDTH, lanes};

#[derive(Clone, Copy)]
struct Lanes([u32; WIDTH]);

macro_rules! lane_by_lane {
    ($($operator:ident $method:ident $wrapping:ident),*) => {$(
        impl $operator for Lanes {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(lanes!(lane => self.0[lane].$wrapping(other.0[lane])))
            }
        }
    )*};
}

lane_by_lane!(Add add wrapping_add, Sub sub wrapping_sub, Mul mul wrapping_mul);

#[inline(always)]
fn in_every_lane(value: &Fraction) -> Fraction<Lanes> {
    Fraction {
        numerator: Lanes([value.numerator as u32; WIDTH]),
        denominator: Lanes([value.denominator as u32; WIDTH]),
    }
}

/// All ones in the lanes where the fractions may be equal.
#[inline(always)]
fn may_be_equal(x: Fraction<Lanes>, y: Fraction<Lanes>) -> [u32; WIDTH] {
    let (left, right) = (x.numerator * y.denominator, x.denominator * y.numerator);
    lanes!(lane => u32::from(left.0[lane] == right.0[lane]).wrapping_neg())
}

/// A place in each of three lists, and a bit for each combination of the first two that may be the third.
pub(super) type Suspects = SmallVec<[([u16; 3], u8); 32]>;

/// Replaces `suspects` with the places where a value of `xs` and one of `ys` may combine to one of `zs`.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2"))]
pub(super) fn compare(xs: &[Fraction], ys: &[Fraction], zs: &[Fraction], suspects: &mut Suspects) {
    suspects.clear();
    for (start, chunk) in (0..).step_by(WIDTH).zip(xs.chunks(WIDTH)) {
        // Spare lanes repeat the last, so that they pass no more often than it does.
        let at = |lane: usize| chunk[lane.min(chunk.len() - 1)];
        let x = Fraction {
            numerator: Lanes(lanes!(lane => at(lane).numerator as u32)),
            denominator: Lanes(lanes!(lane => at(lane).denominator as u32)),
        };
        for (row, y) in (0..).zip(ys) {
            let combinations = x.combinations(in_every_lane(y));
            for (column, z) in (0..).zip(zs) {
                let mut passed = [0; WIDTH];
                for (bit, &combination) in combinations.iter().enumerate() {
                    let equal = may_be_equal(combination, in_every_lane(z));
                    passed = lanes!(lane => passed[lane] | equal[lane] & 1 << bit);
                }
                if passed == [0; WIDTH] {
                    continue;
                }
                let bits = lanes!(lane => u32::from(passed[lane] != 0) << lane);
                let mut left = bits.iter().fold(0, |all, bit| all | bit) & !(u32::MAX << chunk.len());
                while left != 0 {
                    let lane = left.trailing_zeros() as usize % WIDTH;
                    left &= left - 1;
                    suspects.push(([start + lane as u16, row, column], passed[lane] as u8));
                }
            }
        }
    }
}
