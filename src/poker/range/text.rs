//! A range as text again.

#[cfg(feature = "store")]
use super::{Holdings, recent};
use super::{Range, holdem, omaha};
use crate::poker::equity::situation::check_board;
use crate::poker::{CardSet, Error, Game};
use std::fmt;

impl Range {
    /// One line, in few words, that reads back in `game` as its hands that have none of the cards of
    /// the `board`, and no `dead` one.
    ///
    /// ```
    /// use tahur::poker::{CardSet, Game, Range};
    ///
    /// let range: Range = "3%, QQ:0.5".parse()?;
    /// let text = range.short_notation(Game::Holdem, CardSet::EMPTY, CardSet::EMPTY)?;
    /// assert_eq!(text, "KK+,QQ:0.5,JJ-99,AKs");
    /// # Ok::<(), tahur::poker::Error>(())
    /// ```
    pub fn short_notation(
        &self,
        game: Game,
        board: CardSet,
        dead: CardSet,
    ) -> Result<String, Error> {
        /// An Omaha range of no more bytes is short as it was written, and may have millions of hands.
        const SHORT: usize = 80;

        let out = check_board(game, board, dead)?;
        let left = self.count_within(game.deck() - out);
        if self.hand_size() != game.hole_cards() {
            return Err(Error::HandSize { game, cards: self.hand_size() });
        } else if left == 0 {
            let reason = "needs a card that is on the board or dead";
            return Err(Error::Conflict(format!("every hand of {} {reason}", self.abridged())));
        }
        let Some(hands) = self.omaha_hands() else {
            let combos =
                Vec::from_iter(self.apart_from(CardSet::DECK - (game.deck() - out)).copied());
            return Ok(holdem::short_notation(&combos, game));
        };
        let found = (self.text.len() > SHORT).then(|| omaha::short_notation(hands));
        let found = found.filter(|found| found.len() < self.text.len());
        let mut text = found.unwrap_or_else(|| self.text.to_string());
        if left < self.count_within(game.deck()) {
            text += &format!(",({}):0", out.to_string().replace(' ', ","));
        }
        Ok(text)
    }

    /// The same range of `game`, which prints in few words whatever it was read from.
    #[cfg(feature = "store")]
    pub(crate) fn shortened(self, game: Game) -> Self {
        let text = match &self.hands {
            Holdings::TwoCards(combos) => holdem::short_notation(combos, game),
            Holdings::Omaha(hands) => omaha::short_notation(hands),
        };
        let range = Self { text: text.into(), ..self };
        recent::keep(&range, game);
        range
    }

    /// Its text for a label or a message, cut short if it would fill more than a few lines.
    pub(crate) fn abridged(&self) -> String {
        const LONGEST: usize = 200;

        match self.text.char_indices().nth(LONGEST) {
            Some((end, _)) => format!("{}...", &self.text[..end]),
            None => self.text.to_string(),
        }
    }
}

/// Text that reads back as the same range, and has no form that tools read differently.
impl fmt::Display for Range {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&self.text)
    }
}
