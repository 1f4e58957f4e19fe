//! A range as it would be typed, on any number of lines. The end of a line counts as a comma.

use super::notation::FileNotation;
use super::{LONGEST_ROW, next_line};
use crate::input::{Result, Source};
use crate::poker::{Game, Range};

pub fn read(mut source: Source, game: Game) -> Result<Range> {
    let mut notation = FileNotation::new(game);
    let mut is_after_comma = true;
    while let Some(mut line) = next_line(&mut source)? {
        // Hold'em's grammar knows what a spreadsheet adds to a row, and Omaha's does not.
        if game.is_omaha() && line.text.contains(['"', ';', '\t']) {
            line.text = line.text.replace('"', "").replace([';', '\t'], ",");
        }
        let is_padding = |sign: char| sign.is_whitespace() || matches!(sign, ',' | ';');
        let terms = line.text.trim_matches(is_padding);
        if line.text.trim_start().starts_with('!') && !is_after_comma {
            let fault = "a ! at its start could take hands out of the line above, or add all other \
                         hands; join the two lines, or end that one with a comma";
            return Err(source.fault_at(line.number, fault));
        }
        notation.add(&source, line.number, terms)?;
        is_after_comma = line.text.trim_end().ends_with([',', ':', '(']);
    }
    // A text that names its hands one by one can be much shorter, and is quickly made so.
    let range = notation.range(&source)?;
    let is_long = notation.len() > LONGEST_ROW.max(range.count_within(game.deck()) as usize);
    Ok(if is_long { range.shortened(game) } else { range })
}
