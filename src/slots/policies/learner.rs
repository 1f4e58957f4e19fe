//! The player that is given no table, and learns it across the days.
//!
//! The first day has nothing to go on, and follows a [running sum](RunningSum). Before each later day
//! the [chain](super::gibbs) gives tables that fit the days so far. At first the policy judges each
//! machine against [all of them](Mixture), which also explores the rows in doubt. Once they have
//! settled, it plays [`Posterior`] on their average.
//!
//! The statement says that one machine has a mean of 1.1 and the others under 1. While the best known
//! row is within two standard errors of that, the tables are tilted to agree; otherwise they are not.

use super::gibbs::{Chain, Grid};
use super::mixture::{Mixture, TABLES};
use super::running_sum::{RunningSum, STATED_BEST};
use super::{Posterior, best_first, first_greatest};
use crate::engine::Stream;
use crate::slots::machines::mean;
use crate::slots::{Policy, Prize, Setting};

/// The steps of the chain that take in a new day before its tables are used.
const BURN_IN: usize = 2;
/// The days in which the stated best machine may just not have been found yet.
const EARLY_DAYS: u32 = 4;
/// The days after which the average table is good enough to trust.
const SETTLED_DAYS: u32 = 12;
/// The most machines on which [`Posterior`] is quick enough.
const FEW_MACHINES: usize = 11;

pub(crate) struct Learner {
    setting: Setting,
    chain: Chain,
    days: u32,
    /// Today's count of each prize on each machine.
    counts: Grid,
    /// Made at the day's first choice, which brings a random stream.
    plan: Option<Box<dyn Policy>>,
}

impl Learner {
    pub fn new(setting: &Setting) -> Self {
        let (machines, prizes) = (setting.machines(), setting.prizes().len());
        Self {
            setting: setting.clone(),
            chain: Chain::new(machines, prizes),
            days: 0,
            counts: vec![vec![0.0; prizes]; machines],
            plan: None,
        }
    }

    fn plan(&mut self, stream: &mut Stream) -> Box<dyn Policy> {
        if self.days == 0 {
            return Box::new(RunningSum::new(&self.setting));
        }
        let (prizes, machines) = (self.setting.prizes(), self.setting.machines());
        let mut tables: Vec<Grid> =
            (0..BURN_IN + TABLES).map(|_| self.chain.step(stream)).skip(BURN_IN).collect();
        let means: Vec<Vec<f64>> = tables
            .iter()
            .map(|table| table.iter().map(|row| mean(prizes, row)).collect())
            .collect();
        let beliefs: Vec<_> = (0..machines)
            .map(|row| centre_and_spread(means.iter().map(|means| means[row])))
            .collect();
        let favourite =
            first_greatest(beliefs.iter().map(|(centre, spread)| centre - 2.0 * spread));
        let (centre, spread) = beliefs[favourite];
        let is_as_stated =
            (centre - STATED_BEST).abs() < 2.0 * spread && STATED_BEST < self.setting.top_prize();
        if !is_as_stated && self.days < EARLY_DAYS {
            return Box::new(RunningSum::new(&self.setting));
        }

        let agreeing =
            means.iter().filter(|means| first_greatest(means.iter().copied()) == favourite).count();
        let is_sure = (is_as_stated || 2 * agreeing > TABLES)
            && self.days >= SETTLED_DAYS
            && machines <= FEW_MACHINES;
        if is_sure {
            let average = |row: usize, prize: usize| {
                tables.iter().map(|table| table[row][prize]).sum::<f64>() / TABLES as f64
            };
            tables = vec![
                (0..machines)
                    .map(|row| (0..prizes.len()).map(|prize| average(row, prize)).collect())
                    .collect(),
            ];
        }
        for table in &mut tables {
            if is_as_stated {
                table.swap(0, favourite);
                tilt(prizes, &mut table[0], STATED_BEST);
                table[1..]
                    .iter_mut()
                    .filter(|row| mean(prizes, row) > 1.0)
                    .for_each(|row| tilt(prizes, row, 1.0));
            } else {
                *table = best_first(prizes, table);
            }
        }
        if is_sure {
            Box::new(Posterior::new(prizes, &tables[0]))
        } else {
            Box::new(Mixture::new(&tables))
        }
    }
}

fn centre_and_spread(samples: impl Iterator<Item = f64> + Clone) -> (f64, f64) {
    let centre = samples.clone().sum::<f64>() / TABLES as f64;
    (
        centre,
        (samples.map(|sample| (sample - centre) * (sample - centre)).sum::<f64>() / TABLES as f64)
            .sqrt(),
    )
}

impl Policy for Learner {
    fn start_day(&mut self) {
        if self.counts.iter().flatten().any(|&count| count > 0.0) {
            self.chain.add_day(self.counts.clone());
            self.counts.iter_mut().for_each(|counts| counts.fill(0.0));
            self.days += 1;
        }
        self.plan = None;
    }

    fn choose(&mut self, stream: &mut Stream) -> usize {
        if self.plan.is_none() {
            let mut plan = self.plan(stream);
            for (machine, counts) in self.counts.iter().enumerate() {
                let prizes = counts
                    .iter()
                    .enumerate()
                    .flat_map(|(prize, &count)| std::iter::repeat_n(prize, count as usize));
                prizes.for_each(|prize| plan.observe(machine, self.setting.prize_at(prize)));
            }
            self.plan = Some(plan);
        }
        self.plan.as_mut().map_or(0, |plan| plan.choose(stream))
    }

    fn observe(&mut self, machine: usize, prize: Prize) {
        self.counts[machine][prize.index()] += 1.0;
        if let Some(plan) = &mut self.plan {
            plan.observe(machine, prize);
        }
    }
}

/// Moves a row's mean towards `target` by the least change: each chance is scaled by a factor that
/// is linear in its prize.
fn tilt(prizes: &[f64], row: &mut [f64], target: f64) {
    let centre = mean(prizes, row);
    let variance: f64 = prizes
        .iter()
        .zip(&*row)
        .map(|(prize, chance)| chance * (prize - centre) * (prize - centre))
        .sum();
    row.iter_mut().zip(prizes).for_each(|(chance, prize)| {
        *chance *= (1.0 + (target - centre) / variance * (prize - centre)).clamp(0.5, 2.0)
    });
    let total: f64 = row.iter().sum();
    row.iter_mut().for_each(|chance| *chance /= total);
}
