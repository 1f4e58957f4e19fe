//! A player's hands with their weights, laid out in rows.

use crate::engine::simd::draws::{Row, WIDTH};
use crate::poker::equity::spot::Spot;
use crate::poker::eval::rows::first_lanes;
use crate::poker::{Card, CardSet};
use std::collections::BTreeMap;

/// The hands that have one weight.
#[derive(Debug)]
pub(super) struct SameWeight {
    pub weight: u64,
    hole_cards: usize,
    /// A row for each card of the first 64 hands, then the same for the next 64, and so on.
    rows: Vec<Row>,
    len: usize,
    /// The number of the hands in earlier groups.
    hands_before: u64,
}

impl SameWeight {
    fn push(&mut self, hand: CardSet) {
        let lane = self.len % WIDTH;
        if lane == 0 {
            self.rows.resize(self.rows.len() + self.hole_cards, [0; WIDTH]);
        }
        let first_row = self.rows.len() - self.hole_cards;
        for (row, card) in self.rows[first_row..].iter_mut().zip(hand.iter()) {
            row[lane] = card.0 as i8;
        }
        self.len += 1;
    }

    fn get(&self, index: usize) -> CardSet {
        let rows = &self.rows[index / WIDTH * self.hole_cards..][..self.hole_cards];
        rows.iter().map(|row| Card(row[index % WIDTH] as u8)).collect()
    }

    /// The rows of each 64 hands, and the lanes that have one.
    pub fn in_rows(&self) -> impl Iterator<Item = (&[Row], u64)> {
        let lanes = (0..self.len).step_by(WIDTH).map(|first| first_lanes(self.len - first));
        self.rows.chunks(self.hole_cards).zip(lanes)
    }
}

#[derive(Debug)]
pub(super) struct HandList {
    /// The lightest first.
    groups: Vec<SameWeight>,
}

impl HandList {
    pub fn new(spot: &Spot, player: usize) -> Self {
        let hole_cards = spot.game.hole_cards();
        let mut by_weight = BTreeMap::new();
        for (hand, weight) in spot.hands(player) {
            let empty =
                || SameWeight { weight, hole_cards, rows: Vec::new(), len: 0, hands_before: 0 };
            by_weight.entry(weight).or_insert_with(empty).push(hand);
        }
        let mut groups: Vec<_> = by_weight.into_values().collect();
        let mut hands_before = 0;
        for group in &mut groups {
            group.hands_before = hands_before;
            hands_before += group.len as u64;
        }
        Self { groups }
    }

    pub fn groups(&self) -> &[SameWeight] {
        &self.groups
    }

    /// The hand at `index`, and its weight.
    pub fn get(&self, index: u64) -> (CardSet, u64) {
        let group =
            &self.groups[self.groups.partition_point(|group| group.hands_before <= index) - 1];
        (group.get((index - group.hands_before) as usize), group.weight)
    }
}
