//! The gradient bandit of Sutton and Barto.
//!
//! It draws a machine in proportion to `exp(preference)`. A reward that is above the day's mean, the
//! latest included, then moves preference from all machines to the one that was pulled:
//!
//! ```text
//!   change = step × (reward − mean)
//!   preference += change × ((1 if it was pulled) − its chance)
//! ```
//!
//! Late in a long day a change is a hundred-millionth of a preference, so these are doubles.

use super::ranking::greater;
use crate::engine::Stream;
use crate::engine::simd::{Backend, MAX_LANES, vectorize};
use crate::slots::dice::{Dice, LaneDice, OwnDice};
use crate::slots::lanes::{ByDay, LanePolicy, Payouts, Sixteen};
use crate::slots::policy::{Policy, Prize, Setting};
use std::f64::consts::{LN_2, LOG2_E};

/// Keeps the weights clear of the subnormal numbers, which are slow.
const LEAST_EXPONENT: f64 = -200.0;

/// `exp(x)` for `x ≤ 0`, to within 1e-8 of itself, in steps that the compiler can put in vectors.
/// It is a power of two times the series of what is left of `x`.
#[inline(always)]
fn weight_of(x: f64) -> f64 {
    /// Adding this rounds a number, and leaves it in the lowest bits as a biased exponent.
    const ROUNDER: f64 = (3u64 << 51) as f64 + 1023.0;
    let x = greater(x, LEAST_EXPONENT);
    let rounded = x * LOG2_E + ROUNDER;
    let rest = x - (rounded - ROUNDER) * LN_2;
    // In pairs, which need not wait for each other.
    let square = rest * rest;
    let low = (1.0 + rest) + square * (1.0 / 2.0 + rest * (1.0 / 6.0));
    let high = (1.0 / 24.0 + rest * (1.0 / 120.0)) + square * (1.0 / 720.0 + rest * (1.0 / 5040.0));
    (low + square * square * high) * f64::from_bits(rounded.to_bits() << 52)
}

/// A point from 0 to the `total` of the weights.
#[inline(always)]
fn point_of(roll: u32, total: f64) -> f64 {
    const ROLLS: f64 = (1u64 << 32) as f64;
    (f64::from(roll as i32) + (ROLLS / 2.0 + 0.5)) * (1.0 / ROLLS) * total
}

/// A machine, on one day or on each of sixteen.
#[derive(Clone, Copy, Default)]
struct Liking<T> {
    preference: T,
    /// `exp(preference − the day's highest)`.
    weight: T,
}

pub(crate) struct Gradient {
    /// For a reward in units.
    step: f64,
    dice: OwnDice,
    machines: Vec<Liking<f64>>,
    /// Of the weights.
    total: f64,
    pulls: f64,
    paid: f64,
}

impl Gradient {
    const UNTRIED: Liking<f64> = Liking { preference: 0.0, weight: 1.0 };

    pub fn new(setting: &Setting, step: f64) -> Self {
        Self {
            step: step / setting.scale_units(),
            dice: OwnDice::default(),
            machines: vec![Self::UNTRIED; setting.machines()],
            total: setting.machines() as f64,
            pulls: 0.0,
            paid: 0.0,
        }
    }
}

impl Policy for Gradient {
    fn start_day(&mut self) {
        self.dice.start_day();
        self.machines.fill(Self::UNTRIED);
        self.total = self.machines.len() as f64;
        self.pulls = 0.0;
        self.paid = 0.0;
    }

    fn choose(&mut self, stream: &mut Stream) -> usize {
        let point = point_of(self.dice.of(stream).roll(), self.total);
        let mut so_far = 0.0;
        let is_passed = |machine: &&Liking<f64>| {
            so_far += machine.weight;
            so_far <= point
        };
        self.machines.iter().filter(is_passed).count()
    }

    fn observe(&mut self, pulled: usize, prize: Prize) {
        let reward = f64::from(prize.units);
        self.pulls += 1.0;
        self.paid += reward;
        let change = self.step * (reward - self.paid / self.pulls);
        let by_weight = change / self.total;

        self.machines[pulled].preference += change;
        let mut highest = f64::NEG_INFINITY;
        for machine in &mut self.machines {
            machine.preference -= by_weight * machine.weight;
            highest = greater(highest, machine.preference);
        }
        self.total = 0.0;
        for machine in &mut self.machines {
            machine.weight = weight_of(machine.preference - highest);
            self.total += machine.weight;
        }
    }
}

