//! The inner loop: a vector of fractions at a time, cross-multiplied modulo 2^32.
//!
//! Equal values are equal in that arithmetic too. Whatever passes is then worked out exactly.

use std::ops::{Add, Mul, Range, Sub};

use pulp::bytemuck::{bytes_of, cast_slice, pod_read_unaligned};
use pulp::{Arch, Simd, WithSimd};

use super::fraction::Fraction;

/// The most lanes that a vector has on any processor.
pub(super) const MAX_LANES: usize = 16;

/// Numerators and denominators. After each list among them, there is a vector's worth of anything.
#[derive(Debug, Default)]
pub(super) struct Columns {
    pub(super) numerators: Vec<i32>,
    pub(super) denominators: Vec<i32>,
}

/// A value from each of three lists, and a bit for each combination of the first two that may be the third.
pub(super) type Suspects = Vec<([u16; 3], u8)>;

/// Replaces `suspects` with the places where values of the first two lists may combine to one of the third.
/// The second list fills the lanes, so it should be the longest.
#[inline(always)]
pub(super) fn compare(values: &Columns, lists: &[Range<usize>; 3], suspects: &mut Suspects) {
    suspects.clear();
    Arch::new().dispatch(Compare { values, lists, suspects });
}

struct Compare<'c> {
    values: &'c Columns,
    lists: &'c [Range<usize>; 3],
    suspects: &'c mut Suspects,
}

impl WithSimd for Compare<'_> {
    type Output = ();

    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) {
        let (Columns { numerators, denominators }, [ys, xs, zs]) = (self.values, self.lists);
        let (ys, zs) = (each(numerators, denominators, ys), each(numerators, denominators, zs));
        let none = simd.splat_u32s(0);
        let mut start = xs.start;
        while start < xs.end {
            let x = Fraction {
                numerator: load(simd, &numerators[start..]),
                denominator: load(simd, &denominators[start..]),
            };
            let filled = simd.mask_between_m32s(0, (xs.end - start) as u32).mask();
            for (row, y) in ys.clone() {
                let combinations = in_every_lane(simd, y).combinations(x);
                for (column, z) in zs.clone() {
                    let z = in_every_lane(simd, z);
                    let mut matches = [filled; 6];
                    for (is_equal, combination) in matches.iter_mut().zip(&combinations) {
                        let (left, right) =
                            (combination.numerator * z.denominator, combination.denominator * z.numerator);
                        *is_equal = simd.equal_u32s(left.1, right.1);
                    }
                    let mut any = matches[0];
                    for &is_equal in &matches[1..] {
                        any = simd.or_m32s(any, is_equal);
                    }
                    let any = simd.select_u32s(simd.and_m32s(any, filled), simd.splat_u32s(u32::MAX), none);
                    if bytes_of(&any) == bytes_of(&none) {
                        continue;
                    }
                    let mut passed = none;
                    for (bit, &is_equal) in matches.iter().enumerate() {
                        passed = simd.or_u32s(passed, simd.select_u32s(is_equal, simd.splat_u32s(1 << bit), none));
                    }
                    let passed = [simd.and_u32s(passed, any)];
                    let passed: &[u32] = cast_slice(&passed);
                    let mut lanes = (0..).zip(passed).fold(0, |all, (lane, &bits)| all | u32::from(bits != 0) << lane);
                    while lanes != 0 {
                        let lane = lanes.trailing_zeros() as usize % S::U32_LANES;
                        lanes &= lanes - 1;
                        let places = [row, start + lane, column];
                        self.suspects.push((places.map(|place| place as u16), passed[lane] as u8));
                    }
                }
            }
            start += S::U32_LANES;
        }
    }
}

#[inline(always)]
fn each<'r>(
    numerators: &'r [i32],
    denominators: &'r [i32],
    list: &Range<usize>,
) -> impl Iterator<Item = (usize, (&'r i32, &'r i32))> + Clone {
    list.clone().zip(numerators[list.clone()].iter().zip(&denominators[list.clone()]))
}

#[derive(Clone, Copy)]
struct Lanes<S: Simd>(S, S::u32s);

#[inline(always)]
fn load<S: Simd>(simd: S, values: &[i32]) -> Lanes<S> {
    Lanes(simd, pod_read_unaligned(cast_slice(&values[..S::U32_LANES])))
}

#[inline(always)]
fn in_every_lane<S: Simd>(simd: S, (&numerator, &denominator): (&i32, &i32)) -> Fraction<Lanes<S>> {
    Fraction {
        numerator: Lanes(simd, simd.splat_u32s(numerator.cast_unsigned())),
        denominator: Lanes(simd, simd.splat_u32s(denominator.cast_unsigned())),
    }
}

macro_rules! lane_by_lane {
    ($($operator:ident $method:ident $instruction:ident),*) => {$(
        impl<S: Simd> $operator for Lanes<S> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.0, self.0.$instruction(self.1, other.1))
            }
        }
    )*};
}

lane_by_lane!(Add add add_u32s, Sub sub sub_u32s, Mul mul mul_u32s);
