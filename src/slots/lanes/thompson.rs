//! `thompson` in lanes: a vector of gamma variates for each machine and outcome.

use super::driver::Lanes;
use crate::engine::Stream;
use crate::engine::simd::load;
use crate::slots::day::Day;
use crate::slots::policies::gamma::Gammas;
use crate::slots::policy::Setting;
use fearless_simd::prelude::*;

/// A machine's *tag* is its number above this many bits of its row.
const ROW_BITS: u32 = 8;

pub(super) fn worths(setting: &Setting) -> Vec<f32> {
    setting.all_prizes().map(|prize| prize.worth as f32).collect()
}

pub(super) struct ThompsonLanes<S: Simd> {
    gammas: Gammas,
    streams: Vec<Stream>,
    tags: Vec<S::i32s>,
    pulled: S::i32s,
}

impl<S: Simd> Lanes<S> for ThompsonLanes<S> {
    /// The worth of each outcome.
    type Shared = Vec<f32>;

    #[inline(always)]
    fn new(simd: S, worths: &Vec<f32>, machines: usize, days: &[&Day]) -> Self {
        let tag = |machine: usize| {
            let rows = S::i32s::from_fn(simd, |lane| days[lane].rows[machine].into());
            rows | (machine as i32) << ROW_BITS
        };
        Self {
            gammas: Gammas::new(machines * worths.len(), days.len()),
            streams: days.iter().map(|day| day.choices.clone()).collect(),
            tags: (0..machines).map(tag).collect(),
            pulled: S::i32s::splat(simd, 0),
        }
    }

    #[inline(always)]
    fn choose(&mut self, worths: &Vec<f32>, _: usize) -> S::i32s {
        let simd = self.pulled.token();
        let width = S::f32s::LEN;
        let mut variates = self.gammas.draw(&mut self.streams[..width]).chunks_exact(width);
        let mut highest = S::i32s::splat(simd, -1);
        let mut chosen = highest;
        for &tag in &self.tags {
            let mut coins = S::f32s::splat(simd, 0.0);
            let mut total = coins;
            for (&worth, variate) in worths.iter().zip(&mut variates) {
                let variate: S::f32s = load(simd, variate, 0);
                coins += variate * worth;
                total += variate;
            }
            // Positive floats compare as their bits do.
            let mean: S::i32s = (coins / total).bitcast();
            chosen = mean.simd_gt(highest).select(tag, chosen);
            highest = highest.max(mean);
        }
        self.pulled = chosen;
        chosen & ((1 << ROW_BITS) - 1)
    }

    #[inline(always)]
    fn observe(&mut self, worths: &Vec<f32>, outcomes: S::i32s) {
        let variates = (self.pulled >> ROW_BITS) * worths.len() as i32 + outcomes;
        for (lane, &variate) in variates.as_slice().iter().enumerate() {
            self.gammas.raise_shape(variate as usize * S::i32s::LEN + lane);
        }
    }
}
