//! Which of a row's [cores](super::cores) the cards from the deck make into hands of their range.
//!
//! ```text
//!   in lanes       keep the hands whose pads all come after their stem
//!   in lanes       sort each hand's places, from which its index follows
//!   lane by lane   where the stem is the whole core, and so may be open:
//!                      keep the hands that the range has, and those as often as they weigh
//! ```

use crate::engine::Stream;
use crate::engine::combinations::members;
use crate::engine::simd::bytes::table;
use crate::engine::simd::draws::{Row, WIDTH};
use crate::engine::simd::{Backend, look_up_bytes, store, vectorize};
use crate::poker::card::RANKS;
use crate::poker::eval::rows::CardLanes;
use crate::poker::game::MOST_HOLE_CARDS;
use crate::poker::range::omaha::{Weights, index_of, index_of_places};
use crate::poker::{Card, CardSet};
use fearless_simd::prelude::*;
use std::sync::Arc;

/// How a player's cores become hands.
#[derive(Debug)]
pub(super) struct Padding {
    pub player: usize,
    pub pads: usize,
    /// By suit and then by rank, each card's number in the order of the deck, from 1.
    pub turns: [[u8; 16]; 4],
    pub check: PadCheck,
    /// The share of the cores whose stems are open.
    pub open_share: f64,
}

/// What is left to ask of pads that come after their stem.
#[derive(Debug)]
pub(super) enum PadCheck {
    /// Nothing: every stem is settled.
    Nothing,
    /// Whether the range has the hand.
    Hand(Arc<Weights>),
    /// That, and what it weighs beside its stem. The stems' weights are by their indices.
    Weight(Arc<Weights>, Vec<u64>),
}

impl Padding {
    /// The nominal nanoseconds that it takes to check a row with so many `live` lanes, fitted on a
    /// Zen 5.
    pub fn work(&self, live: u32) -> f64 {
        const ROW_WORK: f64 = 30.0;

        let lane_work = match self.check {
            PadCheck::Nothing => 0.0,
            PadCheck::Hand(_) => 6.0,
            PadCheck::Weight(..) => 20.0,
        };
        ROW_WORK + lane_work * self.open_share * f64::from(live)
    }

    /// The lanes of `live` in which `hand` is of the range, and has the stem of its core. A hand
    /// that weighs less than its stem is kept in proportion.
    pub fn completed(&self, backend: Backend, hand: &[Row], live: u64, stream: &mut Stream) -> u64 {
        let mut places = [[0; WIDTH]; MOST_HOLE_CARDS];
        let places = &mut places[..hand.len()];
        let [in_order, all_stem] = vectorize!(backend, simd => self.in_lanes(simd, hand, places));
        let live = live & in_order;
        let (PadCheck::Hand(weights) | PadCheck::Weight(weights, _)) = &self.check else {
            return live;
        };
        let in_doubt = live & all_stem;
        let mut indices = [0; WIDTH];
        let mut completed = 0;
        for lane in members(in_doubt) {
            indices[lane] = index_of_places(places.iter().map(|row| row[lane].into()));
        }
        for lane in members(in_doubt) {
            completed |= u64::from(weights.has_index(indices[lane])) << lane;
        }
        if let PadCheck::Weight(_, core_weights) = &self.check {
            let core = &hand[..hand.len() - self.pads];
            for lane in members(completed) {
                let core: CardSet = core.iter().map(|row| Card(row[lane] as u8)).collect();
                let heaviest = core_weights[index_of(core)] * weights.unit();
                completed ^= u64::from(stream.below(heaviest) >= weights.at(indices[lane])) << lane;
            }
        }
        completed | (live & !in_doubt)
    }

    /// Returns the lanes whose pads come after their stem, and those whose core is all stem. Fills
    /// `places` if they are needed.
    #[inline(always)]
    fn in_lanes<S: Simd>(&self, simd: S, hand: &[Row], places: &mut [[u8; WIDTH]]) -> [u64; 2] {
        let (core, pads) = hand.split_at(hand.len() - self.pads);
        let (mut in_order, mut all_stem) = (0, 0);
        for at in (0..WIDTH).step_by(S::u8s::LEN) {
            let last_of_stem = match core.first() {
                Some(row) => self.turn(CardLanes::load(simd, row, at)),
                None => S::u8s::splat(simd, 0),
            };
            let mut first_of_pads = S::u8s::splat(simd, u8::MAX);
            for row in pads {
                first_of_pads = first_of_pads.min(self.turn(CardLanes::load(simd, row, at)));
            }
            in_order |= last_of_stem.simd_lt(first_of_pads).to_bitmask() << at;
            if matches!(self.check, PadCheck::Nothing) {
                continue;
            }
            let mut last_of_core = last_of_stem;
            for row in core.iter().skip(1) {
                last_of_core = last_of_core.max(self.turn(CardLanes::load(simd, row, at)));
            }
            all_stem |= last_of_core.simd_eq(last_of_stem).to_bitmask() << at;
            sort_places(simd, hand, at, places);
        }
        [in_order, all_stem]
    }

    #[inline(always)]
    fn turn<S: Simd>(&self, cards: CardLanes<S>) -> S::u8s {
        let mut turn = look_up_bytes::<S>(self.turns[0], cards.rank);
        for suit in 1..4 {
            let in_suit = look_up_bytes::<S>(self.turns[suit], cards.rank);
            turn = cards.suit.simd_eq(suit as u8).select(in_suit, turn);
        }
        turn
    }
}

/// Fills `sorted` with the places of the cards of `hand` from the lane `at` on, the lowest first.
#[inline(always)]
fn sort_places<S: Simd>(simd: S, hand: &[Row], at: usize, sorted: &mut [[u8; WIDTH]]) {
    const SUIT_STARTS: [u8; 16] = table!(|suit| suit * RANKS as u32);

    let mut places = [S::u8s::splat(simd, u8::MAX); MOST_HOLE_CARDS];
    for row in hand {
        let cards = CardLanes::load(simd, row, at);
        // An insertion: each of the places so far keeps the lower, and passes the higher on.
        let mut passed = look_up_bytes::<S>(SUIT_STARTS, cards.suit) + cards.rank;
        for place in &mut places {
            (*place, passed) = (passed.min(*place), passed.max(*place));
        }
    }
    for (row, place) in sorted.iter_mut().zip(places) {
        store(place, row, at);
    }
}
