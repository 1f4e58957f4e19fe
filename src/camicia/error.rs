//! What can be wrong with a deal, a deck or a setting.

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
}
