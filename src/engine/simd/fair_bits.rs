//! Sixteen random bits for each of 64 trials, which Lemire's method can turn into fair digits.
//!
//! ```text
//!   take 16 words, as 64 lanes of 16 bits
//!   for each lane that is rejected, in order:
//!       take words until the low 16 bits of one are not, and put those in the lane
//! ```

use super::load;
use super::supply::Supply;
use crate::engine::Stream;
use fearless_simd::prelude::*;

const LANES: usize = 64;
const WORDS: usize = LANES / 4;

pub(crate) type Bits = [u16; LANES];

/// Which bits would make some numbers below `bound` likelier than others.
#[derive(Clone, Copy)]
pub(crate) struct Unfair {
    bound: u16,
    least: u16,
}

impl Unfair {
    #[inline(always)]
    pub fn below(bound: u16) -> Self {
        Self { bound, least: bound.wrapping_neg() % bound }
    }

    #[inline(always)]
    fn rejects(self, bits: u16) -> bool {
        bits.wrapping_mul(self.bound) < self.least
    }

    /// A bit for each lane that it rejects.
    #[inline(always)]
    fn lanes<S: Simd>(self, simd: S, bits: &Bits) -> u64 {
        let half = S::u16s::LEN;
        let mut rejected = 0;
        for at in (0..LANES).step_by(2 * half) {
            let low = (load::<S, S::u16s>(simd, bits, at) * self.bound).simd_lt(self.least);
            let high = (load::<S, S::u16s>(simd, bits, at + half) * self.bound).simd_lt(self.least);
            let both = low.to_vector().saturating_narrow(high.to_vector());
            rejected |= both.simd_lt(0).to_bitmask() << at;
        }
        rejected
    }

    #[inline(always)]
    fn replace<S: Simd>(self, simd: S, bits: &mut Bits, mut next_word: impl FnMut() -> u64) {
        let mut rejected = self.lanes(simd, bits);
        while rejected != 0 {
            let fresh = next_word() as u16;
            if !self.rejects(fresh) {
                bits[rejected.trailing_zeros() as usize] = fresh;
                rejected &= rejected - 1;
            }
        }
    }
}

/// A [`Stream`], or a [`Supply`] of one, which gives the same bits sooner.
pub(crate) trait FairBits {
    fn fair_bits<S: Simd>(&mut self, simd: S, unfair: Unfair, bits: &mut Bits);
}

impl FairBits for Stream {
    #[inline(always)]
    fn fair_bits<S: Simd>(&mut self, simd: S, unfair: Unfair, bits: &mut Bits) {
        fill(self, bits);
        unfair.replace(simd, bits, || self.next_u64());
    }
}

/// Kept out of the kernels, where the compiler would spread the generator over vectors at a loss.
#[inline(never)]
fn fill(stream: &mut Stream, bits: &mut Bits) {
    for four in bits.as_chunks_mut().0 {
        *four = quarters(stream.next_u64());
    }
}

#[inline(always)]
fn quarters(word: u64) -> [u16; 4] {
    std::array::from_fn(|quarter| (word >> (16 * quarter)) as u16)
}

impl FairBits for Supply {
    #[inline(always)]
    fn fair_bits<S: Simd>(&mut self, simd: S, unfair: Unfair, bits: &mut Bits) {
        #[cfg(target_arch = "x86_64")]
        if let fearless_simd::Level::Avx512(avx512) = simd.level()
            && let Some(used) = x86::all_at_once(avx512, self.ahead(), unfair, bits)
        {
            return self.skip(used);
        }
        // One word at a time, generating costs least while the vectors have other work.
        if let Some(stream) = self.stream_if_empty() {
            return stream.fair_bits(simd, unfair, bits);
        }
        for (four, &word) in bits.as_chunks_mut().0.iter_mut().zip(&self.ahead()[..WORDS]) {
            *four = quarters(word);
        }
        self.skip(WORDS);
        unfair.replace(simd, bits, || self.next_u64());
    }
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use super::{Bits, Unfair, WORDS};
    use fearless_simd::prelude::*;
    use fearless_simd::{kernel, u16x32, u64x8};
    use std::arch::x86_64::*;

    kernel!(
        /// Replaces the rejected lanes from the eight *spare* words after the sixteen. Returns the
        /// number of words used, or `None` if too few of those are fair.
        #[inline(always)]
        pub fn all_at_once(
            avx512: Avx512,
            words: &[u64],
            unfair: Unfair,
            bits: &mut Bits,
        ) -> Option<usize> {
            let eight = |at: usize| u64x8::from_slice(avx512, &words[at..at + 8]).into();
            let bound = _mm512_set1_epi16(unfair.bound as i16);
            let least = _mm512_set1_epi16(unfair.least as i16);
            let rejected = |bits| _mm512_cmplt_epu16_mask(_mm512_mullo_epi16(bits, bound), least);

            let spares = _mm512_zextsi128_si512(_mm512_cvtepi64_epi16(eight(WORDS)));
            let fair = !rejected(spares) & 0xff;
            let mut replaced = 0;
            for (half, bits) in bits.as_chunks_mut::<32>().0.iter_mut().enumerate() {
                let lanes = eight(8 * half);
                let unused = _pdep_u32(u32::MAX.unbounded_shl(replaced), fair);
                let fresh = _mm512_maskz_compress_epi16(unused, spares);
                let mended = _mm512_mask_expand_epi16(lanes, rejected(lanes), fresh);
                u16x32::simd_from(avx512, mended).store_slice(bits);
                replaced += rejected(lanes).count_ones();
            }
            // The bit above the last spare that was used.
            let end = _pdep_u32(1u32.unbounded_shl(replaced), fair << 1 | 1);
            (end != 0).then(|| WORDS + end.trailing_zeros() as usize)
        }
    );
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::simd::{Backend, vectorize};

    #[test]
    fn a_supply_gives_the_bits_of_its_stream() {
        for backend in Backend::available() {
            let mut stream = Stream::new(1);
            let mut supply = Supply::new(stream.clone(), backend);
            // The greatest bounds reject half of the lanes.
            for bound in (1..40_000).step_by(7) {
                if bound % 1000 == 0 {
                    assert_eq!(supply.next_u64(), stream.next_u64());
                }
                let mut bits = [[0; LANES]; 2];
                vectorize!(backend, simd => {
                    stream.fair_bits(simd, Unfair::below(bound), &mut bits[0]);
                    supply.fair_bits(simd, Unfair::below(bound), &mut bits[1]);
                });
                assert_eq!(bits[0], bits[1], "{bound}");
            }
        }
    }
}
