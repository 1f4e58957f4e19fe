//! `@FILE` in place of a range.

use super::Result;
use super::preparing::Context;
use crate::input::ranges;
use crate::poker::{Game, Range};

/// The most bytes of a file's range that a command spells out. That of any shell can hold it for
/// each player.
const LONGEST_SPELT: usize = 700;

impl Context<'_> {
    /// The range in the file that `text` names, if it names one. Each file is read once, however many
    /// players and cases have it.
    pub(super) fn range_in_file(&mut self, text: &str, game: Game) -> Result<Option<Range>> {
        let Some(path) = ranges::named_file(text) else { return Ok(None) };
        let key = (path.to_owned(), game);
        if let Some(range) = self.findings.ranges.get(&key) {
            return Ok(Some(range.clone()));
        }
        let range = self.read(path, |source| Ok(ranges::read(source, game)?))?;
        self.findings.ranges.insert(key, range.clone());
        Ok(Some(range))
    }
}

/// Puts the `spelling` of a range in place of what was `given`, for the command that reproduces a
/// run. Only a file's range that is too long for that keeps the file's name.
pub(super) fn respell(given: &mut String, spelling: &str) {
    if spelling.len() <= LONGEST_SPELT || ranges::named_file(given).is_none() {
        *given = spelling.into();
    }
}
