//! On machines with a few prizes.
//!
//! It draws each machine's chances from their Dirichlet posterior under a uniform prior, and pulls
//! the machine whose draw has the highest mean. A Dirichlet draw is a gamma variate for each outcome,
//! divided by their sum. A variate's shape is one more than the times that its outcome has come.

use crate::engine::Stream;
use crate::engine::simd::{Backend, vectorize};
use crate::slots::dice::{Dice, LaneDice, OwnDice};
use crate::slots::lanes::{ByDay, LanePolicy, Payouts, Sixteen};
use crate::slots::policies::gamma::{LaneGammas, SingleGammas};
use crate::slots::policies::ranking::first_greatest;
use crate::slots::policy::{Policy, Prize, Setting};
use fearless_simd::prelude::*;
use std::array;

fn units_by_outcome(setting: &Setting) -> Vec<f32> {
    setting.all_prizes().map(|prize| prize.units as f32).collect()
}

/// Adds one to a shape. It is counted apart from its float, which would stall at 2^24.
#[inline(always)]
fn raise(shape: &mut i32) -> f32 {
    *shape += 1;
    *shape as f32
}

pub(crate) struct Thompson {
    units: Vec<f32>,
    dice: OwnDice,
    /// Machine after machine, for each outcome.
    gammas: SingleGammas,
    shapes: Vec<i32>,
}

impl Thompson {
    pub fn new(setting: &Setting, backend: Backend) -> Self {
        let units = units_by_outcome(setting);
        let shapes = vec![1; setting.machines() * units.len()];
        let gammas = SingleGammas::new(shapes.len(), backend);
        Self { units, dice: OwnDice::default(), gammas, shapes }
    }
}

impl Policy for Thompson {
    fn start_day(&mut self) {
        self.dice.start_day();
        self.gammas.reset();
        self.shapes.fill(1);
    }

    fn choose(&mut self, stream: &mut Stream) -> usize {
        let mean = |variates: &[f32]| {
            let mut paid = 0.0;
            let mut total = variates[0];
            for (variate, units) in variates[1..].iter().zip(&self.units[1..]) {
                paid += variate * units;
                total += variate;
            }
            paid / total
        };
        let variates = self.gammas.draw(self.dice.of(stream));
        let means = variates.chunks_exact(self.units.len()).map(mean);
        // Positive floats compare as their bits do, and those need no branch.
        first_greatest(means.map(f32::to_bits))
    }

    fn observe(&mut self, machine: usize, prize: Prize) {
        let variate = machine * self.units.len() + prize.index();
        self.gammas.set_shape(variate, raise(&mut self.shapes[variate]));
    }
}

pub(crate) struct ThompsonLanes {
    backend: Backend,
    machines: usize,
    units: Vec<f32>,
    dice: LaneDice,
    gammas: LaneGammas,
    shapes: Vec<Sixteen<i32>>,
}

impl ThompsonLanes {
    pub fn new(setting: &Setting, backend: Backend) -> Self {
        let units = units_by_outcome(setting);
        let gammas = LaneGammas::new(setting.machines() * units.len(), backend);
        let dice = LaneDice::new(backend, gammas.rolls());
        let shapes = vec![Sixteen::all(1); setting.machines() * units.len()];
        Self { backend, machines: setting.machines(), units, dice, gammas, shapes }
    }
}

impl LanePolicy for ThompsonLanes {
    fn most_days(&self) -> usize {
        LaneGammas::DAYS
    }

    fn start_days(&mut self, mut streams: Vec<Stream>) {
        self.dice.start_days(&mut streams.iter_mut().map(Dice::seeded_by));
        self.gammas.reset();
        self.shapes.fill(Sixteen::all(1));
    }

    fn choose(&mut self, _: usize, machines: &mut ByDay<i32>) {
        let variates = &self.gammas.draw(self.dice.roll())[..self.machines * self.units.len()];
        vectorize!(self.backend, simd => find_highest_means(simd, variates, &self.units, machines));
    }

    fn observe(&mut self, machines: &ByDay<i32>, Payouts { outcomes, .. }: &Payouts) {
        let variate =
            |day: usize| machines[day] as usize * self.units.len() + outcomes[day] as usize;
        let variates = array::from_fn(variate);
        let shapes = array::from_fn(|day| raise(&mut self.shapes[variates[day]][day]));
        self.gammas.set_shapes(variates, shapes);
    }
}

#[inline(always)]
fn find_highest_means<S: Simd>(
    simd: S,
    variates: &[Sixteen<f32>],
    units: &[f32],
    machines: &mut ByDay<i32>,
) {
    for first in (0..LaneGammas::DAYS).step_by(S::f32s::LEN) {
        let mut highest = S::i32s::splat(simd, -1);
        let mut chosen = S::i32s::splat(simd, 0);
        for (machine, variates) in (0..).zip(variates.chunks_exact(units.len())) {
            let mut paid = S::f32s::splat(simd, 0.0);
            let mut total: S::f32s = variates[0].load(simd, first);
            for (variate, &units) in variates[1..].iter().zip(&units[1..]) {
                let variate: S::f32s = variate.load(simd, first);
                paid += variate * units;
                total += variate;
            }
            let mean: S::i32s = (paid / total).bitcast();
            chosen = mean.simd_gt(highest).select(S::i32s::splat(simd, machine), chosen);
            highest = highest.max(mean);
        }
        machines.store(chosen, first);
    }
}
