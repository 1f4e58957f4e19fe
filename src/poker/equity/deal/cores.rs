//! Omaha hands of which only a few cards come from a list.
//!
//! A hand's *core* is its [stem](super::stems), filled up to one size with any later cards. Its other
//! cards are its *pads*, and must come after the stem too:
//!
//! ```text
//!   range AA     As Ah    | 9c 4d      6 cores of two cards stand for 6,961 hands
//!   range KK+    As Ah 9c | 4d
//!                As Kh Kd | 9c
//!                core     | pads
//! ```
//!
//! Only cores are drawn from a list, where they may clash with other players' cards. Pads come from
//! what is left of the deck, where they cannot, but they may give a hand that the range lacks.
//!
//! A hand has a core for each way to fill its stem up, and they share its weight.

use super::lot::WeightedCards;
use super::pads::{PadCheck, Padding};
use super::stage::{Listing, MOST_TICKETS};
use super::stems::{Stem, Stems};
use crate::engine::combinations::{binomial, members, subsets};
use crate::poker::CardSet;
use crate::poker::equity::spot::{Holding, Spot};
use crate::poker::range::omaha::{Weights, hand_count, index_of};
use std::sync::Arc;

/// The most whole hands in the lists of all the players, which bounds their memory.
pub(super) const MOST_LISTED: u64 = 3_000_000;

/// The cores of each player with a range, and the paddings of those that are not whole hands.
pub(super) fn padded(spot: &Spot) -> (Vec<Listing>, Vec<Padding>) {
    let mut players = Vec::<Arc<Cores>>::new();
    for holding in &spot.holdings {
        let Holding::Weighted(weights) = holding else { continue };
        let alike = players.iter().find(|cores| Arc::ptr_eq(&cores.range, weights)).cloned();
        players.push(alike.unwrap_or_else(|| Arc::new(Cores::of(weights, spot.deck))));
    }
    let pads = choose_pads(spot, &players);
    let (mut listings, mut paddings) = (Vec::new(), Vec::new());
    for ((player, cores), pads) in spot.ranged_players().zip(players).zip(pads) {
        if pads == 0 {
            listings.push(Listing::new(player, spot.game.hole_cards(), spot.hands(player)));
        } else {
            let (listing, padding) = cores.with_pads(player, pads);
            listings.extend(listing);
            paddings.push(padding);
        }
    }
    (listings, paddings)
}

/// A range's cores of every size.
pub(super) struct Cores {
    range: Arc<Weights>,
    deck: CardSet,
    stems: Stems,
}

impl Cores {
    /// Those of the hands of `range` that are in `deck`.
    pub fn of(range: &Arc<Weights>, deck: CardSet) -> Self {
        Self { range: range.clone(), deck, stems: Stems::of(range, deck) }
    }

    /// The cards that may fill up or pad `stem`.
    fn after(&self, stem: Stem) -> CardSet {
        self.stems.order.after(stem.cards) & self.deck
    }

    /// The cores of `size` cards that one hand with `stem` has.
    fn cores_of_hand(&self, stem: Stem, size: usize) -> u64 {
        binomial(self.range.size() - stem.cards.len(), size - stem.cards.len())
    }

    /// The weight of the cores of `size` cards, and the share of it whose stems are open.
    fn weigh(&self, size: usize) -> (f64, f64) {
        let (mut all, mut open) = (0.0, 0.0);
        for stem in self.stems.up_to(size) {
            let cores = binomial(self.after(stem).len(), size - stem.cards.len());
            let weight = stem.weight as f64 * cores as f64 / self.cores_of_hand(stem, size) as f64;
            all += weight;
            open += if stem.is_settled { 0.0 } else { weight };
        }
        (all, open / all)
    }

    /// For no pad, one pad, and so on: the weight of all the cores, and more if a try of them is
    /// slow. Infinite where there are none, or more whole hands than `most_hands`.
    fn costs(&self, most_hands: u64) -> Vec<f64> {
        /// How much longer a deal takes for a list that the cache does not hold, or for pads that must
        /// be looked up. Measured on a Zen 5, with two players.
        const DELAY: f64 = 0.6;

        let of_whole_hands = match self.stems.hands {
            hands if hands > most_hands => f64::INFINITY,
            hands if hands > MOST_TICKETS => self.stems.weight * (1.0 + DELAY),
            _ => self.stems.weight,
        };
        let of_cores = |size: usize| {
            if size > self.stems.longest() {
                return f64::INFINITY;
            }
            let (weight, open_share) = self.weigh(size);
            weight * (1.0 + DELAY * open_share)
        };
        [of_whole_hands].into_iter().chain((0..self.range.size()).rev().map(of_cores)).collect()
    }

