//! The ways to give a hand to each of some players, numbered.

use crate::poker::CardSet;
use crate::poker::equity::omaha::list::List;
use crate::poker::equity::omaha::spot::{Seat, Spot};
use std::sync::Arc;

/// A hand for each of some players.
pub(super) struct Matchup {
    pub hands: Vec<CardSet>,
    /// All their cards.
    pub taken: CardSet,
    pub weight: f64,
}

/// A matchup's number has a digit for each player, which says where the hand is in that player's
/// list. Many numbers give a card to two players, and stand for nothing.
#[derive(Debug)]
pub(super) struct Matchups {
    lists: Vec<(u64, Arc<List>)>,
}

impl Matchups {
    /// How many numbers there are. `None` if 64 bits cannot hold them.
    pub fn count(spot: &Spot, players: &[usize]) -> Option<u64> {
        players.iter().try_fold(1, |count: u64, &player| count.checked_mul(spot.choices[player]))
    }

    pub fn new(spot: &Spot, players: &[usize]) -> Self {
        let mut random = None;
        let mut list_of = |player: usize| {
            let new_list = || Arc::new(List::new(spot.hands(player)));
            match spot.seats[player] {
                Seat::Random => random.get_or_insert_with(new_list).clone(),
                _ => new_list(),
            }
        };
        Self {
            lists: players.iter().map(|&player| (spot.choices[player], list_of(player))).collect(),
        }
    }

    /// `None` if two of its hands share a card.
    pub fn get(&self, mut number: u64) -> Option<Matchup> {
        let mut matchup = Matchup { hands: Vec::new(), taken: CardSet::EMPTY, weight: 1.0 };
        for (len, list) in &self.lists {
            let (hand, weight) = list.get(number % len);
            if hand.overlaps(matchup.taken) {
                return None;
            }
            number /= len;
            matchup.hands.push(hand);
            matchup.taken = matchup.taken | hand;
            matchup.weight *= weight as f64;
        }
        Some(matchup)
    }
}
