//! Cards in [`Row`]s: a hand or a board takes a row for each of its cards, and a lane for each deal.

use crate::engine::simd::draws::{Row, WIDTH};
use crate::poker::{Card, CardSet};

/// The row that has `card` in every lane.
pub(super) fn row_of(card: Card) -> Row {
    [card.0 as i8; WIDTH]
}

/// Puts the same `cards` in every lane of the first of `rows`.
pub(super) fn fill_rows(rows: &mut [Row], cards: CardSet) {
    for (row, card) in rows.iter_mut().zip(cards.iter()) {
        *row = row_of(card);
    }
}

/// The bits of the first `count` lanes.
pub(super) fn first_lanes(count: usize) -> u64 {
    if count < WIDTH { (1 << count) - 1 } else { u64::MAX }
}
