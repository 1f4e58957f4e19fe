//! A table of up to 16 machines, which fits in registers.
//!
//! ```text
//!   machine  →  its row on that day  →  the row's thresholds  →  how many the luck exceeds
//! ```

use super::Payouts;
use super::sums::PartySums;
use crate::engine::simd::look_up;
use crate::slots::arcade::{Arcade, DayMachine, Lineup, Payer};
use crate::slots::lanes::lookup::{PrizeLookup, REGISTER_ENTRIES};
use crate::slots::lanes::{ByDay, Party, RegisterTable, register_table};
use fearless_simd::prelude::*;

/// A day's *order* lists the rows of its machines, in so many bits each and so many to a word.
const ROW_BITS: u32 = 4;
const ROWS_IN_A_WORD: usize = 8;

pub(super) struct SmallTable {
    /// For each prize, by row.
    thresholds: Vec<RegisterTable>,
    /// By row.
    regrets: RegisterTable,
    units: PrizeLookup,
    orders: [ByDay<u32>; 2],
}

impl SmallTable {
    /// `None` if the arcade has no such table.
    pub fn of(arcade: &Arcade) -> Option<Self> {
        let (Payer::Table(rows), Lineup::Fixed(machines)) = (&arcade.payer, &arcade.lineup) else {
            return None;
        };
        let thresholds = |prize| register_table(rows.iter().map(|row| row.threshold(prize)));
        (rows.len() <= REGISTER_ENTRIES).then(|| Self {
            thresholds: (0..arcade.prizes.len() - 1).map(thresholds).collect(),
            regrets: register_table(machines.iter().map(|machine| machine.regret)),
            units: PrizeLookup::new(&arcade.setting),
            orders: [ByDay::all(0); 2],
        })
    }

    /// Takes the machines of each day.
    pub fn set_orders<'a>(&mut self, lineups: impl Iterator<Item = &'a [DayMachine]>) {
        let with_row = |order: u32, machine: &DayMachine| order << ROW_BITS | machine.level as u32;
        for (day, machines) in lineups.enumerate() {
            for (order, machines) in self.orders.iter_mut().zip(machines.chunks(ROWS_IN_A_WORD)) {
                order[day] = machines.iter().rfold(0, with_row);
            }
        }
    }

    #[inline(always)]
    pub fn pay<S: Simd>(
        &self,
        simd: S,
        party: Party,
        machines: &ByDay<i32>,
        rolls: &ByDay<u32>,
        payouts: &mut Payouts,
        sums: &mut PartySums,
    ) {
        match self.thresholds[..] {
            // The judge's game has three prizes. A copy of known length stays in registers.
            [a, b, c] => self.pay_by(simd, &[a, b, c], party, (machines, rolls), payouts, sums),
            _ => self.pay_by(simd, &self.thresholds, party, (machines, rolls), payouts, sums),
        }
    }

    #[inline(always)]
    fn pay_by<S: Simd>(
        &self,
        simd: S,
        thresholds: &[RegisterTable],
        party: Party,
        (machines, rolls): (&ByDay<i32>, &ByDay<u32>),
        payouts: &mut Payouts,
        sums: &mut PartySums,
    ) {
        for first in party.vectors(S::i32s::LEN) {
            let rows = self.rows_of::<S>(machines.load(simd, first), first);
            let lucks = (rolls.load::<S, S::u32s>(simd, first) >> 1).cast_signed();
            let mut passed = S::i32s::splat(simd, 0);
            for thresholds in thresholds {
                // if luck > thresholds[row] { passed += 1 }, where true is -1
                let thresholds = look_up::<S, REGISTER_ENTRIES>(thresholds, rows);
                passed -= lucks.simd_gt(thresholds).to_vector();
            }
            let units = self.units.of_each::<S>(passed);
            let regrets = look_up::<S, REGISTER_ENTRIES>(&self.regrets, rows);
            payouts.outcomes.store(passed, first);
            payouts.units.store(units, first);
            payouts.regrets.store(regrets, first);
            sums.add::<S>(units, regrets, first);
        }
    }

    /// The row that each machine is, on the days from `first` on.
    #[inline(always)]
    fn rows_of<S: Simd>(&self, machines: S::i32s, first: usize) -> S::i32s {
        let simd = machines.token();
        let last_in_a_word = ROWS_IN_A_WORD as i32 - 1;
        let early: S::u32s = self.orders[0].load(simd, first);
        let late: S::u32s = self.orders[1].load(simd, first);
        let order = machines.simd_gt(last_in_a_word).select(late, early);
        let shift = (machines & last_in_a_word).cast_unsigned() * ROW_BITS;
        (order >> shift).cast_signed() & ((1 << ROW_BITS) - 1)
    }
}
