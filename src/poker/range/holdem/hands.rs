//! The words of a range that name hands: `AKs`, `99-22`, `15%` and `random`.

use super::best::best_hands;
use super::grammar::{HANDS, HoldemParser, Named};
use super::pattern::{Ranks, Suits, TwoCardPattern};
use crate::poker::range::best::{SHARE, band};
use crate::poker::range::combo::{Combo, all_pairs};
use crate::poker::range::doubts;
use crate::poker::range::signs::Number;
use crate::poker::range::weight::{FULL, Precedence};
use crate::poker::{Card, CardSet, Error};

impl HoldemParser<'_> {
    /// `15%`, or the rest of `5%-15%`.
    pub(super) fn band(&mut self, first: Number, start: usize) -> Result<Vec<Named>, Error> {
        let other_end = if self.scanner.eat('-') {
            self.scanner.number_if(|number, _| number.is_percent).map(|number| number.value)
        } else {
            Some(0.0)
        };
        let percents = other_end.and_then(|other_end| band(first.value, other_end));
        let percents = percents.ok_or_else(|| self.scanner.misread(start, SHARE))?;
        Ok(best_hands(percents, self.game)
            .map(|cards| (Combo::new(cards, FULL), Precedence::Last))
            .collect())
    }

    /// A pattern, a span of them, or every hand.
    pub(super) fn patterns(&mut self) -> Result<Vec<Named>, Error> {
        let start = self.position();
        let deck = self.game.deck();
        let mut combos = Vec::new();
        let mut add = |cards| {
            let combo = Combo::new(cards, FULL);
            if (combo.set - deck).is_empty() {
                combos.push((combo, Precedence::Last));
            }
        };
        let word = self.scanner.word(self.open.last() == Some(&']'));
        if ["random", "any", "*"].iter().any(|all| word.eq_ignore_ascii_case(all)) {
            all_pairs().for_each(add);
            return Ok(combos);
        }
        let first = TwoCardPattern::read(word);
        let first = self.checked(first, start)?;
        match self.end_of_span(first, start)? {
            None => first.for_each_hand(add),
            Some(last) => {
                let span = first.span(last).ok_or_else(|| self.scanner.misread(start, HANDS))?;
                span.into_iter().for_each(|pattern| pattern.for_each_hand(&mut add));
            }
        }
        if combos.is_empty() {
            return Err(self.scanner.misread(start, HANDS));
        }
        Ok(combos)
    }

    /// The pattern that a `+` or a `-` after `first` leads to.
    fn end_of_span(
        &mut self,
        first: TwoCardPattern,
        start: usize,
    ) -> Result<Option<TwoCardPattern>, Error> {
        let last = if self.scanner.eat('+') {
            self.end_of_plus(first, start)
        } else if !self.scanner.eat('-') {
            return Ok(None);
        } else if self.scanner.is_at_word() {
            let last = TwoCardPattern::read(self.scanner.word(false));
            Some(self.checked(last, start)?)
        } else {
            first.lowest()
        };
        last.map(Some).ok_or_else(|| self.scanner.misread(start, HANDS))
    }

    fn end_of_plus(&mut self, first: TwoCardPattern, start: usize) -> Option<TwoCardPattern> {
        let Some(ace_king) = first.highest_connector() else { return first.highest() };
        // It is taken only if the hands above change nothing, so the tidy text can do without them.
        self.scanner.tidy.pop();
        let hand = &self.scanner.tidy[start..];
        let span = format!("{ace_king}-{hand}");
        self.connector.get_or_insert_with(|| {
            doubts::refusal(&format!("{hand}+"), "one connector or all from it up", [hand, &span])
        });
        Some(if self.connectors_climb { ace_king } else { first })
    }

    /// Refuses a word that is no pattern, names a card twice, or names a rank that the game lacks.
    fn checked(
        &self,
        pattern: Option<TwoCardPattern>,
        start: usize,
    ) -> Result<TwoCardPattern, Error> {
        let pattern = pattern.ok_or_else(|| self.scanner.misread(start, HANDS))?;
        if let Ranks::Both { high, low } = pattern.ranks
            && let Suits::Named([Some(one), Some(other)]) = pattern.suits
        {
            CardSet::distinct(&[Card::from_indices(high, one), Card::from_indices(low, other)])?;
        }
        let is_lacking = |rank| !self.game.deck().contains(Card::from_indices(rank, 0));
        if pattern.lowest_rank().is_some_and(is_lacking) {
            return Err(self
                .scanner
                .misread(start, "ranks from 6 up, as short deck has no others"));
        }
        Ok(pattern)
    }
}
