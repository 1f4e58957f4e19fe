//! Hands for the players who have ranges, drawn together and without bias.
//!
//! Drawing each hand from what the earlier ones left is biased. Drawing them all and starting over on
//! any conflict is not, but hardly ends if the ranges rarely fit. So the most wanted cards are made
//! *hot*: the weight of every way to go on is worked out for each set of hot cards taken, which lets
//! hands be drawn with no conflict over those. Only conflicts over the other cards start over.

use crate::engine::Stream;
use crate::engine::simd::draws::Row;
use crate::poker::equity::spot::Spot;
use crate::poker::range::combo::Combo;
use crate::poker::{CardSet, Error};
use rustc_hash::FxHashMap;

/// The steps in a trial run of a picker, and the steps for a deal below which it is good enough.
const PILOT_STEPS: u64 = 1 << 20;
const GOOD_ENOUGH: f64 = 200.0;
/// The most steps and states in working out the weights.
const MAX_STEPS: u64 = 1 << 25;
const MAX_STATES: usize = 400_000;

/// The hands of a range that have the same hot cards.
#[derive(Debug)]
struct Group {
    hot: CardSet,
    combos: Vec<Combo>,
    /// The running total of the weights.
    ends: Vec<u64>,
    weight: u64,
}

impl Group {
    #[inline]
    fn draw(&self, stream: &mut Stream) -> &Combo {
        let point = stream.below(self.weight);
        let is_flat = self.weight == self.combos.len() as u64;
        &self.combos
            [if is_flat { point as usize } else { self.ends.partition_point(|&end| end <= point) }]
    }
}

#[derive(Debug)]
pub(super) struct Picker {
    players: Vec<usize>,
    groups: Vec<Vec<Group>>,
    /// The hot cards that the players from each one on could take.
    wanted: Vec<CardSet>,
    /// The weight of the ways to deal to the players from one on, by the wanted cards that are taken.
    ways: FxHashMap<(usize, CardSet), f64>,
    steps_per_deal: f64,
}

impl Picker {
    pub fn new(spot: &Spot) -> Result<Self, Error> {
        let players: Vec<_> = (0..spot.players())
            .filter(|&player| spot.known_hand(player).is_none() && !spot.is_random(player))
            .collect();
        let (mut best, contested) = (None::<Self>, contested_cards(spot, &players));
        for hot in (0..contested.len() + 4).step_by(4) {
            let mut picker = Self::with_hot(
                spot,
                &players,
                contested.iter().take(hot).fold(CardSet::EMPTY, |hot, &card| hot | card),
            );
            let Some(weight) = picker.weigh(0, CardSet::EMPTY, &mut { MAX_STEPS }) else { break };
            if weight == 0.0 {
                return Err(Error::Conflict(
                    "the ranges cannot be dealt together: some players always need the same card"
                        .into(),
                ));
            }
            picker.steps_per_deal = picker.pilot();
            best = best
                .into_iter()
                .chain([picker])
                .min_by(|a, b| a.steps_per_deal.total_cmp(&b.steps_per_deal));
            if best.as_ref().is_some_and(|best| best.steps_per_deal < GOOD_ENOUGH) {
                break;
            }
        }
        best.filter(|best| best.steps_per_deal.is_finite())
            .ok_or_else(|| Error::Conflict("the ranges cannot be dealt together, or so rarely that no deal was found; widen one of them".into()))
    }

    fn with_hot(spot: &Spot, players: &[usize], hot: CardSet) -> Self {
        let group = |combos: &[Combo]| {
            let ends: Vec<_> = combos
                .iter()
                .scan(0, |total, combo| {
                    *total += combo.weight;
                    Some(*total)
                })
                .collect();
            Group {
                hot: combos[0].set & hot,
                combos: combos.to_vec(),
                weight: ends[ends.len() - 1],
                ends,
            }
        };
        let groups = players.iter().map(|&player| {
            let mut combos = spot.ranges[player].clone();
            combos.sort_by_key(|combo| (combo.set & hot).0);
            combos.chunk_by(|a, b| a.set & hot == b.set & hot).map(group).collect()
        });
        let groups: Vec<Vec<Group>> = groups.collect();
        let wanted = (0..=groups.len())
            .map(|from| {
                groups[from..].iter().flatten().fold(CardSet::EMPTY, |all, group| all | group.hot)
            })
            .collect();
        Self {
            players: players.to_vec(),
            groups,
            wanted,
            ways: FxHashMap::default(),
            steps_per_deal: 0.0,
        }
    }

