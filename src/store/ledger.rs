//! Which trials a stored run holds, and what its report must say of that.

use super::any::{AnyExperiment, AnyTally};
use super::command::{Commands, quoted};
use super::coverage::{count_of, gaps};
use super::effort::Effort;
use super::portion::{Portion, latest, other_versions, shards, splits, total_trials};
use super::{Gap, sweep};
use crate::engine::stats::thousands;
use crate::engine::{Estimate, Experiment, Goal, Shard};
use crate::report::{Figure, Report};
use std::collections::BTreeSet;

#[derive(Clone, Debug, Default)]
pub(crate) struct Ledger {
    /// The program's arguments that give the parameters. A run of the library has none.
    pub(super) command: Vec<String>,
    /// What was passed over in making its experiment.
    pub(super) warnings: Vec<String>,
    /// At least one, in [order](super::portion::sort).
    pub(super) portions: Vec<Portion>,
    pub(super) effort: Option<Effort>,
    /// If it is a merge whose shards have since grown, the trials that it lacks of theirs.
    pub(super) unmerged: Option<u64>,
}

/// Gives the margin of the run's tally, which can take a while to work out.
pub(crate) type Margin<'a> = &'a dyn Fn() -> Option<f64>;

impl Ledger {
    pub fn trials(&self) -> u64 {
        total_trials(&self.portions)
    }

    /// `None` for an enumeration, and for runs of several seeds that were merged.
    pub fn seed(&self) -> Option<u64> {
        let seed = self.portions[0].seed;
        seed.filter(|_| self.portions.iter().all(|portion| portion.seed == seed))
    }

    /// How much of the result there is, or `None` if it is whole.
    pub fn share_done(&self, experiment: &dyn AnyExperiment, margin: Margin) -> Option<f64> {
        let population = self.population(experiment);
        let shares: Vec<_> = splits(&self.portions)
            .iter()
            .map(|split| share_of_split(split, population, margin))
            .collect();
        if shares.iter().all(Option::is_none) {
            let trials = self.trials() as f64;
            return self.unmerged.map(|unmerged| trials / (trials + unmerged as f64));
        }
        let total: f64 = shares.iter().map(|share| share.unwrap_or(1.0)).sum();
        Some((total / shares.len() as f64).min(1f64.next_down()))
    }

    /// The trials of the whole enumeration, in the order in which the run took them.
    fn population(&self, experiment: &dyn AnyExperiment) -> Option<u64> {
        let today = experiment.population()?;
        let has_todays_order = self.portions[0].stream == experiment.stream();
        if has_todays_order { Some(today) } else { count_of(&self.portions) }
    }

    pub fn report<'a>(&self, experiment: &'a dyn AnyExperiment, tally: &'a AnyTally) -> Report<'a> {
        self.annotate(experiment, experiment.report_of(tally), &|| experiment.margin(tally))
    }

    /// Adds to the experiment's own `report` what that cannot know: its seeds, whether it is whole,
    /// and how to get it again.
    pub fn annotate<'a>(
        &self,
        experiment: &dyn AnyExperiment,
        mut report: Report<'a>,
        margin: Margin,
    ) -> Report<'a> {
        let unit = experiment.kind().unit;
        let population = self.population(experiment);
        if let Some(dashes) = self.command.iter().position(|word| word == "--") {
            report.label("each case", quoted(&self.command[dashes + 1..]));
        }
        let seeds: BTreeSet<_> = self.portions.iter().filter_map(|portion| portion.seed).collect();
        if !seeds.is_empty() {
            let seeds: Vec<_> = seeds.iter().map(u64::to_string).collect();
            report.label(if seeds.len() > 1 { "seeds" } else { "seed" }, seeds.join(", "));
        }
        let is_counted =
            report.summary.iter().any(|row| row.subject == "all" && row.metric == unit);
        if !is_counted && population.is_none() {
            report.label(unit, thousands(self.trials()));
        }
        if let Some(versions) = other_versions(&self.portions) {
            report.label("reproduced by", versions);
        }
        if let Some(share) = self.share_done(experiment, margin) {
            report.mark_as_partial(share);
            let is_sweep = experiment.kind().name == sweep::KIND;
            self.say_what_is_missing(&mut report, share, population.is_some() && !is_sweep);
        }
        report.warnings.extend_from_slice(&self.warnings);
        if let Some(effort) = &self.effort {
            effort.annotate(&mut report, self.trials(), unit);
        }
        if !self.command.is_empty() {
            let commands = |shard: &[Portion]| {
                let has_count = population.is_none() || latest(shard).goal.count() != population;
                Commands { words: &self.command, unit, has_count }.to_reproduce(shard)
            };
            let mut commands: Vec<_> = shards(&self.portions).flat_map(commands).collect();
            commands.sort_by_key(|&(stream, _)| stream);
            report.commands = commands.into_iter().map(|(_, command)| command).collect();
        }
        report
    }

    fn say_what_is_missing(&self, report: &mut Report, share: f64, is_enumeration: bool) {
        let done = format!("{} done", Figure::Share(Estimate::exact(share)).for_people());
        let is_one_shard = shards(&self.portions).count() == 1;
        let last = latest(&self.portions);
        let missing = if self.unmerged.is_some() {
            "its shards have grown since they were merged; merge them again".into()
        } else if is_one_shard && last.shard == Shard::WHOLE {
            done
        } else if is_one_shard {
            let Shard { index, count } = last.shard;
            report.label("shard", format!("{index}/{count}, which is only a part of the run"));
            if last.finished {
                return;
            }
            "the shard is unfinished".into()
        } else {
            describe(&gaps(&self.portions), done)
        };
        if is_enumeration {
            let caveat = "part of an enumeration is neither exact nor a fair sample";
            report.label("incomplete", format!("{missing}; {caveat}"));
        } else {
            report.label("partial", missing);
        }
    }
}

/// How much of its run a split holds, or `None` if all of it.
fn share_of_split(split: &[Portion], population: Option<u64>, margin: Margin) -> Option<f64> {
    let trials = total_trials(split);
    if let Some(all) = population {
        return (trials < all).then(|| trials as f64 / all as f64);
    }
    if let Some(count) = count_of(split) {
        return (trials < count).then(|| trials as f64 / count as f64);
    }
    let shards: Vec<_> = shards(split).map(latest).collect();
    let done = match shards[..] {
        // A margin shrinks as the root of the trials.
        [&Portion { goal: Goal::Precision(precision), finished: false, .. }] => {
            return Some(margin().map_or(0.0, |margin| (precision / margin).powi(2)));
        }
        _ if trials == 0 => 0,
        [_] => 1,
        _ => shards.iter().filter(|portion| portion.finished).count() as u64,
    };
    let all = split[0].shard.count;
    (done < all).then(|| done as f64 / all as f64)
}

fn describe(gaps: &[Gap], done: String) -> String {
    match gaps {
        [] => format!(
            "{done}; its shards were begun apart, by versions that divide a count otherwise"
        ),
        [only] => format!("{done}; {only}"),
        [first, others @ ..] => format!("{done}; {first}, and {} more", thousands(others.len())),
    }
}
