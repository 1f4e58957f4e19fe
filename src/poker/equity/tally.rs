//! The weights of the deals, by what came of them for each player.

use super::question::{Breakdown, Question};
use super::sums::Sums;
use crate::engine::Estimate;
use crate::engine::stats::merge_each;
use crate::poker::Category;
use crate::poker::rules::CATEGORIES;
use crate::poker::stats::{mean_share, share_of_pots};
use num_bigint::BigUint;
use num_traits::{FromPrimitive, ToPrimitive};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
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
    /// The parts of the first player's range.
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

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct PartTally {
    deals: Weight,
    pots: Vec<Weight>,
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

/// The first player's shares of the deals in which they hold one part of their range.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct HandEquity {
    /// The part, such as `AKs` or `AhKh`.
    pub hand: String,
    /// The mean share of the pot.
    pub equity: Estimate,
    /// How often it wins alone.
    pub win: Estimate,
    /// How often it splits the pot.
    pub tie: Estimate,
    /// Its share of all the deals.
    pub share: Estimate,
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

impl HandEquity {
    pub(crate) fn metrics(&self) -> [(&'static str, Estimate); 4] {
        [("equity", self.equity), ("win", self.win), ("tie", self.tie), ("share", self.share)]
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

impl fmt::Display for HandEquity {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { hand, equity, win, tie, share } = self;
        write!(f, "{hand}: equity {equity}, win {win}, tie {tie}, share {share}")
    }
}

impl EquityTally {
    /// Each player's shares, in order. Empty until a deal has been played.
    pub fn players(&self) -> Vec<PlayerEquity> {
        let shares = |player: &PlayerTally| {
            let deals = player.weight();
            let [equity, win, tie] = self.shares_of_pots(&player.pots, &player.halves, deals)?;
            let categories = std::array::from_fn(|category| {
                self.share(player.categories.get(category).map_or(0.0, Weight::float), deals)
            });
            let won_by = |hand: fn(&Taking) -> f64| {
                let takings = takings(&player.pots, &player.halves);
                let takings = takings.iter().map(|taking| (hand(taking), taking.weight));
                self.has_lows_apart.then(|| mean_share(takings, deals).exact_if(self.is_exact))
            };
            let [high_equity, low_equity] = [won_by(|won| won.high), won_by(|won| won.low)];
            Some(PlayerEquity { equity, win, tie, high_equity, low_equity, categories })
        };
        self.players.iter().filter_map(shares).collect()
    }

    /// The shares of each part of the first player's range that was dealt, if a
    /// [`Breakdown`] was asked for.
    pub fn hands(&self) -> Vec<HandEquity> {
        let all_deals = self.weight();
        let shares = |(hand, part): (String, &PartTally)| {
            let deals = part.deals.float();
            let [equity, win, tie] = self.shares_of_pots(&part.pots, &[], deals)?;
            Some(HandEquity { hand, equity, win, tie, share: self.share_of_part(deals, all_deals) })
        };
        let names = self.by.map(Breakdown::names).unwrap_or_default();
        names.into_iter().zip(&self.parts).filter_map(shares).collect()
    }

    /// The equity, the wins and the ties of someone who took `pots` and `halves`. `None` without
    /// `deals`.
    fn shares_of_pots(
        &self,
        pots: &[Weight],
        halves: &[Vec<Weight>],
        deals: f64,
    ) -> Option<[Estimate; 3]> {
        if pots.is_empty() || deals == 0.0 {
            return None;
        }
        let takings = takings(pots, halves);
        let shares = takings.iter().map(|taking| (taking.high + taking.low, taking.weight));
        let how_often = |is_whole: bool| {
            let pots = shares.clone().filter(|&(share, _)| (share == 1.0) == is_whole);
            self.share(pots.map(|(_, weight)| weight).sum(), deals)
        };
        let equity = mean_share(shares.clone(), deals).exact_if(self.is_exact);
        Some([equity, how_often(true), how_often(false)])
    }

    fn share(&self, weight: f64, deals: f64) -> Estimate {
        if self.is_exact {
            Estimate::exact((weight / deals).min(1.0))
        } else {
            share_of_pots(&[weight], deals)
        }
    }

    /// A part is listed only once it is dealt, so its first deal says nothing of how rare it is.
    fn share_of_part(&self, deals: f64, all_deals: f64) -> Estimate {
        let share = self.share(deals, all_deals);
        let low = || self.share(deals - 1.0, all_deals).ends().0;
        Estimate { interval: share.interval.map(|(_, high)| (low(), high)), ..share }
    }

    /// The weight of all the deals: for a sample, their number.
    pub(super) fn weight(&self) -> f64 {
        self.players.first().map_or(0.0, PlayerTally::weight)
    }

    pub(super) fn widest_margin(&self) -> f64 {
        let players = self.players().into_iter();
        let of_players = players.flat_map(|player| player.metrics().chain(player.halves()));
        let of_hands = self.hands().into_iter().flat_map(|hand| hand.metrics());
        of_players.chain(of_hands).map(|(_, share)| share.margin()).fold(0.0, f64::max)
    }

    /// Whether each player of `question` has played every deal, and the pots and parts add up.
    pub(super) fn answers(&self, question: &Question) -> bool {
        let deals = self.weight();
        if deals == 0.0 {
            return true;
        }
        let is_near = |value: f64, truth: f64| (value - truth).abs() <= 1e-9 * truth;
        let shares = self.players();
        let deals_in_parts = self.parts.iter().map(|part| part.deals.float()).sum();
        shares.len() == question.seats.len()
            && self.players.iter().all(|player| is_near(player.weight(), deals))
            && is_near(shares.iter().map(|player| player.equity.value).sum(), 1.0)
            && (question.game.has_low() || !self.has_lows_apart)
            && self.by == question.by
            && (self.by.is_none() || is_near(deals_in_parts, deals))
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
        let part =
            |sums: &[f64]| PartTally { deals: Weight::of(sums[0]), pots: weights(&sums[1..]) };
        self.merge(Self {
            is_exact,
            has_lows_apart: sums.has_low,
            players: (0..layout.players).map(player).collect(),
            by: sums.by,
            parts: sums.parts.chunks(1 + layout.players).map(part).collect(),
        });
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
        merge_each(&mut self.parts, other.parts, |total, part| {
            total.deals.add(part.deals);
            merge_each(&mut total.pots, part.pots, Weight::add);
        });
    }
}

impl PlayerTally {
    fn weight(&self) -> f64 {
        Weight(self.categories.iter().map(|weight| &weight.0).sum()).float()
    }
}

/// The shares of the whole pot that a player's high and low hands won, in deals of some `weight`.
struct Taking {
    high: f64,
    low: f64,
    weight: f64,
}

fn takings(pots: &[Weight], halves: &[Vec<Weight>]) -> Vec<Taking> {
    let part = |ways: usize| if ways == 0 { 0.0 } else { 1.0 / ways as f64 };
    let whole =
        |(ways, pots): (_, &Weight)| Taking { high: part(ways), low: 0.0, weight: pots.float() };
    let mut takings: Vec<_> = (1..).zip(pots).map(whole).collect();
    for (high_ways, halves) in halves.iter().enumerate() {
        for (low_ways, pots) in halves.iter().enumerate() {
            let (high, low) = (part(high_ways) / 2.0, part(low_ways) / 2.0);
            takings.push(Taking { high, low, weight: pots.float() });
        }
    }
    takings
}

/// A whole number of any size, stored as its digits.
#[derive(Clone, Debug, Default, PartialEq)]
struct Weight(BigUint);

impl Weight {
    fn of(sum: f64) -> Self {
        // The general conversion takes several times as long.
        if sum < u64::MAX as f64 {
            return Self((sum as u64).into());
        }
        Self(BigUint::from_f64(sum).unwrap_or_default())
    }

    fn add(&mut self, other: Self) {
        self.0 += other.0;
    }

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
