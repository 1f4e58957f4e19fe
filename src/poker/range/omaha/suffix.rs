//! Ranks with a suffix, as in `KKds`, `AKs` or `AAxx`.
//!
//! Players mean a suffix to describe the whole hand. ProPokerTools gives its first letter to the
//! last rank, and takes each other letter for the suit of one more card.

use crate::poker::range::doubts;
use crate::poker::{Error, Notation};

/// What such a word could be.
pub(super) const IN_DOUBT: &str = "meant of the whole hand or of single cards";

/// A word of ranks and a suffix that players use.
#[derive(Clone, Copy)]
pub(crate) struct Suffixed<'a> {
    /// The first rank, and those after it.
    first: &'a str,
    others: &'a str,
    suffix: &'a str,
}

impl<'a> Suffixed<'a> {
    pub fn of(word: &'a str) -> Option<Self> {
        let rest = after_rank(word)?;
        let suffix = std::iter::successors(Some(rest), |&text| after_rank(text)).last()?;
        let first = &word[..word.len() - rest.len()];
        let word = Self { first, others: &rest[..rest.len() - suffix.len()], suffix };
        let is_lone_s = word.ends_in("s") && !word.others.is_empty();
        (is_lone_s || word.ends_in("ds") || word.ends_in("ss") || word.has_bare_xs())
            .then_some(word)
    }

    fn ends_in(self, suffix: &str) -> bool {
        self.suffix.eq_ignore_ascii_case(suffix)
    }

    fn has_bare_xs(self) -> bool {
        self.suffix.len() > 1 && self.suffix.bytes().all(|letter| matches!(letter, b'x' | b'X'))
    }

    /// Whether it can only be meant as players mean it. `Ass` is also the ace and another spade.
    pub(super) fn is_shorthand(self) -> bool {
        self.ends_in("ds") || self.ends_in("ss") && !self.others.is_empty()
    }

    /// What players mean, in a spelling that has one reading.
    pub(super) fn as_players_mean(self) -> String {
        let Self { first, others, .. } = self;
        if self.has_bare_xs() {
            format!("{first}{others}")
        } else if self.ends_in("ds") {
            format!("{first}{others}:$ds")
        } else if self.ends_in("s")
            && after_rank(others) == Some("")
            && !first.eq_ignore_ascii_case(others)
        {
            format!("{first}x{others}x")
        } else {
            format!("{first}{others}:$ss")
        }
    }

    /// What ProPokerTools means, in a spelling that has one reading.
    pub fn letter_by_letter(self) -> String {
        let Self { first, others, suffix } = self;
        if self.has_bare_xs() {
            format!("{first}{others}{}", "y".repeat(suffix.len()))
        } else if others.is_empty() {
            format!("{}{first}{}", &suffix[1..], &suffix[..1])
        } else {
            format!("{others}{suffix}{first}")
        }
    }
}

fn after_rank(text: &str) -> Option<&str> {
    let (_, rest) = Notation::English.read_rank(text.as_bytes())?;
    Some(&text[text.len() - rest.len()..])
}

/// The start of `text` that could be such a word.
pub(super) fn up_to_sign(text: &str) -> &str {
    let end = text.find([',', ':', '!', '(', ')', '@', '$', '+', '-']);
    text[..end.unwrap_or(text.len())].trim_end()
}

/// Refuses a pattern such as `RROOds` or `[T+][T+]ss`, whose only suits are the players' shorthand,
/// though its ranks are written as in ProPokerTools.
pub(super) fn check_shorthand(typed: &str) -> Result<(), Error> {
    let Some((cards, suffix)) = typed.split_at_checked(typed.len().saturating_sub(2)) else {
        return Ok(());
    };
    let is_suit = |letter: char| "cdhswxyz".contains(letter);
    let has_lists_or_variables = cards.contains(['[', '{', '$', 'R', 'r']);
    if !matches!(suffix, "ds" | "ss") || !has_lists_or_variables || cards.contains(is_suit) {
        return Ok(());
    }
    let players = format!("{cards}:${suffix}");
    let letters = format!("{}{cards}{}", &suffix[1..], &suffix[..1]);
    Err(doubts::refusal(typed, IN_DOUBT, [&players, &letters]))
}
