//! Policies that draw a machine in proportion to the exponential of a score. Prizes count as shares
//! of the largest, and Gaussian rewards in standard deviations.

use super::ranking::Takings;
use crate::engine::Stream;
use crate::slots::policy::{Policy, Prize, Setting};
use std::ops::Range;

/// Totals of the weights that are far from both overflow and underflow.
const SAFE_TOTALS: Range<f64> = 1e-100..1e100;

/// Machines with a weight of `exp(score)` each.
#[derive(Clone)]
struct Lottery {
    tickets: Vec<Ticket>,
    /// Taken off every score, which changes no chance and keeps the weights in range.
    base: f64,
    total: f64,
}

#[derive(Clone, Copy)]
struct Ticket {
    score: f64,
    weight: f64,
}

impl Lottery {
    const BLANK: Ticket = Ticket { score: 0.0, weight: 1.0 };

    fn new(machines: usize) -> Self {
        Self { tickets: vec![Self::BLANK; machines], base: 0.0, total: machines as f64 }
    }

    fn clear(&mut self) {
        self.tickets.fill(Self::BLANK);
        self.base = 0.0;
        self.add_up();
    }

    #[inline]
    fn set_score(&mut self, machine: usize, score: f64) {
        self.tickets[machine] = Ticket { score, weight: libm::exp(score - self.base) };
        self.add_up();
        if !SAFE_TOTALS.contains(&self.total) {
            self.move_base();
        }
    }

    #[inline]
    fn add_up(&mut self) {
        self.total = self.tickets.iter().map(|ticket| ticket.weight).sum();
    }

    #[cold]
    fn move_base(&mut self) {
        self.base = self.tickets.iter().map(|ticket| ticket.score).fold(0.0, f64::max);
        for ticket in &mut self.tickets {
            ticket.weight = libm::exp(ticket.score - self.base);
        }
        self.add_up();
    }

    #[inline]
    fn chance(&self, machine: usize) -> f64 {
        self.tickets[machine].weight / self.total
    }

    #[inline]
    fn draw(&self, stream: &mut Stream) -> usize {
        let point = stream.fraction() * self.total;
        let mut so_far = 0.0;
        let mut passed = 0;
        for ticket in &self.tickets[..self.tickets.len() - 1] {
            so_far += ticket.weight;
            passed += usize::from(so_far <= point);
        }
        passed
    }
}

/// Each machine once, and then each in proportion to `exp(mean / temperature)`: Boltzmann
/// exploration, as in Sutton and Barto.
#[derive(Clone)]
pub(crate) struct Softmax {
    temperature: f64,
    takings: Vec<Takings>,
    /// The first machine that is untried, or the number of machines.
    untried: usize,
    lottery: Lottery,
}

impl Softmax {
    pub fn new(setting: &Setting, temperature: f64) -> Self {
        Self {
            temperature,
            takings: vec![Takings::default(); setting.machines()],
            untried: 0,
            lottery: Lottery::new(setting.machines()),
        }
    }
}

impl Policy for Softmax {
    fn start_day(&mut self) {
        self.takings.fill(Takings::default());
        self.untried = 0;
        self.lottery.clear();
    }

    #[inline]
    fn choose(&mut self, stream: &mut Stream) -> usize {
        if self.untried < self.takings.len() { self.untried } else { self.lottery.draw(stream) }
    }

    #[inline]
    fn observe(&mut self, machine: usize, prize: Prize) {
        let takings = self.takings[machine].add(prize.share);
        self.lottery.set_score(machine, takings.paid / (takings.pulls * self.temperature));
        while self.takings.get(self.untried).is_some_and(|takings| takings.pulls > 0.0) {
            self.untried += 1;
        }
    }
}

/// Any machine with chance `gamma`, and otherwise one drawn by weight. A prize `x` from a machine
/// that had the chance `p` multiplies its weight by `exp(gamma × x / (p K))`, on `K` machines.
/// After Auer, Cesa-Bianchi, Freund and Schapire.
#[derive(Clone)]
pub(crate) struct Exp3 {
    gamma: f64,
    /// `gamma / K`: the least chance of a machine.
    floor: f64,
    lottery: Lottery,
}

impl Exp3 {
    pub fn new(setting: &Setting, gamma: f64) -> Self {
        let floor = gamma / setting.machines() as f64;
        Self { gamma, floor, lottery: Lottery::new(setting.machines()) }
    }
}

impl Policy for Exp3 {
    fn start_day(&mut self) {
        self.lottery.clear();
    }

    #[inline]
    fn choose(&mut self, stream: &mut Stream) -> usize {
        if stream.fraction() < self.gamma {
            stream.index(self.lottery.tickets.len())
        } else {
            self.lottery.draw(stream)
        }
    }

    #[inline]
    fn observe(&mut self, machine: usize, prize: Prize) {
        let chance = (1.0 - self.gamma) * self.lottery.chance(machine) + self.floor;
        let gain = self.floor * prize.share / chance;
        self.lottery.set_score(machine, self.lottery.tickets[machine].score + gain);
    }
}
