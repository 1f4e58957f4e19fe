//! `thompson` in lanes: a vector of gamma variates for each machine and prize, with a day in each lane.

use super::Lanes;
use crate::engine::Stream;
use crate::engine::simd::load;
use crate::slots::Day;
use crate::slots::gamma::Gammas;
use fearless_simd::prelude::*;

pub(super) struct ThompsonLanes<S: Simd> {
    gammas: Gammas,
    streams: Vec<Stream>,
    /// `machine << 8 | row`, for each machine and for the one that was pulled.
    tags: Vec<S::i32s>,
    pulled: S::i32s,
}

impl<S: Simd> Lanes<S> for ThompsonLanes<S> {
    /// The prizes.
    type Shared = Vec<f32>;

    #[inline(always)]
    fn new(simd: S, prizes: &Vec<f32>, days: &[&Day]) -> Self {
        let machines = days[0].rows.len();
        let tag = |machine: usize| {
            S::i32s::from_fn(simd, |lane| (machine << 8 | days[lane].rows[machine]) as i32)
        };
        Self {
            gammas: Gammas::new(machines * prizes.len(), days.len()),
            streams: days.iter().map(|day| day.chance.clone()).collect(),
            tags: (0..machines).map(tag).collect(),
            pulled: S::i32s::splat(simd, 0),
        }
    }

    #[inline(always)]
    fn choose(&mut self, prizes: &Vec<f32>, _: usize) -> S::i32s {
        let (simd, width) = (self.pulled.token(), S::f32s::LEN);
        let mut variates = self.gammas.draw(&mut self.streams[..width]).chunks_exact(width);
        let (mut highest, zero) = (S::i32s::splat(simd, -1), S::f32s::splat(simd, 0.0));
        let mut chosen = highest;
        for &tag in &self.tags {
            let (mut coins, mut total) = (zero, zero);
            for (&prize, variate) in prizes.iter().zip(&mut variates) {
                let variate: S::f32s = load(simd, variate, 0);
                (coins, total) = (coins + variate * prize, total + variate);
            }
            let mean: S::i32s = (coins / total).bitcast();
            chosen = mean.simd_gt(highest).select(tag, chosen);
            highest = highest.max(mean);
        }
        self.pulled = chosen;
        chosen & 0xff
    }

    #[inline(always)]
    fn observe(&mut self, all_prizes: &Vec<f32>, prizes: S::i32s) {
        let variates = (self.pulled >> 8) * all_prizes.len() as i32 + prizes;
        for (lane, &variate) in variates.as_slice().iter().enumerate() {
            self.gammas.raise_shape(variate as usize * S::i32s::LEN + lane);
        }
    }
}
