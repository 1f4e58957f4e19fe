//! Tables that could have produced the days so far, by Gibbs sampling.
//!
//! The chain alternates between the table, given which machine was which row on each day, and those
//! orders, given the table.

use crate::engine::Stream;
use crate::engine::simd::{Backend, vectorize};
use crate::slots::dice::Dice;
use crate::slots::normal::exponential_of;
use crate::slots::policies::gamma::SingleGammas;
use crate::slots::policies::grid::{LEAST_CHANCE, OutcomeGrid};
use crate::slots::policies::ranking::first_greatest;
use std::collections::VecDeque;
use std::hint::select_unpredictable;

/// The prior on a row is worth this many pulls of the average machine.
const PRIOR_PULLS: f64 = 20.0;
/// The prior on a prize that was never seen is still worth this many pulls.
const LEAST_PRIOR: f64 = 0.05;
/// The latest days, whose orders are still sampled. Earlier ones keep their last.
const WINDOW: usize = 48;
/// The swaps of row that each machine of each day is offered in a step.
const OFFERS: usize = 2;

pub(super) struct Chain {
    backend: Backend,
    days: VecDeque<PastDay>,
    /// The counts of the days before the window, by row.
    settled: OutcomeGrid,
    /// The sum, over every machine of every day, of its share of each prize. A machine that
    /// was pulled all day counts little more than one that was given up.
    shares: Vec<f64>,
    /// The logarithms of the latest table.
    logs: OutcomeGrid,
    gammas: SingleGammas,
    offers: Offers,
}

struct PastDay {
    /// How often each machine paid each prize.
    counts: OutcomeGrid,
    /// The row that each machine is taken to be.
    rows: Vec<usize>,
}

/// The random numbers of a step's swaps. They are drawn ahead, so that no swap waits for them.
#[derive(Default)]
struct Offers {
    /// The machine to swap with.
    partners: Vec<u8>,
    bits: Vec<u32>,
    /// An exponential variate: the most log-likelihood that the swap may lose.
    allowances: Vec<f32>,
}

impl Offers {
    #[inline(never)]
    fn draw(&mut self, len: usize, machines: usize, stream: &mut Stream, backend: Backend) {
        self.partners.resize(len, 0);
        self.bits.resize(len, 0);
        // A copy stays in registers.
        let mut copy = stream.clone();
        for (partner, bits) in self.partners.iter_mut().zip(&mut self.bits) {
            *partner = copy.index(machines) as u8;
            *bits = copy.next_u64() as u32;
        }
        *stream = copy;
        self.allowances.resize(len, 0.0);
        vectorize!(backend, _ => {
            for (allowance, &bits) in self.allowances.iter_mut().zip(&self.bits) {
                *allowance = exponential_of(bits);
            }
        });
    }
}

impl Chain {
    pub fn new(machines: usize, prizes: usize, backend: Backend) -> Self {
        Self {
            backend,
            days: VecDeque::new(),
            settled: OutcomeGrid::zeros(machines, prizes),
            shares: vec![1.0; prizes],
            logs: OutcomeGrid::zeros(machines, prizes),
            gammas: SingleGammas::new(machines * prizes, backend),
            offers: Offers::default(),
        }
    }

    /// Adds a day. Its machines start on the rows that suit them, the most pulled first.
    pub fn add_day(&mut self, counts: OutcomeGrid) {
        let pulls: Vec<f64> = counts.rows().map(|counts| counts.iter().sum()).collect();
        let mut most_pulled_first = Vec::from_iter(0..pulls.len());
        most_pulled_first.sort_by(|&a, &b| pulls[b].total_cmp(&pulls[a]));
        let mut free_rows = Vec::from_iter(0..pulls.len());
        let mut rows = vec![0; pulls.len()];
        for machine in most_pulled_first {
            let fits = free_rows.iter().map(|&row| fit(&counts[machine], &self.logs[row]));
            rows[machine] = free_rows.remove(first_greatest(fits));
            for (share, count) in self.shares.iter_mut().zip(&counts[machine]) {
                *share += PRIOR_PULLS * count / (pulls[machine] + PRIOR_PULLS);
            }
        }
        self.days.push_back(PastDay { counts, rows });
        if self.days.len() > WINDOW
            && let Some(oldest) = self.days.pop_front()
        {
            oldest.add_to(&mut self.settled, self.shares.len());
        }
    }

