//! The weights of one block's deals, as the kernels add them up.

use super::parts::PartSums;
use crate::poker::eval::scoring::Scoring;
use crate::poker::rules::CATEGORIES;
use crate::poker::{Card, CardSet, Category, Game};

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
    pub(super) parts: Option<PartSums>,
    /// The player whose deals are also added to the parts' board under way.
    seat_on_board: Option<usize>,
    pub(super) has_low: bool,
    /// For each player, the pots of which half went to a low. See [`add_halves`](Self::add_halves).
    pub(super) halves: Vec<Vec<Vec<f64>>>,
}

impl Sums {
    pub fn new(players: usize, game: Game, parts: Option<PartSums>) -> Self {
        let layout = CountLayout { players };
        Self {
            layout,
            weights: vec![0.0; layout.len()],
            categories: Scoring::of(game).categories(),
            seat_on_board: parts.as_ref().and_then(PartSums::seat_on_board),
            parts,
            has_low: game.has_low(),
            halves: Vec::new(),
        }
    }

    #[inline(always)]
    pub fn add_pot(&mut self, player: usize, ways: usize, weight: f64) {
        self.weights[self.layout.pot(player, ways)] += weight;
        if let Some(parts) = self.parts_that_follow(player) {
            parts.add_pots_on_board(ways, ways, weight);
        }
    }

    /// Adds pots of which `player` shared the high half and the low half so many ways, where 0 is
    /// for a half that was lost. At least one was not.
    pub fn add_halves(&mut self, player: usize, high_ways: usize, low_ways: usize, weight: f64) {
        let players = self.layout.players;
        self.halves.resize_with(players, || vec![vec![0.0; 1 + players]; 1 + players]);
        self.halves[player][high_ways][low_ways] += weight;
        if let Some(parts) = self.parts_that_follow(player) {
            parts.add_pots_on_board(high_ways, low_ways, weight);
        }
    }

    #[inline(always)]
    pub fn add_category(&mut self, player: usize, place: usize, weight: f64) {
        self.weights[self.layout.category(player, place)] += weight;
        if let Some(parts) = self.parts_that_follow(player) {
            parts.add_deals_on_board(weight);
        }
    }

    #[inline(always)]
    fn parts_that_follow(&mut self, player: usize) -> Option<&mut PartSums> {
        if self.seat_on_board == Some(player) { self.parts.as_mut() } else { None }
    }

    /// Says that the deals added since the last call were on the full `board`. An enumeration must,
    /// if a breakdown goes by the board.
    #[inline]
    pub fn end_board(&mut self, board: CardSet) {
        if let Some(parts) = &mut self.parts {
            parts.credit(board);
        }
    }

    /// Adds `counts` of deals, each with `weight`.
    pub fn add_counts(&mut self, counts: &[i64], weight: f64) {
        for (sum, &count) in self.weights.iter_mut().zip(counts) {
            *sum += count as f64 * weight;
        }
    }

    /// Gives each of two players the other's pots and categories, in a game without a low.
    pub fn exchange(&mut self, one: usize, other: usize) {
        let layout = self.layout;
        for ways in 1..=layout.players {
            self.weights.swap(layout.pot(one, ways), layout.pot(other, ways));
        }
        for place in 0..CATEGORIES {
            self.weights.swap(layout.category(one, place), layout.category(other, place));
        }
    }

    /// The sums of the part that holds these hole `cards`, if a breakdown goes by them: at 0 the
    /// deals, and at each number of ways the pots.
    #[inline(always)]
    pub fn part(&mut self, cards: [Card; 2]) -> Option<&mut [f64]> {
        self.parts.as_mut()?.of_hand(cards)
    }
}
