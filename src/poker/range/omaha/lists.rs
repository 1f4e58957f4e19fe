//! The patterns that the lists of a word multiply to: `[As,Kh][QQ-JJ]` has four.

use super::pattern::{CardPattern, Wanted};
use crate::poker::Error;

/// The most patterns that the lists of one word may multiply to.
const MOST_PATTERNS: usize = 4096;

/// Patterns of which a hand must fit one. They are not yet filled up to the size of a hand.
pub(super) type Patterns = Vec<Vec<CardPattern>>;

/// Each of `patterns` with each of `next`, whose cards are in these `braces`.
pub(super) fn followed_by(
    patterns: &Patterns,
    next: &Patterns,
    braces: Option<u8>,
) -> Result<Patterns, Error> {
    check_count(patterns.len() * next.len())?;
    let mut longer = Patterns::new();
    for pattern in patterns {
        for cards in next {
            let cards = cards.iter().map(|&card| CardPattern { braces, ..card });
            longer.push(pattern.iter().copied().chain(cards).collect());
        }
    }
    Ok(longer)
}

/// Single cards that differ only in their ranks, or only in their suits, become one.
pub(super) fn add_to_list(list: &mut Patterns, pattern: Vec<CardPattern>) -> Result<(), Error> {
    let either = |one: Wanted, other: Wanted| Some(Wanted::Among(one.mask()? | other.mask()?));
    let joined = |earlier: &[CardPattern]| match (earlier, &pattern[..]) {
        (&[one], &[other]) if one.suit == other.suit => {
            Some(CardPattern { rank: either(one.rank, other.rank)?, ..one })
        }
        (&[one], &[other]) if one.rank == other.rank => {
            Some(CardPattern { suit: either(one.suit, other.suit)?, ..one })
        }
        _ => None,
    };
    match list.iter().enumerate().find_map(|(place, earlier)| Some((place, joined(earlier)?))) {
        Some((place, card)) => list[place] = vec![card],
        None => list.push(pattern),
    }
    check_count(list.len())
}

fn check_count(patterns: usize) -> Result<(), Error> {
    if patterns > MOST_PATTERNS {
        return Err(Error::Size(format!(
            "the lists of one word stand for over {MOST_PATTERNS} patterns; write it as several"
        )));
    }
    Ok(())
}
