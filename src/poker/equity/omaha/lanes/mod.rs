//! Omaha showdowns, 64 at a time: each lane of a few [`Row`]s of cards is a deal of its own.
//!
//! ```text
//!   lay      prepare what all the seats need to know of the board
//!   show     for each seat, score its best high and, in hi/lo, its best low
//!   settle   find the seats with the best high, and those with the best low
//!            where there is a low, count two halves; elsewhere, a whole pot for the high
//! ```
//!
//! Each step picks the back end for itself, so that it is compiled once for all the methods that use it.

mod counts;
mod high;
mod low;
mod ranks;

pub(super) use counts::MOST_SEATS;

use crate::engine::simd::draws::{Row, WIDTH};
use crate::engine::simd::{Backend, load, store, vectorize};
use crate::poker::Game;
use crate::poker::equity::sums::Sums;
use crate::poker::eval::rows::{Dealt, flush_suit, live_lanes};
use crate::poker::game::BOARD_CARDS;
use counts::{SeatCounts, Winners};
use fearless_simd::prelude::*;
use high::{CATEGORY_SHIFT, PreparedBoard};
use ranks::Held;

/// A value for each lane of a row, on a cache line's boundary.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct LaneValues<T>([T; WIDTH]);

impl<T: Copy + Default> Default for LaneValues<T> {
    fn default() -> Self {
        Self([T::default(); WIDTH])
    }
}

/// The boards that are laid.
#[derive(Default)]
struct Boards {
    /// The fields of a [`PreparedBoard`].
    high: [LaneValues<u16>; 6],
    low: LaneValues<u8>,
    /// The suit of three or more cards, if there is one.
    suit: LaneValues<u8>,
}

impl Boards {
    #[inline(always)]
    fn store_high<S: Simd>(&mut self, board: PreparedBoard<S::u16s>, at: usize) {
        let PreparedBoard { held: Held { once, twice, thrice, suited }, windows, suited_windows } =
            board;
        let fields = [once, twice, thrice, suited, windows, suited_windows];
        for (field, column) in fields.into_iter().zip(&mut self.high) {
            store(field, &mut column.0, at);
        }
    }

    #[inline(always)]
    fn load_high<S: Simd>(&self, simd: S, at: usize) -> PreparedBoard<S::u16s> {
        let [once, twice, thrice, suited, windows, suited_windows] = &self.high;
        PreparedBoard {
            held: Held {
                once: load(simd, &once.0, at),
                twice: load(simd, &twice.0, at),
                thrice: load(simd, &thrice.0, at),
                suited: load(simd, &suited.0, at),
            },
            windows: load(simd, &windows.0, at),
            suited_windows: load(simd, &suited_windows.0, at),
        }
    }
}

/// What a seat has shown.
#[derive(Clone, Default)]
struct Scores {
    high: LaneValues<u16>,
    low: LaneValues<u8>,
}

pub(crate) struct OmahaShowdown {
    backend: Backend,
    has_low: bool,
    hole_cards: usize,
    boards: Boards,
    scores: Vec<Scores>,
    counts: Vec<SeatCounts>,
    /// Of the high and of the low, in the row last settled.
    winners: [Winners; 2],
}

impl OmahaShowdown {
    pub fn new(backend: Backend, game: Game, players: usize) -> Self {
        Self {
            backend,
            has_low: game.has_low(),
            hole_cards: game.hole_cards(),
            boards: Boards::default(),
            scores: vec![Scores::default(); players],
            counts: vec![SeatCounts::default(); players],
            winners: Default::default(),
        }
    }

    /// Plays a row of whole deals.
    pub fn play(&mut self, dealt: &Dealt) {
        self.lay(dealt.board);
        for (seat, hand) in dealt.hands.chunks(self.hole_cards).enumerate() {
            self.show(seat, hand);
        }
        self.settle(dealt.live, 1);
    }

    pub fn lay(&mut self, board: &[Row; BOARD_CARDS]) {
        vectorize!(self.backend, simd => self.lay_with(simd, board));
    }

    /// Scores the hole cards of `seat` on the boards last laid.
    pub fn show(&mut self, seat: usize, hand: &[Row]) {
        vectorize!(self.backend, simd => self.show_with(simd, seat, hand));
    }

    /// Counts `times` the deals whose bits are set in `live`. A negative number takes them back.
    pub fn settle(&mut self, live: u64, times: i64) {
        vectorize!(self.backend, simd => self.settle_with(simd, live, times));
    }

    /// For the row last settled, the ways in which `seat` shared the high half and the low half, and 0
    /// where it did not. Where nobody had a low, both are the ways of the whole pot.
    pub fn ways_shared_by(&self, seat: usize) -> [Row; 2] {
        vectorize!(self.backend, simd => self.ways_with(simd, seat))
    }

    /// Moves the deals settled so far to `sums`, each with `weight`.
    pub fn drain(&mut self, sums: &mut Sums, weight: f64) {
        counts::drain(&mut self.counts, sums, weight);
    }

    #[inline(always)]
    fn lay_with<S: Simd>(&mut self, simd: S, board: &[Row; BOARD_CARDS]) {
        for at in (0..WIDTH).step_by(S::u8s::LEN) {
            let suit = flush_suit(simd, board, at);
            store(suit, &mut self.boards.suit.0, at);
            for (half, held) in ranks::gather::<S>(board, at, suit).into_iter().enumerate() {
                self.boards.store_high::<S>(high::prepare::<S>(held), at + half * S::u16s::LEN);
            }
            if self.has_low {
                store(low::gather(simd, board, at), &mut self.boards.low.0, at);
            }
        }
    }

