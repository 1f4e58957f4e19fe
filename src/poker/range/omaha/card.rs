//! The text of one card of a pattern.

use super::macros;
use super::pattern::{CardPattern, Wanted};
use crate::poker::Notation;

const RANK_VARIABLES: &str = "RONP";
const SUIT_VARIABLES: &str = "wxyz";

/// The card's pattern at the start of `text`, and the text after it.
pub(super) fn read_card(text: &str) -> Option<(CardPattern, &str)> {
    let (rank, rest) = read_rank(text).unwrap_or((Wanted::ANY, text));
    let (suit, rest) = read_suit(rest).unwrap_or((Wanted::ANY, rest));
    (rest.len() < text.len()).then_some((CardPattern { rank, suit, braces: None }, rest))
}

fn read_rank(text: &str) -> Option<(Wanted, &str)> {
    if let Some((rank, rest)) = Notation::English.read_rank(text.as_bytes()) {
        return Some((Wanted::Named(rank), &text[text.len() - rest.len()..]));
    }
    if let Some((letters, rest)) = macros::read_ranks(text) {
        let ranks =
            letters.bytes().filter_map(|letter| Some(Notation::English.read_rank(&[letter])?.0));
        return Some((Wanted::Among(ranks.map(|rank| 1 << rank).sum()), rest));
    }
    let wanted = match text.chars().next()? {
        '*' => Wanted::ANY,
        letter => Wanted::Variable(RANK_VARIABLES.find(letter.to_ascii_uppercase())? as u8),
    };
    Some((wanted, &text[1..]))
}

pub(super) fn read_suit(text: &str) -> Option<(Wanted, &str)> {
    if let Some((suit, rest)) = Notation::English.read_suit(text.as_bytes()) {
        return Some((Wanted::Named(suit), &text[text.len() - rest.len()..]));
    }
    let variable = SUIT_VARIABLES.find(text.chars().next()?.to_ascii_lowercase())?;
    Some((Wanted::Variable(variable as u8), &text[1..]))
}

/// Whether a letter that could be a rank variable more likely means something else, as it does in
/// `AKo` for offsuit and `AKQr` for rainbow. Without an `R`, only a pair such as `OO` is taken.
pub(super) fn has_stray_variable(typed: &str) -> bool {
    // The letter of a macro is no variable.
    let letters = typed.split('$').zip(0..).flat_map(|(part, nth)| part.chars().skip(nth.min(1)));
    let is_variable = |letter: &char| RANK_VARIABLES.contains(letter.to_ascii_uppercase());
    match &Vec::from_iter(letters.filter(is_variable))[..] {
        [] => false,
        ['r'] => true,
        [one, other] if one == other => false,
        variables => !variables.contains(&'R') && !variables.contains(&'r'),
    }
}
