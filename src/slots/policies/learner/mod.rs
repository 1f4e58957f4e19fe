//! The player that is given no table, and learns it across the days.
//!
//! The first day has nothing to go on, and follows a [running sum](RunningSum). Before each later day
//! the [chain](gibbs) gives tables that fit the days so far. At first the policy judges each
//! machine against [all of them](Mixture), which also explores the rows in doubt. Once they have
//! settled, it plays [`Posterior`] on their average.
//!
//! The statement says that one machine has a mean of 1.1 and the others under 1. While the best known
//! row is within two standard errors of that, the tables are tilted to agree; otherwise they are not.

mod gibbs;
mod mixture;
mod running_sum;

use super::grid::OutcomeGrid;
use super::posterior::Posterior;
use super::ranking::first_greatest;
use crate::engine::Stream;
use crate::engine::simd::Backend;
use crate::slots::machines::mean;
use crate::slots::policy::{Policy, Prize, Setting};
use gibbs::{Chain, normalise};
use mixture::{Mixture, TABLES};
use running_sum::{RunningSum, STATED_BEST};

/// The steps of the chain that take in a new day before its tables are used.
const BURN_IN: usize = 2;
/// The days in which the stated best machine may just not have been found yet.
const EARLY_DAYS: u32 = 4;
/// The days after which the average table is good enough to trust.
const SETTLED_DAYS: u32 = 12;
/// The most machines on which it plays [`Posterior`].
const FEW_MACHINES: usize = 11;

pub(crate) struct Learner {
    setting: Setting,
    /// What each outcome counts as.
    worths: Vec<f64>,
    backend: Backend,
    chain: Chain,
    days: u32,
    /// Today's count of each prize on each machine.
    counts: OutcomeGrid,
    /// Made at the day's first choice, which brings a random stream.
    plan: Option<Box<dyn Policy>>,
}

/// The row that is most surely good, and what the sampled tables say of it.
struct Favourite {
    row: usize,
    /// Whether its mean may be the stated best.
    is_as_stated: bool,
    /// The tables in which it is the best row.
    votes: usize,
}

impl Learner {
    /// Its memory and its work grow as their square.
    pub const MOST_MACHINES: usize = 64;

    pub fn new(setting: &Setting, backend: Backend) -> Self {
        let machines = setting.machines();
        let prizes = setting.prizes().len();
        Self {
            setting: setting.clone(),
            worths: worths(setting),
            backend,
            chain: Chain::new(machines, prizes, backend),
            days: 0,
            counts: OutcomeGrid::zeros(machines, prizes),
            plan: None,
        }
    }

    fn plan(&mut self, stream: &mut Stream) -> Box<dyn Policy> {
        if self.days == 0 {
            return Box::new(RunningSum::new(&self.setting, &self.worths));
        }
        for _ in 0..BURN_IN {
            self.chain.step(stream);
        }
        let tables: Vec<OutcomeGrid> = (0..TABLES).map(|_| self.chain.step(stream)).collect();
        let favourite = self.favourite(&tables);
        if !favourite.is_as_stated && self.days < EARLY_DAYS {
            return Box::new(RunningSum::new(&self.setting, &self.worths));
        }

        let is_agreed = favourite.is_as_stated || 2 * favourite.votes > TABLES;
        if is_agreed && self.days >= SETTLED_DAYS && self.setting.machines() <= FEW_MACHINES {
            let table = self.arrange(average(&tables), &favourite);
            return Box::new(Posterior::on_chances(table, &self.worths, self.backend));
        }
        let tables: Vec<OutcomeGrid> =
            tables.into_iter().map(|table| self.arrange(table, &favourite)).collect();
        Box::new(Mixture::new(&tables, self.backend))
    }

