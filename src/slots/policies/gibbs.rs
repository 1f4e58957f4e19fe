//! Tables that could have produced the days so far, by Gibbs sampling.
//!
//! The chain alternates between the table, given which machine was which row on each day, and those
//! orders, given the table.

use crate::engine::Stream;
use crate::slots::gamma::{Gammas, exponential};

/// The prior on a row is worth this many pulls of the average machine.
const PRIOR_PULLS: f64 = 20.0;
/// The latest days, whose orders are still sampled. Earlier ones keep their last.
const WINDOW: usize = 48;

/// For each machine or row, a number for each prize.
pub(super) type Grid = Vec<Vec<f64>>;

struct PastDay {
    counts: Grid,
    /// The row that each machine is taken to be.
    rows: Vec<usize>,
}

pub(super) struct Chain {
    days: std::collections::VecDeque<PastDay>,
    /// The counts of the days before the window, by row.
    settled: Grid,
    /// The sum, over every machine of every day, of its share of each prize. A machine that
    /// was pulled all day counts little more than one that was given up.
    shares: Vec<f64>,
    logs: Grid,
    gammas: Gammas,
}

impl Chain {
    pub fn new(machines: usize, prizes: usize) -> Self {
        let zeros = vec![vec![0.0; prizes]; machines];
        Self {
            days: Default::default(),
            settled: zeros.clone(),
            shares: vec![1.0; prizes],
            logs: zeros,
            gammas: Gammas::new(machines * prizes, 1),
        }
    }

    /// Adds a day. Its machines start on the rows that suit them, the most pulled first.
    pub fn add_day(&mut self, counts: Grid) {
        let pulls: Vec<f64> = counts.iter().map(|counts| counts.iter().sum()).collect();
        let (mut order, mut free, mut rows) = (
            Vec::from_iter(0..counts.len()),
            Vec::from_iter(0..counts.len()),
            vec![0; counts.len()],
        );
        order.sort_by(|&a, &b| pulls[b].total_cmp(&pulls[a]));
        for machine in order {
            rows[machine] = free.remove(super::first_greatest(
                free.iter().map(|&row| fit(&counts[machine], &self.logs[row])),
            ));
            self.shares.iter_mut().zip(&counts[machine]).for_each(|(share, count)| {
                *share += PRIOR_PULLS * count / (pulls[machine] + PRIOR_PULLS)
            });
        }
        self.days.push_back(PastDay { counts, rows });
        if self.days.len() > WINDOW
            && let Some(oldest) = self.days.pop_front()
        {
            oldest.add_to(&mut self.settled);
        }
    }

    /// One step of the chain. Returns its table.
    pub fn step(&mut self, stream: &mut Stream) -> Grid {
        let table = self.draw_table(stream);
        self.logs =
            table.iter().map(|row| row.iter().map(|&chance| libm::log(chance)).collect()).collect();
        for day in &mut self.days {
            day.reorder(&self.logs, stream);
        }
        table
    }

    /// Each row has a Dirichlet prior centred on the average machine.
    fn draw_table(&mut self, stream: &mut Stream) -> Grid {
        let total: f64 = self.shares.iter().sum();
        let mut shapes = self.settled.clone();
        self.days.iter().for_each(|day| day.add_to(&mut shapes));
        for (index, shape) in shapes.iter_mut().flatten().enumerate() {
            *shape += (PRIOR_PULLS * self.shares[index % self.shares.len()] / total).max(0.05);
            self.gammas.set_shape(index, *shape as f32 + 1.0);
        }
        // A variate of shape a + 1, times a uniform one to the power 1 / a, has shape a.
        let variates = self.gammas.draw(std::slice::from_mut(stream));
        for (shape, &variate) in shapes.iter_mut().flatten().zip(variates) {
            *shape = f64::from(variate) * libm::exp(-f64::from(exponential(stream)) / *shape)
                + super::LEAST_CHANCE;
        }
        for row in &mut shapes {
            let total: f64 = row.iter().sum();
            row.iter_mut().for_each(|chance| *chance /= total);
        }
        shapes
    }
}

/// The log-likelihood of a machine's counts under a row.
#[inline]
fn fit(counts: &[f64], logs: &[f64]) -> f64 {
    counts.iter().zip(logs).map(|(count, log)| count * log).sum()
}

impl PastDay {
    fn add_to(&self, totals: &mut Grid) {
        for (counts, &row) in self.counts.iter().zip(&self.rows) {
            totals[row].iter_mut().zip(counts).for_each(|(total, count)| *total += count);
        }
    }

    /// Offers each machine a few swaps of row, by Metropolis's rule.
    fn reorder(&mut self, logs: &Grid, stream: &mut Stream) {
        let machines = self.rows.len();
        for one in (0..machines).cycle().take(2 * machines) {
            let other = stream.index(machines);
            let (counts, rows) = (
                [one, other].map(|machine| &self.counts[machine]),
                [one, other].map(|machine| &logs[self.rows[machine]]),
            );
            let terms = counts[0].iter().zip(counts[1]).zip(rows[0].iter().zip(rows[1]));
            let loss: f64 =
                terms.map(|((own, theirs), (here, there))| (own - theirs) * (here - there)).sum();
            let is_accepted = loss < f64::from(exponential(stream));
            self.rows.swap(one, std::hint::select_unpredictable(is_accepted, other, one));
        }
    }
}
