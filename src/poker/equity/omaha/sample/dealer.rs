//! Random deals, 64 at a time and without bias. Stored runs rest on the order of the draws.
//!
//! ```text
//!   rows:  [ cards out of the deck | cores | pads | random hands | rest of the board ]
//! ```
//!
//! The [cores](super::cores) of a deal come from the [`Picker`].
//! They are turned into the digits that would have drawn them, so that the later rows
//! decode to cards that are still in the deck. A lane is *live*, and counts, if its digits were
//! uniform and its pads complete every core.

use super::cores::Order;
use super::digits::Digits;
use super::picker::{Drawn, Picker};
use crate::engine::Stream;
use crate::engine::combinations::members;
use crate::engine::simd::draws::{Row, WIDTH, decode, encode};
use crate::engine::simd::{Backend, vectorize};
use crate::poker::equity::omaha::list::{List, unpack};
use crate::poker::equity::omaha::rows::{fill_rows, first_lanes, row_of};
use crate::poker::equity::omaha::spot::{Seat, Spot};
use crate::poker::game::BOARD_CARDS;
use crate::poker::range::omaha::{MOST_CARDS, Weights};
use crate::poker::{Card, CardSet};
use std::ops::Range;
use std::sync::Arc;

/// How a player with a range gets a hand.
#[derive(Debug)]
pub(super) struct Source {
    pub player: usize,
    pub cores: List,
    /// `None` if the cores are whole hands.
    pub padding: Option<Padding>,
}

#[derive(Debug)]
pub(super) struct Padding {
    pub pads: usize,
    pub order: Order,
    pub weights: Arc<Weights>,
}

/// Where a player's cards are among the rows.
#[derive(Clone, Default)]
struct Place {
    core: Range<usize>,
    from_deck: Range<usize>,
}

/// What a dealer has done so far.
pub(super) struct Effort {
    pub cores_drawn: u64,
    pub cores_padded: u64,
    pub rows_dealt: u64,
}

pub(super) struct Dealer<'a> {
    spot: &'a Spot,
    sources: &'a [Source],
    backend: Backend,
    stream: Stream,
    digits: Digits,
    /// For each player.
    places: Vec<Place>,
    rows: Vec<Row>,
    /// The first rows as cards, up to the last core's.
    picked: Vec<Row>,
    picker: Picker<'a>,
    cores_padded: u64,
    rows_dealt: u64,
}

impl<'a> Dealer<'a> {
    pub fn new(
        spot: &'a Spot,
        sources: &'a [Source],
        backend: Backend,
        mut stream: Stream,
    ) -> Self {
        // In decreasing order, cards are their own digits.
        let out = (0..52).rev().map(Card).filter(|&card| !spot.deck.contains(card));
        let mut rows: Vec<_> = out.map(row_of).collect();
        let size = spot.game.hole_cards();
        let mut places = vec![Place::default(); spot.players()];
        for source in sources {
            let pads = source.padding.as_ref().map_or(0, |padding| padding.pads);
            places[source.player].core = add_rows(&mut rows, size - pads);
        }
        let picked = rows.clone();
        for (place, seat) in places.iter_mut().zip(&spot.seats) {
            if !matches!(seat, Seat::Known(_)) {
                place.from_deck = add_rows(&mut rows, size - place.core.len());
            }
        }
        add_rows(&mut rows, spot.to_come());
        let core_sizes = sources.iter().map(|source| places[source.player].core.len());
        let picker =
            Picker::new(sources.iter().map(|source| &source.cores).zip(core_sizes), backend);
        Self {
            spot,
            sources,
            backend,
            digits: Digits::seeded_by(&mut stream),
            stream,
            places,
            rows,
            picked,
            picker,
            cores_padded: 0,
            rows_dealt: 0,
        }
    }

    /// Deals a row, and returns its live lanes.
    pub fn deal(&mut self) -> u64 {
        let filled =
            if self.sources.is_empty() { WIDTH } else { self.picker.fill(&mut self.stream) };
        if filled == 0 {
            return 0;
        }
        let mut live = first_lanes(filled) & self.draw_from_deck();
        for (source, drawn) in self.sources.iter().zip(self.picker.picked()) {
            if let Some(padding) = &source.padding {
                self.cores_padded += u64::from(live.count_ones());
                let pads = &self.rows[self.places[source.player].from_deck.clone()];
                live = padding.completed(drawn, pads, live, &mut self.stream);
            }
        }
        live
    }

    /// Deals the rows after the cores, and returns the lanes in which they are uniform.
    fn draw_from_deck(&mut self) -> u64 {
        let first_drawn = self.picked.len();
        self.rows_dealt += 1;
        vectorize!(self.backend, simd => {
            if !self.sources.is_empty() {
                for (source, drawn) in self.sources.iter().zip(self.picker.picked()) {
                    unpack(&drawn.cores, &mut self.picked[self.places[source.player].core.clone()]);
                }
                self.rows[..first_drawn].copy_from_slice(&self.picked);
                encode(&mut self.rows[..first_drawn]);
            }
            let uniform = self.digits.draw(simd, 52 - first_drawn, &mut self.rows[first_drawn..]);
            decode(simd, &mut self.rows, first_drawn);
            uniform
        })
    }

    pub fn effort(&self) -> Effort {
        let Self { cores_padded, rows_dealt, .. } = *self;
        Effort { cores_drawn: self.picker.cores_drawn, cores_padded, rows_dealt }
    }

    /// Copies the boards last dealt after the known cards of `board`.
    pub fn copy_board(&self, board: &mut [Row; BOARD_CARDS]) {
        let to_come = self.spot.to_come();
        board[BOARD_CARDS - to_come..].copy_from_slice(&self.rows[self.rows.len() - to_come..]);
    }

    /// The hands last dealt to `player`, which may be put together in `buffer`.
    pub fn hands<'b>(&'b self, player: usize, buffer: &'b mut [Row; MOST_CARDS]) -> &'b [Row] {
        let Place { core, from_deck } = self.places[player].clone();
        let hands = &mut buffer[..self.spot.game.hole_cards()];
        match self.spot.seats[player] {
            Seat::Random => return &self.rows[from_deck],
            Seat::Known(hand) => fill_rows(hands, hand),
            Seat::Ranged(_) => {
                let (cores, pads) = hands.split_at_mut(core.len());
                cores.copy_from_slice(&self.picked[core]);
                pads.copy_from_slice(&self.rows[from_deck]);
            }
        }
        hands
    }
}

/// Adds `count` rows, and says where they are.
fn add_rows(rows: &mut Vec<Row>, count: usize) -> Range<usize> {
    rows.resize(rows.len() + count, [0; WIDTH]);
    rows.len() - count..rows.len()
}

impl Padding {
    /// The lanes of `live` in which `pads` make a hand of the range whose core is the one drawn.
    /// A hand that weighs less than its core is kept in proportion.
    fn completed(&self, drawn: &Drawn, pads: &[Row], live: u64, stream: &mut Stream) -> u64 {
        let mut completed = 0;
        for lane in members(live) {
            let core = drawn.cores[lane].cards();
            let pads: CardSet = pads.iter().map(|row| Card(row[lane] as u8)).collect();
            let is_its_core = (pads - self.order.after(core)).is_empty();
            let weight = u64::from(is_its_core) * self.weights.of_hand(core | pads);
            let heaviest = drawn.weights[lane] * self.weights.unit();
            let mut is_kept = weight == heaviest;
            if (1..heaviest).contains(&weight) {
                is_kept = stream.below(heaviest) < weight;
            }
            completed |= u64::from(is_kept) << lane;
        }
        completed
    }
}