    /// The list of `player`'s cores that take so many `pads`, unless they have no card, and how they
    /// become hands.
    pub fn with_pads(&self, player: usize, pads: usize) -> (Option<Listing>, Padding) {
        let size = self.range.size() - pads;
        let (_, open_share) = self.weigh(size);
        let check = if open_share == 0.0 {
            PadCheck::Nothing
        } else if self.range.different() == 1 {
            PadCheck::Hand(self.range.clone())
        } else {
            let mut weights = vec![0; hand_count(size)];
            for stem in self.stems.up_to(size).filter(|stem| stem.cards.len() == size) {
                weights[index_of(stem.cards)] = stem.weight;
            }
            PadCheck::Weight(self.range.clone(), weights)
        };
        let listing = (size > 0)
            .then(|| Listing { owners: vec![player; size], entries: Arc::new(self.entries(size)) });
        (listing, Padding { player, pads, turns: self.stems.order.turns(), check, open_share })
    }

    /// Each core of `size` cards, with the last card of its stem in front.
    fn entries(&self, size: usize) -> Vec<WeightedCards> {
        let shared_among = self.stems.up_to(size).map(|stem| self.cores_of_hand(stem, size));
        let scale = shared_among.fold(1, num_integer::lcm);
        let mut entries = Vec::new();
        for stem in self.stems.up_to(size) {
            let weight = stem.weight * (scale / self.cores_of_hand(stem, size));
            let earlier = self.stems.order.without_last(stem.cards);
            let last = WeightedCards::new(stem.cards - earlier, weight);
            let missing = size - stem.cards.len();
            let later = Vec::from_iter(self.after(stem).iter().take_while(|_| missing > 0));
            for filling in subsets(missing, 0).take(binomial(later.len(), missing) as usize) {
                let others = earlier | members(filling).map(|nth| later[nth]).collect();
                let followed = || last.followed_by(1, WeightedCards::new(others, 1));
                entries.push(if others.is_empty() { last } else { followed() });
            }
        }
        entries
    }
}

/// The number of pads for each of `players` that wastes the fewest tries.
///
/// Every try is as likely as its cores weigh, and the good ones weigh the same in all however they
/// are made. So the best choice has the least:
///
/// ```text
///   the product of the costs of the players' cores  ×  the ways to deal the pads
/// ```
fn choose_pads(spot: &Spot, players: &[Arc<Cores>]) -> Vec<usize> {
    #[derive(Clone)]
    struct Choice {
        pads: Vec<usize>,
        tries: f64,
    }

    let size = spot.game.hole_cards();
    let spare_cards = spot.deck.len() - size * players.len();
    // The best choice for the players so far, by their pads in all.
    let mut best = vec![Some(Choice { pads: Vec::new(), tries: 1.0 })];
    for cores in players {
        let weights = cores.costs(MOST_LISTED / players.len() as u64);
        let mut next: Vec<Option<Choice>> = vec![None; best.len() + size];
        for (earlier_pads, choice) in best.iter().flatten().enumerate() {
            let mut ways_to_pad = 1.0;
            for (pads, weight) in weights.iter().enumerate() {
                let tries = choice.tries * weight * ways_to_pad;
                let rival = &mut next[earlier_pads + pads];
                if rival.as_ref().is_none_or(|rival| tries < rival.tries) {
                    *rival = Some(Choice { pads: [&choice.pads[..], &[pads]].concat(), tries });
                }
                ways_to_pad *= (spare_cards + earlier_pads + pads + 1) as f64 / (pads + 1) as f64;
            }
        }
        best = next;
    }
    let fewest = best.into_iter().flatten().min_by(|a, b| a.tries.total_cmp(&b.tries));
    fewest.map(|choice| choice.pads).unwrap_or_default()
}
