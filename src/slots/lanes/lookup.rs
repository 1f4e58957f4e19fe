//! Small tables in which a vector of days looks something up.

use crate::engine::simd::look_up;
use crate::slots::policy::Setting;
use fearless_simd::prelude::*;

/// The most entries that a table in registers has.
pub(super) const REGISTER_ENTRIES: usize = 16;
/// So few take one instruction, on AVX2 too.
const FEW_ENTRIES: usize = 8;

pub(crate) type RegisterTable = [i32; REGISTER_ENTRIES];

/// The first of `entries`, padded with zeros.
pub(crate) fn register_table(entries: impl IntoIterator<Item = i32>) -> RegisterTable {
    let mut entries = entries.into_iter();
    std::array::from_fn(|_| entries.next().unwrap_or(0))
}

/// The units of each outcome, however many there are.
pub(super) struct PrizeLookup {
    entries: Vec<i32>,
    first_entries: RegisterTable,
}

impl PrizeLookup {
    pub fn new(setting: &Setting) -> Self {
        let entries: Vec<i32> = setting.all_prizes().map(|prize| prize.units).collect();
        Self { first_entries: register_table(entries.iter().copied()), entries }
    }

    #[inline(always)]
    pub fn of_each<S: Simd>(&self, outcomes: S::i32s) -> S::i32s {
        if self.entries.len() <= FEW_ENTRIES {
            return look_up::<S, FEW_ENTRIES>(&self.first_entries, outcomes);
        }
        let mut found = outcomes;
        self.one_by_one(found.as_mut_slice());
        found
    }

    #[inline(never)]
    fn one_by_one(&self, outcomes: &mut [i32]) {
        for outcome in outcomes {
            *outcome = self.entries[*outcome as usize];
        }
    }
}
