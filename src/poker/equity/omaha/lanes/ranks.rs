//! Sets of ranks in 16-bit lanes, and the rows of cards that they are gathered from.
//!
//! ```text
//!   bit   12 11 10  9  8  7  6  5  4  3  2  1  0
//!   rank   2  3  4  5  6  7  8  9  T  J  Q  K  A
//! ```
//!
//! The ace comes first so that a set's best rank is its lowest bit, which two operations find.

use crate::engine::simd::draws::Row;
use crate::engine::simd::look_up_bytes;
use crate::poker::eval::lanes::ranks::{RankBits, gather_bytes};
use fearless_simd::prelude::*;

/// The ranks of a hand or of a board.
#[derive(Clone, Copy)]
pub(super) struct Held<V> {
    /// Those that it holds at least once, twice and three times.
    pub once: V,
    pub twice: V,
    pub thrice: V,
    /// Those that it holds in the suit of which the board has most.
    pub suited: V,
}

/// The ranks held in `rows`, for the first and the second half of the lanes from `at` on.
#[inline(always)]
pub(super) fn gather<S: Simd>(rows: &[Row], at: usize, suit: S::u8s) -> [Held<S::u16s>; 2] {
    const ACE_FIRST: RankBits = [
        [0, 0, 0, 0, 0, 128, 64, 32, 16, 8, 4, 2, 1, 0, 0, 0],
        [16, 8, 4, 2, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0],
    ];

    let ([low, high], _) = gather_bytes::<S>(rows, at, suit, ACE_FIRST);
    let once = join::<S>(low.copies.once, high.copies.once);
    let twice = join::<S>(low.copies.twice, high.copies.twice);
    let thrice = join::<S>(low.copies.thrice, high.copies.thrice);
    let suited = join::<S>(low.suited, high.suited);
    [
        Held { once: once[0], twice: twice[0], thrice: thrice[0], suited: suited[0] },
        Held { once: once[1], twice: twice[1], thrice: thrice[1], suited: suited[1] },
    ]
}

#[inline(always)]
fn join<S: Simd>(low: S::u8s, high: S::u8s) -> [S::u16s; 2] {
    let (first, second) = low.interleave(high);
    [first.bitcast(), second.bitcast()]
}

/// Whether the set has a rank.
#[inline(always)]
pub(super) fn any<S: Simd>(ranks: S::u16s) -> S::mask16s {
    ranks.simd_ne(0)
}

/// Whether the set has two ranks or more.
#[inline(always)]
pub(super) fn several<S: Simd>(ranks: S::u16s) -> S::mask16s {
    any::<S>(without_best::<S>(ranks))
}

/// The set of the best rank alone.
#[inline(always)]
pub(super) fn best<S: Simd>(ranks: S::u16s) -> S::u16s {
    ranks & !(ranks - 1)
}

#[inline(always)]
pub(super) fn without_best<S: Simd>(ranks: S::u16s) -> S::u16s {
    ranks & (ranks - 1)
}

/// The set where `condition` holds, and the empty set elsewhere.
#[inline(always)]
pub(super) fn only_if<S: Simd>(condition: S::mask16s, ranks: S::u16s) -> S::u16s {
    ranks & condition.to_vector().cast_unsigned()
}

/// For a set of one rank, from 1 for a two to 13 for an ace. For the empty set, 0.
#[inline(always)]
pub(super) fn height<S: Simd>(rank: S::u16s) -> S::u16s {
    /// A de Bruijn sequence: shifted up by 0 to 12, its top four bits differ, and are never 0.
    const SEQUENCE: u16 = 0x135e;
    const HEIGHTS: [u8; 16] = {
        let mut heights = [0; 16];
        let mut bit = 0;
        while bit < 13 {
            heights[(SEQUENCE << bit >> 12) as usize] = 13 - bit;
            bit += 1;
        }
        heights
    };
    look_up_bytes::<S>(HEIGHTS, ((rank * SEQUENCE) >> 12).bitcast()).bitcast()
}
