//! The machine most likely to be the best one, exactly, over every order of the machines.
//!
//! Let `L[m][k]` be the likelihood of today's results on machine `m` if it is row `k`, with row 0
//! the best. The *weight* of `m`, its chance of being the best up to a common factor, is `L[m][0]`
//! times the permanent of `L` without that line and column. Pulling the current machine `c` changes
//! only `L[c]`, in which each of those permanents is linear. So their coefficients are worked out
//! once for each change of machine, and each pull after that is a few dot products.

mod subsets;

use super::grid::Grid;
use super::ranking::first_greatest;
use crate::engine::Stream;
use crate::engine::simd::{Backend, load, store, vectorize};
use crate::slots::machines::Machines;
use crate::slots::policy::{Policy, Prize};
use fearless_simd::f64x4;
use fearless_simd::prelude::*;
use subsets::{SIDE, Square, Subsets};

/// Keeps a product of sixteen likelihoods above the least float.
const LEAST_LIKELIHOOD: f64 = 1e-18;
/// A change of machine is dear, so the current one wins unless another is better by more than
/// rounding.
const FAVOUR: f64 = 1.0 + 1e-9;

pub(crate) struct Posterior {
    backend: Backend,
    machines: usize,
    /// For each prize, its chance under each row.
    chances: Vec<[f64; SIDE]>,
    /// `L`, with each machine's greatest likelihood scaled to 1.
    likelihoods: Square,
    /// The machine `c` that the coefficients are for.
    current: Option<usize>,
    /// The coefficient of `L[c][0]` in the weight of `c`, which has no other.
    own_coefficient: f64,
    /// For each row `k`, the coefficient of `L[c][k]` in the weight of each other machine.
    coefficients: Square,
    subsets: Subsets,
    next: usize,
}

impl Posterior {
    /// The work doubles with each machine.
    pub const MOST_MACHINES: usize = SIDE;

    pub fn new(machines: &Machines, backend: Backend) -> Self {
        Self::on_chances(Grid::of(machines), machines.outcomes(), backend)
    }

    pub(super) fn on_chances(table: Grid, prizes: &[f64], backend: Backend) -> Self {
        let table = table.best_first(prizes);
        let mut chances = vec![[0.0; SIDE]; prizes.len()];
        for (row, of_row) in table.rows().enumerate() {
            for (of_prize, &chance) in chances.iter_mut().zip(of_row) {
                of_prize[row] = chance;
            }
        }
        Self {
            backend,
            machines: table.height(),
            chances,
            likelihoods: [[1.0; SIDE]; SIDE],
            current: None,
            own_coefficient: 0.0,
            coefficients: Square::default(),
            subsets: Subsets::new(table.height() - 1),
            next: 0,
        }
    }

    /// Works out the coefficients for the machine `current`.
    #[inline(never)]
    fn settle_on(&mut self, current: usize) {
        let others = self.machines - 1;
        let machine_on = |line: usize| line + usize::from(line >= current);
        // The other machines, on the rows but the best.
        let mut matrix = Square::default();
        for (line, cells) in matrix[..others].iter_mut().enumerate() {
            cells[..SIDE - 1].copy_from_slice(&self.likelihoods[machine_on(line)][1..]);
        }
        let mut minors = Square::default();
        self.own_coefficient =
            vectorize!(self.backend, simd => self.subsets.solve(simd, &matrix, &mut minors));
        for coefficients in &mut self.coefficients {
            coefficients[current] = 0.0;
        }
        for (line, minors) in minors[..others].iter().enumerate() {
            let machine = machine_on(line);
            let as_the_best = self.likelihoods[machine][0];
            for (coefficients, minor) in self.coefficients[1..].iter_mut().zip(minors) {
                coefficients[machine] = as_the_best * minor;
            }
        }
        self.current = Some(current);
    }

