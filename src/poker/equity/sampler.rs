//! Equity from random deals, in any game.

use super::deal::{Dealer, DealingPlan};
use super::method::{Enumeration, EquityMethod, Trials};
use super::omaha::OmahaShowdown;
use super::parts::PartCounts;
use super::spot::Spot;
use super::sums::Sums;
use crate::engine::{Block, Watch};
use crate::poker::Error;
use crate::poker::eval::lanes::HoldemShowdown;
use crate::poker::eval::rows::{Dealt, first_of};

/// The rows of deals between two looks at the clock.
const ROWS_UNWATCHED: u32 = 256;

#[derive(Debug)]
pub(super) struct Sampler {
    pub spot: Spot,
    pub plan: DealingPlan,
}

impl Sampler {
    /// Refuses ranges that cannot be dealt together.
    pub fn new(spot: Spot) -> Result<Self, Error> {
        Ok(Self { plan: DealingPlan::best(&spot)?, spot })
    }

    /// Hands the deals of `block` to `play`, a row at a time.
    fn deal(&self, block: &Block, play: &mut dyn FnMut(&Dealt)) {
        let mut dealer = Dealer::new(&self.spot, &self.plan, block.backend, block.stream());
        let mut watch = Watch::new(block, ROWS_UNWATCHED);
        let mut deals_left = block.len();
        while deals_left > 0 && !watch.is_abandoned() {
            let mut dealt = dealer.deal();
            dealt.live = first_of(dealt.live, deals_left);
            if dealt.live != 0 {
                play(&dealt);
                deals_left -= dealt.live.count_ones() as usize;
            }
        }
    }

    fn play_holdem(&self, block: &Block, parts: &mut Option<PartCounts>, sums: &mut Sums) {
        let spot = &self.spot;
        let mut showdown = HoldemShowdown::new(block.backend, spot.scoring(), spot.players());
        self.deal(block, &mut |dealt| {
            showdown.play(dealt);
            if let Some(parts) = parts {
                parts.count(dealt, [showdown.ways_shared_by(parts.followed()); 2]);
            }
        });
        for (player, counts) in showdown.counts().into_iter().enumerate() {
            for (ways, pots) in (1..).zip(counts.pots) {
                sums.add_pot(player, ways, pots as f64);
            }
            for (place, deals) in counts.places.into_iter().enumerate() {
                sums.add_category(player, place, deals as f64);
            }
        }
    }

    fn play_omaha(&self, block: &Block, parts: &mut Option<PartCounts>, sums: &mut Sums) {
        let mut showdown = OmahaShowdown::new(block.backend, self.spot.game, self.spot.players());
        self.deal(block, &mut |dealt| {
            showdown.play(dealt);
            if let Some(parts) = parts {
                parts.count(dealt, showdown.ways_shared_by(parts.followed()).each_ref());
            }
        });
        showdown.drain(sums, 1.0);
    }
}

impl EquityMethod for Sampler {
    fn trials(&self) -> Trials {
        Trials { count: None, work_each: self.plan.work_each() }
    }

    fn enumeration(&self) -> Option<Enumeration> {
        None
    }

    fn play(&self, block: &Block) -> Sums {
        let mut sums = self.spot.sums();
        let partition = self.spot.partition.as_deref();
        let mut parts = partition.map(|partition| PartCounts::new(block.backend, partition));
        if self.spot.game.is_omaha() {
            self.play_omaha(block, &mut parts, &mut sums);
        } else {
            self.play_holdem(block, &mut parts, &mut sums);
        }
        if let Some((counts, parts)) = parts.zip(sums.parts.as_mut()) {
            counts.add_to(parts);
        }
        sums
    }
}
