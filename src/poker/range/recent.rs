//! The long ranges that were read last.
//!
//! A stored run holds its ranges as text, and a sweep builds each case from that, more than once.
//! The text of a solver's Omaha range takes longer to read than most cases take to run.

use super::Range;
use crate::poker::Game;
use std::collections::VecDeque;
use std::sync::Mutex;

/// The fewest bytes of a text that is worth keeping.
const LONG: usize = 1 << 12;
/// Enough for a range in every seat.
const MOST_KEPT: usize = 16;

static LATEST_FIRST: Mutex<VecDeque<(Game, Range)>> = Mutex::new(VecDeque::new());

/// The range that prints as `text`, if it is kept.
pub(super) fn find(text: &str, game: Game) -> Option<Range> {
    if text.len() < LONG {
        return None;
    }
    let mut kept = LATEST_FIRST.lock().ok()?;
    let place = kept.iter().position(|(own, range)| *own == game && *range.text == *text)?;
    kept.make_contiguous()[..=place].rotate_right(1);
    Some(kept[0].1.clone())
}

pub(super) fn keep(range: &Range, game: Game) {
    if range.text.len() >= LONG
        && let Ok(mut kept) = LATEST_FIRST.lock()
    {
        kept.truncate(MOST_KEPT - 1);
        kept.push_front((game, range.clone()));
    }
}
