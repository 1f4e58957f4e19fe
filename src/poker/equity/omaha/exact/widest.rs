//! The hands of the widest range, which meet one board and one matchup at a time, a row at a time.

use super::list::HandList;
use crate::engine::simd::draws::{Row, WIDTH};
use crate::engine::simd::{Backend, look_up_bytes, vectorize};
use crate::poker::CardSet;
use crate::poker::equity::omaha::lanes::OmahaShowdown;
use crate::poker::equity::spot::{Holding, Spot};
use crate::poker::equity::sums::Sums;
use crate::poker::eval::rows::CardLanes;
use fearless_simd::prelude::*;

#[derive(Debug)]
pub(super) struct WidestRange {
    player: usize,
    hands: HandList,
}

impl WidestRange {
    pub fn new(spot: &Spot, player: usize) -> Self {
        Self { player, hands: HandList::new(spot, player) }
    }

    /// About how many rows a player's hands take. Those of a row have one weight.
    pub fn rows(spot: &Spot, player: usize) -> u64 {
        let weights = match &spot.holdings[player] {
            Holding::Weighted(weights) => weights.different() as u64,
            _ => 1,
        };
        spot.choices[player] / WIDTH as u64 + weights
    }

    /// Adds to `sums` the hands that have none of the `taken` cards, `weight` times over. The
    /// board must be laid, and the other hands shown.
    pub fn play(
        &self,
        backend: Backend,
        taken: CardSet,
        weight: f64,
        showdown: &mut OmahaShowdown,
        sums: &mut Sums,
    ) {
        let mut taken_suits = [0; 16];
        for card in taken.iter() {
            taken_suits[usize::from(card.rank_index())] |= 1 << card.suit_index();
        }
        for group in self.hands.groups() {
            for (rows, filled) in group.in_rows() {
                let live =
                    filled & vectorize!(backend, simd => lanes_without(simd, taken_suits, rows));
                if live != 0 {
                    showdown.show(self.player, rows);
                    showdown.settle(live, 1);
                }
            }
            showdown.drain(sums, weight * group.weight as f64);
        }
    }
}

/// The lanes that have no taken card. For each rank, `taken_suits` has a bit for each suit.
#[inline(always)]
fn lanes_without<S: Simd>(simd: S, taken_suits: [u8; 16], hands: &[Row]) -> u64 {
    const SUIT_BITS: [u8; 16] = [1, 2, 4, 8, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0];

    let mut lanes = 0;
    for at in (0..WIDTH).step_by(S::u8s::LEN) {
        let mut clashes = S::u8s::splat(simd, 0);
        for row in hands {
            let cards = CardLanes::load(simd, row, at);
            clashes |= look_up_bytes::<S>(taken_suits, cards.rank)
                & look_up_bytes::<S>(SUIT_BITS, cards.suit);
        }
        lanes |= clashes.simd_eq(0).to_bitmask() << at;
    }
    lanes
}
