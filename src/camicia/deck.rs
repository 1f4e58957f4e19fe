//! Which cards are in play.

use super::{Card, Deal, Error};
use num_bigint::BigUint;
use serde::{Deserialize, Serialize};
use std::fmt;
use std::str::FromStr;

/// How many cards of each kind are dealt. Parses from `52`, `40` or `J,Q,K,A,numbers`.
///
/// ```
/// use tahur::camicia::Deck;
///
/// assert_eq!("4,4,4,4,36".parse(), Ok(Deck::STANDARD));
/// assert_eq!(Deck::new([2, 1, 0, 0], 8)?.deals(), Some(495));
/// # Ok::<(), tahur::camicia::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Deck {
    /// Indexed by penalty.
    counts: [usize; 5],
}

impl Deck {
    /// Four each of J, Q, K and A, and 36 number cards.
    pub const STANDARD: Self = Self { counts: [36, 4, 4, 4, 4] };
    /// The Italian game: four each of J, Q and K, and 28 number cards.
    pub const ITALIAN: Self = Self { counts: [28, 4, 4, 4, 0] };

    const MAX_CARDS: usize = 1000;

    /// The deck of so many jacks, queens, kings and aces, and so many number cards: 2 to 1,000 in all.
    pub fn new([jacks, queens, kings, aces]: [usize; 4], numbers: usize) -> Result<Self, Error> {
        let counts = [numbers, jacks, queens, kings, aces];
        match counts.into_iter().fold(0, usize::saturating_add) {
            2..=Self::MAX_CARDS => Ok(Self { counts }),
            cards => Err(Error::Deck(format!(
                "a deck needs 2 to {} cards, not {cards}",
                Self::MAX_CARDS
            ))),
        }
    }

    /// The number of cards.
    pub fn size(&self) -> usize {
        self.counts.iter().sum()
    }

    /// The number of different even deals, if it fits a `u64`.
    pub fn deals(&self) -> Option<u64> {
        self.arrangements().try_into().ok()
    }

    pub(crate) fn arrangements(&self) -> BigUint {
        let factorial = |n: usize| (1..=n).map(BigUint::from).product::<BigUint>();
        self.counts.iter().fold(factorial(self.size()), |ways, &count| ways / factorial(count))
    }

    pub(crate) fn of(cards: &[Card]) -> Self {
        let mut counts = [0; 5];
        cards.iter().for_each(|card| counts[card.penalty()] += 1);
        Self { counts }
    }

    pub(crate) fn count(&self, card: Card) -> usize {
        self.counts[card.penalty()]
    }

    pub(crate) fn payments(&self) -> usize {
        self.size() - self.count(Card::Number)
    }

    /// The cards in increasing order.
    pub(crate) fn cards(&self) -> Vec<Card> {
        Card::ALL.into_iter().flat_map(|card| std::iter::repeat_n(card, self.count(card))).collect()
    }

    /// Whether `deal` is an even deal of this deck.
    pub(crate) fn has_dealt(&self, deal: &Deal) -> bool {
        deal.is_even() && Self::of(deal.cards()) == *self
    }

    pub(crate) fn is_customary(&self) -> bool {
        [Self::STANDARD, Self::ITALIAN].contains(self)
    }
}

impl FromStr for Deck {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let counts: Result<Vec<usize>, _> =
            text.split(',').map(|count| count.trim().parse()).collect();
        match counts.as_deref() {
            Ok([52]) => Ok(Self::STANDARD),
            Ok([40]) => Ok(Self::ITALIAN),
            Ok(&[jacks, queens, kings, aces, numbers]) => {
                Self::new([jacks, queens, kings, aces], numbers)
            }
            _ => Err(Error::Deck(format!(
                "{text:?} is not a deck; expected 52, 40 or five counts J,Q,K,A,numbers such as 2,2,0,0,16"
            ))),
        }
    }
}

impl fmt::Display for Deck {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [numbers, jacks, queens, kings, aces] = self.counts;
        if self.is_customary() {
            self.size().fmt(f)
        } else {
            write!(f, "{jacks},{queens},{kings},{aces},{numbers}")
        }
    }
}

#[doc(hidden)]
impl TryFrom<String> for Deck {
    type Error = Error;

    fn try_from(text: String) -> Result<Self, Error> {
        text.parse()
    }
}

#[doc(hidden)]
impl From<Deck> for String {
    fn from(deck: Deck) -> Self {
        deck.to_string()
    }
}
