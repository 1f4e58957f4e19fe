//! Users' text that is too long for a cell or a line, as a range often is.

use crate::engine::stats::thousands;
use std::borrow::Cow;
use textwrap::core::Word;
use textwrap::{Options, WordSeparator, WordSplitter};

/// The most characters of a text that is never wrapped.
const SHORT: usize = 24;
/// The most characters of a text that is shown whole: every starting hand, each with a weight.
const LONGEST: usize = 2000;
/// The characters that are shown of a longer one.
const EXCERPT: usize = 120;

/// Whether `text` should be wrapped, where a table would otherwise be too wide.
pub(super) fn is_long(text: &str) -> bool {
    text.chars().nth(SHORT).is_some()
}

/// All of `text`, or its start and its size if nobody would read it to the end.
pub(super) fn abridged(text: &str) -> Cow<'_, str> {
    if text.chars().nth(LONGEST).is_none() {
        return text.into();
    }
    let start: String = text.chars().take(EXCERPT).collect();
    format!("{start}… ({} characters in all)", thousands(text.chars().count())).into()
}

/// `text` in the pieces between which a line may break: its words, and the items of a long word.
pub(super) fn pieces(text: &str) -> impl Iterator<Item = &str> {
    text.split_inclusive(' ').flat_map(|word| {
        let is_a_list = is_long(word);
        word.split_inclusive(move |symbol| is_a_list && symbol == ',')
    })
}

/// How to wrap text to `width` in a terminal. A piece, such as a deal, is never broken.
pub(super) fn wrapping<'a>(width: usize) -> Options<'a> {
    Options::new(width)
        .word_separator(WordSeparator::Custom(|text| Box::new(pieces(text).map(Word::from))))
        .word_splitter(WordSplitter::NoHyphenation)
        .break_words(false)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_range_breaks_after_its_commas_and_a_number_does_not() {
        let lines = textwrap::wrap("over 8,344 55+,A4s+,K9s+,Q9s+,J9s+,T9s", wrapping(9));
        assert_eq!(lines, ["over", "8,344", "55+,A4s+,", "K9s+,", "Q9s+,", "J9s+,T9s"]);
    }
}
