//! Cards and hands, read at compile time or at run time.

use super::Error;
use std::fmt;
use std::ops::Deref;
use std::str::FromStr;

/// A card. Suits play no part, and the number cards are all alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Card {
    /// Any of 2 to 10.
    Number,
    /// The opponent pays one card.
    Jack,
    /// The opponent pays two cards.
    Queen,
    /// The opponent pays three cards.
    King,
    /// The opponent pays four cards.
    Ace,
}

impl Card {
    /// Every card, at the index of its penalty.
    pub(crate) const ALL: [Self; 5] =
        [Self::Number, Self::Jack, Self::Queen, Self::King, Self::Ace];

    /// The card that `text` names. In a `const`, a bad literal does not compile.
    ///
    /// ```
    /// use tahur::camicia::Card;
    ///
    /// const QUEEN: Card = Card::literal("Q");
    /// assert_eq!("q".parse(), Ok(QUEEN));
    /// ```
    ///
    /// ```compile_fail,E0080
    /// const JOKER: tahur::camicia::Card = tahur::camicia::Card::literal("X");
    /// ```
    ///
    /// # Panics
    ///
    /// If `text` is not one card. Use [`str::parse`] for text that is not a literal.
    pub const fn literal(text: &str) -> Self {
        hand::<1>(text)[0]
    }

    /// How many cards the opponent must pay for this one.
    #[inline]
    pub const fn penalty(self) -> usize {
        self as usize
    }

    /// The card at the start of `text`, and the text after it.
    pub(crate) const fn read(text: &[u8]) -> Option<(Self, &[u8])> {
        Some(match text {
            [b'1', b'0', rest @ ..]
            | [b'2'..=b'9' | b'T' | b't' | b'C' | b'c' | b'-' | b'.', rest @ ..] => {
                (Self::Number, rest)
            }
            [b'J' | b'j', rest @ ..] => (Self::Jack, rest),
            [b'Q' | b'q', rest @ ..] => (Self::Queen, rest),
            [b'K' | b'k', rest @ ..] => (Self::King, rest),
            [b'A' | b'a', rest @ ..] => (Self::Ace, rest),
            _ => return None,
        })
    }

    pub(crate) const fn symbol(self, number: char) -> char {
        [number, 'J', 'Q', 'K', 'A'][self.penalty()]
    }
}

impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.symbol('-').fmt(f)
    }
}

impl FromStr for Card {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match *text.parse::<Hand>()? {
            [card] => Ok(card),
            _ => Err(Error::Notation(format!("{text:?} is more than one card"))),
        }
    }
}

/// The `N` cards that `text` names, top card first. In a `const`, a bad literal does not compile.
///
/// ```
/// use tahur::camicia::{Card, hand};
///
/// const LEADER: [Card; 3] = hand("2 10 J");
/// assert_eq!(LEADER, hand("--J"));
/// ```
///
/// ```compile_fail,E0080
/// const SHORT: [tahur::camicia::Card; 4] = tahur::camicia::hand("--J");
/// ```
///
/// # Panics
///
/// If `text` is not `N` cards. Parse a [`Hand`] from text that is not a literal.
pub const fn hand<const N: usize>(text: &str) -> [Card; N] {
    let mut cards = [Card::Number; N];
    let mut rest = text.as_bytes().trim_ascii_start();
    let mut read = 0;
    while !rest.is_empty() {
        let Some((card, after)) = Card::read(rest) else {
            panic!("expected a card: -, 2 to 10, J, Q, K or A")
        };
        assert!(read < N, "the literal has too many cards");
        cards[read] = card;
        read += 1;
        rest = after.trim_ascii_start();
    }
    assert!(read == N, "the literal has too few cards");
    cards
}

/// A hand read at run time, top card first.
///
/// ```
/// use tahur::camicia::{self, Hand};
///
/// let (a, b): (Hand, Hand) = ("2 A".parse()?, "3 4 5 6 K".parse()?);
/// assert_eq!(camicia::play(&a, &b).cards, 7);
/// # Ok::<(), camicia::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hand(pub(crate) Vec<Card>);

impl Deref for Hand {
    type Target = [Card];

    fn deref(&self) -> &[Card] {
        &self.0
    }
}
