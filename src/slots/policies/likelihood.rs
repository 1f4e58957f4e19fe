//! The machine most likely to be the best one, each judged alone.

use super::{best_first, first_greatest};
use crate::engine::Stream;
use crate::slots::{Machines, Policy, Prize};

/// A machine's *doubt* is the sum, over the rows but the best, of how much likelier today's results
/// on it are under that row than under the best. The policy pulls the machine with the least.
pub(crate) struct Likelihood {
    /// For each prize, its chance under each other row over its chance under the best.
    pub factors: Vec<Vec<f32>>,
    /// For each machine, the product of today's factors for each other row.
    ratios: Vec<Vec<f32>>,
    doubts: Vec<f32>,
    current: usize,
}

impl Likelihood {
    /// Keeps the ratios clear of the subnormal numbers, which are slow.
    pub const LEAST_RATIO: f32 = 1e-28;

    pub fn new(machines: &Machines) -> Self {
        let rows = best_first(machines.prizes(), machines.chances());
        let factors = (0..machines.prizes().len()).map(|prize| {
            rows[1..].iter().map(|row| (row[prize] / rows[0][prize]) as f32).collect()
        });
        Self {
            factors: factors.collect(),
            ratios: vec![vec![1.0; rows.len() - 1]; rows.len()],
            doubts: vec![0.0; rows.len()],
            current: 0,
        }
    }
}

impl Policy for Likelihood {
    fn start_day(&mut self) {
        self.ratios.iter_mut().for_each(|ratios| ratios.fill(1.0));
        self.doubts.fill((self.ratios.len() - 1) as f32);
        self.current = 0;
    }

    fn choose(&mut self, _: &mut Stream) -> usize {
        let own = self.doubts[self.current];
        if self.doubts.iter().any(|&doubt| doubt < own) {
            self.current = first_greatest(self.doubts.iter().map(|doubt| -doubt));
        }
        self.current
    }

    fn observe(&mut self, machine: usize, prize: Prize) {
        self.doubts[machine] = self.ratios[machine]
            .iter_mut()
            .zip(&self.factors[prize.index()])
            .fold(0.0, |doubt, (ratio, factor)| {
                *ratio = (*ratio * factor).max(Self::LEAST_RATIO);
                doubt + *ratio
            });
    }
}
