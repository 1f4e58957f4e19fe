//! ProPokerTools' words that start with `$`.

/// Each stands for some hands. Straight after other hands it narrows those, as in `AA$ds`.
const OF_HANDS: [(&str, &str); 11] = [
    ("s", "xx"),
    ("o", "xy"),
    ("ds", "xxyy"),
    ("ss", "xxyz"),
    ("np", "!RR"),
    ("op", "RRON"),
    ("tp", "RROO"),
    ("nt", "!RRR"),
    ("0g", "AKQJ-"),
    ("1g", "(AKQT-,AKJT-,AQJT-)"),
    ("2g", "(AKQ9-,AKT9-,AJT9-)"),
];

/// Each stands for the rank of one card: big, middle, small, low, no low, face, Broadway or wheel.
const OF_RANKS: [(char, &str); 8] = [
    ('B', "AKQJ"),
    ('M', "T987"),
    ('Z', "65432"),
    ('L', "A2345678"),
    ('N', "KQJT9"),
    ('F', "KQJ"),
    ('R', "AKQJT"),
    ('W', "A2345"),
];

/// The letters and digits after the `$` that `text` starts with, and the text after them.
fn split_name(text: &str) -> Option<(&str, &str)> {
    let text = text.strip_prefix('$')?;
    Some(text.split_at(text.find(|c: char| !c.is_ascii_alphanumeric()).unwrap_or(text.len())))
}

/// The hands that the macro at the start of `text` stands for, and the text after it.
pub(super) fn read_hands(text: &str) -> Option<(&'static str, &str)> {
    let (name, rest) = split_name(text)?;
    let (_, meaning) = OF_HANDS.iter().find(|(own, _)| own.eq_ignore_ascii_case(name))?;
    Some((meaning, rest))
}

/// The same for the letters of some ranks. Letters may follow only a capital, as in `$Bx`, so that
/// another tool's `$ms` or `$mt` is not taken for a middle card.
pub(super) fn read_ranks(text: &str) -> Option<(&'static str, &str)> {
    let (name, _) = split_name(text).filter(|_| read_hands(text).is_none())?;
    let is_meant =
        |letter: char| name.starts_with(letter) || name == letter.to_lowercase().to_string();
    let (_, ranks) = OF_RANKS.iter().find(|&&(letter, _)| is_meant(letter))?;
    Some((ranks, &text[2..]))
}

/// What a refusal offers in place of a macro that is not known.
pub(super) fn known() -> String {
    let of_hands = OF_HANDS.iter().map(|(name, _)| format!("${name}"));
    let of_ranks = OF_RANKS.iter().map(|(letter, _)| format!("${letter}"));
    format!("one of the macros {}", Vec::from_iter(of_hands.chain(of_ranks)).join(" "))
}
