//! Every board of one matchup, by classes of boards that play alike.
//!
//! Suits matter only where the board has three of one and a player has two. So
//!
//! ```text
//!   play each multiset of ranks in mixed suits, as many times as the deck can give it
//!   for each suit that a player has two of:
//!       for each set of its cards that makes three or more, and each multiset of the other ranks:
//!           play that board
//!           take back the same ranks in mixed suits
//! ```
//!
//! Before the flop, about 85,000 classes stand for the 1,086,008 boards of two players.

use super::matchups::Matchup;
use crate::engine::combinations::binomial;
use crate::engine::simd::draws::{Row, WIDTH};
use crate::poker::card::RANKS;
use crate::poker::equity::omaha::lanes::OmahaShowdown;
use crate::poker::equity::spot::Spot;
use crate::poker::eval::rows::{first_lanes, row_of, rows_of};
use crate::poker::game::{BOARD_CARDS, MOST_HOLE_CARDS};
use crate::poker::{Card, CardSet};

/// The cards of its suit that a flush takes from the board, and from the hand.
const FLUSH_ON_BOARD: usize = 3;
const FLUSH_IN_HAND: u32 = 2;

/// About how many rows a matchup plays.
pub(super) fn rows(spot: &Spot) -> f64 {
    let cards = spot.unseen().len() - spot.game.hole_cards() * spot.players();
    let multisets = |size: usize| binomial(RANKS + size - 1, size) as f64;
    let rows_for = |lanes: f64| (lanes / WIDTH as f64).ceil();
    let mut rows = rows_for(multisets(spot.to_come())) + (spot.to_come() * spot.to_come()) as f64;
    for suit in spot.board.suits() {
        for suited in FLUSH_ON_BOARD.saturating_sub(suit.count_ones() as usize)..=spot.to_come() {
            let sets = binomial(cards.div_ceil(4), suited) as f64;
            rows += 2.0 * rows_for(sets) * multisets(spot.to_come() - suited);
        }
    }
    rows
}

/// Settles every board of `matchup`, which has a hand for each seat.
pub(super) fn play(spot: &Spot, matchup: &Matchup, showdown: &mut OmahaShowdown) {
    let mut table = SeatedMatchup::new(spot, matchup, showdown);
    let deck = spot.deck - matchup.taken;
    for batch in batches(deck, spot.to_come(), 0) {
        table.board[spot.board.len()..].copy_from_slice(&batch.rows[..spot.to_come()]);
        table.play_in_mixed_suits(batch.live(), batch.ways);
    }
    for suit in 0..4 {
        let can_flush = |hand: &CardSet| hand.suits()[suit].count_ones() >= FLUSH_IN_HAND;
        if matchup.hands.iter().any(can_flush) {
            correct_for_suit(spot, deck, suit as u8, &mut table);
        }
    }
}

fn correct_for_suit(spot: &Spot, deck: CardSet, suit: u8, table: &mut SeatedMatchup) {
    let of_suit: CardSet = (0..RANKS as u8).map(|rank| Card::from_indices(rank, suit)).collect();
    let another_suit = suit ^ 1;
    for suited in FLUSH_ON_BOARD.saturating_sub((spot.board & of_suit).len())..=spot.to_come() {
        let first_other = spot.board.len() + suited;
        for batch in batches(deck & of_suit, suited, suit) {
            table.board[spot.board.len()..first_other].copy_from_slice(&batch.rows[..suited]);
            for_each_multiset(deck - of_suit, spot.to_come() - suited, &mut |ranks, ways| {
                for (row, &rank) in table.board[first_other..].iter_mut().zip(ranks) {
                    *row = row_of(Card::from_indices(rank, another_suit));
                }
                table.play(batch.live(), ways);
                table.play_in_mixed_suits(batch.live(), -ways);
            });
        }
    }
}

