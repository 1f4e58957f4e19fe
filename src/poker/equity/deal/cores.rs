//! The cards that make a hand part of its range.
//!
//! Put the deck in order, with the cards that the range wants most first. A hand's *core* is its
//! first few cards in that order, and the others are its *pads*:
//!
//! ```text
//!   range AA      hand  As Ah | 9c 4d      6 cores of two cards stand for 6,961 hands
//!                       core  | pads
//! ```
//!
//! Only cores are drawn from a list, where they may clash with other players' cards. Pads come from
//! what is left of the deck, where they cannot, but they may give a hand that the range lacks.

use super::stage::Listing;
use crate::engine::Stream;
use crate::engine::combinations::members;
use crate::engine::simd::draws::Row;
use crate::poker::equity::spot::{Holding, Spot};
use crate::poker::range::omaha::{Weights, all_hands, hand_count, index_of};
use crate::poker::{Card, CardSet};
use std::cmp::Reverse;
use std::sync::Arc;

/// The most whole hands in the lists of all the players, which bounds their memory.
pub(super) const MOST_LISTED: u64 = 3_000_000;

/// How a player's cores become hands.
#[derive(Debug)]
pub(super) struct Padding {
    pub player: usize,
    pads: usize,
    order: DeckOrder,
    weights: Arc<Weights>,
    /// The weight of each core, by its index. Empty if all hands weigh the same.
    core_weights: Vec<u64>,
}

/// The cores of each player with a range, and the paddings of those that are not whole hands.
pub(super) fn padded(spot: &Spot) -> (Vec<Listing>, Vec<Padding>) {
    let cores: Vec<_> = spot.ranged_players().map(|player| Cores::of(spot, player)).collect();
    let pads = choose_pads(spot, &cores);
    let (mut listings, mut paddings) = (Vec::new(), Vec::new());
    for (mut cores, pads) in cores.into_iter().zip(pads) {
        let Cores { player, order, .. } = cores;
        let size = spot.game.hole_cards() - pads;
        let (Holding::Weighted(weights), 1..) = (&spot.holdings[player], pads) else {
            listings.push(Listing::new(player, size, spot.hands(player)));
            continue;
        };
        let mut core_weights = cores.weights.swap_remove(pads - 1);
        if size > 0 {
            listings.push(Listing::new(player, size, weighted(size, &core_weights)));
        }
        if weights.different() == 1 {
            core_weights = Vec::new();
        }
        paddings.push(Padding { player, pads, order, weights: weights.clone(), core_weights });
    }
    (listings, paddings)
}

impl Padding {
    /// The lanes of `live` in which `hand` is of the range, and starts with its own core. A hand
    /// that weighs less than its core is kept in proportion.
    pub fn completed(&self, hand: &[Row], live: u64, stream: &mut Stream) -> u64 {
        let (core, pads) = hand.split_at(hand.len() - self.pads);
        let mut completed = 0;
        for lane in members(live) {
            let cards = |rows: &[Row]| rows.iter().map(|row| Card(row[lane] as u8)).collect();
            let [core, pads]: [CardSet; 2] = [cards(core), cards(pads)];
            let is_its_core = (pads - self.order.after(core)).is_empty();
            let weight = u64::from(is_its_core) * self.weights.of_hand(core | pads);
            let mut is_kept = weight > 0;
            if !self.core_weights.is_empty() && is_kept {
                let heaviest = self.core_weights[index_of(core)] * self.weights.unit();
                is_kept = weight == heaviest || stream.below(heaviest) < weight;
            }
            completed |= u64::from(is_kept) << lane;
        }
        completed
    }
}

/// An order of the deck.
#[derive(Clone, Debug)]
struct DeckOrder {
    /// By a card's bit in a set, the cards that come after it.
    later: [CardSet; 64],
}

impl DeckOrder {
    /// The cards that are `wanted` most come first. They are given by their bits in a set.
    fn by(wanted: &[u64; 64]) -> Self {
        let key = |bit: usize| (Reverse(wanted[bit]), bit);
        let after = |bit| {
            let later = members(CardSet::DECK.0).filter(|&other| key(other) > key(bit));
            CardSet(later.map(|other| 1 << other).sum())
        };
        Self { later: std::array::from_fn(after) }
    }

    /// The cards that come after all of `core`, and so may pad it.
    #[inline]
    fn after(&self, core: CardSet) -> CardSet {
        members(core.0).fold(CardSet::DECK, |after, bit| after & self.later[bit])
    }

    #[inline]
    fn without_last(&self, cards: CardSet) -> CardSet {
        let if_followed = |bit: usize| u64::from(cards.overlaps(self.later[bit])) << bit;
        CardSet(members(cards.0).map(if_followed).sum())
    }
}

/// A player's cores of every size. Each weighs as much as the heaviest hand that it stands for.
struct Cores {
    player: usize,
    order: DeckOrder,
    /// The weight of all the whole hands.
    whole_weight: u128,
    /// By the number of pads less one, and then by the core's index. 0 is for no core.
    weights: Vec<Vec<u64>>,
}

impl Cores {
    fn of(spot: &Spot, player: usize) -> Self {
        let mut wanted = [0; 64];
        let mut whole_weight = 0;
        for (hand, weight) in spot.hands(player) {
            whole_weight += u128::from(weight);
            for bit in members(hand.0) {
                wanted[bit] += weight;
            }
        }
        let order = DeckOrder::by(&wanted);
        let mut weights = Vec::<Vec<u64>>::new();
        for size in (0..spot.game.hole_cards()).rev() {
            let longer = match weights.last() {
                None => spot.hands(player),
                Some(longer) => Box::new(weighted(size + 1, longer)),
            };
            let mut shorter = vec![0; hand_count(size)];
            for (cards, weight) in longer {
                let heaviest = &mut shorter[index_of(order.without_last(cards))];
                *heaviest = weight.max(*heaviest);
            }
            weights.push(shorter);
        }
        Self { player, order, whole_weight, weights }
    }

    /// The weight of all the cores that need no pad, one pad, and so on.
    fn total_weights(&self) -> Vec<f64> {
        let padded = self.weights.iter().map(|weights| weights.iter().sum::<u64>() as f64);
        [self.whole_weight as f64].into_iter().chain(padded).collect()
    }
}

fn weighted(size: usize, weights: &[u64]) -> impl Iterator<Item = (CardSet, u64)> {
    all_hands(size).zip(weights.iter().copied()).filter(|&(_, weight)| weight > 0)
}

/// The number of pads for each of `players` that wastes the fewest tries.
///
/// Every try is as likely as its cores weigh, and the good ones weigh the same in all however they
/// are made. So the best choice has the least weight of tries:
///
/// ```text
///   the product of the players' cores' weights  ×  the ways to deal the pads
/// ```
fn choose_pads(spot: &Spot, players: &[Cores]) -> Vec<usize> {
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
        let mut weights = cores.total_weights();
        if spot.choices[cores.player] > MOST_LISTED / players.len() as u64 {
            weights[0] = f64::INFINITY;
        }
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
