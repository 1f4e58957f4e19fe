//! A file in the notation of ranges, which still knows the line that each piece came from.

use super::MAX_RANGE;
use crate::engine::stats::thousands;
use crate::input::{Result, Source};
use crate::poker::range::{Misread, weight};
use crate::poker::{Game, Range};
use std::fmt::Write;

pub struct FileNotation {
    game: Game,
    text: String,
    /// The line of the file for each line of `text`.
    lines: Vec<u64>,
}

impl FileNotation {
    pub fn new(game: Game) -> Self {
        Self { game, text: String::new(), lines: Vec::new() }
    }

    /// The bytes so far.
    pub fn len(&self) -> usize {
        self.text.len()
    }

    /// Adds some terms, after a comma unless they finish the last one.
    pub fn add(&mut self, source: &Source, line: u64, terms: &str) -> Result<()> {
        if !self.text.is_empty() {
            let is_one_term = self.text.ends_with([':', '!', '(', '[', '{'])
                || terms.starts_with([':', ')', ']', '}']);
            self.text += if is_one_term { "\n" } else { ",\n" };
        }
        self.text += terms;
        self.lines.push(line);
        if self.text.len() > MAX_RANGE {
            let fault = format!("the range is past the limit of {} bytes", thousands(MAX_RANGE));
            return Err(source.fault_at(line, fault));
        }
        Ok(())
    }

    /// Adds `hands` with a `share` from 0 to 1, which is rounded to the decimals that a weight keeps.
    pub fn add_weighted(
        &mut self,
        source: &Source,
        line: u64,
        hands: &str,
        share: f64,
    ) -> Result<()> {
        let is_list =
            hands.contains([',', ';', '\n']) || !self.game.is_omaha() && hands.contains(' ');
        if is_list {
            self.add(source, line, &format!("({})", hands.replace('\n', ",")))?;
        } else {
            self.add(source, line, hands)?;
        }
        let weight = (share * weight::FULL as f64).round() as u64;
        if weight != weight::FULL {
            write!(self.text, ":{}", weight::share(weight)).expect("a string takes any text");
        }
        Ok(())
    }

    /// The range as it is written here.
    pub fn range(&self, source: &Source) -> Result<Range> {
        Range::read(&self.text, self.game).map_err(|Misread { error, unread }| {
            let Some(unread) = unread else { return source.fault(error) };
            let read = &self.text.as_bytes()[..self.text.len() - unread];
            source.fault_at(self.lines[memchr::memchr_iter(b'\n', read).count()], error)
        })
    }

    /// The same in few words, in place of one for each hand.
    pub fn short_range(&self, source: &Source) -> Result<Range> {
        if self.lines.is_empty() {
            return Err(source.fault("there is no hand under the header"));
        }
        Ok(self.range(source)?.shortened(self.game))
    }
}
