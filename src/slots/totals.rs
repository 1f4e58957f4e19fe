//! What days come to, in the units of the [`Arcade`].

use super::arcade::Arcade;

/// What a policy made of a day, or has made of it so far.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct DayTotals {
    pub coins: i64,
    pub regret: i64,
    pub best_pulls: i64,
}

/// What a policy made of some consecutive days.
#[derive(Debug, PartialEq)]
pub(crate) struct PlayedDays {
    pub(crate) days: Vec<DayTotals>,
    /// For each mark.
    pub(super) curve: Vec<MarkSums>,
}

impl PlayedDays {
    pub(super) fn new(arcade: &Arcade) -> Self {
        Self { days: Vec::new(), curve: vec![MarkSums::default(); arcade.marks.len()] }
    }
}

/// Some days, as they stood at a mark.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct MarkSums {
    /// Of their regrets so far.
    pub sum: i128,
    pub squares: i128,
    pub worst: i64,
    /// The days whose latest pull was of a best machine.
    pub on_best: u64,
}

impl MarkSums {
    #[inline]
    pub fn of_day(regret: i64, is_on_best: bool) -> Self {
        let sum = i128::from(regret);
        Self { sum, squares: sum * sum, worst: regret, on_best: is_on_best.into() }
    }

    #[inline]
    pub fn merge(&mut self, other: Self) {
        self.sum += other.sum;
        self.squares += other.squares;
        self.worst = self.worst.max(other.worst);
        self.on_best += other.on_best;
    }
}

/// The run no longer waits for the days that were being played.
#[derive(Debug, PartialEq)]
pub(crate) struct Abandoned;
