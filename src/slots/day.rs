//! What chance has in store for a day.
//!
//! Each day has a stream of its own. It first shuffles the machines, and then gives one number, the
//! *luck*, to each pull. So every policy meets the same order and the same luck, whichever machines
//! it pulls, and however days are grouped. A row's *thresholds* turn a luck into an outcome:
//!
//! ```text
//!   0                                               2^31
//!   |------- loss -------|---- x1 ----|-- x2 --|-x5-|
//! ```

use super::machines::MOST_MACHINES;
use crate::engine::Stream;
use std::array;

/// The purposes of a day's two streams.
const FOR_THE_ARCADE: u64 = 1;
const FOR_THE_POLICY: u64 = 2;
/// Every luck is below this.
const LUCKS: f64 = (1u64 << 31) as f64;
/// The bits of a luck that come from the stream, and those below them that come from the counter.
pub(super) const DRAWN_BITS: u32 = 16;
pub(super) const COUNTED_BITS: u32 = 15;

/// The order of the machines on one day, and the luck of its pulls.
#[derive(Clone, Debug)]
pub(crate) struct Day {
    /// The row of the table that each machine is.
    pub(super) rows: [u8; MOST_MACHINES],
    pub(super) luck: Luck,
    /// The stream for the policy's own choices.
    pub(super) choices: Stream,
}

impl Day {
    /// The day of this number, from 0, in a run with this seed.
    pub(crate) fn new(machines: usize, seed: u64, number: u64) -> Self {
        let mut stream = Stream::keyed(seed, number, FOR_THE_ARCADE);
        let mut rows = array::from_fn(|row| row as u8);
        stream.shuffle(&mut rows[..machines]);
        Self { rows, luck: Luck::new(stream), choices: Stream::keyed(seed, number, FOR_THE_POLICY) }
    }

    /// Pulls a machine. Returns the coins won, and whether no machine is better.
    #[cfg(feature = "cli")]
    pub(crate) fn pull(
        &mut self,
        table: &super::machines::Machines,
        machine: usize,
    ) -> (f64, bool) {
        let row = usize::from(self.rows[machine]);
        let chances = table.rows().nth(row).expect("the day has the table's machines");
        let luck = self.luck.next();
        let outcome = thresholds(chances).filter(|&threshold| luck > threshold).count();
        let is_best = table.means()[row] >= table.best_mean() * (1.0 - 1e-12);
        (table.outcomes()[outcome], is_best)
    }
}

/// The lucks of a day's pulls.
///
/// The top bits of each come from the stream, and decide all but one pull in thousands. The rest are
/// those of a counter with a random start and step, which makes them uniform too, and independent
/// pair by pair, at no cost in random numbers.
#[derive(Clone, Debug)]
pub(super) struct Luck {
    pub stream: Stream,
    pub counter: u32,
    pub step: u32,
    /// What is left of the stream's latest word.
    word: u64,
    bits_left: u32,
}

impl Luck {
    fn new(mut stream: Stream) -> Self {
        let word = stream.next_u64();
        Self { stream, counter: word as u32, step: (word >> 32) as u32, word: 0, bits_left: 0 }
    }

    #[inline(always)]
    pub fn next(&mut self) -> i32 {
        if self.bits_left == 0 {
            self.word = self.stream.next_u64();
            self.bits_left = u64::BITS;
        }
        let drawn = u32::from(self.word as u16);
        self.word >>= DRAWN_BITS;
        self.bits_left -= DRAWN_BITS;
        self.counter = self.counter.wrapping_add(self.step);
        (drawn << COUNTED_BITS | self.counter >> (u32::BITS - COUNTED_BITS)) as i32
    }
}

/// For each prize, the luck that a row with these chances must exceed to pay at least that.
pub(super) fn thresholds(chances: &[f64]) -> impl Iterator<Item = i32> {
    let mut below = 0.0;
    chances[..chances.len() - 1].iter().map(move |chance| {
        below += chance;
        ((below * LUCKS).round() - 1.0) as i32
    })
}
