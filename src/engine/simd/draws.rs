//! Exactly uniform draws without replacement, for 64 trials at once.
//!
//! ```text
//!            trial 0  trial 1  …  trial 63
//!   row 0      17       40           3        a digit below n
//!   row 1      17        2          30        a digit below n − 1
//!   …
//! ```
//!
//! A column is a Lehmer code: digit `i` says which of the items left the `i`th draw takes. Decoding
//! it needs only comparisons and increments, which fill byte lanes and never wait on a store as a
//! shuffle does. The width of 64 is part of the stored format, whatever the vectors' width. Most
//! of this is plain loops over rows, which the compiler vectorises for the back end of the caller.

use super::{load, multiply_high, store};
use crate::engine::Stream;
use fearless_simd::prelude::*;
use std::array;

/// The trials in a row.
pub(crate) const WIDTH: usize = 64;

/// One small number for each trial. Signed, because x86 compares signed bytes.
pub(crate) type Row = [i8; WIDTH];

/// Fills row `i` with uniform digits below `items - i`, where `items` is at most 64.
///
/// Two digits share 16 random bits, by Lemire's multiplication applied twice. The few lanes that
/// it rejects are drawn again one by one, in order.
#[inline(always)]
pub(crate) fn draw_digits<S: Simd>(simd: S, stream: &mut Stream, items: usize, rows: &mut [Row]) {
    let (mut bound, mut bits) = (items as u16, [0; WIDTH]);
    for pair in rows.chunks_mut(2) {
        let bounds = [bound, if pair.len() == 2 { bound - 1 } else { 1 }];
        let product = bounds[0] * bounds[1];
        let least = product.wrapping_neg() % product;
        fill(stream, &mut bits);
        let (half, mut rejected) = (S::u16s::LEN, 0);
        for at in (0..WIDTH).step_by(2 * half) {
            let low = (load::<S, S::u16s>(simd, &bits, at) * product).simd_lt(least).to_vector();
            let high =
                (load::<S, S::u16s>(simd, &bits, at + half) * product).simd_lt(least).to_vector();
            rejected |= low.saturating_narrow(high).simd_lt(0).to_bitmask() << at;
        }
        while rejected != 0 {
            let fresh = stream.next_u64() as u16;
            if fresh.wrapping_mul(product) >= least {
                bits[rejected.trailing_zeros() as usize] = fresh;
                rejected &= rejected - 1;
            }
        }
        for at in (0..WIDTH).step_by(2 * half) {
            let (mut low, mut high): (S::u16s, S::u16s) =
                (load(simd, &bits, at), load(simd, &bits, at + half));
            for (row, bound) in pair.iter_mut().zip(bounds) {
                let bound = S::u16s::splat(simd, bound);
                let digits = multiply_high::<S>(low, bound).cast_signed();
                store(
                    digits.saturating_narrow(multiply_high::<S>(high, bound).cast_signed()),
                    row,
                    at,
                );
                (low, high) = (low * bound, high * bound);
            }
        }
        bound = bound.saturating_sub(2);
    }
}

/// Kept out of the kernels, where the compiler would spread the generator over vectors at a loss.
#[inline(never)]
fn fill(stream: &mut Stream, bits: &mut [u16; WIDTH]) {
    for four in bits.as_chunks_mut::<4>().0 {
        let word = stream.next_u64();
        *four = array::from_fn(|i| (word >> (16 * i)) as u16);
    }
}

/// Turns the digits of `rows[from..]` into the items that they draw.
#[inline(always)]
pub(crate) fn decode(rows: &mut [Row], from: usize) {
    // Each digit, from the last, makes room for its item among the later ones. Four go at once.
    let mut later = rows.len().saturating_sub(1);
    while later >= 4 {
        let mut digits = [rows[later - 1], rows[later - 2], rows[later - 3], rows[later - 4]];
        lessen(&mut digits);
        for back in 1..4 {
            if later - back >= from {
                make_room(&mut rows[later - back], &digits[back..]);
            }
        }
        for items in &mut rows[later.max(from)..] {
            make_room(items, &digits);
        }
        later -= 4;
    }
    for later in (1..=later).rev() {
        let mut digits = [rows[later - 1]];
        lessen(&mut digits);
        for items in &mut rows[later.max(from)..] {
            make_room(items, &digits);
        }
    }
}

/// Takes one off each digit, since vectors have an instruction for `>` and none for `>=`.
#[inline(always)]
fn lessen(digits: &mut [Row]) {
    for digit in digits.as_flattened_mut() {
        *digit = digit.wrapping_sub(1);
    }
}

#[inline(always)]
fn make_room(items: &mut Row, digits_less_one: &[Row]) {
    let mut moved = *items;
    for limits in digits_less_one {
        for lane in 0..WIDTH {
            moved[lane] += i8::from(moved[lane] > limits[lane]);
        }
    }
    *items = moved;
}

/// Turns distinct items into the digits that would draw them.
#[inline(always)]
pub(crate) fn encode(rows: &mut [Row]) {
    for i in (0..rows.len()).rev() {
        let mut digits = rows[i];
        for earlier in &rows[..i] {
            for lane in 0..WIDTH {
                digits[lane] -= i8::from(earlier[lane] < rows[i][lane]);
            }
        }
        rows[i] = digits;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::simd::{Backend, vectorize};
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(crate::engine::seeded(64))]

        #[test]
        fn decoding_takes_each_item_from_those_left(
            seed: u64,
            items in 1..=64usize,
            spare in 0..64usize,
        ) {
            let mut digits = vec![[0; WIDTH]; items - spare % items];
            vectorize!(Backend::chosen(), simd => draw_digits(simd, &mut Stream::new(seed), items, &mut digits));
            for backend in Backend::available() {
                let mut rows = vec![[0; WIDTH]; digits.len()];
                vectorize!(backend, simd => {
                    draw_digits(simd, &mut Stream::new(seed), items, &mut rows);
                    decode(&mut rows, 0);
                });
                for lane in 0..WIDTH {
                    let mut left: Vec<i8> = (0..items as i8).collect();
                    for (row, digit) in rows.iter().zip(&digits) {
                        prop_assert_eq!(row[lane], left.remove(digit[lane] as usize));
                    }
                }
                vectorize!(backend, _ => encode(&mut rows));
                prop_assert_eq!(&rows, &digits);
            }
        }
    }

    #[test]
    fn pairs_of_digits_are_uniform() {
        // Without rejection, pairs would come 24 or 25 times in 65,536, and this sum would be 4,600.
        let (mut counts, mut stream) = (vec![0u32; 52 * 51], Stream::new(1));
        let mut rows = [[0; WIDTH]; 2];
        for _ in 0..counts.len() * 32 {
            vectorize!(Backend::chosen(), simd => draw_digits(simd, &mut stream, 52, &mut rows));
            (0..WIDTH)
                .for_each(|lane| counts[rows[0][lane] as usize * 51 + rows[1][lane] as usize] += 1);
        }
        let chi_squared: f64 =
            counts.iter().map(|&n| (f64::from(n) - 2048.0).powi(2) / 2048.0).sum();
        assert!((2350.0..2950.0).contains(&chi_squared), "{chi_squared}");
    }
}
