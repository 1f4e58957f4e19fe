//! The hands of the widest range, laid out in lanes to meet one board and one matchup at a time.

use crate::engine::simd::draws::{Row, WIDTH};
use crate::engine::simd::{Backend, load, look_up_bytes, vectorize};
use crate::poker::CardSet;
use crate::poker::equity::omaha::lanes::{Showdown, first_lanes};
use crate::poker::equity::omaha::spot::{Spot, fill_lane};
use crate::poker::equity::sums::Sums;
use fearless_simd::prelude::*;
use std::collections::BTreeMap;

/// The hands that have one weight.
#[derive(Debug, Default)]
struct Group {
    /// A row for each hole card, and so on for every 64 hands.
    rows: Vec<Row>,
    hands: usize,
}

#[derive(Debug)]
pub(super) struct Widest {
    player: usize,
    hole_cards: usize,
    by_weight: BTreeMap<u64, Group>,
}

impl Widest {
    pub fn new(spot: &Spot, player: usize) -> Self {
        let hole_cards = spot.game.hole_cards();
        let mut by_weight = BTreeMap::<u64, Group>::new();
        for (hand, weight) in spot.hands(player) {
            let group = by_weight.entry(weight).or_default();
            let first_row = group.hands / WIDTH * hole_cards;
            group.rows.resize(first_row + hole_cards, [0; WIDTH]);
            fill_lane(&mut group.rows[first_row..], group.hands % WIDTH, hand);
            group.hands += 1;
        }
        Self { player, hole_cards, by_weight }
    }

    /// Adds to `sums` the hands that have none of the `taken` cards, `weight` times over. The
    /// board must be laid, and the other hands shown.
    pub fn play(
        &self,
        backend: Backend,
        taken: CardSet,
        weight: f64,
        showdown: &mut Showdown,
        sums: &mut Sums,
    ) {
        let mut taken_suits = [0; 16];
        for card in taken.iter() {
            taken_suits[usize::from(card.rank_index())] |= 1 << card.suit_index();
        }
        for (&own_weight, group) in &self.by_weight {
            for (nth, hands) in group.rows.chunks(self.hole_cards).enumerate() {
                let free = vectorize!(backend, simd => lanes_without(simd, taken_suits, hands));
                let live = free & first_lanes(group.hands - nth * WIDTH);
                if live != 0 {
                    showdown.show(self.player, hands);
                    showdown.settle(live, 1);
                }
            }
            showdown.drain(sums, weight * own_weight as f64);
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
            let cards: S::u8s = load::<S, S::i8s>(simd, row, at).bitcast();
            clashes |= look_up_bytes::<S>(taken_suits, cards >> 2)
                & look_up_bytes::<S>(SUIT_BITS, cards & 3);
        }
        lanes |= clashes.simd_eq(0).to_bitmask() << at;
    }
    lanes
}