    /// Takes a prize into the likelihoods of the machine that paid it.
    #[inline(always)]
    fn update<S: Simd, const VECTORS: usize>(&mut self, simd: S, machine: usize, prize: Prize) {
        let likelihoods = &mut self.likelihoods[machine];
        let chances = &self.chances[prize.index()];
        let mut products = [f64x4::splat(simd, 0.0); VECTORS];
        let mut greatest = f64x4::splat(simd, 0.0);
        for (nth, product) in products.iter_mut().enumerate() {
            let likelihoods: f64x4<S> = load(simd, likelihoods, 4 * nth);
            *product = likelihoods * load::<S, f64x4<S>>(simd, chances, 4 * nth);
            greatest = greatest.max(*product);
        }
        let scale = 1.0 / greatest.reduce_max();
        for (nth, product) in products.into_iter().enumerate() {
            store((product * scale).max(LEAST_LIKELIHOOD), likelihoods, 4 * nth);
        }
    }

    /// The weights of the other machines, with 0 for the current one.
    #[inline(always)]
    fn other_weights<S: Simd, const VECTORS: usize>(
        &self,
        simd: S,
        current: usize,
    ) -> [f64x4<S>; VECTORS] {
        let mut weights = [f64x4::splat(simd, 0.0); VECTORS];
        let rows = self.coefficients[1..self.machines].iter().zip(&self.likelihoods[current][1..]);
        for (coefficients, &likelihood) in rows {
            for (nth, weights) in weights.iter_mut().enumerate() {
                *weights += load::<S, f64x4<S>>(simd, coefficients, 4 * nth) * likelihood;
            }
        }
        weights
    }

    fn own_weight(&self, current: usize) -> f64 {
        self.own_coefficient * self.likelihoods[current][0]
    }

    /// Takes in a prize of the current machine, and finds the next, on `4 × VECTORS` machines at most.
    #[inline(always)]
    fn advance<S: Simd, const VECTORS: usize>(&mut self, simd: S, current: usize, prize: Prize) {
        self.update::<S, VECTORS>(simd, current, prize);
        let own = self.own_weight(current) * FAVOUR;
        let others = self.other_weights::<S, VECTORS>(simd, current);
        let mut greatest = others[0];
        for weights in others {
            greatest = greatest.max(weights);
        }
        self.next = current;
        if greatest.simd_ge(own).any_true() {
            let mut weights = [0.0; SIDE];
            for (nth, others) in others.into_iter().enumerate() {
                store(others, &mut weights, 4 * nth);
            }
            weights[current] = own;
            self.next = first_greatest(weights);
        }
    }
}

impl Policy for Posterior {
    fn start_day(&mut self) {
        self.likelihoods = [[1.0; SIDE]; SIDE];
        self.current = None;
        self.next = 0;
    }

    #[inline]
    fn choose(&mut self, _: &mut Stream) -> usize {
        self.next
    }

    fn observe(&mut self, machine: usize, prize: Prize) {
        if self.current != Some(machine) {
            self.settle_on(machine);
        }
        vectorize!(self.backend, simd => match self.machines.div_ceil(4) {
            1 => self.advance::<_, 1>(simd, machine, prize),
            2 => self.advance::<_, 2>(simd, machine, prize),
            3 => self.advance::<_, 3>(simd, machine, prize),
            _ => self.advance::<_, 4>(simd, machine, prize),
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::combinations::members;
    use crate::slots::policy::Setting;
    use proptest::prelude::*;

    /// The plain twin: the weight of every way to give the `free` rows to `machines`.
    fn permanent(machines: &[[f64; SIDE]], free: u64) -> f64 {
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
            let setting = Setting::known(machines.clone(), 100).unwrap();
            let mut policy = Posterior::new(&machines, Backend::chosen());
            for (machine, prize) in pulls {
                policy.observe(machine % rows.len(), setting.prize_at(prize));
            }
            let current = policy.current.unwrap();
            let mut weights = vectorize!(Backend::chosen(), simd => {
                policy.other_weights::<_, 2>(simd, current).map(<[f64; 4]>::from).concat()
            });
            weights[current] = policy.own_weight(current);
            for (best, weight) in weights[..rows.len()].iter().enumerate() {
                let mut others = policy.likelihoods[..rows.len()].to_vec();
                let expected = others.remove(best)[0] * permanent(&others, (1 << rows.len()) - 2);
                prop_assert!((weight / expected - 1.0).abs() < 1e-9);
                prop_assert!(*weight <= weights[policy.next] * FAVOUR);
            }
        }
    }
}
