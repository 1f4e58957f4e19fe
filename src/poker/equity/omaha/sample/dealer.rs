//! Random deals, 64 at a time and without bias.
//!
//! ```text
//!   rows:  [ cards out of the deck | cores | pads | random hands | rest of the board ]
//! ```
//!
//! The cores of a deal are drawn each from its own list, and all again if any two clash. They are
//! then turned into the digits that would have drawn them, so that the later rows decode to cards
//! that are still in the deck. A lane is *live* if its pads then complete every core.

use super::cores::Order;
use crate::engine::Stream;
use crate::engine::combinations::members;
use crate::engine::simd::draws::{Row, WIDTH, decode, draw_digits, encode};
use crate::engine::simd::{Backend, vectorize};
use crate::poker::equity::omaha::lanes::first_lanes;
use crate::poker::equity::omaha::list::List;
use crate::poker::equity::omaha::spot::{Seat, Spot, fill_lane, fill_rows, row_of};
use crate::poker::game::BOARD_CARDS;
use crate::poker::range::omaha::{MOST_CARDS, Weights};
use crate::poker::{Card, CardSet};
use std::ops::Range;
use std::sync::Arc;

/// The most tries at the cores for one row of deals. Lanes that are not filled by then are dead.
const MOST_TRIES: usize = 2048;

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

/// The core that was drawn for a lane.
#[derive(Clone, Copy, Default)]
struct Core {
    cards: CardSet,
    weight: u64,
}

pub(super) struct Dealer<'a> {
    spot: &'a Spot,
    sources: &'a [Source],
    backend: Backend,
    /// For each player.
    places: Vec<Place>,
    first_core: usize,
    first_drawn: usize,
    rows: Vec<Row>,
    /// For each source.
    cores: Vec<[Core; WIDTH]>,
    /// The rows before `first_drawn`, as cards.
    picked: Vec<Row>,
    /// How many cores have been drawn.
    pub draws: u64,
}

impl<'a> Dealer<'a> {
    pub fn new(spot: &'a Spot, sources: &'a [Source], backend: Backend) -> Self {
        // In decreasing order, cards are their own digits.
        let out = (0..52).rev().map(Card).filter(|&card| !spot.deck.contains(card));
        let mut rows: Vec<_> = out.map(row_of).collect();
        let add_rows = |rows: &mut Vec<Row>, count: usize| {
            rows.resize(rows.len() + count, [0; WIDTH]);
            rows.len() - count..rows.len()
        };
        let size = spot.game.hole_cards();
        let mut places = vec![Place::default(); spot.players()];
        let first_core = rows.len();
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
        Self {
            spot,
            sources,
            backend,
            places,
            first_core,
            first_drawn: picked.len(),
            rows,
            cores: vec![[Core::default(); WIDTH]; sources.len()],
            picked,
            draws: 0,
        }
    }

    /// Deals a row, and returns its live lanes.
    pub fn deal(&mut self, stream: &mut Stream) -> u64 {
        let filled = self.draw_cores(stream);
        if filled == 0 {
            return 0;
        }
        let first_drawn = self.first_drawn;
        let has_cores = self.first_core < first_drawn;
        vectorize!(self.backend, simd => {
            if has_cores {
                self.rows[..first_drawn].copy_from_slice(&self.picked);
                encode(&mut self.rows[..first_drawn]);
            }
            draw_digits(simd, stream, 52 - first_drawn, &mut self.rows[first_drawn..]);
            decode(&mut self.rows, first_drawn);
        });
        let mut live = first_lanes(filled);
        for (source, cores) in self.sources.iter().zip(&self.cores) {
            if let Some(padding) = &source.padding {
                let pads = &self.rows[self.places[source.player].from_deck.clone()];
                live = padding.completed(cores, pads, live, stream);
            }
        }
        live
    }

    /// Draws cores that do not clash for the first lanes, and returns how many lanes have them.
    fn draw_cores(&mut self, stream: &mut Stream) -> usize {
        if self.sources.is_empty() {
            return WIDTH;
        }
        let mut filled = 0;
        for _ in 0..MOST_TRIES {
            filled += usize::from(self.try_cores(filled, stream));
            if filled == WIDTH {
                break;
            }
        }
        if filled > 0 {
            for (source, cores) in self.sources.iter().zip(&self.cores) {
                let rows = &mut self.picked[self.places[source.player].core.clone()];
                for lane in 0..WIDTH {
                    // Dead lanes too must hold a possible deal.
                    fill_lane(rows, lane, cores[lane.min(filled - 1)].cards);
                }
            }
        }
        filled
    }

    #[inline]
    fn try_cores(&mut self, lane: usize, stream: &mut Stream) -> bool {
        let mut taken = CardSet::EMPTY;
        for (source, cores) in self.sources.iter().zip(&mut self.cores) {
            let (cards, weight) = source.cores.draw(stream);
            self.draws += 1;
            if cards.overlaps(taken) {
                return false;
            }
            taken = taken | cards;
            cores[lane] = Core { cards, weight };
        }
        true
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

impl Padding {
    /// The lanes of `live` in which `pads` make a hand of the range whose core is the one drawn.
    /// A hand that weighs less than its core is kept in proportion.
    fn completed(
        &self,
        cores: &[Core; WIDTH],
        pads: &[Row],
        live: u64,
        stream: &mut Stream,
    ) -> u64 {
        let unit = self.weights.unit();
        let mut completed = 0;
        for lane in members(live) {
            let core = cores[lane];
            let pads: CardSet = pads.iter().map(|row| Card(row[lane] as u8)).collect();
            let is_its_core = (pads - self.order.after(core.cards)).is_empty();
            let weight = u64::from(is_its_core) * self.weights.of_hand(core.cards | pads);
            let heaviest = core.weight * unit;
            let mut is_kept = weight == heaviest;
            if (1..heaviest).contains(&weight) {
                is_kept = stream.below(heaviest) < weight;
            }
            completed |= u64::from(is_kept) << lane;
        }
        completed
    }
}
