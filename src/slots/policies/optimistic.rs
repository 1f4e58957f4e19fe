//! Policies that pull the machine with the highest upper confidence bound. Their bounds assume
//! prizes from 0 to 1, so prizes count as shares of the largest.

use super::{Ranking, Record, first_greatest};
use crate::engine::Stream;
use crate::slots::{Policy, Prize, Setting};

/// `mean + √(exploration × ln t / n)`, after Auer, Cesa-Bianchi and Fischer. It is computed as
/// `(coins / √n + spread) / √n`, in the single precision of its lane kernel.
pub(crate) struct Ucb1 {
    exploration: f64,
    top_prize: f64,
    pulls: u32,
    machines: Vec<Ucb1Machine>,
}

#[derive(Clone, Copy)]
struct Ucb1Machine {
    pulls: f32,
    coins: f32,
    /// `1 / √pulls`.
    shrink: f32,
}

impl Ucb1 {
    /// The `shrink` of an untried machine: so large that it is pulled first, yet finite.
    pub const UNTRIED: f32 = 1e20;
    const NEW: Ucb1Machine = Ucb1Machine { pulls: 0.0, coins: 0.0, shrink: Self::UNTRIED };

    pub fn new(setting: &Setting, exploration: f64) -> Self {
        Self {
            exploration,
            top_prize: setting.top_prize(),
            pulls: 0,
            machines: vec![Self::NEW; setting.machines()],
        }
    }

    pub fn spread(&self, pulls: u32) -> f32 {
        (self.top_prize * (self.exploration * libm::log(pulls.max(2).into())).sqrt()) as f32
    }
}

impl Policy for Ucb1 {
    fn start_day(&mut self) {
        self.pulls = 0;
        self.machines.fill(Self::NEW);
    }

    fn choose(&mut self, _: &mut Stream) -> usize {
        let spread = self.spread(self.pulls);
        first_greatest(
            self.machines
                .iter()
                .map(|machine| (machine.coins * machine.shrink + spread) * machine.shrink),
        )
    }

    fn observe(&mut self, machine: usize, prize: Prize) {
        let machine = &mut self.machines[machine];
        machine.pulls += 1.0;
        machine.coins += prize.coins() as f32;
        machine.shrink = 1.0 / machine.pulls.sqrt();
        self.pulls += 1;
    }
}

/// `mean + √(max(0, ln(T / (K n))) / n)` for `T` pulls on `K` machines, after Audibert and Bubeck.
pub(crate) struct Moss {
    fair_share: f64,
    top_prize: f64,
    ranking: Ranking,
}

impl Moss {
    pub fn new(setting: &Setting) -> Self {
        let fair_share = f64::from(setting.pulls()) / setting.machines() as f64;
        Self {
            fair_share,
            top_prize: setting.top_prize(),
            ranking: Ranking::new(setting.machines()),
        }
    }
}

impl Policy for Moss {
    fn start_day(&mut self) {
        self.ranking.clear();
    }

    fn choose(&mut self, _: &mut Stream) -> usize {
        self.ranking.first()
    }

    fn observe(&mut self, machine: usize, prize: Prize) {
        let bonus = |pulls: f64| (libm::log(self.fair_share / pulls).max(0.0) / pulls).sqrt();
        self.ranking.add(machine, prize.coins() / self.top_prize, |record| {
            record.mean() + bonus(record.pulls)
        });
    }
}

/// The largest `q` with `n × KL(mean, q) ≤ ln t`, after Garivier and Cappé.
pub(crate) struct KlUcb {
    top_prize: f64,
    pulls: f64,
    /// The index of each machine is `p ln p + (1 − p) ln(1 − p)` of its mean `p`.
    ranking: Ranking,
    last: usize,
}

impl KlUcb {
    pub fn new(setting: &Setting) -> Self {
        Self {
            top_prize: setting.top_prize(),
            pulls: 0.0,
            ranking: Ranking::new(setting.machines()),
            last: 0,
        }
    }

    /// `KL(mean, q) − ln t / n`, which is negative below the machine's bound, given `ln q` and `ln(1 − q)`.
    fn excess(&self, machine: usize, logs: (f64, f64), log_pulls: f64) -> f64 {
        let Record { pulls, coins } = self.ranking.records[machine];
        self.ranking.indices[machine]
            - (coins * logs.0 + (pulls - coins) * logs.1 + log_pulls) / pulls
    }

    /// A machine's bound and its two logarithms. Newton's method comes down on it from above.
    fn bound(&self, machine: usize, log_pulls: f64) -> (f64, (f64, f64)) {
        let record = self.ranking.records[machine];
        let (p, radius) = (record.mean(), log_pulls / record.pulls);
        let is_near_one = 1.0 - libm::exp((self.ranking.indices[machine] - radius) / (1.0 - p));
        let mut q = (p + (radius / 2.0).sqrt())
            .min(p + radius + (radius * (radius + 2.0 * p)).sqrt())
            .min(is_near_one)
            .min(1.0 - 1e-12);
        loop {
            let logs = (libm::log(q), libm::log(1.0 - q));
            let step = self.excess(machine, logs, log_pulls) * q * (1.0 - q) / (q - p);
            if q <= p || step.is_nan() || step < 1e-7 * (1.0 - q) + 1e-14 {
                return (q, logs);
            }
            q -= step;
        }
    }
}

impl Policy for KlUcb {
    fn start_day(&mut self) {
        self.pulls = 0.0;
        self.ranking.clear();
    }

    /// Solves for the last machine's bound, and for another's only if that is seen to be higher.
    fn choose(&mut self, _: &mut Stream) -> usize {
        let records = &self.ranking.records;
        if let Some(untried) = records.iter().position(|record| record.pulls == 0.0) {
            return untried;
        }
        let log_pulls = libm::log(self.pulls);
        let (mut best, (mut q, mut logs)) = (self.last, self.bound(self.last, log_pulls));
        for (machine, record) in
            records.iter().enumerate().filter(|&(machine, _)| machine != self.last)
        {
            if record.coins > q * record.pulls || self.excess(machine, logs, log_pulls) < 0.0 {
                (best, (q, logs)) = (machine, self.bound(machine, log_pulls));
            }
        }
        best
    }

    fn observe(&mut self, machine: usize, prize: Prize) {
        let term = |p: f64| if p > 0.0 { p * libm::log(p) } else { 0.0 };
        self.ranking.add(machine, prize.coins() / self.top_prize, |record| {
            term(record.mean()) + term(1.0 - record.mean())
        });
        (self.last, self.pulls) = (machine, self.pulls + 1.0);
    }
}
