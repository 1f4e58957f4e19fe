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

mod list;
mod monker;
mod notation;
#[cfg(test)]
mod tests;
mod typed;

use super::Result;
use super::source::{Line, Source};
use super::text::{is_comment, is_filler};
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
    let Some(first) = next_line(&mut source)? else {
        return Err(source.fault("it is empty; expected a range, or a list of hands and weights"));
    };
    let second = next_line(&mut source)?;
    let is_monkers = second.as_ref().is_some_and(|line| monker::weight(&line.text).is_some());
    let could_be_list = first.text.len() <= LONGEST_ROW;
    second.into_iter().chain([first]).for_each(|line| source.put_back(line));

    if is_monkers {
        monker::read(source, game)
    } else if could_be_list && let Some(header) = list::find_header(&mut source)? {
        list::read(source, header, game)
    } else {
        typed::read(source, game)
    }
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