/// The hands of a matchup, and the boards that they are about to play.
struct SeatedMatchup<'a> {
    showdown: &'a mut OmahaShowdown,
    hands: Vec<[Row; MOST_HOLE_CARDS]>,
    hole_cards: usize,
    board: [Row; BOARD_CARDS],
}

impl<'a> SeatedMatchup<'a> {
    fn new(spot: &Spot, matchup: &Matchup, showdown: &'a mut OmahaShowdown) -> Self {
        Self {
            showdown,
            hands: matchup.hands.iter().copied().map(rows_of).collect(),
            hole_cards: spot.game.hole_cards(),
            board: rows_of(spot.board),
        }
    }

    fn play(&mut self, live: u64, times: i64) {
        self.showdown.lay(&self.board);
        self.show_and_settle(live, times);
    }

    fn play_in_mixed_suits(&mut self, live: u64, times: i64) {
        let mut mixed = self.board;
        for (row, suit) in mixed.iter_mut().zip([0, 1, 2, 3, 0]) {
            *row = row.map(|card| card & !3 | suit);
        }
        self.showdown.lay(&mixed);
        self.show_and_settle(live, times);
    }

    fn show_and_settle(&mut self, live: u64, times: i64) {
        for (seat, hand) in self.hands.iter().enumerate() {
            self.showdown.show(seat, &hand[..self.hole_cards]);
        }
        self.showdown.settle(live, times);
    }
}

/// Up to a row of multisets that the deck can give in equally many ways.
struct MultisetRow {
    rows: [Row; BOARD_CARDS],
    len: usize,
    ways: i64,
}

impl MultisetRow {
    fn live(&self) -> u64 {
        first_lanes(self.len)
    }
}

/// The multisets of `size` ranks that `cards` can give, written as cards of `suit`.
fn batches(cards: CardSet, size: usize, suit: u8) -> Vec<MultisetRow> {
    let mut batches = Vec::<MultisetRow>::new();
    // By the number of ways, the batch that has room.
    let mut open = vec![None; 4usize.pow(size as u32) + 1];
    for_each_multiset(cards, size, &mut |ranks, ways| {
        let open = &mut open[ways as usize];
        let index = *open.get_or_insert_with(|| {
            batches.push(MultisetRow { rows: [[0; WIDTH]; BOARD_CARDS], len: 0, ways });
            batches.len() - 1
        });
        let batch = &mut batches[index];
        for (row, &rank) in batch.rows.iter_mut().zip(ranks) {
            row[batch.len] = Card::from_indices(rank, suit).0 as i8;
        }
        batch.len += 1;
        if batch.len == WIDTH {
            *open = None;
        }
    });
    batches
}

/// Visits each multiset of `size` ranks that `cards` can give, with the number of ways to give it.
fn for_each_multiset(cards: CardSet, size: usize, visit: &mut impl FnMut(&[u8], i64)) {
    let mut copies = [0; RANKS];
    for card in cards.iter() {
        copies[usize::from(card.rank_index())] += 1;
    }
    extend(&copies, &mut [0; BOARD_CARDS][..size], 0, 1, visit);
}

/// Goes on from the first `chosen` of `ranks`, with ranks below those that `copies` has left.
fn extend(
    copies: &[usize],
    ranks: &mut [u8],
    chosen: usize,
    ways: i64,
    visit: &mut impl FnMut(&[u8], i64),
) {
    /// The ways to take `k` of `n` copies, as `TAKE[n][k]`.
    const TAKE: [[i64; 5]; 5] =
        [[1, 0, 0, 0, 0], [1, 1, 0, 0, 0], [1, 2, 1, 0, 0], [1, 3, 3, 1, 0], [1, 4, 6, 4, 1]];

    if chosen == ranks.len() {
        return visit(ranks, ways);
    }
    for (rank, &available) in copies.iter().enumerate() {
        for taken in 1..=available.min(ranks.len() - chosen) {
            ranks[chosen + taken - 1] = rank as u8;
            extend(&copies[..rank], ranks, chosen + taken, ways * TAKE[available][taken], visit);
        }
    }
}
