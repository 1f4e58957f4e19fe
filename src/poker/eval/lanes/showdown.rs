//! Showdowns of two hole cards on a board of five, and the counts of what comes of them.
//!
//! ```text
//!   gather the board's ranks, and those of the one suit that could make a flush
//!   for each seat: gather its ranks, and score the seven cards
//!   settle the pots
//!   for each seat: count its category, and the ways in which it shared the pot
//! ```

use super::nibbles::{NibbleCounts, ROWS_IN_NIBBLE};
use super::pots::{Pots, Ties};
use super::ranks::{flags, gather};
use super::seven::{Codes, prepare, score};
use crate::engine::simd::draws::{Row, WIDTH};
use crate::engine::simd::{Backend, vectorize};
use crate::poker::eval::rows::{Dealt, flush_suit, live_lanes};
use crate::poker::eval::scoring::Scoring;
use crate::poker::game::BOARD_CARDS;
use crate::poker::rules::CATEGORIES;
use fearless_simd::prelude::*;

const FLUSH_CARDS: i8 = 5;

/// What came of the deals for a seat.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct SeatTotals {
    /// The pots that it took alone, shared two ways, and so on.
    pub pots: Vec<u64>,
    /// The deals that it ended with the category in each place.
    pub places: [u64; CATEGORIES],
}

/// Plays rows of deals, and counts what comes of them.
pub(crate) struct HoldemShowdown {
    backend: Backend,
    codes: Codes,
    pots: Pots,
    /// For each seat, of the places of its categories and of the ways that it shares the pot.
    counts: Vec<[NibbleCounts; 2]>,
    rows: u64,
    deals: u64,
}

impl HoldemShowdown {
    pub fn new(backend: Backend, scoring: Scoring, players: usize) -> Self {
        let counts = [NibbleCounts::up_to(CATEGORIES - 1), NibbleCounts::up_to(players)];
        Self {
            backend,
            codes: Codes::of(scoring),
            pots: Pots::new(players),
            counts: vec![counts; players],
            rows: 0,
            deals: 0,
        }
    }

    pub fn play(&mut self, dealt: &Dealt) {
        vectorize!(self.backend, simd => self.play_in_lanes(simd, dealt));
    }

    #[inline(always)]
    fn play_in_lanes<S: Simd>(&mut self, simd: S, dealt: &Dealt) {
        for at in (0..WIDTH).step_by(S::u8s::LEN) {
            self.show(simd, dealt, at);
            let live = live_lanes(simd, dealt.live, at);
            self.pots.settle::<S>(at, live, Ties::Split);
            for (seat, [places, ways]) in self.pots.seats().iter().zip(&mut self.counts) {
                places.add::<S>(at, seat.places::<S>(at, live));
                ways.add::<S>(at, seat.ways(simd, at));
            }
        }
        self.deals += u64::from(dealt.live.count_ones());
        self.rows += 1;
        if self.rows.is_multiple_of(ROWS_IN_NIBBLE) {
            for counts in self.counts.as_flattened_mut() {
                counts.empty(simd);
            }
        }
    }

    #[inline(always)]
    fn show<S: Simd>(&mut self, simd: S, dealt: &Dealt, at: usize) {
        let suit = flush_suit(simd, dealt.board, at);
        let (ranks, on_board) = gather::<S, BOARD_CARDS>(dealt.board, at, suit);
        let is_flush = flags::<S>(on_board.simd_eq(FLUSH_CARDS));
        let boards = [prepare::<S>(ranks[0], is_flush[0]), prepare::<S>(ranks[1], is_flush[1])];
        let too_few = S::i8s::splat(simd, FLUSH_CARDS - 1) - on_board;
        for (seat, hand) in self.pots.seats_mut().iter_mut().zip(dealt.hands.as_chunks().0) {
            let (hands, in_hand) = gather::<S, 2>(hand, at, suit);
            let has_flush = flags::<S>(in_hand.simd_gt(too_few));
            let first = score::<S>(hands[0], boards[0], has_flush[0], self.codes);
            let second = score::<S>(hands[1], boards[1], has_flush[1], self.codes);
            seat.show(at, [first, second]);
        }
    }

