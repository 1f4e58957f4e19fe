//! The weights of the deals in each part, and the figures that they give.

use super::breakdown::Breakdown;
use super::key;
use super::partition::{PartLayout, Partition};
use super::subject::{PartSubject, SubjectGroup};
use super::sums::PartSums;
use crate::engine::Estimate;
use crate::engine::stats::merge_each;
use crate::poker::equity::takings::{PotsTaken, share_of_deals};
use crate::poker::equity::weight::Weight;
use crate::poker::symmetry::Symmetry;
use serde::{Deserialize, Serialize};
use std::cmp::Reverse;
use std::fmt;

/// A player's shares of the deals in one part of a [`Breakdown`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct HandEquity {
    /// The part: a hand such as `AKs` or `AhKh`, a card such as `Ah`, a flop such as `Ks8h7d`, or a
    /// class such as `top_pair`.
    pub hand: String,
    /// The mean share of the pot.
    pub equity: Estimate,
    /// How often the player takes the whole pot alone.
    pub win: Estimate,
    /// How often the player takes any smaller share.
    pub tie: Estimate,
    /// The part's share of all the deals.
    pub share: Estimate,
    #[serde(skip)]
    pub(crate) subject: PartSubject,
}

impl HandEquity {
    pub(crate) fn metrics(&self) -> [(&'static str, Estimate); 4] {
        [("equity", self.equity), ("win", self.win), ("tie", self.tie), ("share", self.share)]
    }
}

impl fmt::Display for HandEquity {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { hand, equity, win, tie, share, .. } = self;
        write!(f, "{hand}: equity {equity}, win {win}, tie {tie}, share {share}")
    }
}

/// The parts of a tally, to be read.
pub(crate) struct PartsReading<'a> {
    pub by: Breakdown,
    pub symmetry: Symmetry,
    pub parts: &'a [PartTally],
    pub is_exact: bool,
}

/// Its lists end at their last weight above zero.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct PartTally {
    deals: Weight,
    /// The pots taken alone, shared two ways, and so on.
    pots: Vec<Weight>,
    /// In hi/lo, the others: see [`PartLayout`].
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    uneven: Vec<Weight>,
}

impl PartTally {
    /// Adds a block to `parts` in place, since there may be thousands of them.
    pub fn add_all(parts: &mut Vec<Self>, sums: &PartSums) {
        let layout = sums.partition.layout;
        parts.resize_with(sums.partition.parts, Self::default);
        for (part, sums) in parts.iter_mut().zip(sums.weights.chunks(layout.len())) {
            if sums[0] > 0.0 {
                part.deals.add_sum(sums[0]);
                add_sums(&mut part.pots, &sums[1..layout.first_uneven()]);
                add_sums(&mut part.uneven, &sums[layout.first_uneven()..]);
            }
        }
    }

    pub fn merge(&mut self, other: Self) {
        self.deals.add(other.deals);
        merge_each(&mut self.pots, other.pots, Weight::add);
        merge_each(&mut self.uneven, other.uneven, Weight::add);
    }

    fn add_to(&self, takings: &mut PotsTaken) {
        takings.deals += self.deals.float();
        takings.add_whole_pots(&self.pots);
        for ((more, fewer), pots) in PartLayout::uneven_ways().zip(&self.uneven) {
            takings.add_halves(more, fewer, pots);
        }
    }
}

fn add_sums(weights: &mut Vec<Weight>, sums: &[f64]) {
    let len = sums.iter().rposition(|&sum| sum > 0.0).map_or(0, |last| last + 1);
    weights.resize_with(weights.len().max(len), Weight::default);
    for (weight, &sum) in weights.iter_mut().zip(sums) {
        weight.add_sum(sum);
    }
}

impl PartsReading<'_> {
    /// The figures of each subject that was dealt.
    pub fn subjects(&self) -> Vec<HandEquity> {
        let mut rows = Vec::new();
        for (group, [equity, win, tie, share]) in self.figures() {
            for subject in group.subjects {
                rows.push(HandEquity {
                    hand: subject.to_string(),
                    equity,
                    win,
                    tie,
                    share,
                    subject,
                });
            }
        }
        if self.by.is_by_board() {
            rows.sort_by_cached_key(|row| match row.subject {
                PartSubject::Cards(cards) => Reverse(key::of(cards)),
                _ => Reverse(0),
            });
        }
        rows
    }

    pub fn widest_margin(&self) -> f64 {
        self.figures().flat_map(|(_, figures)| figures).map(|one| one.margin()).fold(0.0, f64::max)
    }

    /// Whether these are the parts of `partition`, and add up to the whole: to all the `deals`, and
    /// to the player's `equity` in them.
    pub fn add_up(&self, partition: &Partition, deals: f64, equity: f64) -> bool {
        let all = self.takings_of(0..self.parts.len());
        let keys_of_a_deal = if self.is_exact { partition.keys_of_a_deal } else { 1 };
        (self.by, self.symmetry, self.parts.len())
            == (partition.by, partition.symmetry, partition.parts)
            && (all.deals / (deals * keys_of_a_deal as f64) - 1.0).abs() <= 1e-9
            && (all.equity().value - equity).abs() <= 1e-9
    }

    /// The equity, wins, ties and share that are common to each group, if it was dealt.
    fn figures(&self) -> impl Iterator<Item = (SubjectGroup, [Estimate; 4])> {
        let all_deals = Weight::total(self.parts.iter().map(|part| &part.deals));
        SubjectGroup::all(self.by, self.symmetry).into_iter().filter_map(move |group| {
            let takings = self.takings_of(group.parts.iter().copied());
            if takings.deals == 0.0 {
                return None;
            }
            let subjects = group.subjects.len() as f64;
            let share = self.share_of_part(takings.deals, all_deals).map(|share| share / subjects);
            Some((group, [takings.equity(), takings.win(), takings.tie(), share]))
        })
    }

    fn takings_of(&self, parts: impl Iterator<Item = usize>) -> PotsTaken {
        let mut takings = PotsTaken::new(0.0, self.is_exact);
        for part in parts.filter_map(|part| self.parts.get(part)) {
            part.add_to(&mut takings);
        }
        takings
    }

    /// A part is listed only once it is dealt, so its first deal says nothing of how rare it is.
    fn share_of_part(&self, deals: f64, all_deals: f64) -> Estimate {
        let share = share_of_deals(deals, all_deals, self.is_exact);
        let low = || share_of_deals(deals - 1.0, all_deals, self.is_exact).ends().0;
        Estimate { interval: share.interval.map(|(_, high)| (low(), high)), ..share }
    }
}
