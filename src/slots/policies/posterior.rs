//! The machine most likely to be the best one, exactly, over every order of the machines.
//!
//! Let `L[m][k]` be the likelihood of today's results on machine `m` if it is row `k`, with row 0
//! the best. The chance that `m` is the best is `L[m][0]` times the permanent of `L` without that
//! row and column. Pulling machine `c` changes only `L[c]`, in which each of those permanents is
//! linear. So their coefficients are worked out once for each change of machine, by a dynamic
//! program over the subsets of the rows, and each pull after that is a few dot products.

use super::{best_first, first_greatest};
use crate::engine::Stream;
use crate::engine::combinations::members;
use crate::slots::{Policy, Prize};

/// Keeps a product of sixteen likelihoods above the least float.
const LEAST_LIKELIHOOD: f64 = 1e-18;

pub(crate) struct Posterior {
    /// For each prize, its chance under each row.
    chances: Vec<Vec<f64>>,
    /// `L`, with each machine's greatest likelihood scaled to 1.
    likelihoods: Vec<Vec<f64>>,
    /// The machine `c` that the coefficients are for.
    current: Option<usize>,
    /// For each machine, the coefficients of `L[c]` in the weight of its being the best.
    coefficients: Vec<Vec<f64>>,
    /// For each set of rows: the weight of giving them to the first so many of the other machines,
    /// and of giving the remaining rows to the rest.
    before: Vec<f64>,
    after: Vec<f64>,
}

impl Posterior {
    /// The work doubles with each machine.
    pub const MAX_MACHINES: usize = 16;

    pub fn new(prizes: &[f64], chances: &[Vec<f64>]) -> Self {
        let (rows, machines) = (best_first(prizes, chances), chances.len());
        let chances =
            (0..prizes.len()).map(|prize| rows.iter().map(|row| row[prize]).collect()).collect();
        let (square, subsets) =
            (vec![vec![1.0; machines]; machines], vec![0.0; 1 << (machines - 1)]);
        Self {
            chances,
            likelihoods: square.clone(),
            current: None,
            coefficients: square,
            before: subsets.clone(),
            after: subsets,
        }
    }

    /// Works out the coefficients for machine `current`. In the subsets, bit `k` is row `k + 1`.
    fn settle_on(&mut self, current: usize) {
        let (all, mut rows) =
            (self.after.len() - 1, [[0.0; Self::MAX_MACHINES]; Self::MAX_MACHINES]);
        let others = || (0..self.likelihoods.len()).filter(move |&machine| machine != current);
        rows.iter_mut().zip(others()).for_each(|(row, machine)| {
            row[..self.likelihoods.len() - 1].copy_from_slice(&self.likelihoods[machine][1..])
        });
        let mut minors = [[0.0; Self::MAX_MACHINES]; Self::MAX_MACHINES];
        let (before, after) = (&mut self.before[..=all], &mut self.after[..=all]);
        (before[0], after[all]) = (1.0, 1.0);
        for given in 1..=all {
            let (row, rest) = (
                &rows[(given.count_ones() as usize - 1) % 16],
                &rows[(all ^ given).count_ones() as usize % 16],
            );
            // The same subset is the first machines' in one table, and the last ones' in the other.
            let (mut first, mut last) = (0.0, 0.0);
            for k in members(given as u64) {
                first += before[(given ^ 1 << k) & all] * row[k % 16];
                last += after[(all ^ given ^ 1 << k) & all] * rest[k % 16];
            }
            (before[given], after[all ^ given]) = (first, last);
        }
        for (given, weight) in before[..all].iter().enumerate() {
            let minors = &mut minors[given.count_ones() as usize % 16];
            members((all ^ given) as u64)
                .for_each(|k| minors[k % 16] += weight * after[(given | 1 << k) & all]);
        }
        for (machine, minors) in others().zip(minors) {
            let coefficients = &mut self.coefficients[machine];
            coefficients[0] = 0.0;
            coefficients[1..].iter_mut().zip(minors).for_each(|(coefficient, minor)| {
                *coefficient = self.likelihoods[machine][0] * minor
            });
        }
        self.coefficients[current].fill(0.0);
        self.coefficients[current][0] = after[0];
        self.current = Some(current);
    }

    /// Each machine's chance of being the best, up to a common factor.
    fn weights(&self, current: usize) -> impl Iterator<Item = f64> {
        self.coefficients.iter().map(move |coefficients| {
            coefficients.iter().zip(&self.likelihoods[current]).map(|(a, b)| a * b).sum()
        })
    }
}

impl Policy for Posterior {
    fn start_day(&mut self) {
        self.likelihoods.iter_mut().for_each(|likelihoods| likelihoods.fill(1.0));
        self.current = None;
    }

    fn choose(&mut self, _: &mut Stream) -> usize {
        let Some(current) = self.current else { return 0 };
        // A change of machine is dear, so one that is better only by rounding does not count.
        let favoured =
            |(machine, weight)| if machine == current { weight * (1.0 + 1e-9) } else { weight };
        first_greatest(self.weights(current).enumerate().map(favoured))
    }

    fn observe(&mut self, machine: usize, prize: Prize) {
        if self.current != Some(machine) {
            self.settle_on(machine);
        }
        let (likelihoods, chances) = (&mut self.likelihoods[machine], &self.chances[prize.index()]);
        let scale = 1.0
            / likelihoods
                .iter()
                .zip(chances)
                .map(|(likelihood, chance)| likelihood * chance)
                .fold(0.0, f64::max);
        likelihoods.iter_mut().zip(chances).for_each(|(likelihood, chance)| {
            *likelihood = (*likelihood * chance * scale).max(LEAST_LIKELIHOOD)
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::slots::{Machines, Setting};
    use proptest::prelude::*;

    /// The plain twin: the weight of every way to give the `free` rows to `machines`.
    fn permanent(machines: &[&Vec<f64>], free: u64) -> f64 {
        let Some((first, rest)) = machines.split_first() else { return 1.0 };
        members(free).map(|row| first[row] * permanent(rest, free ^ 1 << row)).sum()
    }

    proptest! {
        #![proptest_config(crate::engine::seeded(100))]

        #[test]
        fn the_weights_are_sums_over_every_order(
            rows in prop::collection::vec([0.0..0.5f64, 0.0..0.5], 2..=7),
            pulls in prop::collection::vec((0..7usize, 0..3usize), 1..40),
        ) {
            let machines = Machines::new(&[1.0, 3.0], &rows).unwrap();
            let (setting, mut policy) = (
                Setting::known(machines.clone(), 100).unwrap(),
                Posterior::new(machines.prizes(), machines.chances()),
            );
            pulls.iter().for_each(|&(machine, prize)| {
                policy.observe(machine % rows.len(), setting.prize_at(prize))
            });
            for (best, weight) in policy.weights(policy.current.unwrap()).enumerate() {
                let mut others: Vec<_> = policy.likelihoods.iter().collect();
                let expected = others.remove(best)[0] * permanent(&others, (1 << rows.len()) - 2);
                prop_assert!((weight / expected - 1.0).abs() < 1e-9);
            }
        }
    }
}
