//! Who takes each pot of a row.

use super::score::{LaneScore, place};
use crate::engine::simd::draws::{Row, WIDTH};
use crate::engine::simd::words::narrow_in_blocks;
use crate::engine::simd::{load, store};
use fearless_simd::prelude::*;

/// What becomes of a pot that several hands tie for.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Ties {
    Split,
    ToTheEarliest,
}

/// A seat's hands in a row, and once they are settled, what came of them.
#[derive(Clone)]
#[repr(align(64))]
pub(crate) struct SeatRow {
    made: [u16; WIDTH],
    kickers: [u16; WIDTH],
    places: Row,
    ways: Row,
}

impl SeatRow {
    /// Takes the scores of the lanes from `at` on, in the halves of `widen_in_blocks`.
    #[inline(always)]
    pub fn show<S: Simd>(&mut self, at: usize, scores: [LaneScore<S>; 2]) {
        for (half, score) in scores.into_iter().enumerate() {
            store(score.made, &mut self.made, at + half * S::u16s::LEN);
            store(score.kickers, &mut self.kickers, at + half * S::u16s::LEN);
        }
        let places =
            narrow_in_blocks::<S>([place::<S>(scores[0].made), place::<S>(scores[1].made)]);
        store(places.cast_signed(), &mut self.places, at);
    }

    /// The places of its categories. 0 in a lane that is not `live`.
    #[inline(always)]
    pub fn places<S: Simd>(&self, at: usize, live: S::mask8s) -> S::u8s {
        (load::<S, S::i8s>(live.token(), &self.places, at) & live.to_vector()).cast_unsigned()
    }

    /// The ways in which it shares the pot. 0 where it does not, and in a lane that is not live.
    #[inline(always)]
    pub fn ways<S: Simd>(&self, simd: S, at: usize) -> S::u8s {
        load::<S, S::i8s>(simd, &self.ways, at).cast_unsigned()
    }

    pub fn row_of_ways(&self) -> &Row {
        &self.ways
    }
}

pub(crate) struct Pots {
    seats: Vec<SeatRow>,
}

impl Pots {
    pub fn new(players: usize) -> Self {
        let seat = SeatRow { made: [0; _], kickers: [0; _], places: [0; _], ways: [0; _] };
        Self { seats: vec![seat; players] }
    }

    #[inline(always)]
    pub fn seats(&self) -> &[SeatRow] {
        &self.seats
    }

    #[inline(always)]
    pub fn seats_mut(&mut self) -> &mut [SeatRow] {
        &mut self.seats
    }

    /// Settles the lanes from `at` on, once every seat has shown. Returns the number of winners.
    ///
    /// ```text
    ///   best made    = the greatest of the seats' made
    ///   best kickers = the greatest of the kickers of the seats that have the best made
    ///   the seats that have both win, or where ties go to the earliest, the first of them
    ///   a winner's ways = the number of winners
    /// ```
    #[inline(always)]
    pub fn settle<S: Simd>(&mut self, at: usize, live: S::mask8s, ties: Ties) -> S::u8s {
        let simd = live.token();
        let halves = [at, at + S::u16s::LEN];
        let none = S::u16s::splat(simd, 0);

        let mut best_made = [none; 2];
        for seat in &self.seats {
            for (best, at) in best_made.iter_mut().zip(halves) {
                *best = best.max(load::<S, S::u16s>(simd, &seat.made, at));
            }
        }
        // A seat without the best made gets kickers of -1, which are below any.
        let mut best_kickers = [none.cast_signed(); 2];
        for seat in &mut self.seats {
            for (half, at) in halves.into_iter().enumerate() {
                let contends = best_made[half].simd_eq(load::<S, S::u16s>(simd, &seat.made, at));
                let kickers = contends.select(load(simd, &seat.kickers, at), !none);
                best_kickers[half] = best_kickers[half].max(kickers.cast_signed());
                store(kickers, &mut seat.kickers, at);
            }
        }
        // A seat wins where it falls short by nothing. Its ways are first a mask of that.
        let mut winners = S::i8s::splat(simd, 0);
        let mut is_open = live;
        for seat in &mut self.seats {
            let mut shortfalls = [none; 2];
            for (half, at) in halves.into_iter().enumerate() {
                let kickers: S::u16s = load(simd, &seat.kickers, at);
                shortfalls[half] = best_kickers[half].cast_unsigned() - kickers;
            }
            let wins = narrow_in_blocks::<S>(shortfalls).simd_eq(0) & is_open;
            if ties == Ties::ToTheEarliest {
                is_open &= !wins;
            }
            winners -= wins.to_vector();
            store(wins.to_vector(), &mut seat.ways, at);
        }
        for seat in &mut self.seats {
            store(load::<S, S::i8s>(simd, &seat.ways, at) & winners, &mut seat.ways, at);
        }
        winners.cast_unsigned()
    }
}