    /// Fills in `ways` from a state on. `None` if that is too much work.
    fn weigh(&mut self, nth: usize, taken: CardSet, steps: &mut u64) -> Option<f64> {
        let state = (nth, taken & self.wanted[nth]);
        if let Some(&weight) = self.ways.get(&state) {
            return Some(weight);
        }
        let (mut total, groups) =
            (f64::from(nth == self.groups.len()), self.groups.get(nth).map_or(0, Vec::len));
        *steps = steps.checked_sub(groups as u64).filter(|_| self.ways.len() < MAX_STATES)?;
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
        let (mut stream, mut steps, mut deals) = (Stream::new(0), 0, 0);
        while steps < PILOT_STEPS && deals < 64 {
            deals += u32::from(self.attempt(&mut stream, &mut steps, |_, _| ()));
        }
        steps as f64 / f64::from(deals)
    }

    fn choose<'a>(
        &self,
        nth: usize,
        groups: &'a [Group],
        taken: CardSet,
        stream: &mut Stream,
    ) -> Option<&'a Group> {
        let ways = |nth: usize, taken| {
            self.ways.get(&(nth, taken & self.wanted[nth])).copied().unwrap_or(0.0)
        };
        let mut point = stream.fraction() * ways(nth, taken);
        groups.iter().filter(|group| !group.hot.overlaps(taken)).find(|group| {
            point -= group.weight as f64 * ways(nth + 1, taken | group.hot);
            point < 0.0
        })
    }

    /// Draws a hand for each player in turn. Returns false at the first conflict.
    #[inline]
    fn attempt(
        &self,
        stream: &mut Stream,
        steps: &mut u64,
        mut deal: impl FnMut(usize, &Combo),
    ) -> bool {
        let mut taken = CardSet::EMPTY;
        self.groups.iter().enumerate().all(|(nth, groups)| {
            *steps += groups.len() as u64;
            let group = if let [only] = &groups[..] {
                Some(only)
            } else {
                self.choose(nth, groups, taken, stream)
            };
            group
                .map(|group| group.draw(stream))
                .filter(|combo| !combo.set.overlaps(taken))
                .is_some_and(|combo| {
                    deal(nth, combo);
                    taken = taken | combo.set;
                    true
                })
        })
    }

    /// The players whose hands it draws.
    pub fn players(&self) -> &[usize] {
        &self.players
    }

    /// Nominal nanoseconds for a deal.
    pub fn work(&self) -> f64 {
        4.0 * self.steps_per_deal
    }

    /// Whether a row of deals can take long enough to be worth abandoning.
    pub fn is_slow(&self) -> bool {
        self.steps_per_deal >= GOOD_ENOUGH
    }

    /// Deals the first `lanes` columns of `rows`, which has two rows for each player.
    pub fn fill(&self, stream: &mut Stream, rows: &mut [Row], lanes: usize) {
        let hands = rows.as_chunks_mut::<2>().0;
        let mut lane = 0;
        while lane < lanes {
            let deal = |nth: usize, combo: &Combo| {
                [hands[nth][0][lane], hands[nth][1][lane]] = combo.cards.map(|card| card.0 as i8)
            };
            lane += usize::from(self.attempt(stream, &mut 0, deal));
        }
    }
}

/// The cards that two or more players may hold, those most often held twice first.
fn contested_cards(spot: &Spot, players: &[usize]) -> Vec<CardSet> {
    let chances = players.iter().map(|&player| {
        let (mut chances, range) = ([0.0; 52], &spot.ranges[player]);
        let total = range.iter().map(|combo| combo.weight).sum::<u64>() as f64;
        range.iter().for_each(|combo| {
            combo
                .cards
                .iter()
                .for_each(|card| chances[usize::from(card.0)] += combo.weight as f64 / total)
        });
        chances
    });
    let (mut held, mut held_twice) = ([0.0; 52], [0.0f64; 52]);
    for (card, chance) in chances.flat_map(|chances| chances.into_iter().enumerate()) {
        held_twice[card] += held[card] * chance;
        held[card] += chance;
    }
    let mut cards: Vec<_> =
        spot.deck.iter().filter(|card| held_twice[usize::from(card.0)] > 0.0).collect();
    cards.sort_by(|a, b| {
        held_twice[usize::from(b.0)].total_cmp(&held_twice[usize::from(a.0)]).then(b.cmp(a))
    });
    cards.into_iter().map(CardSet::from).collect()
}
