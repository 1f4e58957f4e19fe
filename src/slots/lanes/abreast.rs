//! A plain policy in place of a lane form.

use super::{ByDay, DAYS, LanePolicy, Payouts};
use crate::engine::Stream;
use crate::slots::gaussian::GaussianUnits;
use crate::slots::policy::{Policy, Prize, Setting};

/// A copy for each day, of a policy that carries nothing from day to day.
///
/// Within a day each step waits for the one before it. Steps of different days do not, so the CPU
/// overlaps them. That pays where a pull needs a logarithm or an exponential.
pub(crate) struct Abreast<P> {
    fresh: P,
    /// By outcome.
    prizes: Vec<Prize>,
    gaussian: Option<GaussianUnits>,
    days: Vec<(P, Stream)>,
}

impl<P> Abreast<P> {
    pub fn new(fresh: P, setting: &Setting) -> Self {
        let prizes = setting.all_prizes().collect();
        Self { fresh, prizes, gaussian: setting.gaussian, days: Vec::new() }
    }
}

impl<P: Policy + Clone> LanePolicy for Abreast<P> {
    fn start_days(&mut self, streams: Vec<Stream>) {
        self.days = streams.into_iter().map(|stream| (self.fresh.clone(), stream)).collect();
    }

    fn choose(&mut self, _: usize, machines: &mut ByDay<i32>) {
        for ((policy, stream), machine) in self.days.iter_mut().zip(machines.iter_mut()) {
            *machine = policy.choose(stream) as i32;
        }
    }

    fn observe(&mut self, machines: &ByDay<i32>, payouts: &Payouts) {
        for (day, (policy, _)) in (0..DAYS).zip(&mut self.days) {
            let prize = payouts.prize(day, &self.prizes, self.gaussian.as_ref());
            policy.observe(machines[day] as usize, prize);
        }
    }
}
