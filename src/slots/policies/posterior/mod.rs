//! The machine most likely to be the best one, exactly, over every order of the machines.
//!
//! Let `L[m][k]` be the likelihood of today's results on machine `m` if it is row `k`, with row 0
//! the best. The *weight* of `m`, its chance of being the best up to a common factor, is `L[m][0]`
//! times the permanent of `L` without that line and column. Pulling the current machine `c` changes
//! only its *ratios* `L[c][k] / L[c][0]`, in which each weight is linear. So the coefficients are
//! worked out once for each change of machine, and most pulls after that are one dot product.
//!
//! Those changes are most of the work, and days make them at different pulls. So here the lanes hold
//! no pulls. Eight days each play on until they [wait](play_days) for permanents, and then those of
//! all eight are worked out at once.

mod odds;
mod rows;
mod subsets;
#[cfg(test)]
mod tests;

use super::grid::OutcomeGrid;
use crate::engine::simd::{Backend, vectorize};
use crate::engine::{Block, Stream, Watch};
use crate::slots::arcade::{Arcade, Payer};
use crate::slots::day::luck_of;
use crate::slots::machines::Machines;
use crate::slots::player::{Chooser, DayInPlay, watch};
use crate::slots::policy::{Policy, Prize};
use crate::slots::totals::{Abandoned, DayTotals, MarkSums, PlayedDays};
use odds::Odds;
use std::ops::Range;
use subsets::{MATRICES, SIDE, Subsets};

pub(crate) struct Posterior {
    backend: Backend,
    odds: Odds,
    subsets: Subsets,
}

impl Posterior {
    /// The work doubles with each machine.
    pub const MOST_MACHINES: usize = SIDE;

    pub fn new(machines: &Machines, backend: Backend) -> Self {
        Self::on_chances(OutcomeGrid::of(machines), machines.outcomes(), backend)
    }

    pub(super) fn on_chances(table: OutcomeGrid, prizes: &[f64], backend: Backend) -> Self {
        let subsets = Subsets::new(table.height() - 1, backend);
        Self { backend, odds: Odds::new(&table.best_first(prizes), backend), subsets }
    }
}

impl Policy for Posterior {
    fn start_day(&mut self) {
        self.odds.start_day();
    }

    #[inline]
    fn choose(&mut self, _: &mut Stream) -> usize {
        loop {
            if let Some(machine) = self.odds.likeliest() {
                return machine;
            }
            self.odds.pose(&mut self.subsets, 0);
            self.subsets.solve();
            self.odds.take_solution(&self.subsets, 0);
        }
    }

    fn observe(&mut self, machine: usize, prize: Prize) {
        vectorize!(self.backend, simd => {
            let mut stay = self.odds.stay_on(simd, machine);
            stay.take_in(machine, prize);
            stay.end();
        });
    }
}

/// One of the days that are under way.
struct WaitingDay {
    lane: usize,
    /// Among those that are played.
    place: usize,
    day: DayInPlay,
    odds: Odds,
}

impl WaitingDay {
    /// Plays until the day is over or has to wait.
    fn play_on(
        &mut self,
        arcade: &Arcade,
        backend: Backend,
        watch: &mut Watch,
        curve: &mut [MarkSums],
    ) -> Result<(), Abandoned> {
        let Payer::Table(rows) = &arcade.payer else { unreachable!("the setting was checked") };
        let (rows, prizes) = (&rows[..], &arcade.prizes[..]);
        let pay = |row: i32, roll| prizes[rows[row as usize].outcome(luck_of(roll))];
        vectorize!(backend, simd => {
            while !self.day.is_over(arcade) && let Some(machine) = self.odds.likeliest() {
                let mut stay = self.odds.stay_on(simd, machine);
                self.day.play_on(&mut stay, pay, arcade, watch, curve)?;
                stay.end();
            }
            Ok(())
        })
    }
}

/// Plays the days with these numbers, eight at a time.
pub(crate) fn play_days(
    arcade: &Arcade,
    block: &Block,
    numbers: Range<u64>,
) -> Result<PlayedDays, Abandoned> {
    let table = arcade.setting.table().expect("the setting was checked");
    let Posterior { odds, mut subsets, .. } = Posterior::new(table, block.backend);
    let mut played = PlayedDays::new(arcade);
    played.days.resize((numbers.end - numbers.start) as usize, DayTotals::default());
    let mut unplayed = numbers.map(|number| DayInPlay::new(arcade, block, number)).enumerate();
    let mut waiting: Vec<WaitingDay> = (0..MATRICES)
        .zip(&mut unplayed)
        .map(|(lane, (place, day))| WaitingDay { lane, place, day, odds: odds.clone() })
        .collect();
    let mut watch = watch(block);
    while !waiting.is_empty() {
        let mut nth = 0;
        while let Some(current) = waiting.get_mut(nth) {
            current.play_on(arcade, block.backend, &mut watch, &mut played.curve)?;
            if !current.day.is_over(arcade) {
                current.odds.pose(&mut subsets, current.lane);
                nth += 1;
                continue;
            }
            played.days[current.place] = current.day.totals;
            if let Some(next) = unplayed.next() {
                (current.place, current.day) = next;
                current.odds.start_day();
            } else {
                waiting.swap_remove(nth);
            }
        }
        subsets.solve();
        for WaitingDay { lane, odds, .. } in &mut waiting {
            odds.take_solution(&subsets, *lane);
        }
    }
    Ok(played)
}
