//! An Omaha situation made ready to deal.

use crate::engine::simd::draws::{Row, WIDTH};
use crate::poker::equity::situation::{deck_left, no_hand_left};
use crate::poker::equity::sums::Sums;
use crate::poker::eval::scoring::Scoring;
use crate::poker::game::BOARD_CARDS;
use crate::poker::range::omaha::{OmahaHands, Weights, all_hands};
use crate::poker::{Card, CardSet, Error, Game, Range};
use std::sync::Arc;

/// What is known of a player's hand.
#[derive(Clone, Debug)]
pub(super) enum Seat {
    Known(CardSet),
    /// Any cards of the deck, all equally likely.
    Random,
    Ranged(Arc<Weights>),
}

#[derive(Clone, Debug)]
pub(crate) struct Spot {
    pub(super) game: Game,
    pub(super) seats: Vec<Seat>,
    pub(super) board: CardSet,
    /// The cards that are neither on the board, nor dead, nor in a known hand.
    pub(super) deck: CardSet,
    /// The number of hands that each player may have.
    pub(super) choices: Vec<u64>,
}

impl Spot {
    pub fn new(game: Game, ranges: &[Range], board: CardSet, dead: CardSet) -> Result<Self, Error> {
        let deck = deck_left(game, ranges, board, dead)?;
        let mut spot = Self { game, seats: Vec::new(), board, deck, choices: Vec::new() };
        for (player, range) in ranges.iter().enumerate() {
            let hands = range.omaha_hands().ok_or(Error::HandSize { game, cards: 2 })?;
            let (seat, choices) = match hands {
                OmahaHands::One { hand, .. } => (Seat::Known(*hand), 1),
                OmahaHands::Any { .. } => (Seat::Random, hands.count_within(deck)),
                OmahaHands::Many(weights) => {
                    (Seat::Ranged(weights.clone()), hands.count_within(deck))
                }
            };
            if choices == 0 {
                return Err(no_hand_left(player, range));
            }
            spot.seats.push(seat);
            spot.choices.push(choices);
        }
        Ok(spot)
    }

    /// The sums of no deal.
    pub(super) fn sums(&self) -> Sums {
        Sums::new(self.players(), Scoring::Holdem.categories(), None)
    }

    pub(super) fn players(&self) -> usize {
        self.seats.len()
    }

    /// The number of players whose hands are still to come from the deck.
    pub(super) fn unknown_hands(&self) -> usize {
        self.seats.iter().filter(|seat| !matches!(seat, Seat::Known(_))).count()
    }

    /// The board cards still to come.
    pub(super) fn to_come(&self) -> usize {
        BOARD_CARDS - self.board.len()
    }

    /// The hands that a player may have, with their weights in the smallest whole numbers.
    pub(super) fn hands(&self, player: usize) -> Box<dyn Iterator<Item = (CardSet, u64)> + '_> {
        let is_in_deck = |&(hand, _): &(CardSet, u64)| (hand - self.deck).is_empty();
        match &self.seats[player] {
            Seat::Known(hand) => Box::new(std::iter::once((*hand, 1))),
            Seat::Random => {
                Box::new(all_hands(self.game.hole_cards()).map(|hand| (hand, 1)).filter(is_in_deck))
            }
            Seat::Ranged(weights) => {
                let unit = weights.unit();
                let hands = weights.iter().filter(is_in_deck);
                Box::new(hands.map(move |(hand, weight)| (hand, weight / unit)))
            }
        }
    }
}

/// The row that has `card` in every lane.
pub(super) fn row_of(card: Card) -> Row {
    [card.0 as i8; WIDTH]
}

/// Puts the same `cards` in every lane of the first of `rows`.
pub(super) fn fill_rows(rows: &mut [Row], cards: CardSet) {
    for (row, card) in rows.iter_mut().zip(cards.iter()) {
        *row = row_of(card);
    }
}

/// Puts `cards` in one lane of the first of `rows`.
#[inline]
pub(super) fn fill_lane(rows: &mut [Row], lane: usize, cards: CardSet) {
    for (row, card) in rows.iter_mut().zip(cards.iter()) {
        row[lane] = card.0 as i8;
    }
}
