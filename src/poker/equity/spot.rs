//! A situation in any game, made ready to deal: checked, and without the impossible hands.

use super::holdem::Holdem;
use super::parts::{Breakdown, PartSums, Partition};
use super::situation::{deck_left, no_hand_left};
use super::sums::Sums;
use crate::poker::eval::scoring::Scoring;
use crate::poker::game::BOARD_CARDS;
use crate::poker::range::combo::{Combo, all_pairs};
use crate::poker::range::omaha::{OmahaHands, Weights, all_hands};
use crate::poker::symmetry::{SuitSwap, Symmetry};
use crate::poker::{CardSet, Error, Game, Range};
use std::sync::{Arc, OnceLock};

/// What is known of a player's hand.
#[derive(Clone, Debug)]
pub(super) enum Holding {
    Known(CardSet),
    /// Any cards of the deck, all equally likely.
    Random,
    /// A range of two cards: in the order of its cards, and in the smallest whole weights.
    Combos(Vec<Combo>),
    /// A range of more cards, of which some hands may not be in the deck.
    Weighted(Arc<Weights>),
}

#[derive(Clone, Debug)]
pub(super) struct Spot {
    pub game: Game,
    pub holdings: Vec<Holding>,
    /// The number of hands that each player may have.
    pub choices: Vec<u64>,
    pub board: CardSet,
    /// The cards that are neither on the board, nor dead, nor in a known hand.
    pub deck: CardSet,
    pub partition: Option<Arc<Partition>>,
    symmetry: OnceLock<Symmetry>,
    combos: OnceLock<Vec<Vec<Combo>>>,
}

impl Spot {
    pub fn of(situation: &Holdem) -> Result<Self, Error> {
        let &Holdem { game, ref ranges, board, dead, by, player } = situation;
        let deck = deck_left(game, ranges, board, dead)?;
        by.map_or(Ok(()), |by| by.check(game, board))?;
        if !(1..=ranges.len()).contains(&player) {
            let players = ranges.len();
            return Err(Error::Size(format!("the players are 1 to {players}, not {player}")));
        }
        let (mut holdings, mut choices) = (Vec::new(), Vec::new());
        for (seat, range) in ranges.iter().enumerate() {
            let (holding, count) = Holding::of(range, deck);
            if count == 0 {
                return Err(no_hand_left(seat, range));
            }
            holdings.push(holding);
            choices.push(count);
        }
        let (symmetry, combos) = Default::default();
        let mut spot =
            Self { game, holdings, choices, board, deck, partition: None, symmetry, combos };
        spot.partition = by.map(|by| Arc::new(Partition::new(by, player - 1, &spot)));
        Ok(spot)
    }

    pub fn players(&self) -> usize {
        self.holdings.len()
    }

    /// The players whose hands are neither known nor random.
    pub fn ranged_players(&self) -> impl Iterator<Item = usize> {
        (0..self.players()).filter(|&player| {
            matches!(self.holdings[player], Holding::Combos(_) | Holding::Weighted(_))
        })
    }

    pub fn known_hands(&self) -> impl Iterator<Item = CardSet> {
        self.holdings.iter().filter_map(|holding| match *holding {
            Holding::Known(hand) => Some(hand),
            _ => None,
        })
    }

    /// The board cards still to come.
    pub fn to_come(&self) -> usize {
        BOARD_CARDS - self.board.len()
    }

    /// The cards that are neither on the board nor dead.
    pub fn unseen(&self) -> CardSet {
        self.known_hands().fold(self.deck, |unseen, hand| unseen | hand)
    }

    pub fn scoring(&self) -> Scoring {
        Scoring::of(self.game)
    }

    /// The player by whose hole cards the deals are broken down, if they are.
    pub fn split_player(&self) -> Option<usize> {
        let partition = self.partition.as_ref()?;
        (!partition.by.is_by_board()).then_some(partition.followed)
    }

