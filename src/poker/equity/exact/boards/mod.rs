//! Exact equity, board by board. Of the boards that differ only in suits, one is played.
//!
//! A trial is a board. Where that is too much work for one, it is a board and the hands of the
//! first few players. A board is settled by [`heads_up`] where that serves, and else by [`table`].

mod heads_up;
mod shown;
mod table;
mod widest;

use crate::engine::Block;
use crate::engine::combinations::{binomial, members, subsets};
use crate::poker::CardSet;
use crate::poker::equity::method::{Enumeration, EquityMethod, Trials};
use crate::poker::equity::spot::Spot;
use crate::poker::equity::sums::Sums;
use crate::poker::symmetry::Symmetry;
use heads_up::HeadsUp;
use std::ops::Range;
use table::{DealsOnBoard, Roles};

/// Nominal nanoseconds, fitted on a Zen 4: to start a block, to pass over a board, to start one, to
/// show a hand on it, for each card of a deal of the listed players, and to settle the deals that
/// differ only in the last one's hand. They also say what a trial is, so stored runs rest on them.
const BLOCK_WORK: f64 = 2000.0;
const SKIP_WORK: f64 = 5.0;
const BOARD_WORK: f64 = 500.0;
const HAND_WORK: f64 = 8.0;
const CARD_WORK: f64 = 4.5;
const SETTLE_WORK: f64 = 100.0;
/// The most nominal nanoseconds in a trial.
const LONGEST_TRIAL: f64 = 2e7;

#[derive(Debug)]
pub(super) struct ByBoards {
    spot: Spot,
    plan: BoardTrials,
}

#[derive(Debug)]
struct BoardTrials {
    symmetry: Symmetry,
    roles: Roles,
    /// The listed players whose hands are part of a trial.
    fixed: usize,
    trials_on_board: u64,
    trials: Trials,
}

impl BoardTrials {
    /// `None` if the trials cannot be numbered.
    fn of(spot: &Spot) -> Option<Self> {
        let roles = Roles::of(spot);
        let widths: Vec<_> =
            roles.listed.iter().map(|&player| spot.combos()[player].len()).collect();
        let deal_work = CARD_WORK * (2 * widths.len()) as f64;
        let recounted = if roles.is_heavy { spot.combos()[roles.counted].len() } else { 0 };
        let settle_work = SETTLE_WORK + CARD_WORK * recounted as f64;
        let work_from = |nth: usize| {
            let Some((&last, others)) = widths[nth..].split_last() else { return deal_work };
            let deals: f64 = others.iter().map(|&width| width as f64).product();
            deals * (settle_work + deal_work * last as f64)
        };
        let fixed = (0..=widths.len()).find(|&nth| work_from(nth) <= LONGEST_TRIAL)?;
        let trials_on_board = widths[..fixed]
            .iter()
            .try_fold(1u64, |count, &width| count.checked_mul(width as u64))?;

        let symmetry = spot.symmetry();
        let hands: usize = spot.combos().iter().map(Vec::len).sum();
        let start_work = (BOARD_WORK + HAND_WORK * hands as f64) / trials_on_board as f64;
        // The work of other runs fixes the blocks of stored ones, so it does not follow the kernel.
        let is_by_board = spot.partition.as_ref().is_some_and(|parts| parts.by.is_by_board());
        let work = match is_by_board && HeadsUp::serves(spot) {
            true => HeadsUp::work(spot),
            false => start_work + work_from(fixed),
        };
        let trials = Trials {
            count: Some(count_boards(spot).checked_mul(trials_on_board)?),
            work_each: SKIP_WORK + work / f64::from(symmetry.order()),
        };
        Some(Self { symmetry, roles, fixed, trials_on_board, trials })
    }
}

impl ByBoards {
    pub fn new(spot: Spot) -> Option<Self> {
        Some(Self { plan: BoardTrials::of(&spot)?, spot })
    }

    pub fn trials_of(spot: &Spot) -> Option<Trials> {
        BoardTrials::of(spot).map(|plan| plan.trials)
    }

    /// Nominal nanoseconds that it cannot beat, found without planning it.
    pub fn least_work(spot: &Spot) -> f64 {
        BLOCK_WORK + count_boards(spot) as f64 * BOARD_WORK / f64::from(Symmetry::MOST)
    }

    /// Visits each board of `block` that is played, with the number of boards that it stands for and
    /// those of its trials that are in the block.
    fn for_each_board(&self, block: &Block, visit: &mut dyn FnMut(CardSet, u32, Range<u64>)) {
        let Self { spot, plan } = self;
        // A board is a subset of the deck's cards, which are listed suit by suit. Exchangeable suits
        // have the same ranks left, so their stretches of the subset can be compared as they are.
        let deck: Vec<_> = spot.deck.iter().collect();
        let sizes = spot.deck.suits().map(u16::count_ones);
        let starts: [u32; 4] = std::array::from_fn(|suit| sizes[..suit].iter().sum());
        let stretches = |subset: u64| {
            std::array::from_fn(|suit| subset >> starts[suit] & ((1 << sizes[suit]) - 1))
        };

        let trials = block.trials();
        let first_board = trials.start / plan.trials_on_board;
        let first_trials = (first_board..).map(|board| board * plan.trials_on_board);
        let first_trials = first_trials.take_while(|&first| first < trials.end);
        for (first, subset) in first_trials.zip(subsets(spot.to_come(), first_board)) {
            let times = plan.symmetry.orbit(&stretches(subset));
            if times > 0 {
                let board = spot.board | members(subset).map(|index| deck[index]).collect();
                let end = plan.trials_on_board.min(trials.end - first);
                visit(board, times, trials.start.saturating_sub(first)..end);
            }
        }
    }
}

impl EquityMethod for ByBoards {
    fn trials(&self) -> Trials {
        self.plan.trials
    }

    fn play(&self, block: &Block) -> Sums {
        let Self { spot, plan } = self;
        if HeadsUp::serves(spot) {
            let mut heads_up = HeadsUp::new(spot, block.backend);
            self.for_each_board(block, &mut |board, times, _| heads_up.add(board, times));
            return heads_up.sums;
        }
        let mut table = DealsOnBoard::new(spot, &plan.roles, block);
        self.for_each_board(block, &mut |board, times, starts| {
            table.add(board, times, plan.fixed, starts)
        });
        table.sums
    }

    fn enumeration(&self) -> Option<Enumeration> {
        Some(Enumeration::Boards)
    }
}

fn count_boards(spot: &Spot) -> u64 {
    binomial(spot.deck.len(), spot.to_come())
}
