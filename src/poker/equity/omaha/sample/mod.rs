//! Omaha equity from random deals.

mod conflict;
mod cores;
mod dealer;

use super::lanes::Showdown;
use super::list::List;
use super::spot::{Seat, Spot, fill_rows};
use crate::engine::simd::Backend;
use crate::engine::simd::draws::WIDTH;
use crate::engine::{Block, Stream};
use crate::poker::Error;
use crate::poker::equity::method::{Method, Trials};
use crate::poker::equity::sums::Sums;
use crate::poker::game::BOARD_CARDS;
use crate::poker::range::omaha::MOST_CARDS;
use cores::{Cores, LONGEST_LIST, choose_pads};
use dealer::{Dealer, Padding, Source};

// These numbers choose the way to deal and the size of a block, and so what a seed gives.
/// Nominal nanoseconds to draw a core, and to deal and play a lane for one player.
const DRAW_WORK: f64 = 4.0;
const LANE_WORK: f64 = 5.0;
/// The work for a player's hand below which no better way to deal is looked for.
const GOOD_ENOUGH: f64 = 25.0;
/// A trial run ends at this many deals, or at this much work.
const PILOT_DEALS: u32 = 64;
const PILOT_WORK: f64 = 3e7;

/// The rows between two looks at the clock.
const ROWS_UNWATCHED: u32 = 1024;

#[derive(Debug)]
pub(super) struct Sampler {
    spot: Spot,
    sources: Vec<Source>,
    /// Nominal nanoseconds for a deal.
    work_each: f64,
}

impl Sampler {
    /// Refuses ranges that cannot be dealt together.
    pub fn new(spot: Spot) -> Result<Self, Error> {
        let is_ranged = |&player: &usize| matches!(spot.seats[player], Seat::Ranged(_));
        let ranged: Vec<_> = (0..spot.players()).filter(is_ranged).collect();
        if ranged.is_empty() {
            let work_each = LANE_WORK * spot.players() as f64;
            return Ok(Self { spot, sources: Vec::new(), work_each });
        }
        if ranged.iter().all(|&player| spot.choices[player] <= LONGEST_LIST) {
            let sources = sources(&spot, &ranged, &vec![0; ranged.len()]);
            let most_work = GOOD_ENOUGH * spot.players() as f64;
            let work_each = pilot(&spot, &sources, most_work * f64::from(PILOT_DEALS));
            if work_each <= most_work {
                return Ok(Self { spot, sources, work_each });
            }
        }
        let sources = sources(&spot, &ranged, &choose_pads(&spot, &ranged));
        let work_each = pilot(&spot, &sources, PILOT_WORK);
        if work_each.is_infinite() {
            return Err(conflict::explain(&spot, &ranged));
        }
        Ok(Self { spot, sources, work_each })
    }
}

impl Method for Sampler {
    fn trials(&self) -> Trials {
        Trials { count: None, work_each: self.work_each }
    }

    fn play(&self, block: &Block) -> Sums {
        let spot = &self.spot;
        let mut stream = block.stream();
        let mut dealer = Dealer::new(spot, &self.sources, block.backend);
        let mut showdown = Showdown::new(block.backend, spot.game, spot.players());
        let mut board = [[0; WIDTH]; BOARD_CARDS];
        fill_rows(&mut board, spot.board);
        let mut hands = [[0; WIDTH]; MOST_CARDS];
        let mut deals_left = block.len();
        for row in 1.. {
            if deals_left == 0 || (row % ROWS_UNWATCHED == 0 && block.is_abandoned()) {
                break;
            }
            let live = at_most(dealer.deal(&mut stream), deals_left);
            if live == 0 {
                continue;
            }
            dealer.copy_board(&mut board);
            showdown.lay(&board);
            for player in 0..spot.players() {
                showdown.show(player, dealer.hands(player, &mut hands));
            }
            showdown.settle(live, 1);
            deals_left -= live.count_ones() as usize;
        }
        let mut sums = spot.sums();
        showdown.drain(&mut sums, 1.0);
        sums
    }
}

/// The first `count` of `lanes`.
fn at_most(mut lanes: u64, count: usize) -> u64 {
    while lanes.count_ones() as usize > count {
        lanes ^= 1 << lanes.ilog2();
    }
    lanes
}

/// The sources of `players` whose cores need these numbers of `pads`.
fn sources(spot: &Spot, players: &[usize], pads: &[usize]) -> Vec<Source> {
    let source = |(&player, &pads): (&usize, &usize)| match &spot.seats[player] {
        Seat::Ranged(weights) if pads > 0 => {
            let cores = Cores::of(spot, player);
            let list = cores.list(pads);
            let padding = Padding { pads, order: cores.order, weights: weights.clone() };
            Source { player, cores: list, padding: Some(padding) }
        }
        _ => Source { player, cores: List::new(spot.hands(player)), padding: None },
    };
    players.iter().zip(pads).map(source).collect()
}

/// The work for a deal, which is infinite if `most_work` finds none. It is measured on a stream of
/// its own, so that every run agrees.
fn pilot(spot: &Spot, sources: &[Source], most_work: f64) -> f64 {
    let mut stream = Stream::new(0);
    let mut dealer = Dealer::new(spot, sources, Backend::chosen());
    let mut deals = 0;
    let mut work = 0.0;
    while deals < PILOT_DEALS && work < most_work {
        let draws_before = dealer.draws;
        deals += dealer.deal(&mut stream).count_ones();
        work += DRAW_WORK * (dealer.draws - draws_before) as f64;
        work += LANE_WORK * (WIDTH * spot.players()) as f64;
    }
    work / f64::from(deals)
}
