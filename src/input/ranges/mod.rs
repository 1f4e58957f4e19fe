//! A poker range, in any of three forms:
//!
//! ```text
//!   text            a list                Monker's
//!   QQ+,AK          combo,weight          (KA)(KA)
//!   AQs:0.5         AsAh7d6d,1            1.0;9100.5
//!   [25]KQs[/25]    KsKhQsJh,0.4          KA(KA)
//!                                         0.5;8020.25
//! ```
//!
//! Each is put into the notation of its game, so that one grammar decides what it means.

mod columns;
mod doubts;
mod list;
mod monker;
mod notation;
#[cfg(test)]
mod tests;
mod typed;

use super::Result;
use super::source::{Line, Source};
use super::text::{excerpt, is_comment, is_filler};
use crate::poker::{Game, Range};
use std::path::Path;

/// The most bytes of a range. A list of every hand of six cards has less than half as many.
const MAX_RANGE: usize = 1 << 30;
/// A longer line is no row of a list, and no title.
const LONGEST_ROW: usize = 1 << 12;

/// The file that stands in place of a range, if `text` is `@FILE`.
pub fn named_file(text: &str) -> Option<&Path> {
    text.trim().strip_prefix('@').filter(|name| !name.is_empty()).map(Path::new)
}

/// Reads a range of `game`. It prints as text that reads back without the file.
///
/// ```
/// use tahur::input::{Source, ranges};
/// use tahur::poker::Game;
///
/// let file = "AA\n1.0;5120.0\nKK\n1.0;3900.0\nAKs\n0.5;2210.0\n";
/// let range = ranges::read(Source::new("open.rng", file.as_bytes()), Game::Holdem)?;
/// assert_eq!(range.to_string(), "KK+,AKs:0.5");
/// # Ok::<(), tahur::input::Error>(())
/// ```
pub fn read(source: Source, game: Game) -> Result<Range> {
    let mut source = source.with_longest_line(MAX_RANGE);
    if !starts_with_a_row(&mut source)? {
        return typed::read(source, game);
    }
    if let Some(header) = list::named_header(&mut source)? {
        return list::read(source, header, game);
    }
    pass_titles(&mut source, game)?;
    if monker::is_next(&mut source)? {
        monker::read(source, game)
    } else if starts_with_a_row(&mut source)?
        && let Some(first_row) = list::first_row(&mut source)?
    {
        list::read(source, first_row, game)
    } else {
        typed::read(source, game)
    }
}

/// Whether the next line is short enough for a row. Comments before it are passed over.
fn starts_with_a_row(source: &mut Source) -> Result<bool> {
    let Some(first) = next_line(source)? else {
        return Err(
            source.fault("it has no hand; expected a range, or a list of hands and weights")
        );
    };
    let is_short = first.text.len() <= LONGEST_ROW;
    source.put_back(first);
    Ok(is_short)
}

fn pass_titles(source: &mut Source, game: Game) -> Result<()> {
    while let Some(line) = next_line(source)? {
        let text = line.text.trim_matches(is_padding);
        if is_title(text, game) {
            source
                .note_at(line.number, format_args!("{} is passed over, as a title", excerpt(text)));
        } else if !columns::is_of_hands(text) {
            source.put_back(line);
            break;
        }
    }
    Ok(())
}

/// A title is one cell. None of its words is a range, and one is too unlike any to be a slip.
fn is_title(text: &str, game: Game) -> bool {
    let words = || text.split(|sign: char| sign.is_whitespace() || ":=".contains(sign));
    let is_foreign = |&letter: &char| {
        letter.is_alphabetic() && !"AKQJTCDHSOWXYZ".contains(letter.to_ascii_uppercase())
    };
    text.len() <= LONGEST_ROW
        && !text.contains([',', ';', '\t'])
        && words().any(|word| word.chars().filter(is_foreign).count() > 1)
        && words().all(|word| Range::for_game(word, game).is_err())
}

/// What a spreadsheet may put round the only cell of a row.
fn is_padding(sign: char) -> bool {
    sign.is_whitespace() || matches!(sign, ',' | ';' | '"')
}

/// The next line that is neither a comment nor an empty row.
fn next_line(source: &mut Source) -> Result<Option<Line>> {
    while let Some(line) = source.next_line()? {
        if !is_filler(&line.text) && !is_comment(&line.text) {
            return Ok(Some(line));
        }
    }
    Ok(None)
}
