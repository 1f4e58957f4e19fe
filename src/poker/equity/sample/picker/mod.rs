//! Hands for the players who have ranges, drawn together and without bias.
//!
//! Drawing each hand from what the earlier ones left is biased. Drawing them all and starting over on
//! any conflict is not, but hardly ends if the ranges rarely fit. So the most wanted cards are made
//! *hot*: the weight of every way to go on is worked out for each set of hot cards taken, which lets
//! hands be drawn with no conflict over those. Only conflicts over the other cards start over.

mod contested;
mod group;
mod without_branches;

use crate::engine::Stream;
use crate::engine::simd::Backend;
use crate::engine::simd::draws::{Row, WIDTH};
use crate::engine::simd::supply::Supply;
use crate::poker::equity::spot::Spot;
use crate::poker::{CardSet, Error};
use contested::contested_cards;
use group::{Group, Pick, Picks, Weighted};
use rustc_hash::FxHashMap;

// What a seed gives rests on all of these.

/// A pilot, which is a trial run of a picker, ends after so many steps or deals.
const PILOT_STEPS: u64 = 1 << 20;
const PILOT_DEALS: u32 = 64;
/// The steps for a deal below which no more cards are made hot, and how many are at a time.
const GOOD_ENOUGH: f64 = 200.0;
const HOT_AT_A_TIME: usize = 4;
/// The most steps and states in working out the weights.
const MAX_STEPS: u64 = 1 << 25;
const MAX_STATES: usize = 400_000;
/// The nominal nanoseconds of a step.
const STEP_WORK: f64 = 4.0;

/// In any game with two hole cards: that is short deck.
const MOST_PLAYERS: usize = 15;

#[derive(Debug)]
pub(super) struct Picker {
    players: Vec<usize>,
    /// For each of those players.
    groups: Vec<Vec<Group>>,
    /// The hot cards that the players from each one on could take.
    wanted: Vec<CardSet>,
    /// The weight of the ways to deal to the players from one on, by the wanted cards that are taken.
    ways: FxHashMap<(usize, CardSet), f64>,
    steps_per_deal: f64,
}

impl Picker {
    /// The first picker that is good enough, as more and more cards are made hot, or else the best.
    pub fn new(spot: &Spot) -> Result<Self, Error> {
        let refusal =
            |cause| Error::Conflict(format!("the ranges cannot be dealt together{cause}"));
        let has_range =
            |&player: &usize| spot.known_hand(player).is_none() && !spot.is_random(player);
        let players: Vec<_> = (0..spot.players()).filter(has_range).collect();
        let contested = contested_cards(spot, &players);

        let mut best = None;
        let mut fewest_steps = f64::INFINITY;
        for count in (0..contested.len() + HOT_AT_A_TIME).step_by(HOT_AT_A_TIME) {
            let hot = contested.iter().copied().take(count).collect();
            let mut picker = Self::with_hot(spot, &players, hot);
            let Some(weight) = picker.weigh(0, CardSet::EMPTY, &mut { MAX_STEPS }) else { break };
            if weight == 0.0 {
                return Err(refusal(": some players always need the same card"));
            }
            picker.steps_per_deal = picker.pilot();
            if picker.steps_per_deal < fewest_steps {
                fewest_steps = picker.steps_per_deal;
                best = Some(picker);
            }
            if fewest_steps < GOOD_ENOUGH {
                break;
            }
        }
        best.ok_or_else(|| refusal(", or so rarely that no deal was found; widen one of them"))
    }

    fn with_hot(spot: &Spot, players: &[usize], hot: CardSet) -> Self {
        let groups: Vec<_> =
            players.iter().map(|&player| Group::all(&spot.ranges[player], hot)).collect();
        let wanted_from = |first: usize| {
            groups[first..].iter().flatten().fold(CardSet::EMPTY, |all, group| all | group.hot)
        };
        Self {
            players: players.to_vec(),
            wanted: (0..=groups.len()).map(wanted_from).collect(),
            groups,
            ways: FxHashMap::default(),
            steps_per_deal: 0.0,
        }
    }

    /// Fills in `ways` from a state on. `None` if that takes more than the `steps` left.
    fn weigh(&mut self, nth: usize, taken: CardSet, steps: &mut u64) -> Option<f64> {
        let state = (nth, taken & self.wanted[nth]);
        if let Some(&weight) = self.ways.get(&state) {
            return Some(weight);
        }
        let groups = self.groups.get(nth).map_or(0, Vec::len);
        *steps = steps.checked_sub(groups as u64).filter(|_| self.ways.len() < MAX_STATES)?;
        let mut total = f64::from(nth == self.groups.len());
        for index in 0..groups {
            let Group { hot, weight, .. } = self.groups[nth][index];
            if !hot.overlaps(taken) {
                total += weight as f64 * self.weigh(nth + 1, taken | hot, steps)?;
            }
        }
        self.ways.insert(state, total);
        Some(total)
    }

