//! The weights of the deals, by what came of them for each player.

use super::parts::{Breakdown, HandEquity, PartTally, PartsReading};
use super::question::Question;
use super::sums::Sums;
use super::takings::{PotsTaken, share_of_deals};
use super::weight::Weight;
use crate::engine::Estimate;
use crate::engine::stats::merge_each;
use crate::poker::Category;
use crate::poker::rules::CATEGORIES;
use crate::poker::symmetry::Symmetry;
use serde::{Deserialize, Serialize, Serializer};
use std::fmt;

/// What a run of [`Equity`](crate::poker::Equity) found.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct EquityTally {
    is_exact: bool,
    players: Vec<PlayerTally>,
    /// Whether the game is hi/lo, and every pot that paid a low is among the `halves`. Format 1 has
    /// a pot whose halves were shared alike among the whole `pots`.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    has_lows_apart: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    by: Option<Breakdown>,
    /// The suits that the parts do not tell apart.
    #[serde(default, skip_serializing_if = "Symmetry::is_none")]
    symmetry: Symmetry,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    parts: Vec<PartTally>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct PlayerTally {
    /// The pots taken alone, shared two ways, and so on.
    pots: Vec<Weight>,
    categories: Vec<Weight>,
    /// In hi/lo, the pots that paid a low: by the ways in which the player shared the high half, and
    /// then the low half. 0 is for a half that was lost.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    halves: Vec<Vec<Weight>>,
}

/// A player's shares of the deals. It serialises as a map with the metrics of `summary.csv`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct PlayerEquity {
    /// The mean share of the pot.
    pub equity: Estimate,
    /// How often the player takes the whole pot alone.
    pub win: Estimate,
    /// How often the player takes any smaller share.
    pub tie: Estimate,
    /// In hi/lo, the part of `equity` that the high hand wins, which is the whole pot where nobody
    /// has a low. `None` in other games, and for a stored run that did not count the halves apart.
    pub high_equity: Option<Estimate>,
    /// The rest of `equity`, which the low hand wins.
    pub low_equity: Option<Estimate>,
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

    /// The metrics that only hi/lo has.
    pub(crate) fn halves(&self) -> impl Iterator<Item = (&'static str, Estimate)> + use<> {
        let halves = [("high_equity", self.high_equity), ("low_equity", self.low_equity)];
        halves.into_iter().filter_map(|(name, equity)| Some((name, equity?)))
    }
}

impl Serialize for PlayerEquity {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.metrics().chain(self.halves()))
    }
}

impl fmt::Display for PlayerEquity {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "equity {}, win {}, tie {}", self.equity, self.win, self.tie)
    }
}

impl EquityTally {
    /// Each player's shares, in order. Empty until a deal has been played.
    pub fn players(&self) -> Vec<PlayerEquity> {
        let has_played = |player: &&PlayerTally| !player.pots.is_empty() && player.weight() > 0.0;
        self.players.iter().filter(has_played).map(|player| self.shares_of(player)).collect()
    }

    /// If a [`Breakdown`] was asked for, the chosen player's shares in each part that was dealt:
    /// each hand, next card, flop or class.
    pub fn hands(&self) -> Vec<HandEquity> {
        self.parts().map(|parts| parts.subjects()).unwrap_or_default()
    }

    fn shares_of(&self, player: &PlayerTally) -> PlayerEquity {
        let mut takings = PotsTaken::new(player.weight(), self.is_exact);
        takings.add_whole_pots(&player.pots);
        for (high_ways, halves) in player.halves.iter().enumerate() {
            for (low_ways, pots) in halves.iter().enumerate() {
                takings.add_halves(high_ways, low_ways, pots);
            }
        }
        PlayerEquity {
            equity: takings.equity(),
            win: takings.win(),
            tie: takings.tie(),
            high_equity: self.has_lows_apart.then(|| takings.high_equity()),
            low_equity: self.has_lows_apart.then(|| takings.low_equity()),
            categories: std::array::from_fn(|category| {
                let weight = player.categories.get(category).map_or(0.0, Weight::float);
                share_of_deals(weight, takings.deals, self.is_exact)
            }),
        }
    }

    fn parts(&self) -> Option<PartsReading<'_>> {
        let &Self { by, symmetry, ref parts, is_exact, .. } = self;
        Some(PartsReading { by: by?, symmetry, parts, is_exact })
    }

    /// The weight of all the deals: for a sample, their number.
    pub(super) fn weight(&self) -> f64 {
        self.players.first().map_or(0.0, PlayerTally::weight)
    }

    pub(super) fn widest_margin(&self) -> f64 {
        let players = self.players().into_iter();
        let of_players = players.flat_map(|player| player.metrics().chain(player.halves()));
        let of_parts = self.parts().map_or(0.0, |parts| parts.widest_margin());
        of_players.map(|(_, share)| share.margin()).fold(of_parts, f64::max)
    }

    /// Whether each player of `question` has played every deal, and the pots and parts add up.
    pub(super) fn answers(&self, question: &Question) -> bool {
        let deals = self.weight();
        if deals == 0.0 {
            return true;
        }
        let is_near = |value: f64, truth: f64| (value - truth).abs() <= 1e-9 * truth;
        let shares = self.players();
        let parts_add_up = || match (self.parts(), &question.partition) {
            (Some(parts), Some(partition)) => {
                parts.add_up(partition, deals, shares[partition.followed].equity.value)
            }
            (parts, partition) => parts.is_none() && partition.is_none(),
        };
        shares.len() == question.seats.len()
            && self.players.iter().all(|player| is_near(player.weight(), deals))
            && is_near(shares.iter().map(|player| player.equity.value).sum(), 1.0)
            && (question.game.has_low() || !self.has_lows_apart)
            && parts_add_up()
    }

    pub(super) fn add(&mut self, sums: &Sums, is_exact: bool) {
        let layout = sums.layout;
        let weights = |sums: &[f64]| sums.iter().map(|&sum| Weight::of(sum)).collect();
        let player = |player| {
            let mut categories = vec![Weight::default(); CATEGORIES];
            for (place, &category) in sums.categories.iter().enumerate() {
                categories[category as usize] =
                    Weight::of(sums.weights[layout.category(player, place)]);
            }
            let pots = weights(&sums.weights[layout.pot(player, 1)..][..layout.players]);
            let halves = sums.halves.get(player).into_iter().flatten();
            PlayerTally { pots, categories, halves: halves.map(|sums| weights(sums)).collect() }
        };
        self.merge(Self {
            is_exact,
            has_lows_apart: sums.has_low,
            players: (0..layout.players).map(player).collect(),
            ..Self::default()
        });
        if let Some(parts) = &sums.parts {
            (self.by, self.symmetry) = (Some(parts.partition.by), parts.partition.symmetry);
            PartTally::add_all(&mut self.parts, parts);
        }
    }

    pub(super) fn merge(&mut self, other: Self) {
        if self.players.is_empty() {
            *self = other;
            return;
        }
        self.has_lows_apart &= other.has_lows_apart || other.players.is_empty();
        merge_each(&mut self.players, other.players, |total, part| {
            merge_each(&mut total.pots, part.pots, Weight::add);
            merge_each(&mut total.categories, part.categories, Weight::add);
            merge_each(&mut total.halves, part.halves, |total, part| {
                merge_each(total, part, Weight::add);
            });
        });
        merge_each(&mut self.parts, other.parts, PartTally::merge);
    }
}

impl PlayerTally {
    fn weight(&self) -> f64 {
        Weight::total(self.categories.iter())
    }
}
