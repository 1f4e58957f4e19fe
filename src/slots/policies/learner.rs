//! The player that is given no table, and learns it across the days.
//!
//! The first day has nothing to go on, and follows a running sum. Before each later day the
//! [chain](super::gibbs) gives tables that fit the days so far. While those disagree on which row is
//! the best, the policy judges each machine against all of them at once, which also explores the rows
//! in doubt. Once they agree, it plays [`Posterior`] on their average.

use super::gibbs::{Chain, Grid, env};
use super::{Posterior, Ranking, Record, best_first, first_greatest};
use crate::engine::Stream;
use crate::slots::gamma::sum;
use crate::slots::machines::mean;
use crate::slots::{Policy, Prize, Setting};

/// What the judge's statement says of its table. The policy leans on it only while the results agree.
const STATED_BEST: f64 = 1.1;
const STATED_AVERAGE: f64 = 0.765;
/// The tables drawn before a day.
const TABLES: usize = 32;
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
            return Box::new(FirstDay::new(&self.setting));
        }
        let prizes = self.setting.prizes();
        let mut tables: Vec<Grid> =
            (0..TABLES + 2).map(|_| self.chain.step(stream)).skip(2).collect();
        let bests: Vec<_> = tables
            .iter()
            .map(|table| first_greatest(table.iter().map(|row| mean(prizes, row))))
            .collect();
        let means: Vec<_> =
            tables.iter().zip(&bests).map(|(table, &best)| mean(prizes, &table[best])).collect();
        let centre = means.iter().sum::<f64>() / TABLES as f64;
        let spread = (means.iter().map(|mean| (mean - centre) * (mean - centre)).sum::<f64>()
            / TABLES as f64)
            .sqrt();
        let is_as_stated = (centre - STATED_BEST).abs()
            < env("SD", 3.0) * spread + env("SLACK", 0.0)
            && STATED_BEST < self.setting.top_prize();
        let agreement = bests.iter().filter(|&&best| best == bests[TABLES - 1]).count();
        let is_sure = agreement as f64 >= env("AGREE", 0.8) * TABLES as f64
            && self.days as f64 >= env("DAY", 8.0)
            && self.setting.machines() <= FEW_MACHINES;
        if is_sure {
            let average = |row: usize, prize: usize| {
                tables.iter().map(|table| table[row][prize]).sum::<f64>() / TABLES as f64
            };
            tables = vec![
                (0..self.counts.len())
                    .map(|row| (0..prizes.len()).map(|prize| average(row, prize)).collect())
                    .collect(),
            ];
        }
        for table in &mut tables {
            *table = best_first(prizes, table);
            if is_as_stated {
                tilt(prizes, &mut table[0], STATED_BEST);
            }
        }
        if is_sure {
            Box::new(Posterior::new(prizes, &tables[0]))
        } else {
            Box::new(Mixture::new(&tables))
        }
    }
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

/// Pulls the machine with the highest sum of prizes less a level just under the stated best mean.
/// If the day's mean prize rules the statement out, it turns to an upper confidence bound.
struct FirstDay {
    ranking: Ranking,
    all: Record,
    squares: f64,
    top_prize: f64,
    fair_share: f64,
    is_as_stated: bool,
}

impl FirstDay {
    const LEVEL: f64 = 0.95;

    fn new(setting: &Setting) -> Self {
        let (mut ranking, top_prize) = (Ranking::new(setting.machines()), setting.top_prize());
        ranking.indices.fill(0.0);
        let fair_share = f64::from(setting.pulls()) / setting.machines() as f64;
        Self {
            ranking,
            all: Record::default(),
            squares: 0.0,
            top_prize,
            fair_share,
            is_as_stated: top_prize > STATED_BEST,
        }
    }

    /// The standard deviation of a prize, as if one more pull had paid the most.
    fn spread(&self) -> f64 {
        let pulls = self.all.pulls + 1.0;
        ((self.squares + self.top_prize * self.top_prize - self.all.coins * self.all.coins / pulls)
            / pulls)
            .sqrt()
    }
}

impl Policy for FirstDay {
    fn start_day(&mut self) {}

    fn choose(&mut self, _: &mut Stream) -> usize {
        if self.is_as_stated {
            return self.ranking.first();
        }
        let spread = self.spread();
        let bound = |record: &Record| {
            record.mean()
                + spread
                    * (libm::log(1.0 + 2.0 * self.fair_share / record.pulls) / record.pulls).sqrt()
        };
        first_greatest(
            self.ranking
                .records
                .iter()
                .map(|record| if record.pulls > 0.0 { bound(record) } else { f64::INFINITY }),
        )
    }

    fn observe(&mut self, machine: usize, prize: Prize) {
        self.ranking
            .add(machine, prize.coins(), |record| record.coins - Self::LEVEL * record.pulls);
        self.squares += prize.coins() * prize.coins();
        let all = self.all.add(prize.coins());
        let margin = 3.0 * self.spread() / all.pulls.sqrt();
        self.is_as_stated &= (STATED_AVERAGE - margin..STATED_BEST + margin).contains(&all.mean());
    }
}

/// [`Likelihood`](super::Likelihood) against many tables at once: the odds that a machine is the best
/// row of one of them, against its being any other row.
struct Mixture {
    /// For each prize, its chance under the best row of each table, and then under the other rows.
    chances: Vec<Vec<f32>>,
    /// For each machine, the likelihoods in the same order, scaled to add up to about 1.
    likelihoods: Vec<Vec<f32>>,
    /// For each machine, its two sums of likelihoods.
    sums: Vec<[f32; 2]>,
}

impl Mixture {
    fn new(tables: &[Grid]) -> Self {
        let (machines, prizes) = (tables[0].len(), tables[0][0].len());
        let chances = |prize: usize| {
            (0..machines)
                .flat_map(|row| tables.iter().map(move |table| table[row][prize] as f32))
                .collect()
        };
        let sums = vec![[TABLES as f32, (TABLES * (machines - 1)) as f32]; machines];
        Self {
            chances: (0..prizes).map(chances).collect(),
            likelihoods: vec![vec![1.0; TABLES * machines]; machines],
            sums,
        }
    }
}

impl Policy for Mixture {
    fn start_day(&mut self) {}

    fn choose(&mut self, _: &mut Stream) -> usize {
        first_greatest(self.sums.iter().map(|[best, others]| best / others))
    }

    fn observe(&mut self, machine: usize, prize: Prize) {
        let scale = 1.0 / (self.sums[machine][0] + self.sums[machine][1]);
        let update = |likelihoods: &mut [f32], chances: &[f32]| {
            let mut totals = [0.0; 16];
            for (likelihoods, chances) in
                likelihoods.as_chunks_mut::<16>().0.iter_mut().zip(chances.as_chunks::<16>().0)
            {
                for lane in 0..16 {
                    // The added term keeps clear of the subnormal numbers, which are slow.
                    likelihoods[lane] = likelihoods[lane] * scale * chances[lane] + 1e-24;
                    totals[lane] += likelihoods[lane];
                }
            }
            sum(totals)
        };
        let ((best, others), chances) = (
            self.likelihoods[machine].split_at_mut(TABLES),
            self.chances[prize.index()].split_at(TABLES),
        );
        self.sums[machine] = [update(best, chances.0), update(others, chances.1)];
    }
}