    #[inline(always)]
    fn show_with<S: Simd>(&mut self, simd: S, seat: usize, hand: &[Row]) {
        let scores = &mut self.scores[seat];
        for at in (0..WIDTH).step_by(S::u8s::LEN) {
            let suit = load(simd, &self.boards.suit.0, at);
            for (half, held) in ranks::gather::<S>(hand, at, suit).into_iter().enumerate() {
                let at = at + half * S::u16s::LEN;
                let score = high::score::<S>(held, self.boards.load_high(simd, at));
                store(score, &mut scores.high.0, at);
            }
            if self.has_low {
                let board = load(simd, &self.boards.low.0, at);
                store(low::score::<S>(low::gather(simd, hand, at), board), &mut scores.low.0, at);
            }
        }
    }

    #[inline(always)]
    fn settle_with<S: Simd>(&mut self, simd: S, live: u64, times: i64) {
        for (scores, counts) in self.scores.iter().zip(&mut self.counts) {
            for (category, count) in counts.categories.iter_mut().enumerate() {
                let lanes = scores.lanes_of_category(simd, category as i8) & live;
                *count += times * i64::from(lanes.count_ones());
            }
        }
        self.find_high_winners(simd, live);
        if self.has_low {
            self.find_low_winners(simd, live);
        }
        let [high, low] = &self.winners;
        counts::count_pots(&mut self.counts, high, self.has_low.then_some(low), times);
    }

    #[inline(always)]
    fn ways_with<S: Simd>(&self, simd: S, seat: usize) -> [Row; 2] {
        let [high, low] = self.winners.each_ref().map(|winners| &winners[..self.scores.len()]);
        let mut rows = [[0; WIDTH]; 2];
        for at in (0..WIDTH).step_by(S::u8s::LEN) {
            let high_ways =
                count_winners(simd, high, at) & live_lanes(simd, high[seat], at).to_vector();
            store(high_ways, &mut rows[0], at);
            if self.has_low {
                let lows = count_winners(simd, low, at);
                let low_ways = lows & live_lanes(simd, low[seat], at).to_vector();
                store(lows.simd_eq(0).select(high_ways, low_ways), &mut rows[1], at);
            } else {
                store(high_ways, &mut rows[1], at);
            }
        }
        rows
    }

    #[inline(always)]
    fn find_high_winners<S: Simd>(&mut self, simd: S, live: u64) {
        let [winners, _] = &mut self.winners;
        *winners = Winners::default();
        for at in (0..WIDTH).step_by(S::u8s::LEN) {
            let mut best = [S::u16s::splat(simd, 0); 2];
            for scores in &self.scores {
                let [first, second] = scores.high_halves(simd, at);
                best = [best[0].max(first), best[1].max(second)];
            }
            for (wins, scores) in winners.iter_mut().zip(&self.scores) {
                let [first, second] = scores.high_halves(simd, at);
                let is_best = first.simd_eq(best[0]).narrow(second.simd_eq(best[1]));
                *wins |= is_best.to_bitmask() << at & live;
            }
        }
    }

    #[inline(always)]
    fn find_low_winners<S: Simd>(&mut self, simd: S, live: u64) {
        let [_, winners] = &mut self.winners;
        *winners = Winners::default();
        for at in (0..WIDTH).step_by(S::u8s::LEN) {
            let mut best = S::u8s::splat(simd, low::NO_LOW);
            for scores in &self.scores {
                best = best.min(load::<S, S::u8s>(simd, &scores.low.0, at));
            }
            let with_low = best.simd_ne(low::NO_LOW).to_bitmask() << at & live;
            for (wins, scores) in winners.iter_mut().zip(&self.scores) {
                let is_best = load::<S, S::u8s>(simd, &scores.low.0, at).simd_eq(best);
                *wins |= is_best.to_bitmask() << at & with_low;
            }
        }
    }
}

/// How many seats win each lane from `at` on.
#[inline(always)]
fn count_winners<S: Simd>(simd: S, winners: &[u64], at: usize) -> S::i8s {
    let mut count = S::i8s::splat(simd, 0);
    for &wins in winners {
        count -= live_lanes(simd, wins, at).to_vector();
    }
    count
}

impl Scores {
    /// The high scores of as many lanes as a vector has bytes.
    #[inline(always)]
    fn high_halves<S: Simd>(&self, simd: S, at: usize) -> [S::u16s; 2] {
        [load(simd, &self.high.0, at), load(simd, &self.high.0, at + S::u16s::LEN)]
    }

    #[inline(always)]
    fn lanes_of_category<S: Simd>(&self, simd: S, category: i8) -> u64 {
        let mut lanes = 0;
        for at in (0..WIDTH).step_by(S::u8s::LEN) {
            let [first, second] = self.high_halves(simd, at);
            let categories = (first >> CATEGORY_SHIFT)
                .cast_signed()
                .saturating_narrow((second >> CATEGORY_SHIFT).cast_signed());
            lanes |= categories.simd_eq(category).to_bitmask() << at;
        }
        lanes
    }
}
