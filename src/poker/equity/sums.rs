//! The weights of one block's deals, as the kernels add them up.

use super::question::Breakdown;
use crate::poker::rules::CATEGORIES;
use crate::poker::{Card, Category};

/// Where the counts of a table lie, in [`Sums`] and in a kernel's counters alike:
///
/// ```text
///   [ for each player: the pots taken alone, two ways, … | for each player: each category's place ]
/// ```
#[derive(Clone, Copy, Debug)]
pub(crate) struct CountLayout {
    pub players: usize,
}

impl CountLayout {
    pub fn len(self) -> usize {
        self.players * (self.players + CATEGORIES)
    }

    /// The pots that `player` shares so many `ways`, from 1.
    #[inline(always)]
    pub fn pot(self, player: usize, ways: usize) -> usize {
        player * self.players + ways - 1
    }

    /// The deals that `player` ends with the category in this place, from 0 for the weakest.
    #[inline(always)]
    pub fn category(self, player: usize, place: usize) -> usize {
        self.players * self.players + player * CATEGORIES + place
    }
}

/// Whole numbers, which are added in a fixed order, so that they are reproducible even where they
/// outgrow a float's 53 bits.
pub(crate) struct Sums {
    pub layout: CountLayout,
    pub(super) weights: Vec<f64>,
    /// The category in each place.
    pub(super) categories: [Category; CATEGORIES],
    pub(super) by: Option<Breakdown>,
    /// For each part of the first player's range: its deals, and then its pots as in [`CountLayout`].
    pub(super) parts: Vec<f64>,
    pub(super) has_low: bool,
    /// For each player, the pots of which half went to a low. See [`add_halves`](Self::add_halves).
    pub(super) halves: Vec<Vec<Vec<f64>>>,
}

impl Sums {
    pub fn new(players: usize, categories: [Category; CATEGORIES], by: Option<Breakdown>) -> Self {
        let layout = CountLayout { players };
        let parts = vec![0.0; by.map_or(0, Breakdown::parts) * (1 + players)];
        let weights = vec![0.0; layout.len()];
        Self { layout, weights, categories, by, parts, has_low: false, halves: Vec::new() }
    }

    #[inline(always)]
    pub fn add_pot(&mut self, player: usize, ways: usize, weight: f64) {
        self.weights[self.layout.pot(player, ways)] += weight;
    }

    /// Adds pots of which `player` shared the high half and the low half so many ways, where 0 is
    /// for a half that was lost. At least one was not.
    pub fn add_halves(&mut self, player: usize, high_ways: usize, low_ways: usize, weight: f64) {
        let players = self.layout.players;
        self.halves.resize_with(players, || vec![vec![0.0; 1 + players]; 1 + players]);
        self.halves[player][high_ways][low_ways] += weight;
    }

    #[inline(always)]
    pub fn add_category(&mut self, player: usize, place: usize, weight: f64) {
        self.weights[self.layout.category(player, place)] += weight;
    }

    /// Adds `counts` of deals, each with `weight`.
    pub fn add_counts(&mut self, counts: &[i64], weight: f64) {
        for (sum, &count) in self.weights.iter_mut().zip(counts) {
            *sum += count as f64 * weight;
        }
    }

    /// The sums of the part that holds the first player's `cards`, if its range is split: at 0 the
    /// deals, and at each number of ways the pots.
    #[inline(always)]
    pub fn part(&mut self, cards: [Card; 2]) -> Option<&mut [f64]> {
        let len = 1 + self.layout.players;
        Some(&mut self.parts[self.by?.part_of(cards) * len..][..len])
    }
}
