//! The patterns of a span, such as `QQ+` or `JT98-8765`, whose ranks move in step.

use super::pattern::{CardPattern, Wanted};
use crate::poker::card::RANKS;
use crate::poker::range::doubts;
use crate::poker::{Error, Notation};

const ACE: u8 = RANKS as u8 - 1;

/// The `+` or `-` that ends a span without a second pattern.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum OpenEnd {
    Up,
    Down,
}

/// The ranks that are named, to be changed.
fn ranks(cards: &mut [CardPattern]) -> impl Iterator<Item = &mut u8> {
    cards.iter_mut().filter_map(|card| match &mut card.rank {
        Wanted::Named(rank) => Some(rank),
        _ => None,
    })
}

fn named_ranks(cards: &[CardPattern]) -> Vec<u8> {
    ranks(&mut cards.to_vec()).map(|rank| *rank).collect()
}

impl OpenEnd {
    /// Where it leads with all ranks in step. `None` if three ranks or more have no step to take,
    /// since then something else was meant.
    pub fn last(self, first: &[CardPattern]) -> Option<Vec<CardPattern>> {
        let named = named_ranks(first);
        let (&lowest, &highest) = named.iter().min().zip(named.iter().max())?;
        let steps = if self == Self::Up { (ACE - highest) as i8 } else { -(lowest as i8) };
        let mut last = first.to_vec();
        ranks(&mut last).for_each(|rank| *rank = rank.wrapping_add_signed(steps));
        (steps != 0 || lowest == highest || named.len() == 2).then_some(last)
    }

    /// Refuses it after a `first` pattern such as `T8`, which was so `typed`.
    pub fn check_has_one_reading(self, first: &[CardPattern], typed: &str) -> Result<(), Error> {
        let Some((both, kicker)) = self.last(first).zip(self.last_kicker(first)) else {
            return Ok(());
        };
        let word = format!("{typed}{}", if self == Self::Up { '+' } else { '-' });
        let could_be = "a span of both ranks or of the lower";
        if typed.contains(['[', '$']) {
            return Err(Error::Notation(format!(
                "{word:.40} could be {could_be}; write both its ends"
            )));
        }
        let [both, kicker] = [both, kicker].map(|last| spelt_to(typed, &last));
        Err(doubts::refusal(&word, could_be, [&both, &kicker]))
    }

    /// Where it leads in Hold'em from two different ranks, of which only the lower moves. `None` if
    /// that is no way at all, as from `JT+`.
    fn last_kicker(self, first: &[CardPattern]) -> Option<Vec<CardPattern>> {
        let [one, other] = named_ranks(first)[..] else { return None };
        let (high, low) = (one.max(other), one.min(other));
        let goal = if self == Self::Up { high.checked_sub(1)? } else { 0 };
        let mut last = first.to_vec();
        *ranks(&mut last).find(|rank| **rank == low)? = goal;
        (low != high && low != goal).then_some(last)
    }
}

/// The patterns from `first` to `last`, if the ranks that differ get there in step.
pub(super) fn between(
    first: &[CardPattern],
    last: &[CardPattern],
) -> Option<Vec<Vec<CardPattern>>> {
    let goals = named_ranks(last);
    let (mut patterns, mut direction) = (vec![first.to_vec()], None);
    while patterns.last()? != last {
        let mut next = patterns.last()?.clone();
        let steps = ranks(&mut next).zip(&goals).map(|(rank, goal)| {
            let step = goal.cmp(rank) as i8;
            *rank = rank.wrapping_add_signed(step);
            step
        });
        let steps: Vec<_> = steps.collect();
        let is_in_step = steps.contains(&1) != steps.contains(&-1);
        if !is_in_step || *direction.get_or_insert_with(|| steps.clone()) != steps {
            return None;
        }
        patterns.push(next);
    }
    Some(patterns)
}

/// The span from the pattern that was `typed`, which has no list, to `last`.
fn spelt_to(typed: &str, last: &[CardPattern]) -> String {
    let typed = typed.replace("10", "T");
    let mut letters = named_ranks(last).into_iter().map(|rank| Notation::English.rank_letter(rank));
    let moved = |sign: char| match Notation::English.read_rank(&[sign as u8]) {
        Some(_) if sign.is_ascii() => letters.next().unwrap_or(sign),
        _ => sign,
    };
    let end = String::from_iter(typed.chars().map(moved));
    if end.eq_ignore_ascii_case(&typed) { typed } else { format!("{end}-{typed}") }
}
