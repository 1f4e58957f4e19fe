//! KL-UCB, after Garivier and Cappé.
//!
//! A machine's *bound* is the largest `q` with `n × KL(mean, q) ≤ ln t`, and the policy pulls the
//! machine with the highest. Prizes count as shares of the largest.
//!
//! Solving for a bound is dear, so each machine keeps a [`Tangent`], which brackets its bound for
//! two multiplications. Most pulls have a clear leader. Only near ties are [solved](exact).

mod exact;
mod lanes;
mod tangent;

pub(crate) use lanes::KlUcbLanes;

use super::ranking::{Podium, Takings};
use super::tabled::Tabled;
use crate::engine::Stream;
use crate::slots::policy::{Policy, Prize, Setting};
use tangent::Tangent;

/// The tangents that may be moved for one choice, before every machine is solved for instead.
const MOST_MOVES: usize = 24;

/// A machine whose bound is further than this below another's cannot change the choice.
///
/// A solved bound may be too high by the tolerance, and so hide a rival that is that little better.
/// That can happen once for each machine. The factor of 2 covers all rounding.
#[inline(always)]
fn nearness(machines: usize) -> f64 {
    2.0 * exact::TOLERANCE * machines as f64
}

/// What a day has shown of its machines' bounds.
#[derive(Clone)]
struct Bounds {
    takings: Vec<Takings>,
    tangents: Vec<Tangent>,
    /// The machine that was pulled last.
    last: usize,
    /// Room for a list of machines.
    contenders: Vec<usize>,
}

impl Bounds {
    fn new(machines: usize) -> Self {
        Self {
            takings: vec![Takings::default(); machines],
            tangents: vec![Tangent::NONE; machines],
            last: 0,
            contenders: vec![0; machines],
        }
    }

    /// The machine with the highest bound. Each must have been pulled.
    #[inline]
    fn highest(&mut self, ln_t: f64) -> usize {
        let near = nearness(self.takings.len());
        for _ in 0..MOST_MOVES {
            let podium = Podium::of(self.tangents.iter().map(|tangent| tangent.ceiling(ln_t)));
            let leader = podium.leader;
            let slack = self.tangents[leader].slack(podium.highest);
            let needed = podium.highest - slack - near;
            if podium.second < needed {
                return leader;
            }
            // The rest cannot change the choice.
            let count = self.list_contenders(needed, ln_t);
            let contenders = &self.contenders[..count];
            // No tangent can tell machines with the same takings apart.
            let takings = self.takings[leader];
            if slack < near || contenders.iter().all(|&rival| self.takings[rival] == takings) {
                return exact::highest(&self.takings, contenders, self.last, ln_t);
            }
            self.tangents[leader] = self.tangents[leader].nearer(takings, ln_t);
        }
        self.solve_for_all(ln_t)
    }

    /// Lists the machines whose ceilings reach what is `needed`, and returns their number.
    #[inline]
    fn list_contenders(&mut self, needed: f64, ln_t: f64) -> usize {
        let mut count = 0;
        for (machine, tangent) in self.tangents.iter().enumerate() {
            self.contenders[count] = machine;
            count += usize::from(tangent.ceiling(ln_t) >= needed);
        }
        count
    }

    #[cold]
    fn solve_for_all(&self, ln_t: f64) -> usize {
        exact::highest(&self.takings, &Vec::from_iter(0..self.takings.len()), self.last, ln_t)
    }
}

pub(crate) struct KlUcb {
    /// `ln t`.
    logs: Tabled,
    pulls: usize,
    bounds: Bounds,
    /// The first machine that is untried, or the number of machines.
    untried: usize,
}

impl KlUcb {
    pub fn new(setting: &Setting) -> Self {
        let logs = Tabled::new(setting.pulls(), libm::log);
        Self { logs, pulls: 0, bounds: Bounds::new(setting.machines()), untried: 0 }
    }
}

impl Policy for KlUcb {
    fn start_day(&mut self) {
        self.pulls = 0;
        self.bounds.takings.fill(Takings::default());
        self.bounds.tangents.fill(Tangent::NONE);
        self.untried = 0;
    }

    #[inline]
    fn choose(&mut self, _: &mut Stream) -> usize {
        if self.untried < self.bounds.takings.len() {
            return self.untried;
        }
        self.bounds.highest(self.logs.at(self.pulls))
    }

    #[inline]
    fn observe(&mut self, machine: usize, prize: Prize) {
        self.pulls += 1;
        let ln_t = self.logs.at(self.pulls);
        let bounds = &mut self.bounds;
        bounds.last = machine;
        let takings = bounds.takings[machine].add(prize.share);
        bounds.tangents[machine] = bounds.tangents[machine].after_pull(takings, ln_t);
        while bounds.takings.get(self.untried).is_some_and(|takings| takings.pulls > 0.0) {
            self.untried += 1;
        }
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
                    prop_assert_eq!(machine, policy.bounds.solve_for_all(ln_t));
                }
                let wins = stream.below(4) < quarters[machine];
                let outcome = if wins { 1 + stream.index(prizes.len()) } else { 0 };
                policy.observe(machine, setting.prize_at(outcome));
            }
        }
    }
}
