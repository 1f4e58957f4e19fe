//! What can be wrong with a deal, a deck or a setting.

/// The kinds of card, by their penalty.
const PLURALS: [&str; 5] = ["number cards", "jacks", "queens", "kings", "aces"];

/// Input that does not describe a game of Camicia.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The text is not a card, a hand or a deal.
    #[error("{0}")]
    Notation(String),
    /// The deck is malformed, or cannot be used as asked.
    #[error("{0}")]
    Deck(String),
    /// A deal given as endless comes to an end.
    #[error("{0} does not loop: it finishes")]
    NotALoop(String),
    /// A pattern is not two hands with a place in each.
    #[error("expected a pattern of two hands, neither empty, as in J-??/?Q??")]
    PatternHands,
    /// A pattern has not as many places as its deck has cards.
    #[error("the pattern has {pattern} cards, but the deck has {deck}; each needs a place")]
    PatternSize {
        /// The places in the pattern.
        pattern: usize,
        /// The cards in the deck.
        deck: usize,
    },
    /// A pattern has more of a card than its deck.
    #[error("the pattern has too many {}: {pattern}, where the deck has {deck}", PLURALS[*penalty])]
    PatternExcess {
        /// The card's [penalty](super::Card::penalty).
        penalty: usize,
        /// How many the pattern has.
        pattern: usize,
        /// How many the deck has.
        deck: usize,
    },
    /// Too many deals fit a pattern to play them all.
    #[error("too many deals fit the pattern to number them in 64 bits; sample them instead")]
    PatternTooOpen,
}
