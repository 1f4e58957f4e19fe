//! A situation made ready to deal: checked, and with the impossible hands taken out.

use super::Holdem;
use crate::poker::stats::check_players;
use crate::poker::{Card, CardSet, Error, Range};

/// A hand of a range.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Combo {
    pub cards: [Card; 2],
    pub set: CardSet,
    pub weight: u64,
}

#[derive(Debug)]
pub(super) struct Spot {
    /// Each in the order of its cards. One hand is a range too.
    pub ranges: Vec<Vec<Combo>>,
    pub board: CardSet,
    /// The cards that are neither on the board, nor dead, nor in the hand of a player who has only one.
    pub deck: CardSet,
}

/// The hands that `deck` can give, in the smallest whole weights. A known hand is not in the deck.
fn possible_hands(range: &Range, deck: CardSet) -> Option<Vec<Combo>> {
    let combo = |(&cards, &weight)| Combo { cards, set: CardSet::from_iter(cards), weight };
    let is_possible = |combo: &Combo| range.weights.len() == 1 || (combo.set - deck).is_empty();
    let combos: Vec<_> = range.weights.iter().map(combo).filter(is_possible).collect();
    let unit = combos.iter().map(|combo| combo.weight).reduce(num_integer::gcd)?;
    Some(combos.into_iter().map(|combo| Combo { weight: combo.weight / unit, ..combo }).collect())
}

impl Spot {
    pub fn new(holdem: &Holdem) -> Result<Self, Error> {
        let Holdem { ranges, board, dead } = holdem;
        check_players(ranges.len())?;
        if board.len() > 5 {
            return Err(Error::Size(format!("a board has at most 5 cards, not {}", board.len())));
        }
        let hands = ranges
            .iter()
            .filter(|range| range.weights.len() == 1)
            .flat_map(|range| range.weights.keys().flatten().copied());
        let known: Vec<_> = board.iter().chain(dead.iter()).chain(hands).collect();
        let deck = CardSet::DECK - CardSet::distinct(&known)?;
        if 2 * ranges.len() + 5 + dead.len() > 52 {
            return Err(Error::Size(format!(
                "{} dead cards leave too few for {} players and a board",
                dead.len(),
                ranges.len()
            )));
        }
        let possible = (1..).zip(ranges).map(|(player, range)| {
            possible_hands(range, deck).ok_or_else(|| {
                let reason = "needs a card that is on the board, dead or in another hand";
                Error::Conflict(format!("every hand of player {player} ({range}) {reason}"))
            })
        });
        Ok(Self { ranges: possible.collect::<Result<_, _>>()?, board: *board, deck })
    }

    pub fn players(&self) -> usize {
        self.ranges.len()
    }

    /// The board cards still to come.
    pub fn to_come(&self) -> usize {
        5 - self.board.len()
    }

    /// The cards of a player whose hand is known.
    pub fn known_hand(&self, player: usize) -> Option<CardSet> {
        Some(self.ranges[player][0].set).filter(|set| !set.overlaps(self.deck))
    }

    /// Whether a player may hold any two cards of the deck, all equally likely.
    pub fn is_random(&self, player: usize) -> bool {
        let range = &self.ranges[player];
        self.known_hand(player).is_none()
            && 2 * range.len() == self.deck.len() * (self.deck.len() - 1)
            && range.iter().all(|combo| combo.weight == 1)
    }
}
