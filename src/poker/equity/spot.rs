//! A situation with two hole cards, made ready to deal: checked, and without the impossible hands.

use super::question::Breakdown;
use super::situation::{deck_left, no_hand_left};
use super::sums::Sums;
use crate::poker::eval::scoring::Scoring;
use crate::poker::range::combo::Combo;
use crate::poker::{CardSet, Error, Game, Range};

/// The cards of a full board.
pub(super) const BOARD: usize = 5;

#[derive(Clone, Debug)]
pub(super) struct Spot {
    /// Each in the order of its cards, and in the smallest whole weights. One hand is a range too.
    pub ranges: Vec<Vec<Combo>>,
    pub board: CardSet,
    /// The cards that are neither on the board, nor dead, nor in the hand of a player who has only one.
    pub deck: CardSet,
    pub scoring: Scoring,
    pub by: Option<Breakdown>,
}

impl Spot {
    pub fn new(game: Game, ranges: &[Range], board: CardSet, dead: CardSet) -> Result<Self, Error> {
        let deck = deck_left(game, ranges, board, dead)?;
        let possible = ranges.iter().enumerate().map(|(player, range)| {
            possible_hands(range, CardSet::DECK - deck).ok_or_else(|| no_hand_left(player, range))
        });
        let ranges = possible.collect::<Result<_, _>>()?;
        Ok(Self { ranges, board, deck, scoring: Scoring::of(game), by: None })
    }

    pub fn players(&self) -> usize {
        self.ranges.len()
    }

    /// The board cards still to come.
    pub fn to_come(&self) -> usize {
        BOARD - self.board.len()
    }

    /// The cards of a player whose hand is known.
    pub fn known_hand(&self, player: usize) -> Option<CardSet> {
        Some(self.ranges[player][0].set).filter(|set| !set.overlaps(self.deck))
    }

    /// The cards that are neither on the board nor dead.
    pub fn unseen(&self) -> CardSet {
        let known_hands = (0..self.players()).filter_map(|player| self.known_hand(player));
        known_hands.fold(self.deck, |unseen, hand| unseen | hand)
    }

    /// Whether a player may hold any two cards of the deck, all equally likely.
    pub fn is_random(&self, player: usize) -> bool {
        let range = &self.ranges[player];
        self.known_hand(player).is_none()
            && 2 * range.len() == self.deck.len() * (self.deck.len() - 1)
            && range.iter().all(|combo| combo.weight == 1)
    }

    /// The sums of no deal.
    pub fn sums(&self) -> Sums {
        Sums::new(self.players(), self.scoring.categories(), self.by)
    }
}

/// The hands of a range that the `known` cards leave, of which its own are some if it has one hand.
fn possible_hands(range: &Range, known: CardSet) -> Option<Vec<Combo>> {
    let others = known - range.only_hand().unwrap_or_default();
    let mut combos: Vec<_> = range.apart_from(others).copied().collect();
    combos.shrink_to_fit();
    let unit = combos.iter().map(|combo| combo.weight).reduce(num_integer::gcd)?;
    for combo in &mut combos {
        combo.weight /= unit;
    }
    Some(combos)
}
