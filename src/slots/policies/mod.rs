//! The built-in policies. Ties go to the first machine, which is a random one.

mod gibbs;
mod learner;
mod likelihood;
mod mixture;
mod optimistic;
mod posterior;
mod running_sum;
mod simple;
mod thompson;

pub(super) use learner::Learner;
pub(super) use likelihood::Likelihood;
pub(super) use optimistic::{KlUcb, Moss, Ucb1};
pub(super) use posterior::Posterior;
pub(super) use simple::{EpsilonGreedy, ExploreCommit, Random};
pub(super) use thompson::Thompson;

/// What a chance of 0 counts as, so that no result is impossible on every row of a table.
const LEAST_CHANCE: f64 = 1e-9;

/// The index of the first greatest value.
#[inline]
fn first_greatest<T: PartialOrd + Copy>(values: impl IntoIterator<Item = T>) -> usize {
    let greatest = values
        .into_iter()
        .enumerate()
        .reduce(|best, next| if next.1 > best.1 { next } else { best });
    greatest.map_or(0, |(index, _)| index)
}

/// The rows of a table with the best one first, and no chance below [`LEAST_CHANCE`].
fn best_first(prizes: &[f64], chances: &[Vec<f64>]) -> Vec<Vec<f64>> {
    let mut rows: Vec<Vec<f64>> = chances
        .iter()
        .map(|row| row.iter().map(|chance| chance.max(LEAST_CHANCE)).collect())
        .collect();
    rows.swap(0, first_greatest(chances.iter().map(|row| super::machines::mean(prizes, row))));
    rows
}

/// A machine's pulls and coins today.
#[derive(Clone, Copy, Debug, Default)]
struct Record {
    pulls: f64,
    coins: f64,
}

impl Record {
    #[inline]
    fn add(&mut self, coins: f64) -> Self {
        *self = Self { pulls: self.pulls + 1.0, coins: self.coins + coins };
        *self
    }

    #[inline]
    fn mean(self) -> f64 {
        self.coins / self.pulls
    }
}

/// Today's record of each machine, and an index that changes only when the machine is pulled.
/// An untried machine has the highest.
struct Ranking {
    records: Vec<Record>,
    indices: Vec<f64>,
}

impl Ranking {
    fn new(machines: usize) -> Self {
        Self { records: vec![Record::default(); machines], indices: vec![f64::INFINITY; machines] }
    }

    fn clear(&mut self) {
        self.records.fill(Record::default());
        self.indices.fill(f64::INFINITY);
    }

    #[inline]
    fn add(&mut self, machine: usize, coins: f64, index: impl FnOnce(Record) -> f64) {
        self.indices[machine] = index(self.records[machine].add(coins));
    }

    #[inline]
    fn first(&self) -> usize {
        first_greatest(self.indices.iter().copied())
    }
}
