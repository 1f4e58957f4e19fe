//! What a seed draws. Stored runs rest on this order of the draws, whatever then plays the cards.
//!
//! ```text
//!   rows:  [ cards out of the deck | hands from the picker | random hands | rest of the board ]
//! ```
//!
//! The first two parts are turned into the digits that would have drawn them, so that the last two
//! decode to cards that are still in the deck. Cards below all of the deck's, as the sixteen that short
//! deck lacks, need no row: every digit is raised by their number instead.

use super::picker::Picker;
use crate::engine::Block;
use crate::engine::simd::draws::{Row, Rows, WIDTH, decode, draw_digits, encode};
use crate::engine::simd::supply::Supply;
use crate::poker::Card;
use crate::poker::equity::spot::Spot;
use fearless_simd::prelude::*;
use std::ops::Range;

pub(super) struct Dealer<'a> {
    picker: &'a Picker,
    supply: Supply,
    rows: Rows,
    /// The cards of the picker's hands, whose place in `rows` takes their digits.
    picked: Rows,
    lowest_card: u8,
    first_picked: usize,
    first_of_board: usize,
    /// The rows of each player. A known hand has none.
    seats: Vec<Range<usize>>,
}

impl<'a> Dealer<'a> {
    pub fn new(spot: &Spot, picker: &'a Picker, block: &Block) -> Self {
        let lowest_card = spot.deck.iter().min().map_or(0, |card| card.0);
        // In decreasing order, cards are their own digits.
        let out = (lowest_card..52).rev().filter(|&card| !spot.deck.contains(Card(card)));
        let mut rows: Vec<Row> = out.map(|card| [card as i8; WIDTH]).collect();
        let first_picked = rows.len();
        let mut seats = vec![0..0; spot.players()];
        let random = (0..spot.players()).filter(|&player| spot.is_random(player));
        for player in picker.players().iter().copied().chain(random) {
            seats[player] = rows.len()..rows.len() + 2;
            rows.resize(rows.len() + 2, [0; WIDTH]);
        }
        let first_of_board = rows.len();
        rows.resize(first_of_board + spot.to_come(), [0; WIDTH]);
        let picked = vec![[0; WIDTH]; 2 * picker.players().len()];
        Self {
            picker,
            supply: Supply::new(block.stream(), block.backend),
            rows: rows[..].into(),
            picked: picked[..].into(),
            lowest_card,
            first_picked,
            first_of_board,
            seats,
        }
    }

    /// Deals the next so many trials, into the first lanes.
    #[inline(always)]
    pub fn deal<S: Simd>(&mut self, simd: S, trials: usize) {
        let picked = self.first_picked..self.first_picked + self.picked.len();
        let first_drawn = picked.end;
        let cards_left = 52 - usize::from(self.lowest_card) - first_drawn;
        draw_digits(simd, &mut self.supply, cards_left, &mut self.rows[first_drawn..]);
        if self.lowest_card > 0 {
            for row in &mut self.rows[first_drawn..] {
                *row = row.map(|digit| digit + self.lowest_card as i8);
            }
        }
        if !picked.is_empty() {
            self.picker.fill(&mut self.supply, &mut self.picked, trials);
            self.rows[picked.clone()].copy_from_slice(&self.picked);
            encode(&mut self.rows[..first_drawn]);
        }
        decode(simd, &mut self.rows, first_drawn);
        for (row, cards) in self.rows[picked].iter_mut().zip(self.picked.iter()) {
            *row = *cards;
        }
    }

    /// The cards that a player was dealt: none, if the hand is known.
    #[inline(always)]
    pub fn hand(&self, player: usize) -> &[Row] {
        &self.rows[self.seats[player].clone()]
    }

    /// The cards that complete the board.
    #[inline(always)]
    pub fn board(&self) -> &[Row] {
        &self.rows[self.first_of_board..]
    }
}
