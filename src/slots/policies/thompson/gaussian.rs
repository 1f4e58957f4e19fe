//! On Gaussian arms: each machine once, and then the highest `mean + z / √n`, in standard deviations
//! and with `z` normal. A roll gives the `z` of two machines.

use crate::engine::Stream;
use crate::engine::simd::{Backend, MAX_LANES, vectorize};
use crate::slots::dice::{Dice, LaneDice, OwnDice};
use crate::slots::lanes::{ByDay, LanePolicy, Party, Payouts, Sixteen};
use crate::slots::normal::{draw_normals, exponential_of, normals_of};
use crate::slots::policies::ranking::{LaneLeaders, Takings, first_greatest};
use crate::slots::policy::{Policy, Prize, Setting};
use fearless_simd::prelude::*;

/// The posterior of a machine's mean.
#[derive(Clone, Copy)]
struct Bell<T> {
    centre: T,
    width: T,
}

const UNTRIED: Bell<f32> = Bell { centre: f32::INFINITY, width: 0.0 };

impl Bell<f32> {
    /// From `takings` in units, each of which is this `share` of a standard deviation.
    #[inline(always)]
    fn of(takings: Takings, share: f64) -> Self {
        let inverse = 1.0 / takings.pulls;
        Self { centre: (takings.paid * inverse * share) as f32, width: (inverse as f32).sqrt() }
    }
}

pub(crate) struct GaussianThompson {
    unit_share: f64,
    dice: OwnDice,
    takings: Vec<Takings>,
    bells: Vec<Bell<f32>>,
}

impl GaussianThompson {
    pub fn new(setting: &Setting) -> Self {
        Self {
            unit_share: 1.0 / setting.scale_units(),
            dice: OwnDice::default(),
            takings: vec![Takings::default(); setting.machines()],
            bells: vec![UNTRIED; setting.machines()],
        }
    }
}

impl Policy for GaussianThompson {
    fn start_day(&mut self) {
        self.dice.start_day();
        self.takings.fill(Takings::default());
        self.bells.fill(UNTRIED);
    }

    fn choose(&mut self, stream: &mut Stream) -> usize {
        let dice = self.dice.of(stream);
        let rolls = std::iter::repeat_with(|| dice.roll());
        let normals = rolls.flat_map(|roll| normals_of(roll, exponential_of(roll)));
        first_greatest(self.bells.iter().zip(normals).map(|(bell, z)| bell.centre + z * bell.width))
    }

    fn observe(&mut self, machine: usize, prize: Prize) {
        let takings = self.takings[machine].add(prize.units.into());
        self.bells[machine] = Bell::of(takings, self.unit_share);
    }
}

pub(crate) struct GaussianThompsonLanes {
    backend: Backend,
    unit_share: f64,
    party: Party,
    dice: LaneDice,
    /// Day after day, for each machine.
    takings: Vec<Takings>,
    /// For each machine.
    bells: Vec<Bell<Sixteen<f32>>>,
    normals: Vec<Sixteen<f32>>,
}

impl GaussianThompsonLanes {
    const UNTRIED: Bell<Sixteen<f32>> =
        Bell { centre: Sixteen::all(UNTRIED.centre), width: Sixteen::all(UNTRIED.width) };

    pub fn new(setting: &Setting, backend: Backend) -> Self {
        let pairs = setting.machines().div_ceil(2);
        Self {
            backend,
            unit_share: 1.0 / setting.scale_units(),
            party: Party::default(),
            dice: LaneDice::new(backend, pairs),
            takings: Vec::new(),
            bells: vec![Self::UNTRIED; setting.machines()],
            normals: vec![Sixteen::default(); 2 * pairs],
        }
    }

    #[inline(always)]
    fn find_leaders<S: Simd>(&self, simd: S, machines: &mut ByDay<i32>) {
        for first in self.party.vectors(S::f32s::LEN) {
            let mut leaders = LaneLeaders::new(simd);
            for (machine, (bell, z)) in (0..).zip(self.bells.iter().zip(&self.normals)) {
                let centre: S::f32s = bell.centre.load(simd, first);
                let width: S::f32s = bell.width.load(simd, first);
                leaders.offer(machine, centre + z.load::<S, S::f32s>(simd, first) * width);
            }
            machines.store(leaders.machines, first);
        }
    }
}

impl LanePolicy for GaussianThompsonLanes {
    fn most_days(&self) -> usize {
        MAX_LANES
    }

    fn start_days(&mut self, mut streams: Vec<Stream>) {
        self.party = Party::of(streams.len());
        self.dice.start_days(&mut streams.iter_mut().map(Dice::seeded_by));
        self.takings = vec![Takings::default(); streams.len() * self.bells.len()];
        self.bells.fill(Self::UNTRIED);
    }

    fn choose(&mut self, _: usize, machines: &mut ByDay<i32>) {
        vectorize!(self.backend, simd => {
            draw_normals(self.dice.roll(), &mut self.normals);
            self.find_leaders(simd, machines);
        });
    }

    fn observe(&mut self, machines: &ByDay<i32>, payouts: &Payouts) {
        let takings = self.takings.chunks_exact_mut(self.bells.len());
        for (day, takings) in (0..MAX_LANES).zip(takings) {
            let machine = machines[day] as usize;
            let new = Bell::of(takings[machine].add(payouts.units[day].into()), self.unit_share);
            self.bells[machine].centre[day] = new.centre;
            self.bells[machine].width[day] = new.width;
        }
    }
}