    fn favourite(&self, tables: &[OutcomeGrid]) -> Favourite {
        let means_of = |table: &OutcomeGrid| -> Vec<f64> {
            table.rows().map(|row| mean(&self.worths, row)).collect()
        };
        let means: Vec<Vec<f64>> = tables.iter().map(means_of).collect();
        let beliefs: Vec<Belief> = (0..self.setting.machines())
            .map(|row| Belief::of(means.iter().map(|means| means[row])))
            .collect();
        let row = first_greatest(beliefs.iter().map(|belief| belief.centre - belief.margin));
        let Belief { centre, margin } = beliefs[row];
        let can_be_as_stated = self.worths.iter().any(|&worth| worth > STATED_BEST);
        let best_rows = means.iter().map(|means| first_greatest(means.iter().copied()));
        Favourite {
            row,
            is_as_stated: can_be_as_stated && (centre - STATED_BEST).abs() < margin,
            votes: best_rows.filter(|&best| best == row).count(),
        }
    }

    /// Puts a table's best row first, and tilts it to the statement if the favourite agrees with that.
    fn arrange(&self, mut table: OutcomeGrid, favourite: &Favourite) -> OutcomeGrid {
        let worths = &self.worths;
        if !favourite.is_as_stated {
            return table.best_first(worths);
        }
        table.put_first(favourite.row);
        tilt(worths, &mut table[0], STATED_BEST);
        for row in table.rows_mut().skip(1) {
            if mean(worths, row) > 1.0 {
                tilt(worths, row, 1.0);
            }
        }
        table
    }

    /// Tells a new plan of the pulls that were made today before the first choice.
    fn catch_up(&self, plan: &mut dyn Policy) {
        for (machine, counts) in self.counts.rows().enumerate() {
            for (prize, &count) in counts.iter().enumerate() {
                for _ in 0..count as usize {
                    plan.observe(machine, self.setting.prize_at(prize));
                }
            }
        }
    }
}

impl Policy for Learner {
    fn start_day(&mut self) {
        if self.counts.cells.iter().any(|&count| count > 0.0) {
            self.chain.add_day(self.counts.clone());
            self.counts.cells.fill(0.0);
            self.days += 1;
        }
        self.plan = None;
    }

    #[inline]
    fn choose(&mut self, stream: &mut Stream) -> usize {
        if let Some(plan) = &mut self.plan {
            return plan.choose(stream);
        }
        let mut plan = self.plan(stream);
        self.catch_up(&mut *plan);
        self.plan.insert(plan).choose(stream)
    }

    #[inline]
    fn observe(&mut self, machine: usize, prize: Prize) {
        self.counts[machine][prize.index()] += 1.0;
        if let Some(plan) = &mut self.plan {
            plan.observe(machine, prize);
        }
    }
}

/// The coins of each outcome. But a lone fractional prize counts as 1: that is no table of the
/// statement's, and it is the same problem whatever the prize's size.
fn worths(setting: &Setting) -> Vec<f64> {
    match setting.prizes() {
        [_, lone] if lone.fract() != 0.0 => vec![0.0, 1.0],
        prizes => prizes.to_vec(),
    }
}

/// What the sampled tables say of a row's mean.
#[derive(Clone, Copy)]
struct Belief {
    centre: f64,
    /// Two standard deviations.
    margin: f64,
}

impl Belief {
    fn of(samples: impl Iterator<Item = f64> + Clone) -> Self {
        let centre = samples.clone().sum::<f64>() / TABLES as f64;
        let squares: f64 = samples.map(|sample| (sample - centre) * (sample - centre)).sum();
        Self { centre, margin: 2.0 * (squares / TABLES as f64).sqrt() }
    }
}

fn average(tables: &[OutcomeGrid]) -> OutcomeGrid {
    let mut average = tables[0].clone();
    for (index, cell) in average.cells.iter_mut().enumerate() {
        *cell = tables.iter().map(|table| table.cells[index]).sum::<f64>() / TABLES as f64;
    }
    average
}

/// Moves a row's mean towards `target` by the least change: each chance is scaled by a factor that
/// is linear in its prize, and at most halves or doubles it.
fn tilt(prizes: &[f64], row: &mut [f64], target: f64) {
    let centre = mean(prizes, row);
    let mut variance = 0.0;
    for (chance, prize) in row.iter().zip(prizes) {
        variance += chance * (prize - centre) * (prize - centre);
    }
    let slope = (target - centre) / variance;
    for (chance, prize) in row.iter_mut().zip(prizes) {
        *chance *= (1.0 + slope * (prize - centre)).clamp(0.5, 2.0);
    }
    normalise(row);
}
