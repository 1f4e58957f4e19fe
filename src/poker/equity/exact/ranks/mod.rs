//! Exact equity by ranks. A trial gives each player two ranks, and stands for all the deals of such
//! hands on all the boards.
//!
//! Neither are listed. Boards are counted by [class](classes), and [deals] by what a suit sees of
//! them, so that three hands before the flop take about 60,000 showdowns, not 1,370,754.

mod classes;
mod counter;
mod deals;
mod lanes;

pub(super) use deals::Deals;

use crate::engine::Block;
use crate::poker::equity::method::{Enumeration, Method, Trials};
use crate::poker::equity::spot::Spot;
use crate::poker::equity::sums::Sums;
use crate::poker::range::combo::{Combo, RANK_PAIRS};
use classes::{MOST_OTHERS, Section, count_multisets};
use counter::{FLUSH, SuitInPlay};

/// Nominal nanoseconds, fitted on a Zen 4, and for each player: to set up a count of the boards, to
/// play a class in its lane, and to evaluate a multiset or spread it over a class.
const COUNT_WORK: f64 = 250.0;
const CLASS_WORK: f64 = 0.25;
const EVALUATION_WORK: f64 = 1.0;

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
        let mut choices = spot.ranges.iter().map(|range| count_ranks(range.iter()));
        let count = choices.try_fold(1u64, |count, choices| count.checked_mul(choices as u64))?;
        let multisets = count_multisets(spot.to_come()) as f64;
        let by_ranks = spot.players() as f64 * (COUNT_WORK + CLASS_WORK * multisets);
        let suits = SuitInPlay::all(spot);
        let unlike = (0..4).filter(|&suit| !suits[..suit].contains(&suits[suit]));
        let for_flushes: f64 = unlike.map(|suit| work_for_flushes(spot, suit as u8)).sum();
        let work_each = 4.0 * EVALUATION_WORK * multisets + by_ranks + for_flushes / count as f64;
        Some(Trials { count: Some(count), work_each })
    }
}

impl Method for ByRanks {
    fn trials(&self) -> Trials {
        self.trials
    }

    fn play(&self, block: &Block) -> Sums {
        let mut ranges = self.spot.ranges.clone();
        for range in &mut ranges {
            range.sort_by_key(Combo::ranks_index);
        }
        let have_the_same_ranks =
            |one: &Combo, other: &Combo| one.ranks_index() == other.ranks_index();
        let choices: Vec<Vec<_>> =
            ranges.iter().map(|range| range.chunk_by(have_the_same_ranks).collect()).collect();
        let mut deals = Deals::new(&self.spot, block);
        let mut hands = Vec::new();
        for mut trial in block.trials() {
            hands.clear();
            for choices in &choices {
                hands.push(choices[(trial % choices.len() as u64) as usize]);
                trial /= choices.len() as u64;
            }
            deals.add(&hands, 1.0);
        }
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
    for range in &spot.ranges {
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
    let mut work = COUNT_WORK * views[2];
    for others in 0..=spot.to_come().min(MOST_OTHERS) {
        let suited = spot.to_come() - others;
        let without_flush = match FLUSH.saturating_sub(on_board + suited) {
            0 => 0.0,
            needed => views[(needed - 1).min(2)],
        };
        let each = COUNT_WORK + CLASS_WORK * Section::size(suited, others) as f64;
        work += (views[2] - without_flush) * each;
    }
    spot.players() as f64 * work
}
