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

use crate::poker::equity::omaha::list::List;
use crate::poker::equity::omaha::spot::Spot;
use crate::poker::range::omaha::{all_hands, hand_count, index_of};
use crate::poker::{Card, CardSet};
use std::cmp::Reverse;

/// The most hands in a list, which bounds the memory. There are fewer cores than this of any size
/// below five.
pub(super) const LONGEST_LIST: u64 = 300_000;

/// An order of the deck.
#[derive(Clone, Debug)]
pub(super) struct Order {
    /// By card, the cards that come after it.
    later: Vec<CardSet>,
}

impl Order {
    /// The cards that most of a player's weight holds come first.
    pub fn of(spot: &Spot, player: usize) -> Self {
        let mut wanted = [0; 52];
        for (hand, weight) in spot.hands(player) {
            for card in hand.iter() {
                wanted[usize::from(card.0)] += weight;
            }
        }
        let key = |card: Card| (Reverse(wanted[usize::from(card.0)]), card);
        let after = |card| CardSet::DECK.iter().filter(|&other| key(other) > key(card)).collect();
        Self { later: (0..52).map(Card).map(after).collect() }
    }

    /// The cards that come after all of `core`, and so may pad it.
    #[inline]
    pub fn after(&self, core: CardSet) -> CardSet {
        core.iter().fold(CardSet::DECK, |after, card| after & self.later[usize::from(card.0)])
    }

    fn without_last(&self, cards: CardSet) -> CardSet {
        let is_followed = |card: &Card| cards.overlaps(self.later[usize::from(card.0)]);
        cards.iter().filter(is_followed).collect()
    }
}

/// A player's cores of every size. Each weighs as much as the heaviest hand that it stands for.
pub(super) struct Cores {
    pub order: Order,
    /// By the number of pads less one, and then by the core's index. 0 is for no core.
    weights: Vec<Vec<u64>>,
}

impl Cores {
    pub fn of(spot: &Spot, player: usize) -> Self {
        let order = Order::of(spot, player);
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
        Self { order, weights }
    }

    /// The weight of all the cores that need one pad, two pads, and so on.
    pub fn total_weights(&self) -> impl Iterator<Item = u64> {
        self.weights.iter().map(|weights| weights.iter().sum())
    }

    /// The cores that need `pads` pads, of which there is at least one.
    pub fn list(&self, pads: usize) -> List {
        List::new(weighted(self.weights.len() - pads, &self.weights[pads - 1]))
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
pub(super) fn choose_pads(spot: &Spot, players: &[usize]) -> Vec<usize> {
    #[derive(Clone)]
    struct Choice {
        pads: Vec<usize>,
        tries: f64,
    }

    let size = spot.game.hole_cards();
    let spare_cards = spot.deck.len() - size * players.len();
    // The best choice for the players so far, by their pads in all.
    let mut best = vec![Some(Choice { pads: Vec::new(), tries: 1.0 })];
    for &player in players {
        let whole_hands = match spot.choices[player] {
            ..=LONGEST_LIST => spot.hands(player).map(|(_, weight)| weight).sum::<u64>() as f64,
            _ => f64::INFINITY,
        };
        let mut weights = vec![whole_hands];
        weights.extend(Cores::of(spot, player).total_weights().map(|weight| weight as f64));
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
