//! What chance has in store for a day.
//!
//! Each day has a stream of its own. It shuffles the machines, and then seeds the dice that give
//! one number, the *luck*, to each pull. So every policy meets the same machines and the same luck,
//! whichever it pulls, and however days are grouped. A row's *thresholds* turn a luck into an outcome:
//!
//! ```text
//!   0                                               2^31
//!   |------- loss -------|---- x1 ----|-- x2 --|-x5-|
//! ```

use super::dice::Dice;
use crate::engine::Stream;

/// The [stream number](crate::engine::Experiment::stream) of days.
pub(super) const STREAM: u32 = 2;
/// The purposes of a day's streams.
const FOR_THE_ARCADE: u64 = 1;
const FOR_THE_POLICY: u64 = 2;
const FOR_THE_MEANS: u64 = 3;
/// Every luck is below this.
const LUCKS: f64 = (1u64 << 31) as f64;

/// The luck of a day's pulls.
pub(super) struct Day {
    pub dice: Dice,
    /// The stream for the policy's own choices.
    pub choices: Stream,
}

impl Day {
    /// The day of this number, from 0, in a run with this key. It puts `machines` in its order.
    pub fn new<T>(key: u64, number: u64, machines: &mut [T]) -> Self {
        let mut stream = Stream::keyed(key, number, FOR_THE_ARCADE);
        stream.shuffle(machines);
        let dice = Dice::seeded_by(&mut stream);
        Self { dice, choices: Stream::keyed(key, number, FOR_THE_POLICY) }
    }

    /// For the means that the same day draws anew.
    pub fn stream_of_means(key: u64, number: u64) -> Stream {
        Stream::keyed(key, number, FOR_THE_MEANS)
    }
}

/// A day of a table, for a player that is no [`Policy`](super::Policy).
#[cfg(feature = "cli")]
pub(crate) struct RefereedDay {
    /// The row of the table that each machine is.
    rows: Vec<usize>,
    dice: Dice,
}

#[cfg(feature = "cli")]
impl RefereedDay {
    /// The day of this number, from 0, in a run with this seed.
    pub(crate) fn new(machines: usize, seed: u64, number: u64) -> Self {
        let mut rows = Vec::from_iter(0..machines);
        let day = Day::new(crate::engine::random::key(seed, STREAM), number, &mut rows);
        Self { rows, dice: day.dice }
    }

    /// Pulls a machine. Returns the coins won, and whether no machine is better.
    pub(crate) fn pull(
        &mut self,
        table: &super::machines::Machines,
        machine: usize,
    ) -> (f64, bool) {
        let row = self.rows[machine];
        let chances = table.rows().nth(row).expect("the day has the table's machines");
        let luck = luck_of(self.dice.roll());
        let outcome = thresholds(chances).filter(|&threshold| luck > threshold).count();
        let is_best = table.means()[row] >= table.best_mean() * (1.0 - 1e-12);
        (table.outcomes()[outcome], is_best)
    }
}

/// A luck leaves out a bit of its roll, so that signed comparisons, which every CPU has, will do.
#[inline(always)]
pub(super) fn luck_of(roll: u32) -> i32 {
    (roll >> 1) as i32
}

/// The number that a luck fails to exceed with this chance. A chance above 1 counts as 1.
#[inline]
pub(super) fn threshold(chance: f64) -> i32 {
    ((chance * LUCKS + 0.5) as i64 - 1).min(i32::MAX.into()) as i32
}

/// For each prize, the luck that a row with these chances must exceed to pay at least that.
pub(super) fn thresholds(chances: &[f64]) -> impl Iterator<Item = i32> {
    let mut below = 0.0;
    chances[..chances.len() - 1].iter().map(move |chance| {
        below += chance;
        threshold(below)
    })
}
