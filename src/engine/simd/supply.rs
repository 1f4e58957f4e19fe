//! A stream whose words are generated ahead, so that a kernel can look at them before it knows how
//! many it needs.
//!
//! With AVX-512, each of 16 lanes, in two vectors, follows the generator 16 steps at a time:
//!
//! ```text
//!   lane 0:  word 0, 16, 32, …      state ← state × multiplier¹⁶ + the increments of 16 steps
//!   lane 1:  word 1, 17, 33, …
//! ```

use super::Backend;
use crate::engine::Stream;
use crate::engine::stream::{below, fraction};

/// The words that are generated together: 8 kB, a quarter of a first-level cache.
const BATCH: usize = 1024;
/// The most words that can be looked at.
const MOST_AHEAD: usize = 32;

/// The same words as its [`Stream`], in the same order.
pub(crate) struct Supply {
    stream: Stream,
    backend: Backend,
    words: Box<Line<[u64; MOST_AHEAD + BATCH]>>,
    next: usize,
}

/// Something that starts on a line of the cache.
#[derive(Clone)]
#[repr(align(64))]
pub(super) struct Line<T>(pub T);

impl Supply {
    pub fn new(stream: Stream, backend: Backend) -> Self {
        let words = Box::new(Line([0; MOST_AHEAD + BATCH]));
        Self { stream, backend, words, next: MOST_AHEAD + BATCH }
    }

    /// Some of the next words: at least 32. They stay until they are [skipped](Self::skip).
    #[inline(always)]
    pub fn ahead(&mut self) -> &[u64] {
        if self.next > BATCH {
            self.refill();
        }
        &self.words.0[self.next..]
    }

    /// Passes over some of the words [`ahead`](Self::ahead).
    #[inline(always)]
    pub fn skip(&mut self, words: usize) {
        self.next += words;
    }

    #[inline(always)]
    pub fn next_u64(&mut self) -> u64 {
        let word = self.ahead()[0];
        self.skip(1);
        word
    }

    /// As [`Stream::below`].
    #[inline]
    pub fn below(&mut self, bound: u64) -> u64 {
        below(bound, || self.next_u64())
    }

    /// As [`Stream::fraction`].
    #[inline]
    pub fn fraction(&mut self) -> f64 {
        fraction(self.next_u64())
    }

    #[inline(never)]
    fn refill(&mut self) {
        self.words.0.copy_within(BATCH.., 0);
        self.next -= BATCH;
        let batch = &mut self.words.0[MOST_AHEAD..];
        match self.backend.0 {
            // Narrower vectors have no 64-bit product, and are no faster than one word at a time.
            #[cfg(target_arch = "x86_64")]
            fearless_simd::Level::Avx512(avx512) => lanes::fill(avx512, &mut self.stream, batch),
            _ => batch.fill_with(|| self.stream.next_u64()),
        }
    }
}

/// PCG64-DXSM, as `rand_pcg` has it.
#[cfg(target_arch = "x86_64")]
mod lanes {
    use crate::engine::Stream;
    use fearless_simd::prelude::*;
    use fearless_simd::{Avx512, u64x8};

    const MULTIPLIER: u64 = 0xda94_2042_e4dd_58b5;
    const LANES: usize = 16;
    const FACTOR: u128 = (MULTIPLIER as u128).wrapping_pow(LANES as u32);
    const LOW_HALF: u64 = u32::MAX as u64;

    type Words = u64x8<Avx512>;

    /// Fills `words`, which are a multiple of the lanes.
    pub fn fill(simd: Avx512, stream: &mut Stream, words: &mut [u64]) {
        let increment = stream.0.stream() << 1 | 1;
        let step = |state: u128| state.wrapping_mul(MULTIPLIER.into()).wrapping_add(increment);
        let mut states = [stream.0.state(); LANES];
        for lane in 1..LANES {
            states[lane] = step(states[lane - 1]);
        }
        let addend = (0..LANES).fold(0, |state, _| step(state));
        stream.0.advance(words.len() as u128);
        simd.vectorize(
            #[inline(always)]
            move || {
                let lanes = |first: usize, shift: u32| {
                    Words::from_fn(simd, |lane| (states[first + lane] >> shift) as u64)
                };
                let mut vectors = [0, Words::LEN].map(|first| (lanes(first, 64), lanes(first, 0)));
                for words in words.as_chunks_mut::<LANES>().0 {
                    for (words, (high, low)) in words.chunks_mut(Words::LEN).zip(&mut vectors) {
                        output(*high, *low).store_slice(words);
                        (*high, *low) = multiply_add(*high, *low, FACTOR, addend);
                    }
                }
            },
        );
    }

    #[inline(always)]
    fn output(high: Words, low: Words) -> Words {
        let mixed = (high ^ (high >> 32)) * MULTIPLIER;
        (mixed ^ (mixed >> 48)) * (low | 1)
    }

    /// `high:low × factor + addend`, in 128 bits. The low words are multiplied as at school, in
    /// digits of 32 bits.
    #[inline(always)]
    fn multiply_add(high: Words, low: Words, factor: u128, addend: u128) -> (Words, Words) {
        let digit = |number: u128, place: u32| (number >> (32 * place)) as u64 & LOW_HALF;
        let digits = [low & LOW_HALF, low >> 32];
        let units = digits[0] * digit(factor, 0) + digit(addend, 0);
        let tens = digits[1] * digit(factor, 0) + digit(addend, 1) + (units >> 32);
        let more_tens = digits[0] * digit(factor, 1) + (tens & LOW_HALF);
        let carried = digits[1] * digit(factor, 1) + (tens >> 32) + (more_tens >> 32);
        let crossed = high * factor as u64 + low * (factor >> 64) as u64 + (addend >> 64) as u64;
        (carried + crossed, (more_tens << 32) | (units & LOW_HALF))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_back_end_gives_the_words_of_the_stream() {
        for (seed, backend) in (0..).zip(Backend::available()) {
            let mut stream = Stream::new(seed);
            let mut supply = Supply::new(stream.clone(), backend);
            for count in (0..=MOST_AHEAD).cycle().take(1000) {
                let words: Vec<_> = (0..count).map(|_| stream.next_u64()).collect();
                assert_eq!(supply.ahead()[..count], words);
                supply.skip(count);
                assert_eq!(supply.below(3 << 62), stream.below(3 << 62));
            }
        }
    }
}
