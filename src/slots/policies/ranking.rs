//! What a policy remembers of each machine, and which machine comes first.

use fearless_simd::prelude::*;
use std::hint::select_unpredictable;

/// The index that puts a machine before any that has been pulled.
pub(super) const UNTRIED_INDEX: f64 = f64::INFINITY;

/// The place of the first greatest value.
#[inline]
pub(super) fn first_greatest<T: PartialOrd + Copy>(values: impl IntoIterator<Item = T>) -> usize {
    let places = values.into_iter().enumerate();
    let greatest = places.reduce(|best, next| if next.1 > best.1 { next } else { best });
    greatest.map_or(0, |(place, _)| place)
}

/// A machine's pulls today, and what they paid in all.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Takings {
    pub pulls: f64,
    pub paid: f64,
}

impl Takings {
    /// Adds a pull, and returns the new takings.
    #[inline]
    pub fn add(&mut self, paid: f64) -> Self {
        self.pulls += 1.0;
        self.paid += paid;
        *self
    }

    #[inline]
    pub fn mean(self) -> f64 {
        self.paid / self.pulls
    }

    /// The mean, or `untried` before the first pull.
    pub fn mean_or(self, untried: f64) -> f64 {
        if self.pulls > 0.0 { self.mean() } else { untried }
    }
}

/// An index for each machine, and the *leader*: the first machine with the highest.
///
/// A pull changes one index and seldom the leader, so most pulls need no search.
#[derive(Clone)]
pub(crate) struct Standings {
    indices: Vec<f64>,
    leader: usize,
    /// No machine but the leader has an index above this.
    rival: f64,
}

impl Standings {
    pub fn new(machines: usize, index: f64) -> Self {
        Self { indices: vec![index; machines], leader: 0, rival: index }
    }

    pub fn reset(&mut self, index: f64) {
        self.indices.fill(index);
        self.leader = 0;
        self.rival = index;
    }

    #[inline]
    pub fn leader(&self) -> usize {
        self.leader
    }

    #[inline]
    pub fn set(&mut self, machine: usize, index: f64) {
        self.indices[machine] = index;
        if machine != self.leader {
            self.rival = greater(self.rival, index);
        }
        if self.indices[self.leader] <= self.rival {
            let podium = Podium::of(self.indices.iter().copied());
            self.leader = podium.leader;
            self.rival = podium.second;
        }
    }
}

/// The first of the highest of some indices, and the highest of the rest.
pub(super) struct Podium {
    pub leader: usize,
    pub highest: f64,
    pub second: f64,
}

impl Podium {
    #[inline(always)]
    pub fn of(indices: impl Iterator<Item = f64>) -> Self {
        let mut leader = 0;
        let mut highest = f64::NEG_INFINITY;
        let mut second = f64::NEG_INFINITY;
        for (machine, index) in indices.enumerate() {
            leader = select_unpredictable(index > highest, machine, leader);
            second = greater(second, lesser(index, highest));
            highest = greater(highest, index);
        }
        Self { leader, highest, second }
    }
}

/// On each of a vector of days, the first of the machines so far that has the highest index.
pub(super) struct LaneLeaders<S: Simd> {
    pub machines: S::i32s,
    highest: S::f32s,
}

impl<S: Simd> LaneLeaders<S> {
    #[inline(always)]
    pub fn new(simd: S) -> Self {
        Self { machines: S::i32s::splat(simd, 0), highest: S::f32s::splat(simd, f32::NEG_INFINITY) }
    }

    #[inline(always)]
    pub fn offer(&mut self, machine: i32, index: S::f32s) {
        let machine = S::i32s::splat(index.token(), machine);
        self.machines = index.simd_gt(self.highest).select(machine, self.machines);
        self.highest = self.highest.max(index);
    }
}

/// One instruction, where `f64::max` spends several on the NaN that no index is.
#[inline(always)]
pub(super) fn greater(a: f64, b: f64) -> f64 {
    if a > b { a } else { b }
}

#[inline(always)]
pub(super) fn lesser(a: f64, b: f64) -> f64 {
    if a < b { a } else { b }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(crate::engine::seeded(100))]

        #[test]
        fn the_leader_is_the_first_of_the_highest(
            changes in prop::collection::vec((0..5usize, -2..4i32), 1..60),
        ) {
            let mut standings = Standings::new(5, 1.0);
            let mut indices = [1; 5];
            for (machine, index) in changes {
                standings.set(machine, index.into());
                indices[machine] = index;
                prop_assert_eq!(standings.leader(), first_greatest(indices));
            }
        }
    }
}
