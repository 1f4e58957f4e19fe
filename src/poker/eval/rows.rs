//! Cards in [`Row`]s: a hand or a board takes a row for each of its cards, and a lane for each deal.

use crate::engine::simd::draws::{Row, WIDTH};
use crate::engine::simd::load;
use crate::poker::game::BOARD_CARDS;
use crate::poker::{Card, CardSet};
use fearless_simd::prelude::*;

/// A row of whole deals.
pub(crate) struct Dealt<'a> {
    pub board: &'a [Row; BOARD_CARDS],
    /// The first player's cards, the second's, and so on.
    pub hands: &'a [Row],
    /// A bit for each lane that counts. The others may hold any bytes.
    pub live: u64,
}

/// The ranks and the suits of a vector of cards.
#[derive(Clone, Copy)]
pub(crate) struct CardLanes<S: Simd> {
    /// From 0 for a two.
    pub rank: S::u8s,
    pub suit: S::u8s,
}

impl<S: Simd> CardLanes<S> {
    /// The cards of `row` from the lane `at` on.
    #[inline(always)]
    pub fn load(simd: S, row: &Row, at: usize) -> Self {
        let cards: S::u8s = load::<S, S::i8s>(simd, row, at).bitcast();
        Self { rank: cards >> 2, suit: cards & 3 }
    }
}

/// The lanes from `at` on whose bits are set in `live`.
#[inline(always)]
pub(crate) fn live_lanes<S: Simd>(simd: S, live: u64, at: usize) -> S::mask8s {
    S::mask8s::from_bitmask(simd, live >> at)
}

/// The bits that are set in at least three of five vectors.
#[inline(always)]
pub(crate) fn majority<S: Simd, V: SimdInt<S>>([a, b, c, d, e]: [V; 5]) -> V {
    let two_of_first = (a & b) | (c & (a | b));
    let all_of_first = a & b & c;
    let one_of_first = a | b | c;
    all_of_first | (two_of_first & (d | e)) | (one_of_first & d & e)
}

/// Of a board, the suit of three or more cards. Any suit if there is none.
#[inline(always)]
pub(crate) fn flush_suit<S: Simd>(simd: S, board: &[Row; BOARD_CARDS], at: usize) -> S::u8s {
    let mut suits = [S::u8s::splat(simd, 0); BOARD_CARDS];
    for (suit, row) in suits.iter_mut().zip(board) {
        *suit = CardLanes::load(simd, row, at).suit;
    }
    // If three cards share a suit, they outvote the others on both of its bits.
    majority(suits)
}

/// The row that has `card` in every lane.
pub(crate) fn row_of(card: Card) -> Row {
    [card.0 as i8; WIDTH]
}

/// Puts the same `cards` in every lane of the first of `rows`.
pub(crate) fn fill_rows(rows: &mut [Row], cards: CardSet) {
    for (row, card) in rows.iter_mut().zip(cards.iter()) {
        *row = row_of(card);
    }
}

/// Rows of which the first have the same `cards` in every lane.
pub(crate) fn rows_of<const N: usize>(cards: CardSet) -> [Row; N] {
    let mut rows = [[0; WIDTH]; N];
    fill_rows(&mut rows, cards);
    rows
}

/// The bits of the first `count` lanes.
pub(crate) fn first_lanes(count: usize) -> u64 {
    if count < WIDTH { (1 << count) - 1 } else { u64::MAX }
}

/// The first `count` of `lanes`.
#[inline(always)]
pub(crate) fn first_of(mut lanes: u64, count: usize) -> u64 {
    while count < WIDTH && lanes.count_ones() as usize > count {
        lanes ^= 1 << lanes.ilog2();
    }
    lanes
}
