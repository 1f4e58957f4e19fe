//! The lists that runs keep: the longest games, and the deals that loop.

use super::kernel::batch::with_position;
use super::position::{Length, Position};
use super::{Deal, Deck};
use crate::engine::TallyError;
use crate::engine::stats::keep_least;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::OnceLock;

/// The most games in a list.
pub(crate) const MAX_LISTED: usize = 100_000;

/// What makes a game long.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Measure {
    /// The cards played.
    Cards,
    /// The tricks played.
    Tricks,
}

impl Measure {
    /// The length by this measure, and by the other to break ties.
    #[inline(always)]
    pub(crate) fn key(self, length: Length) -> (u64, u64) {
        if self == Self::Cards {
            (length.cards, length.tricks)
        } else {
            (length.tricks, length.cards)
        }
    }

    #[inline(always)]
    pub(crate) fn of(self, length: Length) -> u64 {
        self.key(length).0
    }

    pub(crate) fn name(self) -> &'static str {
        if self == Self::Cards { "cards" } else { "tricks" }
    }
}

impl std::fmt::Display for Measure {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.pad(self.name())
    }
}

/// A finished game from a list of the longest.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct LongGame {
    /// The cards played.
    pub cards: u64,
    /// The tricks played.
    pub tricks: u64,
    /// The deal.
    pub deal: Deal,
}

impl LongGame {
    pub(crate) fn length(&self) -> Length {
        Length { cards: self.cards, tricks: self.tricks }
    }
}

/// The length of a game by the plain simulator, or `None` if it loops.
fn replayed_length(deal: &Deal) -> Option<Length> {
    let outcome = deal.play();
    outcome.winner().map(|_| outcome.length())
}

/// Distinct deals, the longest first by [`Measure::key`] and then in deal order.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Longest(BTreeSet<(Reverse<(u64, u64)>, Deal)>);

impl Longest {
    /// The key that a game must at least have to enter a list of `top`.
    pub fn floor(&self, top: usize) -> (u64, u64) {
        if self.0.len() < top {
            (0, 0)
        } else {
            self.0.last().map_or((u64::MAX, 0), |(key, _)| key.0)
        }
    }

    /// Lists a game that a search has pieced together, if it is among the `top`.
    ///
    /// # Panics
    ///
    /// If the plain simulator finds another length, since a false record is worse than none.
    pub fn offer(&mut self, key: (u64, u64), deal: Deal, top: usize) {
        let game = (Reverse(key), deal);
        if key >= self.floor(top) && !self.0.contains(&game) {
            let has_key = |length| [Measure::Cards, Measure::Tricks].map(|by| by.key(length));
            let is_true =
                replayed_length(&game.1).is_some_and(|length| has_key(length).contains(&key));
            assert!(is_true, "the plain simulator does not give {} the length {key:?}", game.1);
            keep_least(&mut self.0, game, top);
        }
    }

    /// Lists a game that was just played from start to end, if it is among the `top`.
    pub fn offer_as_played(&mut self, key: (u64, u64), deal: Deal, top: usize) {
        keep_least(&mut self.0, (Reverse(key), deal), top);
    }

    pub fn merge(&mut self, other: Self, top: usize) {
        for game in other.0 {
            keep_least(&mut self.0, game, top);
        }
    }

    pub fn games(&self, by: Measure) -> impl Iterator<Item = LongGame> + Clone {
        self.0.iter().map(move |&(Reverse((cards, tricks)), ref deal)| {
            // A key is its own inverse: it swaps the two counts or leaves them.
            let (cards, tricks) = by.key(Length { cards, tricks });
            LongGame { cards, tricks, deal: deal.clone() }
        })
    }

    /// Checks that each game is an even deal of `deck`, and as long as it is listed.
    pub fn verify(&self, deck: &Deck, by: Measure) -> Result<(), TallyError> {
        self.verify_among(&|deal| deck.has_dealt(deal), by)
    }

    /// The same, of deals that need not be even.
    pub fn verify_among(
        &self,
        is_dealt: &dyn Fn(&Deal) -> bool,
        by: Measure,
    ) -> Result<(), TallyError> {
        for game in self.games(by) {
            let LongGame { cards, tricks, deal } = &game;
            TallyError::unless(
                is_dealt(deal) && replayed_length(deal) == Some(game.length()),
                format_args!(
                    "{deal} is not a game of {cards} cards and {tricks} tricks of this deck"
                ),
            )?;
        }
        Ok(())
    }
}

/// The name of the cycle that `deal` ends in, or `None` if its game finishes.
pub(crate) fn cycle_of(deal: &Deal) -> Option<Deal> {
    with_position!(&Deck::of(deal.cards()), P => cycle_name(&P::from_deal(deal).cycle()?))
}

/// What all the positions of a deal's family have in common: the position before their last trick,
/// or the name of their cycle.
pub(crate) fn end_of(deal: &Deal) -> Deal {
    let last = || with_position!(&Deck::of(deal.cards()), P => P::from_deal(deal).last_position().0.to_deal());
    cycle_of(deal).unwrap_or_else(last)
}

/// A cycle is named by its least position.
pub(crate) fn cycle_name<P: Position>(cycle: &[P]) -> Option<Deal> {
    cycle.iter().map(P::to_deal).min()
}

/// How a deal loops.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Loop {
    /// The name of its cycle.
    pub cycle: Deal,
    /// The lead-in and one period.
    pub length: Length,
    pub period: Length,
}

