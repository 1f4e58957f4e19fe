//! KL-UCB, after Garivier and Cappé.
//!
//! A machine's *bound* is the largest `q` with `n × KL(mean, q) ≤ ln t`, and the policy pulls the
//! machine with the highest. Prizes count as shares of the largest.
//!
//! Solving for a bound is dear, so each machine keeps a [`Tangent`], which brackets its bound for
//! two multiplications. Most pulls have a clear leader. Only near ties are [solved](exact).

mod exact;
mod tangent;

use super::ranking::{Podium, Takings};
use crate::engine::Stream;
use crate::slots::policy::{Policy, Prize, Setting};
use std::rc::Rc;
use tangent::{Logs, Tangent};

/// The tangents that may be moved for one choice, before every machine is solved for instead.
const MOST_MOVES: usize = 24;

#[derive(Clone)]
pub(crate) struct KlUcb {
    /// `ln t`, for each number of pulls in a day.
    logs: Rc<[f64]>,
    pulls: usize,
    takings: Vec<Takings>,
    tangents: Vec<Tangent>,
    /// The machines that have not been pulled, a bit for each.
    untried: u64,
    last: usize,
}

impl KlUcb {
    pub fn new(setting: &Setting) -> Self {
        let mut policy = Self {
            logs: (0..setting.pulls()).map(|pulls| libm::log(pulls.into())).collect(),
            pulls: 0,
            takings: vec![Takings::default(); setting.machines()],
            tangents: vec![Tangent::NONE; setting.machines()],
            untried: 0,
            last: 0,
        };
        policy.start_day();
        policy
    }

    /// Takes in a pull on each of several days, whose logarithms then go together.
    ///
    /// A pulled machine's anchor is moved at once. Most would be for the next choice anyway, where
    /// the CPU could not foresee which.
    #[inline(always)]
    pub fn observe_together<const DAYS: usize>(
        days: &mut [Self; DAYS],
        pulls: [(usize, Prize); DAYS],
    ) {
        let mut means = [0.0; DAYS];
        for (nth, day) in days.iter_mut().enumerate() {
            let (machine, prize) = pulls[nth];
            day.last = machine;
            day.pulls += 1;
            day.untried &= !(1 << machine);
            means[nth] = day.takings[machine].add(prize.share).mean();
        }
        let logs = logs_of(&means);
        let mut anchors = [0.0; DAYS];
        for (nth, day) in days.iter_mut().enumerate() {
            let ln_t = day.ln_t();
            let takings = day.takings[day.last];
            let tangent = &mut day.tangents[day.last];
            tangent.update(takings, means[nth], logs[nth]);
            anchors[nth] = tangent.better_anchor(takings, ln_t);
        }
        let logs = logs_of(&anchors);
        for (nth, day) in days.iter_mut().enumerate() {
            day.tangents[day.last].move_to(anchors[nth], logs[nth], day.takings[day.last]);
        }
    }

    #[inline]
    fn ln_t(&self) -> f64 {
        self.logs.get(self.pulls).copied().unwrap_or_else(|| libm::log(self.pulls as f64))
    }

    fn everyone(&self) -> u64 {
        u64::MAX >> (64 - self.takings.len())
    }

    /// The machines that may be chosen, a bit for each. The rest cannot change the choice.
    #[inline]
    fn contenders(&mut self, ln_t: f64) -> u64 {
        // A solved bound may be too high by the tolerance, and so hide a rival that is that little
        // better. That can happen once for each machine. The factor of 2 covers all rounding.
        let near = 2.0 * exact::TOLERANCE * self.takings.len() as f64;
        for _ in 0..MOST_MOVES {
            let podium = Podium::of(self.tangents.iter().map(|tangent| tangent.ceiling(ln_t)));
            let tangent = &mut self.tangents[podium.leader];
            let slack = tangent.slack(podium.highest);
            let needed = podium.highest - slack - near;
            if podium.second < needed {
                return 1 << podium.leader;
            }
            if slack < near {
                let reaches = |tangent: &Tangent| u64::from(tangent.ceiling(ln_t) >= needed);
                return self.tangents.iter().rev().fold(0, |set, it| set << 1 | reaches(it));
            }
            let takings = self.takings[podium.leader];
            let anchor = tangent.better_anchor(takings, ln_t);
            tangent.move_to(anchor, Logs::of(anchor), takings);
        }
        self.everyone()
    }
}

#[inline(always)]
fn logs_of<const DAYS: usize>(numbers: &[f64; DAYS]) -> [Logs; DAYS] {
    let mut logs = [Logs::default(); DAYS];
    for (logs, &number) in logs.iter_mut().zip(numbers) {
        *logs = Logs::of(number);
    }
    logs
}

impl Policy for KlUcb {
    fn start_day(&mut self) {
        self.pulls = 0;
        self.takings.fill(Takings::default());
        self.tangents.fill(Tangent::NONE);
        self.untried = self.everyone();
    }

    #[inline]
    fn choose(&mut self, _: &mut Stream) -> usize {
        if self.untried != 0 {
            return self.untried.trailing_zeros() as usize;
        }
        let ln_t = self.ln_t();
        let contenders = self.contenders(ln_t);
        if contenders.is_power_of_two() {
            return contenders.trailing_zeros() as usize;
        }
        exact::highest(&self.takings, contenders, self.last, ln_t)
    }

    #[inline]
    fn observe(&mut self, machine: usize, prize: Prize) {
        Self::observe_together(std::array::from_mut(self), [(machine, prize)]);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(crate::engine::seeded(60))]

        #[test]
        fn the_choice_is_that_of_solving_for_every_machine(
            // Quarters make ties, and machines that always or never pay.
            quarters in prop::collection::vec(0..=4u64, 2..12),
            prizes in prop::sample::select(vec![&[1.0][..], &[1.0, 2.0, 5.0], &[0.001, 1e6]]),
            seed: u64,
        ) {
            let setting = Setting::unknown(quarters.len(), prizes, 1000).unwrap();
            let mut policy = KlUcb::new(&setting);
            let mut stream = Stream::new(seed);
            for pulls in 0..1500 {
                let machine = policy.choose(&mut stream);
                if pulls >= quarters.len() {
                    let ln_t = libm::log(pulls as f64);
                    let everyone = policy.everyone();
                    let solved = exact::highest(&policy.takings, everyone, policy.last, ln_t);
                    prop_assert_eq!(machine, solved);
                }
                let wins = stream.below(4) < quarters[machine];
                let outcome = if wins { 1 + stream.index(prizes.len()) } else { 0 };
                policy.observe(machine, setting.prize_at(outcome));
            }
        }
    }
}
