//! The choice of a way to deal a spot.
//!
//! Each way is given a *pilot*: a few deals on a stream of their own, whose work is counted and not
//! timed, so that every machine chooses the same.

use super::conflict::explain;
use super::cores::{MOST_LISTED, padded};
use super::dealer::{Dealer, DealingWork, Routing};
use super::hot::{Steered, Steering, contested_cards, steer};
use super::pads::Padding;
use super::stage::{Listing, MOST_TICKETS, Stage};
use crate::engine::Stream;
use crate::engine::simd::Backend;
use crate::engine::simd::draws::WIDTH;
use crate::poker::equity::spot::Spot;
use crate::poker::{CardSet, Error};
use std::sync::Arc;

// These numbers choose the way to deal and the size of a block, and so what a seed gives.

/// Nominal nanoseconds, fitted on a Zen 5: to draw an entry, to do so with steering, and with steering
/// of more steps than the cache holds; and to deal and play a lane for one player.
const DRAW_WORK: f64 = 1.4;
const STEERED_DRAW_WORK: f64 = 4.0;
const UNCACHED_DRAW_WORK: f64 = 11.0;
const LANE_WORK: f64 = 4.0;
/// The same to draw from a list of whole hands that the cache does not hold.
const LONG_DRAW_WORK: f64 = 3.0;
/// The same to list a whole hand, to join two entries, and to work out a step of steering or put an
/// entry in its lot.
const LIST_WORK: f64 = 40.0;
const JOIN_WORK: f64 = 10.0;
const STEP_WORK: f64 = 25.0;
/// The steps whose steering fits the second-level cache.
const CACHED_STEPS: usize = 1 << 16;
/// These bound the memory: at 40 MB for steering, and for a while at 20 MB for a joined listing.
const MOST_STEPS: usize = 1 << 21;
const MOST_UNCACHED_TICKETS: u64 = 1 << 20;
/// A better plan may take as long to make as it would save on this many deals.
const DEALS_TO_REPAY: f64 = (1 << 20) as f64;
/// The tries for a deal that a better plan can be hoped to come down to.
const FEWEST_TRIES: f64 = 2.0;
const HOT_AT_A_TIME: usize = 4;

/// A pilot ends at this many deals, or at this much work. One that finds fewer than
/// [`FEWEST_DEALS`] is run again for longer, if its way is the best.
const PILOT_DEALS: u32 = 1024;
const PILOT_WORK: f64 = 2e6;
const LONG_PILOT_WORK: f64 = 1e8;
const FEWEST_DEALS: u32 = 16;

/// A way to deal.
#[derive(Debug)]
pub(in crate::poker::equity) struct DealingPlan {
    pub(super) stages: Vec<Stage>,
    pub(super) paddings: Arc<Vec<Padding>>,
    pub(super) routing: Routing,
    pilot: Pilot,
}

/// The nominal nanoseconds that some deals took.
#[derive(Clone, Copy, Debug, Default)]
struct Pilot {
    deals: u32,
    drawing: f64,
    work: f64,
}

/// The proof that some ranges have no deal.
struct Impossible;

impl DealingPlan {
    /// Refuses ranges that cannot be dealt together.
    pub fn best(spot: &Spot) -> Result<Self, Error> {
        let mut plan = Self::whole_or_padded(spot).map_err(|Impossible| explain(spot, true))?;
        if plan.pilot.deals < FEWEST_DEALS {
            plan.pilot = Pilot::of(spot, &plan, LONG_PILOT_WORK);
        }
        if plan.pilot.deals < FEWEST_DEALS {
            return Err(explain(spot, false));
        }
        Ok(plan)
    }

    /// The nominal nanoseconds of a deal.
    pub fn work_each(&self) -> f64 {
        self.pilot.work / f64::from(self.pilot.deals)
    }

    /// Whole hands from lists, or in Omaha cores with pads unless whole hands are worth listing, and
    /// better.
    fn whole_or_padded(spot: &Spot) -> Result<Self, Impossible> {
        let whole = || Self::best_of(spot, whole_hands(spot), Arc::default());
        if !spot.game.is_omaha() || spot.ranged_players().next().is_none() {
            return whole();
        }
        let (listings, paddings) = padded(spot);
        let is_whole = paddings.is_empty();
        let padded = Self::best_of(spot, listings, Arc::new(paddings))?;

        let hands: u64 = spot.ranged_players().map(|player| spot.choices[player]).sum();
        let least_work = (LANE_WORK + FEWEST_TRIES * DRAW_WORK) * spot.players() as f64;
        let most_saved = (padded.work_each() - least_work) * DEALS_TO_REPAY;
        if is_whole || hands > MOST_LISTED || most_saved < LIST_WORK * hands as f64 {
            return Ok(padded);
        }
        let whole = whole()?;
        Ok(if whole.beats(&padded) { whole } else { padded })
    }

