//! Omaha ranges that are well formed, but are often meant otherwise.

use crate::poker::Notation;

/// The first warning of each kind, with the spelling of the other meaning.
pub(crate) fn warnings(text: &str) -> Vec<String> {
    let patterns = || text.split([',', ':', '!', '(', ')', '@', '$']).map(str::trim);
    let warnings = [
        patterns().find_map(suited_as_in_holdem),
        patterns().find_map(x_for_any_card),
        text.split(',').find_map(share_for_percent),
    ];
    warnings.into_iter().flatten().collect()
}

/// The two ranks that `pattern` starts with, and the rest of it.
fn two_ranks(pattern: &str) -> Option<([char; 2], &[u8])> {
    let (first, rest) = Notation::English.read_rank(pattern.as_bytes())?;
    let (second, rest) = Notation::English.read_rank(rest)?;
    Some(([first, second].map(|rank| Notation::English.rank_letter(rank)), rest))
}

/// `AKs`
fn suited_as_in_holdem(pattern: &str) -> Option<String> {
    let ([first, second], rest) = two_ranks(pattern)?;
    (first != second && rest.eq_ignore_ascii_case(b"s")).then(|| {
        format!(
            "{pattern} is any {first} with {second}s; for suited ranks, write {first}x{second}x"
        )
    })
}

/// `AAxx`
fn x_for_any_card(pattern: &str) -> Option<String> {
    let ([first, second], rest) = two_ranks(pattern)?;
    (rest.len() >= 2 && rest.iter().all(|letter| letter.eq_ignore_ascii_case(&b'x'))).then(|| {
        format!("in {pattern}, each x is of one suit; for any other cards, write {first}{second}")
    })
}

/// `AA@0.25`
fn share_for_percent(term: &str) -> Option<String> {
    let (_, weight) = term.split_once('@')?;
    let percent: f64 = weight.trim().parse().ok()?;
    (percent > 0.0 && percent < 1.0)
        .then(|| format!("@{percent} is a weight of {percent}%; a quarter, say, is written @25"))
}