impl Loop {
    /// By the plain simulator. `None` if the game finishes.
    pub fn of(deal: &Deal) -> Option<Self> {
        let outcome = deal.play();
        let period = outcome.period_length()?;
        Some(Self { cycle: cycle_of(deal)?, length: outcome.length(), period })
    }
}

/// The first [`MAX_LISTED`] looping deals, in deal order.
///
/// Replaying a full list can take minutes, and a run that is stopped must report at once. So each
/// deal is replayed once, by the thread that finds it. Only the deals are stored: those of a stored
/// run are replayed when it is checked.
#[derive(Clone, Debug, Default)]
pub(crate) struct Looping {
    deals: BTreeMap<Deal, OnceLock<Option<Loop>>>,
    /// The periods of the cycles replayed, which outlast their deals' places in the list.
    periods: BTreeMap<Deal, Length>,
}

impl Looping {
    pub fn add(&mut self, deal: Deal) {
        if self.would_take(&deal) {
            let replay = Loop::of(&deal);
            if let Some(Loop { cycle, period, .. }) = &replay {
                self.note_period(cycle.clone(), *period);
            }
            self.insert(deal, replay.into());
        }
    }

    /// Adds a deal that need not be replayed, since backward play has told its `course`.
    pub fn add_known(&mut self, deal: Deal, course: Loop) {
        if self.would_take(&deal) {
            self.note_period(course.cycle.clone(), course.period);
            self.insert(deal, Some(course).into());
        }
    }

    pub fn merge(&mut self, other: Self) {
        for (cycle, period) in other.periods {
            self.note_period(cycle, period);
        }
        for (deal, replay) in other.deals {
            if self.would_take(&deal) {
                self.insert(deal, replay);
            }
        }
    }

    fn note_period(&mut self, cycle: Deal, period: Length) {
        if self.periods.len() < MAX_LISTED {
            self.periods.insert(cycle, period);
        }
    }

    /// The period of the cycle with this name.
    pub fn period_of(&self, cycle: &Deal) -> Option<Length> {
        self.periods.get(cycle).copied().or_else(|| cycle.play().period_length())
    }

    fn would_take(&self, deal: &Deal) -> bool {
        let has_room = self.deals.len() < MAX_LISTED;
        let is_before_the_last =
            || self.deals.last_key_value().is_some_and(|(last, _)| deal < last);
        (has_room || is_before_the_last()) && !self.deals.contains_key(deal)
    }

    fn insert(&mut self, deal: Deal, replay: OnceLock<Option<Loop>>) {
        self.deals.insert(deal, replay);
        if self.deals.len() > MAX_LISTED {
            self.deals.pop_last();
        }
    }

    pub fn deals(&self) -> impl ExactSizeIterator<Item = &Deal> + Clone {
        self.deals.keys()
    }

    /// Each deal and its loop, which only a false tally can lack.
    pub fn loops(&self) -> impl Iterator<Item = (&Deal, Option<&Loop>)> + Clone {
        self.deals
            .iter()
            .map(|(deal, replay)| (deal, replay.get_or_init(|| Loop::of(deal)).as_ref()))
    }

    /// Checks that each is an even deal of `deck`, and loops.
    pub fn verify(&self, deck: &Deck) -> Result<(), TallyError> {
        self.verify_among(&|deal| deck.has_dealt(deal))
    }

    /// The same, of deals that need not be even.
    pub fn verify_among(&self, is_dealt: &dyn Fn(&Deal) -> bool) -> Result<(), TallyError> {
        let stranger = self.deals().find(|deal| !is_dealt(deal));
        let finishing = || self.loops().find(|(_, replay)| replay.is_none()).map(|(deal, _)| deal);
        match stranger.or_else(finishing) {
            Some(deal) => {
                Err(TallyError::FalseClaim(format!("{deal} is not a looping deal of this deck")))
            }
            None => Ok(()),
        }
    }
}

impl PartialEq for Looping {
    fn eq(&self, other: &Self) -> bool {
        self.deals().eq(other.deals())
    }
}

impl Serialize for Looping {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.deals())
    }
}

impl<'de> Deserialize<'de> for Looping {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let deals = Vec::<Deal>::deserialize(deserializer)?;
        let deals = deals.into_iter().map(|deal| (deal, OnceLock::new())).collect();
        Ok(Self { deals, periods: BTreeMap::new() })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    #[should_panic(expected = "does not give ---J/-J- the length (22, 5)")]
    fn a_search_cannot_list_a_false_length() {
        let mut list = Longest::default();
        list.offer((21, 5), "---J/-J-".parse().unwrap(), 3);
        list.offer((22, 5), "---J/-J-".parse().unwrap(), 3);
    }

    #[test]
    fn a_loop_is_replayed_when_it_is_found_and_not_when_it_is_reported() {
        let mut found = Looping::default();
        found.add("J--/-J-".parse().unwrap());
        let mut total = Looping::default();
        total.merge(found);
        let replay = total.deals.values().next().unwrap().get().unwrap().as_ref().unwrap();
        assert_eq!((replay.length.cards, replay.period.cards), (8, 6));
    }

    #[test]
    fn a_stored_loop_that_finishes_is_refused() {
        let deck = "2,0,0,0,4".parse().unwrap();
        let verify = |text| serde_json::from_str::<Looping>(text).unwrap().verify(&deck);
        assert!(verify(r#"["J../.J."]"#).is_ok());
        assert!(verify(r#"["J../.J.", "JJ./..."]"#).is_err());
    }
}
