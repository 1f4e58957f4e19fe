//! A cycle, and the positions that lead into it.
//!
//! A cycle is known by its *key*, its least position in the order of the positions' own type, and
//! shown by its *name*, its least position in deal order, which takes longer to find.

use super::budget::Budget;
use super::kernel::batch::with_position;
use super::kernel::packed::Wide;
use super::lists::{Loop, Looping, cycle_name};
use super::position::{Length, Position};
use super::{Deal, Deck};
use crate::engine::simd::Backend;
use crate::engine::{Block, TallyError};

/// The most cycles that a run records, which bounds its memory.
pub(crate) const MAX_CYCLES: usize = 100_000;
/// The positions at which a survey stops. Only decks of hundreds of cards come near it.
pub(super) const SURVEY_LIMIT: u64 = 1 << 26;

/// The positions of `deck` that can be walked within some seconds.
pub(super) fn quick_limit(deck: &Deck) -> u64 {
    if Wide::can_hold(deck) { SURVEY_LIMIT } else { SURVEY_LIMIT / deck.size() as u64 }
}

pub(super) struct Survey {
    pub name: Deal,
    pub key: Deal,
    period: Length,
    pub even_deals: u64,
    pub looping: Looping,
    /// By how many cards the position that comes closest misses an even split.
    pub miss: usize,
    /// Whether it saw every position that leads into the cycle.
    pub is_whole: bool,
}

impl Survey {
    /// Plays backward from the cycle that `start` ends in, for `limit` positions at most, and until
    /// `block` is abandoned. `None` if the game finishes.
    pub fn of<P: Position>(start: &P, limit: u64, block: &Block) -> Option<Self> {
        let mut positions = start.cycle()?;
        positions.sort();
        let name = cycle_name(&positions)?;
        let period = name.play().period_length()?;
        let mut survey = Self {
            name,
            key: positions[0].to_deal(),
            period,
            even_deals: 0,
            looping: Looping::default(),
            miss: usize::MAX,
            is_whole: false,
        };
        let mut budget = Budget::new(limit, block);
        for position in &positions {
            if budget.is_abandoned() {
                break;
            }
            survey.count(position, period);
            position.for_each_predecessor(|branch, cards| {
                if positions.binary_search(&branch).is_err() {
                    let length = period + Length::of_trick(cards);
                    survey.count(&branch, length);
                    let count = |earlier: &P, length| survey.count(earlier, length);
                    branch.for_each_ancestor(length, &mut budget, count);
                }
            });
        }
        survey.is_whole = budget.spent() < limit && !block.is_abandoned();
        Some(survey)
    }

    /// The same, outside any run.
    pub fn of_deal(deal: &Deal, limit: u64) -> Option<Self> {
        let block = Block::first(0, 0, Backend::chosen());
        with_position!(&Deck::of(deal.cards()), P => Self::of(&P::from_deal(deal), limit, &block))
    }

    /// `length` is the position's lead-in and one period. On a sparse deck thousands of deals may share
    /// a period of 50,000 cards, so none of them is played.
    #[inline]
    fn count(&mut self, position: &impl Position, length: Length) {
        self.miss = self.miss.min(position.miss());
        if position.is_even() {
            self.even_deals += 1;
            let course = Loop { cycle: self.name.clone(), length, period: self.period };
            self.looping.add_known(position.to_deal(), course);
        }
    }
}

/// Checks that `name` is that of a cycle of `deck`, into which so many even `deals` lead.
pub(super) fn check_cycle(deck: &Deck, name: &Deal, deals: Option<u64>) -> Result<(), TallyError> {
    let limit = if deals.is_some() { SURVEY_LIMIT } else { 0 };
    let survey = (Deck::of(name.cards()) == *deck).then(|| Survey::of_deal(name, limit)).flatten();
    let Some(survey) = survey.filter(|survey| survey.name == *name) else {
        return Err(TallyError::FalseClaim(format!("{name} is not a cycle of this deck")));
    };
    let deals = deals.unwrap_or(survey.even_deals);
    let fault = format_args!("{name} is not a cycle with {deals} even deals");
    TallyError::unless(survey.even_deals == deals, fault)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::camicia::Loops;
    use crate::engine::Run;

    #[test]
    fn a_survey_gives_each_even_deal_the_lengths_of_the_plain_simulator() {
        for deck in ["2,0,0,0,4", "3,1,0,0,13", "2,0,0,0,64"] {
            let hunt = Run::new(0).threads(1).all(&Loops::from_scratch(deck.parse().unwrap()));
            assert_ne!(hunt.deals(), 0);
            for (deal, surveyed) in hunt.looping.loops() {
                assert_eq!(surveyed, Loop::of(deal).as_ref(), "{deal}");
            }
        }
    }
}
