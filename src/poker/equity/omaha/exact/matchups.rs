//! The ways to give a hand to each of some players, numbered.

use super::list::HandList;
use crate::poker::CardSet;
use crate::poker::equity::spot::{Holding, Spot};
use std::sync::Arc;

/// A hand for each of some players.
pub(super) struct Matchup {
    pub hands: Vec<CardSet>,
    /// All their cards.
    pub taken: CardSet,
    pub weight: f64,
}

/// A matchup's *code* has a digit for each player, which says where the hand is in that player's
/// list. Many codes give a card to two players, and stand for nothing. They come in stretches of
/// millions, so the matchups are numbered in strides: code = number × stride, modulo their count.
#[derive(Debug)]
pub(super) struct Matchups {
    /// Each player's list, after its length.
    lists: Vec<(u64, Arc<HandList>)>,
    count: u64,
    stride: u64,
}

impl Matchups {
    /// How many numbers there are. `None` if 64 bits cannot hold them.
    pub fn count(spot: &Spot, players: &[usize]) -> Option<u64> {
        players.iter().try_fold(1, |count: u64, &player| count.checked_mul(spot.choices[player]))
    }

    pub fn new(spot: &Spot, players: &[usize]) -> Self {
        let mut random = None;
        let mut list_of = |player: usize| {
            let new_list = || Arc::new(HandList::new(spot, player));
            match spot.holdings[player] {
                Holding::Random => random.get_or_insert_with(new_list).clone(),
                _ => new_list(),
            }
        };
        let lists: Vec<_> =
            players.iter().map(|&player| (spot.choices[player], list_of(player))).collect();
        let count = lists.iter().map(|&(len, _)| len).product();
        Self { lists, count, stride: stride(count) }
    }

    /// `None` if two of its hands share a card.
    pub fn get(&self, number: u64) -> Option<Matchup> {
        let mut code =
            (u128::from(number) * u128::from(self.stride) % u128::from(self.count)) as u64;
        let mut matchup = Matchup { hands: Vec::new(), taken: CardSet::EMPTY, weight: 1.0 };
        for (len, list) in &self.lists {
            let (hand, weight) = list.get(code % len);
            if hand.overlaps(matchup.taken) {
                return None;
            }
            code /= len;
            matchup.hands.push(hand);
            matchup.taken = matchup.taken | hand;
            matchup.weight *= weight as f64;
        }
        Some(matchup)
    }
}

/// A stride that visits every code, and spreads any few visits evenly: the first from the golden
/// section of `count` on that shares no factor with it.
fn stride(count: u64) -> u64 {
    const GOLDEN_SECTION: u128 = 0x9e37_79b9_7f4a_7c15;

    let mut stride = ((u128::from(count) * GOLDEN_SECTION) >> 64) as u64;
    while num_integer::gcd(stride, count) != 1 {
        stride += 1;
    }
    stride
}