    /// The best plan for `listings`, as more and more cards are made hot while that may pay.
    fn best_of(
        spot: &Spot,
        mut listings: Vec<Listing>,
        paddings: Arc<Vec<Padding>>,
    ) -> Result<Self, Impossible> {
        // Narrow ranges clash most, and a try should fail early.
        listings.sort_by_key(|listing| listing.entries.len());
        let piloted = |stages| Self::piloted(spot, stages, paddings.clone());
        let mut joined = Listing::joined(&listings, MOST_TICKETS).ok_or(Impossible)?;
        let mut best = piloted(Stage::all(&joined, CardSet::EMPTY));
        if best.most_tickets() > MOST_TICKETS && joined.len() > listings.len().div_ceil(2) {
            joined = Listing::joined(&listings, best.most_tickets()).ok_or(Impossible)?;
            best = piloted(Stage::all(&joined, CardSet::EMPTY));
        }
        if best.most_steps(&joined) == 0 {
            return Ok(best);
        }
        let contested = contested_cards(&listings);
        let mut hot_cards = 0;
        // Joined listings have more lots, so they are the first to be too large.
        let unjoined = (joined.len() < listings.len()).then_some(&listings);
        for listings in [&joined].into_iter().chain(unjoined) {
            while hot_cards < contested.len()
                && let most_steps @ 1.. = best.most_steps(listings)
            {
                let hot = contested.iter().copied().take(hot_cards + HOT_AT_A_TIME).collect();
                let mut stages = Stage::all(listings, hot);
                match steer(&mut stages, most_steps) {
                    Steered::Done => hot_cards += HOT_AT_A_TIME,
                    Steered::Impossible => return Err(Impossible),
                    Steered::TooLarge => break,
                }
                let hotter = piloted(stages);
                if !best.beats(&hotter) {
                    best = hotter;
                } else if draw_work(&hotter.stages) == UNCACHED_DRAW_WORK {
                    return Ok(best);
                }
            }
        }
        Ok(best)
    }

    /// The nominal nanoseconds that are worth spending on a plan of so many `stages`, whose draws take
    /// `draw_work`, in the hope of doing better than this.
    fn worth_spending(&self, stages: usize, draw_work: f64) -> f64 {
        let least_drawing = FEWEST_TRIES * draw_work * stages as f64;
        (self.pilot.drawing / f64::from(self.pilot.deals) - least_drawing) * DEALS_TO_REPAY
    }

    /// The most tickets that two listings may be joined into.
    fn most_tickets(&self) -> u64 {
        let pairs = self.stages.len().div_ceil(2);
        let tickets = self.worth_spending(self.stages.len(), DRAW_WORK) / JOIN_WORK / pairs as f64;
        (tickets as u64).min(MOST_UNCACHED_TICKETS)
    }

    /// The most steps that steering `listings` may take.
    fn most_steps(&self, listings: &[Listing]) -> usize {
        let entries: usize = listings.iter().map(|listing| listing.entries.len()).sum();
        let repaid_at = |draw_work: f64| {
            let steps = self.worth_spending(listings.len(), draw_work) / STEP_WORK;
            (steps as usize).saturating_sub(entries)
        };
        let cached = repaid_at(STEERED_DRAW_WORK).min(CACHED_STEPS);
        repaid_at(UNCACHED_DRAW_WORK).clamp(cached, MOST_STEPS)
    }

    /// A pilot of few deals beats none, since a `later` plan has tried harder.
    fn beats(&self, later: &Self) -> bool {
        self.pilot.deals >= FEWEST_DEALS && self.work_each() <= later.work_each()
    }

    pub(super) fn piloted(spot: &Spot, stages: Vec<Stage>, paddings: Arc<Vec<Padding>>) -> Self {
        let routing = Routing::new(spot, stages.iter().flat_map(|stage| stage.owners.clone()));
        let plan = Self { stages, paddings, routing, pilot: Pilot::default() };
        Self { pilot: Pilot::of(spot, &plan, PILOT_WORK), ..plan }
    }
}

pub(super) fn whole_hands(spot: &Spot) -> Vec<Listing> {
    let listing = |player| Listing::new(player, spot.game.hole_cards(), spot.hands(player));
    spot.ranged_players().map(listing).collect()
}

fn draw_work(stages: &[Stage]) -> f64 {
    match stages.iter().flat_map(|stage| &stage.steering).map(Steering::steps).sum() {
        0 if stages.iter().any(Stage::is_long) => LONG_DRAW_WORK,
        0 => DRAW_WORK,
        1..=CACHED_STEPS => STEERED_DRAW_WORK,
        _ => UNCACHED_DRAW_WORK,
    }
}

impl Pilot {
    fn of(spot: &Spot, plan: &DealingPlan, most_work: f64) -> Self {
        let draw_work = draw_work(&plan.stages);
        let mut dealer = Dealer::new(spot, plan, Backend::chosen(), Stream::new(0));
        let mut pilot = Self::default();
        while pilot.deals < PILOT_DEALS && pilot.work < most_work {
            pilot.deals += dealer.deal().live.count_ones();
            let DealingWork { entries_drawn, padding, rows_dealt } = dealer.effort();
            pilot.drawing = draw_work * entries_drawn as f64;
            pilot.work = pilot.drawing
                + padding
                + LANE_WORK * (WIDTH * spot.players()) as f64 * rows_dealt as f64;
        }
        pilot
    }
}
