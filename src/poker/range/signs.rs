//! The numbers, blanks and dashes of both grammars.

use crate::poker::notation::is_blank;

/// A number, and whether `%` follows it.
#[derive(Clone, Copy)]
pub(super) struct Number {
    pub value: f64,
    pub is_percent: bool,
}

/// Quotation marks mean nothing in a range.
pub(super) fn is_gap(c: char) -> bool {
    is_blank(c) || matches!(c, '"' | '\'' | '‘' | '’' | '“' | '”')
}

/// A hyphen in place of any dash.
pub(super) fn plain(c: char) -> char {
    if matches!(c, '–' | '—' | '−' | '‐' | '‑') { '-' } else { c }
}

/// The number at the start of `text`, its digits, and the text after it and its `%`.
pub(super) fn split_number(text: &str) -> Option<(Number, &str, &str)> {
    let mut previous = 'e';
    let is_past = |c: char| {
        let is_sign = matches!(c, '+' | '-') && matches!(previous, 'e' | 'E');
        previous = c;
        !(is_sign || matches!(c, '0'..='9' | '.' | 'e' | 'E'))
    };
    let (digits, after) = text.split_at(text.find(is_past).unwrap_or(text.len()));
    let after_percent = after.trim_start_matches(is_gap).strip_prefix('%');
    let number = Number { value: digits.parse().ok()?, is_percent: after_percent.is_some() };
    Some((number, digits, after_percent.unwrap_or(after)))
}

/// Whether `text` starts with a dash and a percentage.
pub(super) fn leads_to_percentage(text: &str) -> bool {
    let after_dash = text.trim_start_matches(is_gap).strip_prefix(|c| plain(c) == '-');
    let number = after_dash.and_then(|text| split_number(text.trim_start_matches(is_gap)));
    number.is_some_and(|(number, ..)| number.is_percent)
}
