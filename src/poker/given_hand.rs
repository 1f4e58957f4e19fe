//! A hand as a file has it.

use super::error::advice_of_game;
use super::game::{BOARD_CARDS, FLOP_CARDS, MOST_HOLE_CARDS};
use super::{Card, CardSet, Error, Game, Notation};
use std::collections::TryReserveError;
use std::ops::RangeInclusive;

/// Different cards, in the order in which they were given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GivenHand(
    /// The number of its cards, those cards, and then [`Card::NONE`]. As one array they are copied
    /// in whole words.
    [Card; 1 + Self::MOST_CARDS],
);

impl GivenHand {
    pub(crate) const MOST_CARDS: usize = MOST_HOLE_CARDS + BOARD_CARDS;

    /// Its cards.
    #[inline]
    pub fn cards(&self) -> &[Card] {
        &self.0[1..][..self.0[0].0.into()]
    }

    /// Its first `N` cards, filled up with [`Card::NONE`]. A loop over those has a known length.
    #[inline(always)]
    pub(crate) fn first<const N: usize>(&self) -> &[Card; N] {
        self.0[1..].first_chunk().expect("there is room for so many")
    }
}

/// What the cards of a given hand must be. With a common board they are hole cards alone. Without one
/// they are hole cards and then a board, in which only Omaha tells the two apart.
#[derive(Clone, Copy, Debug)]
pub(crate) struct HandShape {
    pub game: Game,
    pub board: CardSet,
    /// A bit for the byte of each card that is on that board or not in the deck.
    barred: u64,
}

impl HandShape {
    /// Five to seven cards of the full deck.
    pub const PLAIN: Self = Self { game: Game::Holdem, board: CardSet::EMPTY, barred: 0 };

    pub fn new(game: Game, board: &[Card]) -> Result<Self, Error> {
        let board = CardSet::distinct(board)?;
        if !board.is_empty() && !(FLOP_CARDS..=BOARD_CARDS).contains(&board.len()) {
            return Err(Error::Size(format!("a board has 3, 4 or 5 cards, not {}", board.len())));
        }
        if let Some(card) = (board - game.deck()).iter().next() {
            return Err(Error::NotInDeck(card));
        }
        let barred = ((CardSet::DECK - game.deck()) | board).iter().map(|card| 1 << card.0).sum();
        Ok(Self { game, board, barred })
    }

    /// The numbers of cards that a hand may have.
    pub fn sizes(&self) -> RangeInclusive<usize> {
        let hole_cards = self.game.hole_cards();
        if self.board.is_empty() {
            hole_cards + FLOP_CARDS..=hole_cards + BOARD_CARDS
        } else {
            hole_cards..=hole_cards
        }
    }

    /// Adds to `hands` that of `cards`, whose number is one of the [sizes](Self::sizes). Fails with a
    /// card that it cannot have.
    #[inline(always)]
    pub fn add_hand(&self, cards: &[Card], hands: &mut Vec<GivenHand>) -> Result<(), Card> {
        let last = hands.len();
        hands.push(GivenHand([Card::NONE; _]));
        let [len, room @ ..] = &mut hands[last].0;
        len.0 = cards.len() as u8;
        let mut seen = self.barred;
        for (room, &card) in room.iter_mut().zip(cards) {
            if seen >> card.0 & 1 == 1 {
                return Err(card);
            }
            seen |= 1 << card.0;
            *room = card;
        }
        Ok(())
    }

    /// Why a hand cannot have `card`.
    pub fn wrong_card(&self, card: Card, notation: Notation) -> String {
        let cause = if self.board.contains(card) {
            "is on the board"
        } else if self.game.deck().contains(card) {
            "is used twice"
        } else {
            "is not in the short deck, which has the cards from 6 up"
        };
        format!("{} {cause}", notation.write([card]))
    }

    /// Why a hand cannot have so many cards.
    pub fn wrong_size(&self, count: usize) -> String {
        let (game, hole_cards) = (self.game, self.game.hole_cards());
        if !self.board.is_empty() {
            return format!("with --board, a hand of {game} has {hole_cards} cards, not {count}");
        } else if !game.is_omaha() {
            return format!("a hand has 5, 6 or 7 cards, not {count}");
        }
        let sizes = self.sizes_in_words();
        format!(
            "a hand of {game} has {sizes} cards, its {hole_cards} hole cards first, not {count}"
        )
    }

    /// The end of a message that names an option with which a hand has so many cards, if there is one.
    pub fn advice(&self, count: usize) -> String {
        if !self.board.is_empty() {
            advice_of_game(self.game, count)
        } else if count == self.game.hole_cards() {
            "; for hole cards alone, give --board".into()
        } else if (self.game.hole_cards() + BOARD_CARDS..=GivenHand::MOST_CARDS).contains(&count) {
            let hole_cards = (count - BOARD_CARDS).max(Game::Omaha.hole_cards());
            advice_of_game(self.game, hole_cards).replace("cards,", "cards and a board,")
        } else {
            String::new()
        }
    }

    pub fn sizes_in_words(&self) -> String {
        match self.sizes().into_inner() {
            (fewest, most) if fewest == most => most.to_string(),
            (fewest, most) => format!("{fewest}, {} or {most}", fewest + 1),
        }
    }
}

/// The bytes of a hand that hold its length and seven cards, which is all but in Omaha.
const START: usize = 8;

/// Many hands of one shape, in no more room than that needs.
pub(crate) struct HandStore {
    starts: Vec<[Card; START]>,
    ends: Option<Vec<[Card; size_of::<GivenHand>() - START]>>,
}

impl HandStore {
    pub fn new(shape: &HandShape) -> Self {
        Self { starts: Vec::new(), ends: (*shape.sizes().end() >= START).then(Vec::new) }
    }

    pub fn len(&self) -> usize {
        self.starts.len()
    }

    #[inline(always)]
    pub fn push(&mut self, GivenHand(bytes): &GivenHand) -> Result<(), TryReserveError> {
        try_push(&mut self.starts, std::array::from_fn(|nth| bytes[nth]))?;
        let Some(ends) = &mut self.ends else { return Ok(()) };
        try_push(ends, std::array::from_fn(|nth| bytes[START + nth]))
    }

    #[inline(always)]
    pub fn get(&self, nth: usize) -> GivenHand {
        let mut bytes = [Card::NONE; _];
        bytes[..START].copy_from_slice(&self.starts[nth]);
        if let Some(ends) = &self.ends {
            bytes[START..].copy_from_slice(&ends[nth]);
        }
        GivenHand(bytes)
    }

    pub fn iter(&self) -> impl Iterator<Item = GivenHand> {
        (0..self.len()).map(|nth| self.get(nth))
    }
}

#[inline(always)]
fn try_push<T>(items: &mut Vec<T>, item: T) -> Result<(), TryReserveError> {
    if items.len() == items.capacity() {
        // Doubling would ask for far more than the most hands take.
        items.try_reserve_exact(1024 + items.len() / 4)?;
    }
    items.push(item);
    Ok(())
}