/// Each step of the plain form is a loop over sixteen days, which the compiler puts in vectors.
pub(crate) struct GradientLanes {
    backend: Backend,
    step: f64,
    dice: LaneDice,
    machines: Vec<Liking<Sixteen<f64>>>,
    totals: Sixteen<f64>,
    pulls: f64,
    paid: Sixteen<f64>,
}

impl GradientLanes {
    pub fn new(setting: &Setting, step: f64, backend: Backend) -> Self {
        Self {
            backend,
            step: step / setting.scale_units(),
            dice: LaneDice::new(backend, 1),
            machines: vec![Liking::default(); setting.machines()],
            totals: Sixteen::default(),
            pulls: 0.0,
            paid: Sixteen::default(),
        }
    }

    #[inline(always)]
    fn draw(&mut self, chosen: &mut ByDay<i32>) {
        let rolls = &self.dice.roll()[0];
        let mut points = Sixteen::all(0.0);
        for day in 0..MAX_LANES {
            points[day] = point_of(rolls[day], self.totals[day]);
        }
        let mut so_far = Sixteen::all(0.0);
        let mut passed = Sixteen::all(0_i64);
        for machine in &self.machines {
            for day in 0..MAX_LANES {
                so_far[day] += machine.weight[day];
                passed[day] += i64::from(so_far[day] <= points[day]);
            }
        }
        for day in 0..MAX_LANES {
            chosen[day] = passed[day] as i32;
        }
    }

    #[inline(always)]
    fn move_preferences(&mut self, pulled: &ByDay<i32>, rewards: &ByDay<i32>) {
        self.pulls += 1.0;
        let mut changes = Sixteen::all(0.0);
        let mut by_weight = Sixteen::all(0.0);
        let mut pulled_numbers = Sixteen::all(0.0);
        for day in 0..MAX_LANES {
            let reward = f64::from(rewards[day]);
            self.paid[day] += reward;
            changes[day] = self.step * (reward - self.paid[day] / self.pulls);
            by_weight[day] = changes[day] / self.totals[day];
            pulled_numbers[day] = f64::from(pulled[day]);
        }

        let mut highest = Sixteen::all(f64::NEG_INFINITY);
        for (number, machine) in (0..).map(|it: i32| f64::from(it)).zip(&mut self.machines) {
            for day in 0..MAX_LANES {
                let gain = if pulled_numbers[day] == number { changes[day] } else { 0.0 };
                let loss = by_weight[day] * machine.weight[day];
                machine.preference[day] = machine.preference[day] + gain - loss;
                highest[day] = greater(highest[day], machine.preference[day]);
            }
        }
        let mut totals = Sixteen::all(0.0);
        for machine in &mut self.machines {
            for day in 0..MAX_LANES {
                machine.weight[day] = weight_of(machine.preference[day] - highest[day]);
                totals[day] += machine.weight[day];
            }
        }
        self.totals = totals;
    }
}

impl LanePolicy for GradientLanes {
    fn most_days(&self) -> usize {
        MAX_LANES
    }

    fn start_days(&mut self, mut streams: Vec<Stream>) {
        self.dice.start_days(&mut streams.iter_mut().map(Dice::seeded_by));
        self.machines.fill(Liking { preference: Sixteen::all(0.0), weight: Sixteen::all(1.0) });
        self.totals.fill(self.machines.len() as f64);
        self.pulls = 0.0;
        self.paid.fill(0.0);
    }

    fn choose(&mut self, _: usize, machines: &mut ByDay<i32>) {
        vectorize!(self.backend, _ => self.draw(machines));
    }

    fn observe(&mut self, machines: &ByDay<i32>, payouts: &Payouts) {
        vectorize!(self.backend, _ => self.move_preferences(machines, &payouts.units));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(crate::engine::seeded(1000))]

        #[test]
        fn a_weight_is_as_close_as_it_says(x in LEAST_EXPONENT..0.0) {
            prop_assert!((weight_of(x) / libm::exp(x) - 1.0).abs() < 1e-8);
        }
    }
}
