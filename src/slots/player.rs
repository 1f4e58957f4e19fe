//! A day played pull by pull, through a [`Policy`]: the plain twin of the [lanes](super::lanes).

use super::arcade::{Arcade, DayMachine};
use super::day::Day;
use super::policy::{Policy, Prize};
use super::totals::{Abandoned, DayTotals, MarkSums, PlayedDays};
use crate::engine::{Block, Stream, Watch};
use std::ops::Range;

/// The most pulls in a step of the watch, and the steps between two looks at the clock. The slowest
/// pulls take under a millisecond each.
const PULLS_IN_A_STEP: u32 = 32;
const STEPS_UNWATCHED: u32 = 32;

/// A policy with the loop over its pulls compiled for it, so that no pull needs a dynamic call.
pub(super) trait PlainPlayer: Policy {
    /// Plays the days with these numbers, one after another, and adds them to those `played`.
    fn play(
        &mut self,
        arcade: &Arcade,
        block: &Block,
        days: Range<u64>,
        played: &mut PlayedDays,
    ) -> Result<(), Abandoned>;
}

impl<P: Policy> PlainPlayer for P {
    fn play(
        &mut self,
        arcade: &Arcade,
        block: &Block,
        days: Range<u64>,
        played: &mut PlayedDays,
    ) -> Result<(), Abandoned> {
        let mut watch = watch(block);
        for number in days {
            let mut day = DayInPlay::new(arcade, block, number);
            self.start_day();
            day.play_on(
                self,
                |level, roll| arcade.prize(level, roll),
                arcade,
                &mut watch,
                &mut played.curve,
            )?;
            played.days.push(day.totals);
        }
        Ok(())
    }
}

/// The watch for [`DayInPlay::play_on`].
pub(super) fn watch(block: &Block) -> Watch<'_> {
    Watch::new(block, STEPS_UNWATCHED)
}

/// A policy that may have to wait before it can choose.
pub(super) trait Chooser {
    fn try_to_choose(&mut self, stream: &mut Stream) -> Option<usize>;

    fn take_in(&mut self, machine: usize, prize: Prize);
}

impl<P: Policy> Chooser for P {
    #[inline(always)]
    fn try_to_choose(&mut self, stream: &mut Stream) -> Option<usize> {
        Some(self.choose(stream))
    }

    #[inline(always)]
    fn take_in(&mut self, machine: usize, prize: Prize) {
        self.observe(machine, prize);
    }
}

pub(super) struct DayInPlay {
    day: Day,
    machines: Vec<DayMachine>,
    pub totals: DayTotals,
    pulls: u32,
    marks_passed: usize,
    latest_regret: i32,
}

impl DayInPlay {
    pub fn new(arcade: &Arcade, block: &Block, number: u64) -> Self {
        let mut machines = vec![DayMachine::default(); arcade.setting.machines()];
        let day = arcade.open(block.key, number, &mut machines);
        Self {
            day,
            machines,
            totals: DayTotals::default(),
            pulls: 0,
            marks_passed: 0,
            latest_regret: 0,
        }
    }

    pub fn is_over(&self, arcade: &Arcade) -> bool {
        self.marks_passed == arcade.marks.len()
    }

    /// Plays until the day is over or `chooser` has to wait, and adds the marks on the way to `curve`.
    /// `pay` gives what a machine of some level pays for a roll.
    #[inline(always)]
    pub fn play_on(
        &mut self,
        chooser: &mut impl Chooser,
        pay: impl Fn(i32, u32) -> Prize,
        arcade: &Arcade,
        watch: &mut Watch,
        curve: &mut [MarkSums],
    ) -> Result<(), Abandoned> {
        while let Some(&mark) = arcade.marks.get(self.marks_passed) {
            if watch.is_abandoned() {
                return Err(Abandoned);
            }
            let end_of_step = mark.min(self.pulls + PULLS_IN_A_STEP);
            self.pull_until(end_of_step, chooser, &pay);
            if self.pulls < end_of_step {
                break;
            }
            if self.pulls == mark {
                curve[self.marks_passed]
                    .merge(MarkSums::of_day(self.totals.regret, self.latest_regret == 0));
                self.marks_passed += 1;
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn pull_until(
        &mut self,
        end: u32,
        chooser: &mut impl Chooser,
        pay: impl Fn(i32, u32) -> Prize,
    ) {
        // Copies stay in registers.
        let mut dice = self.day.dice.clone();
        let mut totals = self.totals;
        let mut pulls = self.pulls;
        let mut latest_regret = self.latest_regret;
        let machines = &self.machines[..];
        while pulls < end
            && let Some(machine) = chooser.try_to_choose(&mut self.day.choices)
        {
            let pulled = machines.get(machine);
            let DayMachine { level, regret } =
                *pulled.expect("the policy chose a machine that does not exist");
            let prize = pay(level, dice.roll());
            totals.coins += i64::from(prize.units);
            totals.regret += i64::from(regret);
            totals.best_pulls += i64::from(regret == 0);
            latest_regret = regret;
            chooser.take_in(machine, prize);
            pulls += 1;
        }
        self.day.dice = dice;
        self.totals = totals;
        self.pulls = pulls;
        self.latest_regret = latest_regret;
    }
}