    /// One step of the chain. Returns its table.
    pub fn step(&mut self, stream: &mut Stream) -> OutcomeGrid {
        // A constant number of prizes unrolls the innermost loops.
        match self.shares.len() {
            2 => self.step_with(2, stream),
            3 => self.step_with(3, stream),
            4 => self.step_with(4, stream),
            prizes => self.step_with(prizes, stream),
        }
    }

    #[inline(always)]
    fn step_with(&mut self, prizes: usize, stream: &mut Stream) -> OutcomeGrid {
        let mut counts = self.settled.clone();
        for day in &self.days {
            day.add_to(&mut counts, prizes);
        }
        let table = self.draw_table(counts, stream);
        for (log, &chance) in self.logs.cells.iter_mut().zip(&table.cells) {
            *log = libm::log(chance);
        }

        let machines = table.height();
        self.offers.draw(self.days.len() * OFFERS * machines, machines, stream, self.backend);
        let partners = self.offers.partners.chunks_exact(machines);
        let allowances = self.offers.allowances.chunks_exact(machines);
        for (round, (partners, allowances)) in partners.zip(allowances).enumerate() {
            self.days[round / OFFERS].reorder(&self.logs, prizes, partners, allowances);
        }
        table
    }

    /// A table, given each row's counts. Each row has a Dirichlet prior centred on the average machine.
    #[inline(never)]
    fn draw_table(&mut self, counts: OutcomeGrid, stream: &mut Stream) -> OutcomeGrid {
        let all_shares: f64 = self.shares.iter().sum();
        let mut shapes = counts;
        for (prize, share) in self.shares.iter().enumerate() {
            let prior = (PRIOR_PULLS * share / all_shares).max(LEAST_PRIOR);
            for row in shapes.rows_mut() {
                row[prize] += prior;
            }
        }
        self.gammas.set_shapes(shapes.cells.iter().map(|&shape| shape as f32 + 1.0));

        // A variate of shape a + 1, times a uniform one to the power 1 / a, has shape a.
        let variates = self.gammas.draw(&mut Dice::seeded_by(stream));
        let mut table = shapes;
        for cell in &mut table.cells {
            *cell = -f64::from(exponential_of(stream.next_u64() as u32)) / *cell;
        }
        for (cell, &variate) in table.cells.iter_mut().zip(variates) {
            *cell = f64::from(variate) * libm::exp(*cell) + LEAST_CHANCE;
        }
        for row in table.rows_mut() {
            normalise(row);
        }
        table
    }
}

/// Scales chances so that they add up to 1.
pub(super) fn normalise(chances: &mut [f64]) {
    let total: f64 = chances.iter().sum();
    for chance in chances {
        *chance /= total;
    }
}

/// The log-likelihood of a machine's counts under a row.
fn fit(counts: &[f64], logs: &[f64]) -> f64 {
    counts.iter().zip(logs).map(|(count, log)| count * log).sum()
}

impl PastDay {
    #[inline(always)]
    fn add_to(&self, totals: &mut OutcomeGrid, prizes: usize) {
        for (counts, &row) in self.counts.cells.chunks_exact(prizes).zip(&self.rows) {
            let totals = &mut totals.cells[row * prizes..][..prizes];
            for (total, count) in totals.iter_mut().zip(counts) {
                *total += count;
            }
        }
    }

    /// Offers each machine a swap of row with its partner, by Metropolis's rule.
    #[inline(always)]
    fn reorder(&mut self, logs: &OutcomeGrid, prizes: usize, partners: &[u8], allowances: &[f32]) {
        let rows = &mut self.rows[..partners.len()];
        let counts = &self.counts.cells[..];
        let logs = &logs.cells[..];
        for (machine, (&partner, &allowance)) in partners.iter().zip(allowances).enumerate() {
            let partner = usize::from(partner);
            let own_row = rows[machine];
            let their_row = rows[partner];
            let own_counts = &counts[machine * prizes..(machine + 1) * prizes];
            let their_counts = &counts[partner * prizes..(partner + 1) * prizes];
            let own_logs = &logs[own_row * prizes..(own_row + 1) * prizes];
            let their_logs = &logs[their_row * prizes..(their_row + 1) * prizes];
            let mut loss = 0.0;
            for prize in 0..prizes {
                let more_often = own_counts[prize] - their_counts[prize];
                loss += more_often * (own_logs[prize] - their_logs[prize]);
            }
            // Both are written either way, so that later swaps need not wait to learn where.
            let is_accepted = loss < f64::from(allowance);
            rows[machine] = select_unpredictable(is_accepted, their_row, own_row);
            rows[partner] = select_unpredictable(is_accepted, own_row, their_row);
        }
    }
}
