//! Named operations on byte lanes, and the passage between them and 32-bit lanes.
//!
//! One vector of bytes has a lane for each lane of four vectors of words, its *quarters*. They are
//! interleaved, so that no byte ever leaves its word:
//!
//! ```text
//!   bytes       | a0 b0 c0 d0 | a1 b1 c1 d1 | …
//!   quarter 0   |     a0      |     a1      | …
//!   quarter 1   |     b0      |     b1      | …
//! ```

use super::instruction::instruction;
use super::look_up_bytes;
use fearless_simd::prelude::*;
use fearless_simd::u8x16;

pub(crate) const QUARTERS: usize = 4;

/// The quarter that a byte lane stands for, and its lane there.
#[inline(always)]
pub(crate) fn quarter_and_lane(byte_lane: usize) -> (usize, usize) {
    let first_in_memory = if cfg!(target_endian = "little") { 0 } else { QUARTERS - 1 };
    ((byte_lane % QUARTERS) ^ first_in_memory, byte_lane / QUARTERS)
}

/// The low 16 bits of every lane of four quarters: half of the way to bytes.
#[derive(Clone, Copy)]
pub(crate) struct Halves<S: Simd> {
    even_quarters: S::u16s,
    odd_quarters: S::u16s,
}

impl<S: Simd> Halves<S> {
    #[inline(always)]
    pub fn of(quarters: [S::i32s; QUARTERS]) -> Self {
        Self {
            even_quarters: join_halves::<S>(quarters[0], quarters[2]),
            odd_quarters: join_halves::<S>(quarters[1], quarters[3]),
        }
    }

    /// The eight bits from bit `first` on, which is at most 8.
    #[inline(always)]
    pub fn byte_from(self, first: u32) -> S::i8s {
        join_bytes::<S>(self.even_quarters >> first, self.odd_quarters << (8 - first))
    }
}

/// The low half of each lane of `low`, and above it that of `high`.
#[inline(always)]
fn join_halves<S: Simd>(low: S::i32s, high: S::i32s) -> S::u16s {
    instruction!(Avx512, |low, high| {
        let low_half_to_high =
            _mm512_set4_epi32(0x0d0c_0000, 0x0908_0000, 0x0504_0000, 0x0100_0000);
        _mm512_mask_shuffle_epi8(low, 0xcccc_cccc_cccc_cccc, high, low_half_to_high)
    });
    (low & 0xffff | high << 16).bitcast()
}

/// The low byte of each lane of `low`, and the high byte of each lane of `high`.
#[inline(always)]
fn join_bytes<S: Simd>(low: S::u16s, high: S::u16s) -> S::i8s {
    instruction!(Avx2, |low, high| _mm256_blendv_epi8(high, low, _mm256_set1_epi16(0x00ff)));
    (low & 0x00ff | high & 0xff00).bitcast()
}

/// The low byte of every lane of four quarters.
#[inline(always)]
pub(crate) fn low_bytes<S: Simd>(quarters: [S::i32s; QUARTERS]) -> S::i8s {
    Halves::<S>::of(quarters).byte_from(0)
}

/// A quarter's bytes, each as byte `place` of a word that is otherwise zero.
#[inline(always)]
pub(crate) fn to_words<S: Simd>(bytes: S::i8s, quarter: usize, place: usize) -> S::i32s {
    let words: S::u32s = bytes.bitcast();
    let moved = if place > quarter {
        words << (8 * (place - quarter)) as u32
    } else {
        words >> (8 * (quarter - place)) as u32
    };
    (moved & (0xff << (8 * place))).cast_signed()
}

/// A quarter's bytes, each four times over in its word.
#[inline(always)]
pub(crate) fn fill_words<S: Simd>(bytes: S::i8s, quarter: usize) -> S::i32s {
    let (in_memory, _) = quarter_and_lane(quarter);
    let word_starts = u8x16::simd_from(bytes.token(), table!(|byte| byte - byte % QUARTERS as u32));
    let sources = S::u8s::block_splat(word_starts) + in_memory as u8;
    bytes.cast_unsigned().swizzle_dyn_within_blocks(sources).bitcast()
}

/// Where a quarter's bytes are negative.
#[inline(always)]
pub(crate) fn to_word_mask<S: Simd>(bytes: S::i8s, quarter: usize) -> S::mask32s {
    let words: S::i32s = bytes.bitcast();
    (words << (8 * (QUARTERS - 1 - quarter)) as u32).simd_lt(0)
}

/// `table[index]`, where `index` is in `0..16`. Elsewhere the result depends on the back end.
#[inline(always)]
pub(crate) fn look_up<S: Simd>(table: [u8; 16], index: S::i8s) -> S::i8s {
    look_up_bytes::<S>(table, index.cast_unsigned()).cast_signed()
}

/// Makes the table of an expression for [`look_up`].
macro_rules! table {
    (|$index:ident| $entry:expr) => {
        const {
            let mut table = [0; 16];
            let mut $index = 0u32;
            while $index < 16 {
                table[$index as usize] = $entry as u8;
                $index += 1;
            }
            table
        }
    };
}
pub(crate) use table;

/// One more than the position of the lowest bit that is set, or 16 if none is.
#[inline(always)]
pub(crate) fn first_set<S: Simd>(bits: S::i8s) -> S::i8s {
    const NONE: u32 = 16;
    let in_low = table!(|nibble| if nibble == 0 { NONE } else { nibble.trailing_zeros() + 1 });
    let in_high = table!(|nibble| if nibble == 0 { NONE } else { nibble.trailing_zeros() + 5 });
    let high = (bits.cast_unsigned() >> 4).cast_signed();
    look_up::<S>(in_low, bits & 15).min(look_up::<S>(in_high, high))
}
