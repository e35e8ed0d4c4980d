//! Greatest common divisors of machine words, tuned for the small ones that puzzles produce.

const SIDE: usize = 128;

/// The last rounds of Euclid's algorithm are the ones that branch unpredictably, so look them up.
static SMALL: [[u8; SIDE]; SIDE] = {
    let mut table = [[0; SIDE]; SIDE];
    let mut cell = 0;
    while cell < SIDE * SIDE {
        let (mut a, mut b) = (cell / SIDE, cell % SIDE);
        while b != 0 {
            (a, b) = (b, a % b);
        }
        table[cell / SIDE][cell % SIDE] = a as u8;
        cell += 1;
    }
    table
};

/// The greatest common divisor of any `value` and a positive `divisor`.
#[inline]
pub(super) fn gcd(value: i64, divisor: i64) -> i64 {
    let (value, divisor) = (value.unsigned_abs(), divisor.cast_unsigned());
    let (mut large, mut small) = (value.max(divisor), value.min(divisor));
    while large >= SIDE as u64 {
        if small == 0 {
            return large.cast_signed();
        }
        (large, small) = (small, large % small);
    }
    i64::from(SMALL[large as usize][small as usize % SIDE])
}
