//! Rows of random deals.
//!
//! ```text
//!   drawn:  [ cards out of the deck | picks | pads and random hands | rest of the board ]
//! ```
//!
//! The first two parts are turned into the digits that would have drawn them, so that random digits
//! in the last two decode to cards that are still in the deck. Cards below all of the deck's, as the
//! sixteen that short deck lacks, need no row: every digit is raised by their number instead.
//!
//! A lane is *live*, and counts, if it has a pick, its digits were uniform, and its pads complete
//! every core.

use super::picker::Picker;
use super::plan::DealingPlan;
use crate::engine::Stream;
use crate::engine::random::{LaneGenerator, RowDigits};
use crate::engine::simd::draws::{AlignedRows, Row, WIDTH, decode, encode};
use crate::engine::simd::{Backend, load, store, vectorize};
use crate::poker::equity::spot::{Holding, Spot};
use crate::poker::eval::rows::{Dealt, fill_rows, first_lanes, row_of};
use crate::poker::game::BOARD_CARDS;
use crate::poker::{Card, CardSet};
use fearless_simd::prelude::*;
use std::ops::Range;

/// Where the cards of a deal come from, and where they go.
#[derive(Debug)]
pub(super) struct Routing {
    lowest_card: u8,
    /// The other cards that are out of the deck. In decreasing order, cards are their own digits.
    out: Vec<Card>,
    picks: usize,
    /// For each pick and then each card from the deck, its row on the table: the board, and then
    /// hand after hand, each with its core first.
    places: Vec<usize>,
    digits: RowDigits,
}

impl Routing {
    /// `owners` has the player who gets each pick.
    pub fn new(spot: &Spot, owners: impl Iterator<Item = usize>) -> Self {
        let lowest_card = spot.deck.iter().min().map_or(0, |card| card.0);
        let out = (CardSet::DECK - spot.deck).iter().filter(|card| card.0 > lowest_card);
        let mut out: Vec<_> = out.collect();
        out.sort_unstable_by(|one, other| other.cmp(one));

        let mut empty: Vec<_> = (0..spot.players()).map(|player| hand_rows(spot, player)).collect();
        let mut places: Vec<_> = owners.filter_map(|player| empty[player].next()).collect();
        let picks = places.len();
        for (rows, holding) in empty.into_iter().zip(&spot.holdings) {
            if !matches!(holding, Holding::Known(_)) {
                places.extend(rows);
            }
        }
        places.extend(spot.board.len()..BOARD_CARDS);
        let digits = RowDigits::shared((picks..places.len()).map(|drawn| spot.deck.len() - drawn));
        Self { lowest_card, out, picks, places, digits }
    }
}

/// A player's rows on the table.
fn hand_rows(spot: &Spot, player: usize) -> Range<usize> {
    let first = BOARD_CARDS + player * spot.game.hole_cards();
    first..first + spot.game.hole_cards()
}

/// What a dealer has done so far.
#[derive(Clone, Copy, Default)]
pub(super) struct DealingWork {
    pub entries_drawn: u64,
    /// In nominal nanoseconds.
    pub padding: f64,
    pub rows_dealt: u64,
}

pub(in crate::poker::equity) struct Dealer<'a> {
    spot: &'a Spot,
    plan: &'a DealingPlan,
    backend: Backend,
    generator: LaneGenerator,
    stream: Stream,
    /// `None` if no player has a list.
    picker: Option<Picker<'a>>,
    drawn: AlignedRows,
    table: AlignedRows,
    effort: DealingWork,
}

impl<'a> Dealer<'a> {
    pub fn new(
        spot: &'a Spot,
        plan: &'a DealingPlan,
        backend: Backend,
        mut stream: Stream,
    ) -> Self {
        let routing = &plan.routing;
        let mut drawn: Vec<_> = routing.out.iter().copied().map(row_of).collect();
        drawn.resize(drawn.len() + routing.places.len(), [0; WIDTH]);
        let mut table = vec![[0; WIDTH]; hand_rows(spot, spot.players()).start];
        fill_rows(&mut table, spot.board);
        for (player, holding) in spot.holdings.iter().enumerate() {
            if let Holding::Known(hand) = *holding {
                fill_rows(&mut table[hand_rows(spot, player)], hand);
            }
        }
        let picker = (!plan.stages.is_empty())
            .then(|| Picker::new(&plan.stages, backend, Stream::new(stream.next_u64())));
        Self {
            spot,
            plan,
            backend,
            generator: LaneGenerator::seeded_by(&mut stream),
            stream,
            picker,
            drawn: drawn[..].into(),
            table: table[..].into(),
            effort: DealingWork::default(),
        }
    }

    pub fn deal(&mut self) -> Dealt<'_> {
        let picks = self.picker.as_mut().map_or(0..WIDTH, Picker::next_row);
        let mut live = first_lanes(picks.len());
        if live != 0 {
            self.effort.rows_dealt += 1;
            live &= vectorize!(self.backend, simd => self.lay(simd, picks.start));
        }
        for padding in self.plan.paddings.iter() {
            self.effort.padding += padding.work(live.count_ones());
            let hand = &self.table[hand_rows(self.spot, padding.player)];
            live = padding.completed(self.backend, hand, live, &mut self.stream);
        }
        let (board, hands) = self.table.split_first_chunk().expect("the table has a board");
        Dealt { board, hands, live }
    }

    /// Lays the picks from the place `first_pick` on, and cards from the deck. Returns the lanes in
    /// which those are uniform.
    #[inline(always)]
    fn lay<S: Simd>(&mut self, simd: S, first_pick: usize) -> u64 {
        let routing = &self.plan.routing;
        let (drawn, table) = (&mut self.drawn[..], &mut self.table[..]);
        let picks = routing.out.len()..routing.out.len() + routing.picks;
        let (places_of_picks, other_places) = routing.places.split_at(routing.picks);
        if let Some(picker) = &self.picker {
            picker.unpack(simd, first_pick, &mut drawn[picks.clone()]);
            move_rows(&drawn[picks.clone()], places_of_picks, table);
        }
        if other_places.is_empty() {
            return u64::MAX;
        }
        encode(simd, &mut drawn[..picks.end], picks.start);
        let uniform = routing.digits.draw(simd, &mut self.generator, &mut drawn[picks.end..]);
        if routing.lowest_card > 0 {
            for row in &mut drawn[picks.end..] {
                for at in (0..WIDTH).step_by(S::i8s::LEN) {
                    store(load::<S, S::i8s>(simd, row, at) + routing.lowest_card as i8, row, at);
                }
            }
        }
        decode(simd, drawn, picks.end);
        move_rows(&drawn[picks.end..], other_places, table);
        uniform
    }

    pub(super) fn effort(&self) -> DealingWork {
        DealingWork {
            entries_drawn: self.picker.as_ref().map_or(0, |picker| picker.draws),
            ..self.effort
        }
    }
}

#[inline(always)]
fn move_rows(rows: &[Row], places: &[usize], table: &mut [Row]) {
    for (row, &place) in rows.iter().zip(places) {
        table[place] = *row;
    }
}
