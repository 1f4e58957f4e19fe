//! The arcade's side of a pull, for a party of days: it pays, and keeps the totals.
//!
//! ```text
//!   machine  →  its level and its regret on that day  →  what the level pays for the day's roll
//! ```
//!
//! The first step goes day by day, except on a [small table](small_table).

mod small_table;
mod sums;

use super::{ByDay, Party};
use crate::engine::Stream;
use crate::engine::simd::{Backend, vectorize};
use crate::slots::arcade::{Arcade, DayMachine, Payer};
use crate::slots::day::{Day, luck_of};
use crate::slots::dice::LaneDice;
use crate::slots::gaussian::GaussianUnits;
use crate::slots::policy::Prize;
use crate::slots::totals::{DayTotals, MarkSums};
use fearless_simd::prelude::*;
use small_table::SmallTable;
use std::ops::Range;
use sums::PartySums;

/// What each day's pull paid.
#[derive(Default)]
pub(crate) struct Payouts {
    /// On Gaussian arms these are all 0.
    pub outcomes: ByDay<i32>,
    pub units: ByDay<i32>,
    regrets: ByDay<i32>,
}

impl Payouts {
    /// One day's, from the `listed` prizes of a setting, or its `gaussian` units.
    #[inline(always)]
    pub(in crate::slots) fn prize(
        &self,
        day: usize,
        listed: &[Prize],
        gaussian: Option<&GaussianUnits>,
    ) -> Prize {
        match gaussian {
            Some(gaussian) => Prize::gaussian(gaussian, self.units[day]),
            None => listed[self.outcomes[day] as usize],
        }
    }
}

pub(in crate::slots) struct Till<'a> {
    arcade: &'a Arcade<'a>,
    backend: Backend,
    party: Party,
    /// Day after day.
    machines: Vec<DayMachine>,
    dice: LaneDice,
    small_table: Option<SmallTable>,
    /// Of each day's pulled machine.
    levels: ByDay<i32>,
    payouts: Payouts,
    sums: PartySums,
}

impl<'a> Till<'a> {
    pub fn new(arcade: &'a Arcade, backend: Backend) -> Self {
        Self {
            arcade,
            backend,
            party: Party::default(),
            machines: Vec::new(),
            dice: LaneDice::new(backend, 1),
            small_table: SmallTable::of(arcade),
            levels: ByDay::default(),
            payouts: Payouts::default(),
            sums: PartySums::new(arcade),
        }
    }

    /// Starts the days with these numbers, no more than a party has, in a run with this key. Returns
    /// each day's stream for the policy's own choices.
    pub fn start_days(&mut self, key: u64, numbers: Range<u64>) -> Vec<Stream> {
        let machines = self.arcade.setting.machines();
        self.party = Party::of((numbers.end - numbers.start) as usize);
        self.machines.resize(self.party.days().len() * machines, DayMachine::default());
        let lineups = self.machines.chunks_exact_mut(machines);
        let open = |(number, machines)| self.arcade.open(key, number, machines);
        let days: Vec<Day> = numbers.zip(lineups).map(open).collect();
        if let Some(table) = &mut self.small_table {
            table.set_orders(self.machines.chunks_exact(machines));
        }
        // Spare lanes go on pulling this machine.
        self.levels.fill(self.machines[0].level);
        self.dice.start_days(&mut days.iter().map(|day| day.dice.clone()));
        self.sums = PartySums::new(self.arcade);
        days.into_iter().map(|day| day.choices).collect()
    }

    /// Pulls each day's machine.
    pub fn pull(&mut self, machines: &ByDay<i32>) -> &Payouts {
        if let Some(table) = &self.small_table {
            let (party, rolls) = (self.party, &self.dice.roll()[0]);
            let (payouts, sums) = (&mut self.payouts, &mut self.sums);
            vectorize!(self.backend, simd => table.pay(simd, party, machines, rolls, payouts, sums));
        } else {
            self.look_up(machines);
            vectorize!(self.backend, simd => self.pay(simd));
        }
        self.sums.end_pull(self.backend);
        &self.payouts
    }

    /// Adds the days as they stand, after a pull, to the sums of a mark.
    pub fn add_to(&mut self, mark: &mut MarkSums) {
        mark.merge(vectorize!(self.backend, _ => self.sums.at_mark(self.party, &self.payouts)));
    }

    /// Each day's totals so far.
    pub fn totals(&self) -> impl Iterator<Item = DayTotals> {
        self.party.days().map(|day| self.sums.of_day(day))
    }

    /// Kept out of the kernel, where the compiler would gather at a loss.
    #[inline(never)]
    fn look_up(&mut self, machines: &ByDay<i32>) {
        let lineups = self.machines.chunks_exact(self.arcade.setting.machines());
        for (day, lineup) in self.party.days().zip(lineups) {
            let machine = lineup[machines[day] as usize];
            self.levels[day] = machine.level;
            self.payouts.regrets[day] = machine.regret;
        }
    }

    #[inline(always)]
    fn pay<S: Simd>(&mut self, simd: S) {
        let (party, rolls) = (self.party, &self.dice.roll()[0]);
        let (levels, payouts) = (&self.levels, &mut self.payouts);
        match &self.arcade.payer {
            Payer::Table(_) => pay_one_by_one(self.arcade, party, levels, rolls, payouts),
            Payer::Bernoulli => {
                for day in party.days() {
                    let won = i32::from(luck_of(rolls[day]) > levels[day]);
                    payouts.outcomes[day] = won;
                    payouts.units[day] = won;
                }
            }
            Payer::Gaussian(units) => pay_gaussian(simd, *units, party, levels, rolls, payouts),
        }
        for first in party.vectors(S::i32s::LEN) {
            let (units, regrets) =
                (payouts.units.load(simd, first), payouts.regrets.load(simd, first));
            self.sums.add::<S>(units, regrets, first);
        }
    }
}

#[inline(never)]
fn pay_one_by_one(
    arcade: &Arcade,
    party: Party,
    levels: &ByDay<i32>,
    rolls: &ByDay<u32>,
    payouts: &mut Payouts,
) {
    for day in party.days() {
        let prize = arcade.prize(levels[day], rolls[day]);
        payouts.outcomes[day] = prize.index() as i32;
        payouts.units[day] = prize.units;
    }
}

#[inline(always)]
fn pay_gaussian<S: Simd>(
    simd: S,
    units: GaussianUnits,
    party: Party,
    levels: &ByDay<i32>,
    rolls: &ByDay<u32>,
    payouts: &mut Payouts,
) {
    let mut noises = ByDay::<f32>::default();
    for day in party.days() {
        noises[day] = units.noise_of(rolls[day]);
    }
    for first in party.vectors(S::i32s::LEN) {
        let noises: S::i32s = noises.load::<S, S::f32s>(simd, first).to_int();
        payouts.units.store(noises + levels.load::<S, S::i32s>(simd, first), first);
    }
}
