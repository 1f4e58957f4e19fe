//! Exact Omaha equity, by whichever of two ways has less work.
//!
//! | Way | A trial is | The lanes hold |
//! |---|---|---|
//! | [`classes`] | a matchup of all the players | classes of boards |
//! | [`widest`] | a matchup of all players but one, and a board | the hands of that one |
//!
//! Of the trials that differ only in suits, one is played.

mod classes;
mod list;
mod matchups;
mod widest;

use super::lanes::{MOST_SEATS, OmahaShowdown};
use crate::engine::Block;
use crate::engine::combinations::{binomial, members, subsets};
use crate::engine::simd::draws::WIDTH;
use crate::poker::CardSet;
use crate::poker::equity::method::{Enumeration, EquityMethod, Trials};
use crate::poker::equity::spot::Spot;
use crate::poker::equity::sums::Sums;
use crate::poker::eval::rows::{fill_rows, rows_of};
use crate::poker::game::MOST_HOLE_CARDS;
use crate::poker::symmetry::Symmetry;
use matchups::{Matchup, Matchups};
use std::sync::OnceLock;
use widest::WidestRange;

/// Nominal nanoseconds, fitted on a Zen 4: to pass over a trial, to lay a row of boards or settle
/// it, and to show a row of hands. They choose the way and the size of a block, which runs of
/// format 1 rest on.
const SKIP_WORK: f64 = 30.0;
const TABLE_WORK: f64 = 60.0;
const HAND_WORK: f64 = 80.0;

#[derive(Debug)]
pub(in crate::poker::equity) struct OmahaEnumeration {
    spot: Spot,
    symmetry: Symmetry,
    /// The player whose hands fill the lanes, if classes of boards do not.
    widest_player: Option<usize>,
    /// The other players.
    players: Vec<usize>,
    trials: Trials,
    /// These may be large, so they are made only if the run starts.
    matchups: OnceLock<Matchups>,
    widest: OnceLock<WidestRange>,
}

impl OmahaEnumeration {
    /// The way that is `named`, or else the one with less work. `None` if 64 bits cannot number its
    /// trials.
    pub fn new(spot: Spot, named: Option<Enumeration>) -> Option<Self> {
        Self::with_symmetry(spot.symmetry(), spot, named)
    }

    /// The nominal nanoseconds that any way takes at least. It is quick to find, as the symmetry of a
    /// wide range is not.
    pub fn least_work(spot: Spot) -> f64 {
        let at_best = Self::with_symmetry(Symmetry::new(|_| true), spot, None);
        at_best.map_or(f64::INFINITY, |exact| exact.trials.work())
    }

    fn with_symmetry(symmetry: Symmetry, spot: Spot, named: Option<Enumeration>) -> Option<Self> {
        let widest = (0..spot.players()).max_by_key(|&player| spot.choices[player]);
        [(Enumeration::Classes, None), (Enumeration::Widest, widest)]
            .into_iter()
            .filter(|&(way, _)| named.is_none_or(|named| named == way))
            .filter_map(|(_, widest)| Self::with_widest(spot.clone(), symmetry, widest))
            .min_by(|a, b| a.trials.work().total_cmp(&b.trials.work()))
    }

    fn with_widest(spot: Spot, symmetry: Symmetry, widest_player: Option<usize>) -> Option<Self> {
        let players: Vec<_> =
            (0..spot.players()).filter(|&player| Some(player) != widest_player).collect();
        let matchups = Matchups::count(&spot, &players)?;
        let row_work = 2.0 * TABLE_WORK + HAND_WORK * players.len() as f64;
        let (count, work_if_played) = match widest_player {
            None => (matchups, classes::rows(&spot) * row_work),
            Some(widest) => {
                let boards = binomial(spot.deck.len(), spot.to_come());
                let rows = WidestRange::rows(&spot, widest) as f64;
                (matchups.checked_mul(boards)?, row_work + rows * (TABLE_WORK + HAND_WORK))
            }
        };
        let work_each = SKIP_WORK + work_if_played / count.min(symmetry.order().into()) as f64;
        let trials = Trials { count: Some(count), work_each };
        Some(Self {
            spot,
            symmetry,
            widest_player,
            players,
            trials,
            matchups: OnceLock::new(),
            widest: OnceLock::new(),
        })
    }

    /// The weight of all the trials that this one stands for, or `None` if another stands for it.
    fn weight_of(&self, matchup: &Matchup, board: CardSet) -> Option<f64> {
        let mut suits = [[0; 1 + MOST_SEATS]; 4];
        for (nth, cards) in matchup.hands.iter().chain([&board]).enumerate() {
            for (suit, ranks) in suits.iter_mut().zip(cards.suits()) {
                suit[nth] = ranks;
            }
        }
        let times = self.symmetry.orbit(&suits);
        (times > 0).then(|| matchup.weight * f64::from(times))
    }

    fn show_all_but_widest(&self, matchup: &Matchup, board: CardSet, showdown: &mut OmahaShowdown) {
        showdown.lay(&rows_of(board));
        let mut hand_rows = [[0; WIDTH]; MOST_HOLE_CARDS];
        for (&player, &hand) in self.players.iter().zip(&matchup.hands) {
            fill_rows(&mut hand_rows, hand);
            showdown.show(player, &hand_rows[..self.spot.game.hole_cards()]);
        }
    }
}

impl EquityMethod for OmahaEnumeration {
    fn trials(&self) -> Trials {
        self.trials
    }

    fn enumeration(&self) -> Option<Enumeration> {
        Some(if self.widest_player.is_some() { Enumeration::Widest } else { Enumeration::Classes })
    }

    fn play(&self, block: &Block) -> Sums {
        let spot = &self.spot;
        let matchups = self.matchups.get_or_init(|| Matchups::new(spot, &self.players));
        let mut showdown = OmahaShowdown::new(block.backend, spot.game, spot.players());
        let mut sums = spot.sums();
        if let Some(player) = self.widest_player {
            let widest = self.widest.get_or_init(|| WidestRange::new(spot, player));
            for_each_board(spot, matchups, block, |matchup, board| {
                let Some(weight) = self.weight_of(matchup, board) else { return };
                self.show_all_but_widest(matchup, board, &mut showdown);
                let taken = matchup.taken | board;
                widest.play(block.backend, taken, weight, &mut showdown, &mut sums);
                sums.end_board(board);
            });
        } else {
            for matchup in block.trials().filter_map(|trial| matchups.get(trial)) {
                let Some(weight) = self.weight_of(&matchup, spot.board) else { continue };
                classes::play(spot, &matchup, &mut showdown);
                showdown.drain(&mut sums, weight);
            }
        }
        sums
    }
}

/// Visits the matchup and the whole board of each trial of `block` that uses no card twice. Trials
/// go through all the boards of one matchup before the next.
fn for_each_board(
    spot: &Spot,
    matchups: &Matchups,
    block: &Block,
    mut visit: impl FnMut(&Matchup, CardSet),
) {
    let deck: Vec<_> = spot.deck.iter().collect();
    let boards = binomial(deck.len(), spot.to_come());
    let mut trials = block.trials();
    while !trials.is_empty() {
        let first_board = trials.start % boards;
        let count = (boards - first_board).min(trials.end - trials.start);
        if let Some(matchup) = matchups.get(trials.start / boards) {
            for subset in subsets(spot.to_come(), first_board).take(count as usize) {
                let to_come: CardSet = members(subset).map(|nth| deck[nth]).collect();
                if !to_come.overlaps(matchup.taken) {
                    visit(&matchup, spot.board | to_come);
                }
            }
        }
        trials.start += count;
    }
}
