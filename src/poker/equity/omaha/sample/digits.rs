//! Random digits for a row of deals, drawn in vector lanes and without a branch.
//!
//! Drawing from a [`Stream`] takes longer than playing a deal of Omaha. So the stream only seeds
//! eight generators (xoshiro256++, by Blackman and Vigna), each of which serves eight lanes of a row:
//!
//! ```text
//!   lane            0  1  2  3  4  5  6  7 | 8  9 …
//!   generator       0  0  0  0  0  0  0  0 | 1  1 …
//!   its word        0  1  0  1  0  1  0  1 | 0  1 …      two words a row
//!   16 bits of it   0  0  1  1  2  2  3  3 | 0  0 …      from the lowest
//! ```
//!
//! The bits become a digit by Lemire's multiplication. Where that would draw again, which is less
//! than once in 1,200 digits, the lane is given up instead. The others are exactly uniform.

use crate::engine::Stream;
use crate::engine::simd::draws::{Row, WIDTH};
use crate::engine::simd::{load, multiply_high, store};
use fearless_simd::prelude::*;

const GENERATORS: usize = 8;
const LANES_EACH: usize = WIDTH / GENERATORS;

/// By the bound, 2^16 modulo it.
const LEAST_LOW_HALF: [u16; 53] = {
    let mut least = [0; 53];
    let mut bound = 1;
    while bound < least.len() {
        least[bound] = ((1 << 16) % bound) as u16;
        bound += 1;
    }
    least
};

pub(super) struct Digits {
    /// The first word of each generator's state, the second, and so on.
    state: [[u64; GENERATORS]; 4],
}

impl Digits {
    pub fn seeded_by(stream: &mut Stream) -> Self {
        Self { state: [[(); GENERATORS]; 4].map(|words| words.map(|()| stream.next_u64())) }
    }

    /// Fills row `i` with digits below `items - i`, for up to 52 items. Returns the lanes that were not given up.
    #[inline(always)]
    pub fn draw<S: Simd>(&mut self, simd: S, items: usize, rows: &mut [Row]) -> u64 {
        let mut uniform = 0;
        for first in (0..GENERATORS).step_by(S::u64s::LEN) {
            let mut state = [S::u64s::splat(simd, 0); 4];
            for (vector, words) in state.iter_mut().zip(&self.state) {
                *vector = load(simd, words, first);
            }
            // Not 0 once a lane is given up, and always below 256.
            let mut even_shortfall = S::u16s::splat(simd, 0);
            let mut odd_shortfall = S::u16s::splat(simd, 0);
            for (drawn, row) in rows.iter_mut().enumerate() {
                let bound = S::u16s::splat(simd, (items - drawn) as u16);
                let least = S::u16s::splat(simd, LEAST_LOW_HALF[items - drawn]);
                let even: S::u16s = next::<S>(&mut state).bitcast();
                let odd: S::u16s = next::<S>(&mut state).bitcast();
                // digit = the high half of bits × bound, which for an odd lane goes in the high byte
                let digits =
                    multiply_high::<S>(even, bound) | multiply_high::<S>(odd, bound << 8) & 0xff00;
                store::<S, S::i8s>(digits.bitcast(), row, first * LANES_EACH);
                // give up if the low half of bits × bound is below the least
                even_shortfall |= least.saturating_sub(even * bound);
                odd_shortfall |= least.saturating_sub(odd * bound);
            }
            let shortfalls: S::u8s = (even_shortfall | odd_shortfall << 8).bitcast();
            uniform |= shortfalls.simd_eq(0).to_bitmask() << (first * LANES_EACH);
            for (vector, words) in state.into_iter().zip(&mut self.state) {
                store(vector, words, first);
            }
        }
        uniform
    }
}

/// A step of xoshiro256++ in each lane.
#[inline(always)]
fn next<S: Simd>([a, b, c, d]: &mut [S::u64s; 4]) -> S::u64s {
    let word = rotate_left::<S>(*a + *d, 23) + *a;
    let shifted = *b << 17;
    *c ^= *a;
    *d ^= *b;
    *b ^= *c;
    *a ^= *d;
    *c ^= shifted;
    *d = rotate_left::<S>(*d, 45);
    word
}

#[inline(always)]
fn rotate_left<S: Simd>(words: S::u64s, count: u32) -> S::u64s {
    words << count | words >> (u64::BITS - count)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::simd::{Backend, vectorize};

    /// The generator as its authors write it.
    fn plain_next(s: &mut [u64; 4]) -> u64 {
        let word = s[0].wrapping_add(s[3]).rotate_left(23).wrapping_add(s[0]);
        let t = s[1] << 17;
        s[2] ^= s[0];
        s[3] ^= s[1];
        s[1] ^= s[2];
        s[0] ^= s[3];
        s[2] ^= t;
        s[3] = s[3].rotate_left(45);
        word
    }

    #[test]
    fn lanes_draw_and_give_up_as_plain_generators_do() {
        const ITEMS: u32 = 52;

        for backend in Backend::available() {
            let mut digits = Digits::seeded_by(&mut Stream::new(1));
            let mut generators: [_; GENERATORS] =
                std::array::from_fn(|nth| digits.state.map(|words| words[nth]));
            let mut given_up = 0;
            for _ in 0..50 {
                let mut rows = [[0; WIDTH]; ITEMS as usize];
                let uniform =
                    vectorize!(backend, simd => digits.draw(simd, ITEMS as usize, &mut rows));
                let mut expected = u64::MAX;
                for (bound, row) in (1..=ITEMS).rev().zip(rows) {
                    let words = generators.each_mut().map(|s| [plain_next(s), plain_next(s)]);
                    for (lane, digit) in row.into_iter().enumerate() {
                        let bits = (words[lane / 8][lane % 2] >> (lane % 8 / 2 * 16)) as u16;
                        let product = u32::from(bits) * bound;
                        assert_eq!(digit as u32, product >> 16);
                        expected &= !(u64::from(product % 65_536 < 65_536 % bound) << lane);
                    }
                }
                assert_eq!(uniform, expected);
                given_up += uniform.count_zeros();
            }
            assert!(given_up > 0);
        }
    }
}