    /// The suits that nothing tells apart. The rows by combination tell all of them apart.
    pub fn symmetry(&self) -> Symmetry {
        if self.partition.as_ref().is_some_and(|partition| partition.by == Breakdown::Combo) {
            return Symmetry::NONE;
        }
        let changes_nothing = |swap: SuitSwap| {
            swap.keeps(self.board)
                && swap.keeps(self.deck)
                && self.holdings.iter().all(|holding| holding.is_kept_by(swap))
        };
        *self.symmetry.get_or_init(|| Symmetry::new(changes_nothing))
    }

    /// The sums of no deal.
    pub fn sums(&self) -> Sums {
        Sums::new(self.players(), self.game, self.partition.clone().map(PartSums::new))
    }

    /// The hands that a player may have, with their weights in small whole numbers.
    pub fn hands(&self, player: usize) -> Box<dyn Iterator<Item = (CardSet, u64)> + '_> {
        let is_in_deck = |&(hand, _): &(CardSet, u64)| (hand - self.deck).is_empty();
        match &self.holdings[player] {
            Holding::Known(hand) => Box::new(std::iter::once((*hand, 1))),
            Holding::Random => {
                Box::new(all_hands(self.game.hole_cards()).map(|hand| (hand, 1)).filter(is_in_deck))
            }
            Holding::Combos(combos) => {
                Box::new(combos.iter().map(|combo| (combo.set, combo.weight)))
            }
            Holding::Weighted(weights) => {
                let unit = weights.unit();
                let hands = weights.iter().filter(is_in_deck);
                Box::new(hands.map(move |(hand, weight)| (hand, weight / unit)))
            }
        }
    }

    /// In a game with two hole cards, the same for every player, in the order of the cards.
    pub fn combos(&self) -> &[Vec<Combo>] {
        let list = |holding: &Holding| match *holding {
            Holding::Combos(ref combos) => combos.clone(),
            Holding::Known(hand) => {
                let cards = Vec::from_iter(hand.iter());
                vec![Combo::new([cards[0], cards[1]], 1)]
            }
            _ => {
                let combos = all_pairs().map(|cards| Combo::new(cards, 1));
                combos.filter(|combo| (combo.set - self.deck).is_empty()).collect()
            }
        };
        self.combos.get_or_init(|| self.holdings.iter().map(list).collect())
    }

    /// Whether each player can take the first hand that the earlier ones leave.
    pub fn has_first_fit(&self) -> bool {
        let take_first = |taken: CardSet, player| {
            self.hands(player).find(|(hand, _)| !hand.overlaps(taken)).map(|(hand, _)| taken | hand)
        };
        self.ranged_players().try_fold(CardSet::EMPTY, take_first).is_some()
    }
}

impl Holding {
    /// What `deck` leaves of `range`, and how many hands that is.
    fn of(range: &Range, deck: CardSet) -> (Self, u64) {
        if let Some(hand) = range.only_hand() {
            return (Self::Known(hand), 1);
        }
        let holding = match range.omaha_hands() {
            Some(OmahaHands::Many(weights)) => Self::Weighted(weights.clone()),
            Some(_) => Self::Random,
            None => {
                Self::of_combos(range.apart_from(CardSet::DECK - deck).copied().collect(), deck)
            }
        };
        (holding, range.count_within(deck))
    }

    fn is_kept_by(&self, swap: SuitSwap) -> bool {
        match self {
            Self::Known(hand) => swap.keeps(*hand),
            Self::Random => true,
            Self::Combos(combos) => swap.keeps_combos(combos),
            Self::Weighted(weights) => {
                weights.iter().all(|(hand, weight)| weights.of_hand(swap.of(hand)) == weight)
            }
        }
    }

    fn of_combos(mut combos: Vec<Combo>, deck: CardSet) -> Self {
        let unit = combos.iter().map(|combo| combo.weight).fold(0, num_integer::gcd);
        for combo in &mut combos {
            combo.weight /= unit;
        }
        let has_all = 2 * combos.len() == deck.len() * (deck.len() - 1);
        if has_all && combos.iter().all(|combo| combo.weight == 1) {
            return Self::Random;
        }
        combos.shrink_to_fit();
        Self::Combos(combos)
    }
}
