//! The weights of one block's deals in each part.

use super::breakdown::Breakdown;
use super::key;
use super::partition::Partition;
use crate::engine::combinations::members;
use crate::poker::game::BOARD_CARDS;
use crate::poker::range::combo::pair_index;
use crate::poker::{Card, CardSet};
use std::sync::Arc;

pub(crate) struct PartSums {
    pub partition: Arc<Partition>,
    /// Part by part, each in its [layout](super::partition::PartLayout).
    pub(super) weights: Vec<f64>,
    /// In the same layout, the deals since a board was last credited.
    on_board: Vec<f64>,
}

impl PartSums {
    pub fn new(partition: Arc<Partition>) -> Self {
        let len = partition.layout.len();
        Self { weights: vec![0.0; partition.parts * len], on_board: vec![0.0; len], partition }
    }

    /// The seat whose deals must be added to the board under way, if the parts go by the board.
    pub fn seat_on_board(&self) -> Option<usize> {
        self.partition.by.is_by_board().then_some(self.partition.followed)
    }

    /// The sums of the part that has these hole cards, the higher first, if the parts go by those.
    #[inline(always)]
    pub fn of_hand(&mut self, cards: [Card; 2]) -> Option<&mut [f64]> {
        (!self.partition.by.is_by_board()).then(|| self.of_key(pair_index(cards)))
    }

    #[inline(always)]
    pub(super) fn of_key(&mut self, key: usize) -> &mut [f64] {
        let len = self.on_board.len();
        &mut self.weights[usize::from(self.partition.part_of_key[key]) * len..][..len]
    }

    #[inline(always)]
    pub fn add_deals_on_board(&mut self, weight: f64) {
        self.on_board[0] += weight;
    }

    /// Adds pots whose halves the player shared so many ways. At least one was not lost.
    #[inline(always)]
    pub fn add_pots_on_board(&mut self, high_ways: usize, low_ways: usize, weight: f64) {
        self.on_board[self.partition.layout.pot(high_ways, low_ways)] += weight;
    }

    /// Credits the deals added since the last call, which were on the full `board`, to each key
    /// that could have come first.
    pub fn credit(&mut self, board: CardSet) {
        if self.on_board[0] == 0.0 {
            return;
        }
        let mut cards = [Card(0); BOARD_CARDS];
        let new_cards = board - self.partition.board;
        for (card, number) in cards.iter_mut().zip(members(key::in_order(new_cards))) {
            *card = Card(number as u8);
        }
        if self.partition.by == Breakdown::Flop {
            for high in 2..BOARD_CARDS {
                for middle in 1..high {
                    for low in 0..middle {
                        self.credit_key(key::of_three([cards[high], cards[middle], cards[low]]));
                    }
                }
            }
        } else {
            new_cards.iter().for_each(|card| self.credit_key(card.0.into()));
        }
        self.on_board.fill(0.0);
    }

    #[inline(always)]
    fn credit_key(&mut self, key: usize) {
        let first = usize::from(self.partition.part_of_key[key]) * self.on_board.len();
        for (sum, weight) in self.weights[first..].iter_mut().zip(&self.on_board) {
            *sum += weight;
        }
    }
}
