//! Cards and sets of cards.

use crate::engine::combinations::members;
use std::ops::{BitAnd, BitOr, Sub};

/// The number of ranks.
pub(crate) const RANKS: usize = Rank::ALL.len();

/// A card's rank, in increasing order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Rank {
    Two,
    Three,
    Four,
    Five,
    Six,
    Seven,
    Eight,
    Nine,
    Ten,
    Jack,
    Queen,
    King,
    Ace,
}

impl Rank {
    /// Every rank, from the two up to the ace.
    pub const ALL: [Self; 13] = {
        use Rank::*;
        [Two, Three, Four, Five, Six, Seven, Eight, Nine, Ten, Jack, Queen, King, Ace]
    };
}

/// A card's suit. No suit beats another: the order is that of the alphabet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Suit {
    Clubs,
    Diamonds,
    Hearts,
    Spades,
}

impl Suit {
    /// Every suit.
    pub const ALL: [Self; 4] = [Self::Clubs, Self::Diamonds, Self::Hearts, Self::Spades];
}

/// One of the 52 cards. Prints and parses in English notation, as `Th`.
///
/// ```
/// use tahur::poker::{Card, Rank, Suit};
///
/// let card: Card = "Th".parse()?;
/// assert_eq!((card.rank(), card.suit()), (Rank::Ten, Suit::Hearts));
/// assert_eq!(card, Card::new(Rank::Ten, Suit::Hearts));
/// # Ok::<(), tahur::poker::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Card(
    /// Four times the rank, from 0 for a two, plus the suit: clubs, diamonds, hearts, spades.
    pub(crate) u8,
);

impl Card {
    /// What fills the room of a card that is not there. The evaluator passes over it, and it is
    /// spelt as blanks.
    pub(crate) const NONE: Self = Self(63);

    /// The card of a rank and a suit.
    pub const fn new(rank: Rank, suit: Suit) -> Self {
        Self::from_indices(rank as u8, suit as u8)
    }

    /// Its rank.
    pub const fn rank(self) -> Rank {
        Rank::ALL[self.rank_index() as usize]
    }

    /// Its suit.
    pub const fn suit(self) -> Suit {
        Suit::ALL[self.suit_index() as usize]
    }

    #[inline]
    pub(crate) const fn from_indices(rank: u8, suit: u8) -> Self {
        Self(4 * rank + suit)
    }

    #[inline]
    pub(crate) const fn rank_index(self) -> u8 {
        self.0 / 4
    }

    #[inline]
    pub(crate) const fn suit_index(self) -> u8 {
        self.0 % 4
    }
}

/// A set of cards in one word, with `|`, `&` and `-` as union, intersection and difference.
///
/// ```
/// use tahur::poker::{Card, CardSet};
///
/// let board: CardSet = "10h 9♠ 2c".parse()?;
/// assert!(board.contains(Card::literal("Th")));
/// assert_eq!((CardSet::DECK - board).len(), 49);
/// # Ok::<(), tahur::poker::Error>(())
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct CardSet(
    /// Sixteen bits for each suit, of which the low thirteen are its ranks.
    pub(crate) u64,
);

impl CardSet {
    /// No card.
    pub const EMPTY: Self = Self(0);
    /// All 52 cards.
    pub const DECK: Self = Self(0x1fff_1fff_1fff_1fff);

    /// The number of cards.
    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether there is no card.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether `card` is in the set.
    #[inline]
    pub fn contains(self, card: Card) -> bool {
        self.overlaps(card.into())
    }

    /// The cards, suit by suit.
    pub fn iter(self) -> impl Iterator<Item = Card> {
        members(self.0).map(|bit| Card::from_indices(bit as u8 % 16, bit as u8 / 16))
    }

    /// The cards, in decreasing order.
    pub(crate) fn highest_first(self) -> impl Iterator<Item = Card> {
        let bits: u64 = self.iter().map(|card| 1 << card.0).sum();
        members(bits.reverse_bits()).map(|bit| Card(63 - bit as u8))
    }

    #[inline]
    pub(crate) fn overlaps(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    /// Each suit's ranks as a mask.
    #[inline]
    pub(crate) fn suits(self) -> [u16; 4] {
        std::array::from_fn(|suit| (self.0 >> (16 * suit)) as u16)
    }

    /// The ranks in one suit, as a mask.
    #[inline]
    pub(crate) fn in_suit(self, suit: u8) -> u16 {
        (self.0 >> (16 * suit)) as u16
    }

    /// Its cards of one rank.
    #[inline]
    pub(crate) fn of_rank(self, rank: usize) -> Self {
        const TWOS: u64 = 0x0001_0001_0001_0001;

        Self(self.0 & TWOS << rank)
    }
}

impl From<Card> for CardSet {
    #[inline]
    fn from(card: Card) -> Self {
        Self(1 << (16 * card.suit_index() + card.rank_index()))
    }
}

impl FromIterator<Card> for CardSet {
    #[inline]
    fn from_iter<I: IntoIterator<Item = Card>>(cards: I) -> Self {
        cards.into_iter().fold(Self::EMPTY, |set, card| set | card.into())
    }
}

impl BitOr for CardSet {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for CardSet {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Sub for CardSet {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

/// Different cards, often from a few ranks or suits so that every category comes up.
#[cfg(test)]
pub(crate) fn any_cards(
    sizes: std::ops::RangeInclusive<usize>,
) -> impl proptest::strategy::Strategy<Value = Vec<Card>> {
    use proptest::prelude::*;
    (sizes, any::<u64>(), 0..13u8, 3..=13u8, 1..=4u8).prop_map(
        |(size, seed, lowest, ranks, suits)| {
            let mut cards: Vec<_> = CardSet::DECK.iter().collect();
            crate::engine::Stream::new(seed).shuffle(&mut cards);
            cards.sort_by_key(|card| {
                (card.rank_index() + lowest) % 13 >= ranks || card.suit_index() >= suits
            });
            cards[..size].to_vec()
        },
    )
}