    /// The steps that a deal takes, measured on a stream of its own so that every run agrees.
    fn pilot(&self) -> f64 {
        let mut supply = Supply::new(Stream::new(0), Backend::chosen());
        let mut steps = 0;
        let mut deals = 0;
        while steps < PILOT_STEPS && deals < PILOT_DEALS {
            deals += u32::from(self.attempt(&mut supply, &mut steps, |_, _| ()));
        }
        steps as f64 / f64::from(deals)
    }

    /// Draws the group of the `nth` player's hand, once some hot cards are `taken`.
    #[inline]
    fn choose(&self, nth: usize, taken: CardSet, supply: &mut Supply) -> Option<&Group> {
        if let [only] = &self.groups[nth][..] {
            return Some(only);
        }
        let ways = |nth: usize, taken| {
            self.ways.get(&(nth, taken & self.wanted[nth])).copied().unwrap_or(0.0)
        };
        let mut point = supply.fraction() * ways(nth, taken);
        self.groups[nth].iter().filter(|group| !group.hot.overlaps(taken)).find(|group| {
            point -= group.weight as f64 * ways(nth + 1, taken | group.hot);
            point < 0.0
        })
    }

    /// Draws a hand for each player in turn. Returns false at the first conflict.
    #[inline]
    fn attempt(
        &self,
        supply: &mut Supply,
        steps: &mut u64,
        mut deal: impl FnMut(usize, Pick),
    ) -> bool {
        let mut hot = CardSet::EMPTY;
        let mut taken = Pick::default();
        for (nth, groups) in self.groups.iter().enumerate() {
            *steps += groups.len() as u64;
            let Some(group) = self.choose(nth, hot, supply) else { return false };
            let pick = group.at(supply.below(group.weight));
            if pick.overlaps(taken) {
                return false;
            }
            deal(nth, pick);
            hot = hot | group.hot;
            taken = taken.union(pick);
        }
        true
    }

    /// The players whose hands it draws.
    pub fn players(&self) -> &[usize] {
        &self.players
    }

    /// Nominal nanoseconds for a deal.
    pub fn work(&self) -> f64 {
        STEP_WORK * self.steps_per_deal
    }

    /// Whether a row of deals can take long enough to be worth abandoning.
    pub fn is_slow(&self) -> bool {
        self.steps_per_deal >= GOOD_ENOUGH
    }

    /// Deals the first `lanes` columns of `rows`, which has two rows for each player.
    #[inline(always)]
    pub fn fill(&self, supply: &mut Supply, rows: &mut [Row], lanes: usize) {
        let mut hands = [[0; WIDTH]; MOST_PLAYERS];
        self.pick(supply, &mut hands, lanes);
        for (picks, rows) in hands.iter().zip(rows.as_chunks_mut().0) {
            Pick::unpack(picks, rows);
        }
    }

    fn pick(&self, supply: &mut Supply, hands: &mut [Picks], lanes: usize) {
        let mut lane = 0;
        while lane < lanes {
            if self.wanted[0].is_empty() {
                lane = without_branches::fill(&self.groups, supply, hands, lane..lanes);
            }
            if lane < lanes {
                let deal = |nth: usize, pick: Pick| pick.put(&mut hands[nth], lane);
                lane += usize::from(self.attempt(supply, &mut 0, deal));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::poker::{Game, Range};

    #[test]
    fn rows_hold_what_one_attempt_after_another_draws() {
        // Weights of twelve digits make some words unfair.
        let ranges = ["QQ+,AK", "22+,A2s+:0.5", "15%", "random:0.912345678901,22+", "A*:0.3,KK"];
        for seats in [0..1, 0..2, 0..3, 3..5, 0..5] {
            let players = seats.len();
            let ranges = ranges[seats].iter().chain(&["random"]);
            let ranges: Vec<Range> = ranges.map(|range| range.parse().unwrap()).collect();
            let spot = Spot::new(Game::Holdem, &ranges, CardSet::EMPTY, CardSet::EMPTY).unwrap();
            let picker = Picker::new(&spot).unwrap();
            let [mut fast, mut plain] =
                [(); 2].map(|()| Supply::new(Stream::new(1), Backend::chosen()));
            for lanes in (1..=WIDTH).cycle().take(1000) {
                let mut hands = [(); 2].map(|()| vec![[0; WIDTH]; players]);
                picker.pick(&mut fast, &mut hands[0], lanes);
                for lane in 0..lanes {
                    let mut deal = |nth: usize, pick: Pick| pick.put(&mut hands[1][nth], lane);
                    while !picker.attempt(&mut plain, &mut 0, &mut deal) {}
                }
                assert_eq!(hands[0], hands[1]);
            }
            assert_eq!(fast.next_u64(), plain.next_u64());
        }
    }
}