    /// For the row last played, the ways in which a seat shared the pot, and 0 where it did not.
    pub fn ways_shared_by(&self, seat: usize) -> &Row {
        self.pots.seats()[seat].row_of_ways()
    }

    pub fn counts(self) -> Vec<SeatTotals> {
        let totals = |[places, ways]: [NibbleCounts; 2]| {
            let above_high_card = places.totals();
            let mut places = [self.deals - above_high_card.iter().sum::<u64>(); CATEGORIES];
            places[1..].copy_from_slice(&above_high_card);
            SeatTotals { pots: ways.totals(), places }
        };
        self.counts.into_iter().map(totals).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Stream;
    use crate::engine::combinations::members;
    use crate::poker::eval::tables::Key;
    use crate::poker::{Card, CardSet, Game};

    /// Cards that are often from a few ranks or suits, so that every category comes up.
    fn shuffled(game: Game, stream: &mut Stream) -> Vec<Card> {
        let mut cards: Vec<_> = game.deck().iter().collect();
        stream.shuffle(&mut cards);
        let [lowest, ranks, suits] = [13, 13, 4].map(|bound| stream.below(bound) as u8);
        cards.sort_by_key(|card| {
            (card.rank_index() + lowest) % 13 > ranks || card.suit_index() > suits
        });
        cards
    }

    #[test]
    fn lanes_settle_as_the_tables_do() {
        let mut stream = Stream::new(1);
        for (game, players) in [Game::Holdem, Game::ShortDeck, Game::ShortDeckTrips]
            .into_iter()
            .flat_map(|game| [2, 3, game.most_players()].map(|players| (game, players)))
        {
            let scoring = Scoring::of(game);
            let new = |backend| HoldemShowdown::new(backend, scoring, players);
            let mut showdowns: Vec<_> = Backend::available().into_iter().map(new).collect();
            let mut expected = vec![SeatTotals { pots: vec![0; players], places: [0; _] }; players];
            for _ in 0..100 {
                let live = stream.next_u64() | stream.next_u64();
                let mut rows = vec![[0; WIDTH]; BOARD_CARDS + 2 * players];
                let mut ways = vec![[0; WIDTH]; players];
                for lane in members(live) {
                    let mut cards = shuffled(game, &mut stream);
                    cards.truncate(rows.len());
                    for (row, card) in rows.iter_mut().zip(&cards) {
                        row[lane] = card.0 as i8;
                    }
                    let (board, hands) = cards.split_at(BOARD_CARDS);
                    let strength = |hand: &[Card]| {
                        let seven: CardSet = board.iter().chain(hand).copied().collect();
                        scoring.strength(Key::of(seven.iter()), || seven)
                    };
                    let strengths: Vec<_> = hands.chunks(2).map(strength).collect();
                    let wins = |own: &u16| Some(own) == strengths.iter().max();
                    let winners = strengths.iter().filter(|own| wins(own)).count();
                    for (seat, own) in strengths.iter().enumerate() {
                        expected[seat].places[usize::from(own >> 12)] += 1;
                        expected[seat].pots[winners - 1] += u64::from(wins(own));
                        ways[seat][lane] = i8::from(wins(own)) * winners as i8;
                    }
                }
                let (board, hands) = rows.split_first_chunk().unwrap();
                for showdown in &mut showdowns {
                    showdown.play(&Dealt { board, hands, live });
                    assert!((0..players).all(|seat| *showdown.ways_shared_by(seat) == ways[seat]));
                }
            }
            assert!(!expected[0].places.contains(&0));
            for showdown in showdowns {
                assert_eq!(showdown.counts(), expected);
            }
        }
    }
}
