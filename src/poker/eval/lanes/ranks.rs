//! Sets of ranks in 16-bit lanes, and the rows of cards that they are gathered from.
//!
//! A set has bit 0 for a two and bit 12 for an ace, so sets of one size compare as their ranks do.

use crate::engine::simd::draws::Row;
use crate::engine::simd::look_up_bytes;
use crate::engine::simd::words::{if_any, widen_in_blocks};
use crate::poker::eval::rows::CardLanes;
use fearless_simd::prelude::*;

/// The ranks that some cards hold at least once, twice, three times and four times.
#[derive(Clone, Copy)]
pub(crate) struct Copies<V> {
    pub once: V,
    pub twice: V,
    pub thrice: V,
    pub four_times: V,
}

/// The ranks of a board or of a hand.
#[derive(Clone, Copy)]
pub(crate) struct RankSets<V> {
    pub copies: Copies<V>,
    /// Those in the suit that could make a flush.
    pub suited: V,
}

/// For the low byte of a set and then for the high one, the bit that each rank has there, if any.
pub(crate) type RankBits = [[u8; 16]; 2];

/// The low and the high bytes of the ranks of `rows` from the lane `at` on, and how many cards are of
/// `suit`. Each byte is gathered apart, since a vector holds twice as many bytes as words.
///
/// ```text
///   for each card:
///       if its rank was held three times, it is now held four times; and so on down to once
///       if it is of the suit, its rank is suited
/// ```
#[inline(always)]
pub(crate) fn gather_bytes<S: Simd>(
    rows: &[Row],
    at: usize,
    suit: S::u8s,
    bits: RankBits,
) -> ([RankSets<S::u8s>; 2], S::i8s) {
    let simd = suit.token();
    let none = S::u8s::splat(simd, 0);
    let copies = Copies { once: none, twice: none, thrice: none, four_times: none };
    let mut bytes = [RankSets { copies, suited: none }; 2];
    let mut in_suit = S::i8s::splat(simd, 0);
    for row in rows {
        let cards = CardLanes::load(simd, row, at);
        let is_suited = cards.suit.simd_eq(suit);
        in_suit -= is_suited.to_vector();
        for (RankSets { copies, suited }, bits) in bytes.iter_mut().zip(bits) {
            let rank = look_up_bytes::<S>(bits, cards.rank);
            copies.four_times |= copies.thrice & rank;
            copies.thrice |= copies.twice & rank;
            copies.twice |= copies.once & rank;
            copies.once |= rank;
            *suited |= is_suited.select(rank, none);
        }
    }
    (bytes, in_suit)
}

/// The ranks of `rows` from the lane `at` on, in two halves, and how many cards are of `suit`.
#[inline(always)]
pub(super) fn gather<S: Simd, const CARDS: usize>(
    rows: &[Row; CARDS],
    at: usize,
    suit: S::u8s,
) -> ([RankSets<S::u16s>; 2], S::i8s) {
    const TWO_FIRST: RankBits = [
        [1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0, 0],
        [0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 4, 8, 16, 0, 0, 0],
    ];

    let ([low, high], in_suit) = gather_bytes::<S>(rows, at, suit, TWO_FIRST);
    let once = widen_in_blocks::<S>(low.copies.once, high.copies.once);
    let twice = widen_in_blocks::<S>(low.copies.twice, high.copies.twice);
    let thrice = widen_in_blocks::<S>(low.copies.thrice, high.copies.thrice);
    let four_times = widen_in_blocks::<S>(low.copies.four_times, high.copies.four_times);
    let suited = widen_in_blocks::<S>(low.suited, high.suited);
    let half = |half: usize| RankSets {
        copies: Copies {
            once: once[half],
            twice: twice[half],
            thrice: thrice[half],
            four_times: four_times[half],
        },
        suited: suited[half],
    };
    ([half(0), half(1)], in_suit)
}

/// Lanes of all ones or all zeros, in the halves of [`gather`].
#[inline(always)]
pub(super) fn flags<S: Simd>(mask: S::mask8s) -> [S::u16s; 2] {
    let bytes = mask.to_vector().cast_unsigned();
    widen_in_blocks::<S>(bytes, bytes)
}

/// The set of the lowest rank alone.
#[inline(always)]
pub(super) fn lowest<S: Simd>(ranks: S::u16s) -> S::u16s {
    ranks & !(ranks - 1)
}

#[inline(always)]
pub(super) fn without_lowest<S: Simd>(ranks: S::u16s) -> S::u16s {
    ranks & (ranks - 1)
}

/// `ranks` without the lowest, unless that is the only one.
#[inline(always)]
pub(super) fn without_spare<S: Simd>(ranks: S::u16s) -> S::u16s {
    let lowest = lowest::<S>(ranks);
    ranks ^ if_any::<S>(ranks ^ lowest, lowest)
}
