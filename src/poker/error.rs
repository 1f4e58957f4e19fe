//! What can be wrong with cards, ranges or a table of players.

use super::{Card, CardSet, Game};

/// Input that does not describe a game of poker.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The text is not a card, a hand or a range.
    #[error("{0}")]
    Notation(String),
    /// A card is in two places.
    #[error("{0} is used twice")]
    Duplicate(Card),
    /// There are too few or too many cards, players or deals.
    #[error("{0}")]
    Size(String),
    /// The ranges leave no way to deal every player a hand.
    #[error("{0}")]
    Conflict(String),
    /// This hand's weight is not from 0 to 1, or is too small to keep.
    #[error("the weight of {0} must be 0, or from 1e-12 to 1")]
    Weight(CardSet),
    /// A hand has the wrong number of hole cards for its game.
    #[error("a hand of {game} has {} cards, not {cards}{}", game.hole_cards(), advice(*game, *cards))]
    HandSize {
        /// The game that is played.
        game: Game,
        /// The cards in the hand.
        cards: usize,
    },
    /// A card below a six is named in short deck.
    #[error("{0} is not in the short deck, which has the cards from 6 up")]
    NotInDeck(Card),
    /// One of many hands is wrong.
    #[error("row {row}: {cause}")]
    Row {
        /// Its number, from 0.
        row: usize,
        /// What is wrong with it.
        cause: Box<Error>,
    },
}

/// What to do with a hand of so many `cards` in a range of `game`.
fn advice(game: Game, cards: usize) -> String {
    let mut advice = String::new();
    if game.is_omaha() && cards < game.hole_cards() {
        let stars = "*".repeat(game.hole_cards() - 2);
        advice += &format!("; write * for each card that may be any, as in AsKs{stars}");
    }
    advice + &advice_of_game(game, cards)
}

/// The end of a message that names the game most like `game` with so many hole `cards`, if any has.
pub(super) fn advice_of_game(game: Game, cards: usize) -> String {
    let other = match (cards, game.has_low()) {
        (2, _) => Game::Holdem,
        (4, false) => Game::Omaha,
        (4, true) => Game::Omaha8,
        (5, false) => Game::Omaha5,
        (5, true) => Game::BigO,
        (6, _) => Game::Omaha6,
        _ => return String::new(),
    };
    let loss = if game.has_low() && !other.has_low() { ", which has no low" } else { "" };
    format!("; for a hand of {cards} cards, give --game {other}{loss}")
}

impl CardSet {
    /// The union of two sets that must share no card.
    pub(crate) fn join(self, other: Self) -> Result<Self, Error> {
        match (self & other).iter().next() {
            Some(card) => Err(Error::Duplicate(card)),
            None => Ok(self | other),
        }
    }

    /// The set of cards of which none may come twice.
    pub(crate) fn distinct(cards: &[Card]) -> Result<Self, Error> {
        cards.iter().try_fold(Self::EMPTY, |set, &card| {
            if set.contains(card) { Err(Error::Duplicate(card)) } else { Ok(set | card.into()) }
        })
    }
}
