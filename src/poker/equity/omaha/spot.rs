//! An Omaha situation made ready to deal.

use crate::poker::equity::situation::{deck_left, no_hand_left};
use crate::poker::equity::sums::Sums;
use crate::poker::eval::scoring::Scoring;
use crate::poker::game::BOARD_CARDS;
use crate::poker::range::omaha::{OmahaHands, Weights, all_hands};
use crate::poker::{CardSet, Error, Game, Range};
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

    /// How many different weights a player's range has.
    pub(super) fn different_weights(&self, player: usize) -> u64 {
        match &self.seats[player] {
            Seat::Ranged(weights) => weights.different() as u64,
            _ => 1,
        }
    }

    /// Whether exchanging two suits changes nothing.
    pub(super) fn are_alike(&self, one: u8, other: u8) -> bool {
        let exchange = |cards: CardSet| {
            let difference = u64::from(cards.in_suit(one) ^ cards.in_suit(other));
            CardSet(cards.0 ^ difference << (16 * one) ^ difference << (16 * other))
        };
        let is_kept = |cards: CardSet| exchange(cards) == cards;
        let seat_is_kept = |seat: &Seat| match seat {
            Seat::Known(hand) => is_kept(*hand),
            Seat::Random => true,
            Seat::Ranged(weights) => {
                weights.iter().all(|(hand, weight)| weights.of_hand(exchange(hand)) == weight)
            }
        };
        is_kept(self.board) && is_kept(self.deck) && self.seats.iter().all(seat_is_kept)
    }

    /// Whether each player can take the first hand that the earlier ones leave.
    pub(super) fn has_first_fit(&self) -> bool {
        let is_ranged = |&player: &usize| matches!(self.seats[player], Seat::Ranged(_));
        let take_first = |taken: CardSet, player| {
            self.hands(player).find(|(hand, _)| !hand.overlaps(taken)).map(|(hand, _)| taken | hand)
        };
        (0..self.players()).filter(is_ranged).try_fold(CardSet::EMPTY, take_first).is_some()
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
