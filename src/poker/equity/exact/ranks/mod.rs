//! Exact equity by ranks. A trial gives each player two ranks, and stands for all the deals of such
//! hands on all the boards.
//!
//! Neither are listed. Boards are counted by [class](classes), and [deals] by what a suit sees of
//! them, so that three hands before the flop take about 60,000 showdowns, not 1,370,754.

mod classes;
mod counter;
mod deals;
mod lanes;

use crate::engine::Block;
use crate::poker::equity::method::{Enumeration, EquityMethod, Trials};
use crate::poker::equity::spot::Spot;
use crate::poker::equity::sums::Sums;
use crate::poker::range::combo::{Combo, RANK_PAIRS};
use classes::{MOST_OTHERS, Section, count_multisets};
use counter::{FLUSH, SuitInPlay};
use deals::DealsOfRanks;

/// Nominal nanoseconds, fitted on a Zen 4, and for each player: to set up a count of the boards, to
/// play a class in its lane at a table of two and at a larger one, and to find a hand's strength in a
/// class. They choose the enumeration and the size of a block, which runs of format 1 rest on.
const COUNT_WORK: f64 = 90.0;
const CLASS_WORK: [f64; 2] = [0.1, 0.45];
const EVALUATION_WORK: f64 = 0.6;

#[derive(Debug)]
pub(super) struct ByRanks {
    spot: Spot,
    trials: Trials,
}

impl ByRanks {
    pub fn new(spot: Spot) -> Option<Self> {
        Some(Self { trials: Self::trials_of(&spot)?, spot })
    }

    /// `None` if they cannot be numbered.
    pub fn trials_of(spot: &Spot) -> Option<Trials> {
        let mut choices = spot.combos().iter().map(|range| count_ranks(range.iter()));
        let count = choices.try_fold(1u64, |count, choices| count.checked_mul(choices as u64))?;
        let players = spot.players() as f64;
        let multisets = count_multisets(spot.to_come());
        let sizes = sections(spot).map(|(suited, others)| Section::size(suited, others));
        // From one trial to the next, mostly one player's ranks change.
        let evaluations = 1.0 + (players - 1.0) / count as f64;
        let evaluating = evaluations * EVALUATION_WORK * (multisets + sizes.sum::<usize>()) as f64;
        let suits = SuitInPlay::all(spot);
        let unlike = (0..4).filter(|&suit| !suits[..suit].contains(&suits[suit]));
        let for_flushes: f64 = unlike.map(|suit| work_for_flushes(spot, suit as u8)).sum();
        let work_each = evaluating + work_to_count(spot, multisets) + for_flushes / count as f64;
        Some(Trials { count: Some(count), work_each })
    }
}

impl EquityMethod for ByRanks {
    fn trials(&self) -> Trials {
        self.trials
    }

    fn play(&self, block: &Block) -> Sums {
        let mut ranges = self.spot.combos().to_vec();
        // Only the hands of the first seat are gone through one by one, as a breakdown needs.
        let split_player = self.spot.split_player().unwrap_or(0);
        ranges.swap(0, split_player);
        for range in &mut ranges {
            range.sort_by_key(Combo::ranks_index);
        }
        let have_the_same_ranks =
            |one: &Combo, other: &Combo| one.ranks_index() == other.ranks_index();
        let choices: Vec<Vec<_>> =
            ranges.iter().map(|range| range.chunk_by(have_the_same_ranks).collect()).collect();
        let mut deals = DealsOfRanks::new(&self.spot, block);
        let mut hands = Vec::new();
        for mut trial in block.trials() {
            hands.clear();
            for choices in &choices {
                hands.push(choices[(trial % choices.len() as u64) as usize]);
                trial /= choices.len() as u64;
            }
            deals.add(&hands);
        }
        deals.sums.exchange(0, split_player);
        deals.sums
    }

    fn enumeration(&self) -> Option<Enumeration> {
        Some(Enumeration::Ranks)
    }
}

/// The different choices of ranks among some hands.
fn count_ranks<'a>(hands: impl Iterator<Item = &'a Combo>) -> usize {
    const { assert!(RANK_PAIRS <= u128::BITS as usize) };
    hands.fold(0u128, |seen, combo| seen | 1 << combo.ranks_index()).count_ones() as usize
}

/// The nominal nanoseconds that all the trials spend on the flushes of a suit.
fn work_for_flushes(spot: &Spot, suit: u8) -> f64 {
    // The ways for the suit to see the hands, if none has more than 0, 1 or 2 of its cards.
    let mut views = [1.0; 3];
    for range in spot.combos() {
        let seen_as = |in_suit: [bool; 2]| {
            let is_so =
                |combo: &&Combo| combo.cards.map(|card| card.suit_index() == suit) == in_suit;
            count_ranks(range.iter().filter(is_so)) as f64
        };
        let with_none = seen_as([false, false]);
        let with_one = seen_as([true, false]) + seen_as([false, true]);
        views[0] *= with_none;
        views[1] *= with_none + with_one;
        views[2] *= with_none + with_one + seen_as([true, true]);
    }
    let on_board = spot.board.in_suit(suit).count_ones() as usize;
    let mut work = spot.players() as f64 * COUNT_WORK * views[2];
    for (suited, others) in sections(spot) {
        let without_flush = match FLUSH.saturating_sub(on_board + suited) {
            0 => 0.0,
            needed => views[(needed - 1).min(2)],
        };
        work += (views[2] - without_flush) * work_to_count(spot, Section::size(suited, others));
    }
    work
}

/// The nominal nanoseconds of one count of so many classes.
fn work_to_count(spot: &Spot, classes: usize) -> f64 {
    let class_work = CLASS_WORK[usize::from(spot.players() > 2)];
    spot.players() as f64 * (COUNT_WORK + class_work * classes as f64)
}

/// For each section, how many of the cards to come are in the suit, and how many are not.
fn sections(spot: &Spot) -> impl Iterator<Item = (usize, usize)> {
    (0..=spot.to_come().min(MOST_OTHERS)).map(|others| (spot.to_come() - others, others))
}
