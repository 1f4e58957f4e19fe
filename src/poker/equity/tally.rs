//! The weights of the deals, by what came of them for each player.

use crate::engine::Estimate;
use crate::engine::stats::merge_each;
use crate::poker::eval::lane_counts::LaneCounts;
use crate::poker::eval::lanes::{Showdown, count_slots};
use crate::poker::rules::CATEGORIES;
use crate::poker::stats::share_of_pots;
use crate::poker::{Category, Strength};
use fearless_simd::prelude::*;
use num_bigint::BigUint;
use num_traits::{FromPrimitive, ToPrimitive};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// The sums of one block, laid out as [`count_slots`] says. They are whole numbers, and are added
/// in a fixed order, so that they are reproducible even where they outgrow a float's 53 bits.
pub(super) struct Sums {
    players: usize,
    slots: Vec<f64>,
}

impl Sums {
    pub fn new(players: usize) -> Self {
        Self { players, slots: vec![0.0; count_slots(players, players)] }
    }

    pub fn add_pot(&mut self, player: usize, ways: usize, weight: f64) {
        self.slots[player * self.players + ways - 1] += weight;
    }

    pub fn add_category(&mut self, player: usize, category: usize, weight: f64) {
        self.slots[self.players * self.players + player * CATEGORIES + category] += weight;
    }

    /// Adds a deal in which the players ended with `strengths`.
    pub fn add_deal(&mut self, strengths: &[Strength], weight: f64) {
        let best = strengths.iter().max();
        let ways = strengths.iter().filter(|&strength| Some(strength) == best).count();
        for (player, strength) in strengths.iter().enumerate() {
            self.add_pot(player, ways, if Some(strength) == best { weight } else { 0.0 });
            self.add_category(player, strength.category() as usize, weight);
        }
    }

    /// Counters for [`count_showdown`](Self::count_showdown).
    #[inline(always)]
    pub fn lane_counts<S: Simd>(&self, simd: S) -> LaneCounts<S> {
        LaneCounts::new(simd, self.slots.len(), 1)
    }

    /// Counts the deals in the lanes that `live` flags.
    #[inline(always)]
    pub fn count_showdown<S: Simd>(
        &self,
        showdown: &mut Showdown<S>,
        live: S::i16s,
        counts: &mut LaneCounts<S>,
    ) {
        showdown.settle(live, counts);
        for player in 0..self.players {
            counts.add_to_one_of::<CATEGORIES>(
                self.players * self.players + player * CATEGORIES,
                showdown.category(player, live),
                S::i16s::splat(live.token(), 1),
            );
        }
        counts.end_step();
    }

    /// Moves the deals of `counts` here, each with `weight`.
    #[inline(always)]
    pub fn take<S: Simd>(&mut self, counts: &mut LaneCounts<S>, weight: f64) {
        self.slots
            .iter_mut()
            .zip(counts.totals())
            .for_each(|(sum, count)| *sum += std::mem::take(count) as f64 * weight);
    }

    pub fn into_tally(self, is_exact: bool) -> EquityTally {
        let weights = |sums: &[f64]| {
            sums.iter().map(|&sum| Weight(BigUint::from_f64(sum).unwrap_or_default())).collect()
        };
        let (pots, categories) = self.slots.split_at(self.players * self.players);
        let players = pots.chunks(self.players).zip(categories.chunks(CATEGORIES));
        EquityTally {
            is_exact,
            players: players
                .map(|(pots, categories)| PlayerTally {
                    pots: weights(pots),
                    categories: weights(categories),
                })
                .collect(),
        }
    }
}

/// A whole number of any size, stored as its digits.
#[derive(Clone, Debug, Default, PartialEq)]
struct Weight(BigUint);

impl Weight {
    fn float(&self) -> f64 {
        self.0.to_f64().unwrap_or(f64::INFINITY)
    }
}

impl Serialize for Weight {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

impl<'de> Deserialize<'de> for Weight {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map(Self).map_err(serde::de::Error::custom)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct PlayerTally {
    /// The pots taken alone, shared two ways, and so on.
    pots: Vec<Weight>,
    categories: Vec<Weight>,
}

impl PlayerTally {
    fn weight(&self) -> f64 {
        Weight(self.categories.iter().map(|weight| &weight.0).sum()).float()
    }
}

/// What a run of [`Equity`](super::Equity) found.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct EquityTally {
    is_exact: bool,
    players: Vec<PlayerTally>,
}

/// A player's shares of the deals.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct PlayerEquity {
    /// The mean share of the pot.
    pub equity: Estimate,
    /// How often the player wins alone.
    pub win: Estimate,
    /// How often the player splits the pot.
    pub tie: Estimate,
    categories: [Estimate; CATEGORIES],
}

impl PlayerEquity {
    /// How often the player ends with a category.
    pub fn category(&self, category: Category) -> Estimate {
        self.categories[category as usize]
    }

    pub(crate) fn metrics(&self) -> impl Iterator<Item = (&'static str, Estimate)> + use<> {
        let categories = Category::ALL.map(|category| (category.name(), self.category(category)));
        [("equity", self.equity), ("win", self.win), ("tie", self.tie)]
            .into_iter()
            .chain(categories)
    }
}

impl EquityTally {
    /// Each player's shares, in order. Empty until a deal has been played.
    pub fn players(&self) -> Vec<PlayerEquity> {
        let shares = |player: &PlayerTally| {
            let (total, pots) = (
                Some(player.weight()).filter(|&total| total > 0.0)?,
                Vec::from_iter(player.pots.iter().map(Weight::float)),
            );
            let share = |weight: f64| share_of_pots(&[weight], total).exact_if(self.is_exact);
            let (won, tied) = pots.split_first()?;
            Some(PlayerEquity {
                equity: share_of_pots(&pots, total).exact_if(self.is_exact),
                win: share(*won),
                tie: share(tied.iter().sum()),
                categories: std::array::from_fn(|category| {
                    share(player.categories.get(category).map_or(0.0, Weight::float))
                }),
            })
        };
        self.players.iter().filter_map(shares).collect()
    }

    /// The weight of all the deals: for a sample, their number.
    pub(super) fn weight(&self) -> f64 {
        self.players.first().map_or(0.0, PlayerTally::weight)
    }

    /// Whether every player has played every deal, and the pots add up to the deals.
    pub(super) fn is_sound(&self, players: usize) -> bool {
        let shares = self.players();
        let is_near = |a: f64, b: f64| (a - b).abs() <= 1e-9 * b;
        self.weight() == 0.0
            || shares.len() == players
                && self.players.iter().all(|player| is_near(player.weight(), self.weight()))
                && is_near(shares.iter().map(|player| player.equity.value).sum(), 1.0)
    }

    pub(super) fn merge(&mut self, other: Self) {
        self.is_exact |= other.is_exact;
        merge_each(&mut self.players, other.players, |total, part| {
            merge_each(&mut total.pots, part.pots, |total, part| total.0 += part.0);
            merge_each(&mut total.categories, part.categories, |total, part| total.0 += part.0);
        });
    }
}
