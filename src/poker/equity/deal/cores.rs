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

use super::lot::CARDS_IN_WORD;
use super::pads::{PadCheck, Padding};
use super::stage::{Listing, MOST_TICKETS};
use crate::engine::combinations::{binomial, members};
use crate::poker::CardSet;
use crate::poker::equity::spot::{Holding, Spot};
use crate::poker::range::omaha::{HandRun, Weights, all_hands, hand_count, index_of};
use std::cmp::Reverse;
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
            let (listing, padding) = cores.with_pads(player, pads, spot.deck);
            listings.extend(listing);
            paddings.push(padding);
        }
    }
    (listings, paddings)
}

/// An order of the deck.
struct DeckOrder {
    /// By a card's bit in a set, the cards that come after it.
    later: [CardSet; 64],
}

impl DeckOrder {
    /// The cards that are `wanted` most come first. They are given by their bits in a set.
    ///
    /// Of equals, the higher bit does. The cards in which a [`HandRun`]'s hands differ are its lowest,
    /// so they are then mostly pads, and the run has one core.
    fn by(wanted: &[u64; 64]) -> Self {
        let key = |bit: usize| Reverse((wanted[bit], bit));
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

    /// See [`Padding::turns`].
    fn turns(&self) -> [[u8; 16]; 4] {
        let turn = |bit: usize| (CardSet::DECK.len() - self.later[bit].len()) as u8;
        std::array::from_fn(|suit| std::array::from_fn(|rank| turn(16 * suit + rank)))
    }
}

/// A range's cores of every size. Each weighs as much as the heaviest hand that it stands for.
pub(super) struct Cores {
    range: Arc<Weights>,
    order: DeckOrder,
    /// The number of the whole hands, and their weight.
    hands: u64,
    whole_weight: u128,
    /// By the core's size, and then by its index. 0 is for no core.
    weights: Vec<Vec<u64>>,
}

impl Cores {
    /// Those of the hands of `range` that are in `deck`.
    pub fn of(range: &Arc<Weights>, deck: CardSet) -> Self {
        let mut wanted = [0u64; 64];
        let (mut hands, mut whole_weight) = (0, 0);
        for_each_run(range, deck, |HandRun { shared, others, weight }| {
            let weight_of_run = weight * others.len() as u64;
            hands += others.len() as u64;
            whole_weight += u128::from(weight_of_run);
            members(shared.0).for_each(|bit| wanted[bit] += weight_of_run);
            members(others.0).for_each(|bit| wanted[bit] += weight);
        });
        let order = DeckOrder::by(&wanted);

        // A longer core would make too long a list to be of use.
        let longest = (range.size() - 1).min(CARDS_IN_WORD);
        let mut weights: Vec<_> = (0..=longest).map(|size| vec![0; hand_count(size)]).collect();
        let raise = |weights: &mut [u64], core, weight: u64| {
            let heaviest = &mut weights[index_of(core)];
            *heaviest = weight.max(*heaviest);
        };
        for_each_run(range, deck, |HandRun { shared, others, weight }| {
            let first =
                if range.size() - 1 > longest { order.without_last(shared) } else { shared };
            let pads = order.after(first);
            if others.overlaps(pads) {
                raise(&mut weights[longest], first, weight);
            }
            // The others come before the last of those, and take its place.
            for earlier in (others - pads).iter() {
                raise(&mut weights[longest], order.without_last(first | earlier.into()), weight);
            }
        });
        for size in (0..longest).rev() {
            let (shorter, longer) = weights.split_at_mut(size + 1);
            for (core, weight) in weighted(size + 1, &longer[0]) {
                raise(&mut shorter[size], order.without_last(core), weight);
            }
        }
        Self { range: range.clone(), order, hands, whole_weight, weights }
    }

    /// For no pad, one pad, and so on: the weight of all the cores, and more if a try of them is
    /// slow. Infinite where there are none.
    fn costs(&self, deck: CardSet, most_hands: u64) -> Vec<f64> {
        /// How much longer a deal takes for a list that the cache does not hold, or for pads that must
        /// be looked up. Measured on a Zen 5, with two players.
        const SLOW_TRY: f64 = 1.6;

        let of_whole_hands = match self.hands {
            hands if hands > most_hands => f64::INFINITY,
            hands if hands > MOST_TICKETS => SLOW_TRY * self.whole_weight as f64,
            _ => self.whole_weight as f64,
        };
        let of_cores = |size: usize| {
            let Some(weights) = self.weights.get(size) else { return f64::INFINITY };
            let slowness = if self.takes_any_pads(size, deck) { 1.0 } else { SLOW_TRY };
            slowness * weights.iter().sum::<u64>() as f64
        };
        [of_whole_hands].into_iter().chain((0..self.range.size()).rev().map(of_cores)).collect()
    }

    /// Whether each core of `size` cards makes a hand of its own weight with any pads that come after it.
    fn takes_any_pads(&self, size: usize, deck: CardSet) -> bool {
        let padded_in_every_way = |(core, weight): (CardSet, u64)| {
            let ways = binomial((self.order.after(core) & deck).len(), self.range.size() - size);
            u128::from(weight) * u128::from(ways)
        };
        weighted(size, &self.weights[size]).map(padded_in_every_way).sum::<u128>()
            == self.whole_weight
    }

    /// The list of `player`'s cores that take so many `pads`, unless they have no card, and how they
    /// become hands.
    pub fn with_pads(
        &self,
        player: usize,
        pads: usize,
        deck: CardSet,
    ) -> (Option<Listing>, Padding) {
        let size = self.range.size() - pads;
        let check = if self.takes_any_pads(size, deck) {
            PadCheck::Nothing
        } else if self.range.different() == 1 {
            PadCheck::Hand(self.range.clone())
        } else {
            PadCheck::Weight(self.range.clone(), self.weights[size].clone())
        };
        let listing =
            (size > 0).then(|| Listing::new(player, size, weighted(size, &self.weights[size])));
        (listing, Padding { player, pads, turns: self.order.turns(), check })
    }
}

/// Visits the hands of `range` that are in `deck`, with their weights in small whole numbers.
#[inline]
fn for_each_run(range: &Weights, deck: CardSet, mut visit: impl FnMut(HandRun)) {
    range.for_each_run(|HandRun { shared, others, weight }| {
        if (shared - deck).is_empty() && others.overlaps(deck) {
            visit(HandRun { shared, others: others & deck, weight: weight / range.unit() });
        }
    });
}

fn weighted(size: usize, weights: &[u64]) -> impl Iterator<Item = (CardSet, u64)> {
    all_hands(size).zip(weights.iter().copied()).filter(|&(_, weight)| weight > 0)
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
        let weights = cores.costs(spot.deck, MOST_LISTED / players.len() as u64);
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
