//! Which trials a stored run holds, and what its report must say of that.

use super::command;
use super::coverage::{by_seed, count_of, gaps};
use super::portion::{Counting, Portion, total_trials};
use super::{Gap, Storable};
use crate::engine::stats::thousands;
use crate::engine::{Estimate, Goal, Shard};
use crate::report::{Figure, Report};

#[derive(Clone, Debug)]
pub(super) struct Ledger {
    /// The program's arguments that give the parameters. A run of the library has none.
    pub command: Vec<String>,
    /// At least one, in the order of their seeds and shards.
    pub portions: Vec<Portion>,
}

impl Ledger {
    pub fn trials(&self) -> u64 {
        total_trials(&self.portions)
    }

    /// The experiment's own report of `tally`, and what it cannot know: its seeds, whether it is
    /// whole, and how to get it again.
    pub fn report<'a, E: Storable>(&self, experiment: &'a E, tally: &'a E::Tally) -> Report<'a> {
        let mut report = experiment.report(tally);
        self.annotate(&mut report, Counting::of(experiment), self.share_done(experiment, tally));
        report
    }

    /// How much of the result there is, or `None` if it is whole.
    pub fn share_done<E: Storable>(&self, experiment: &E, tally: &E::Tally) -> Option<f64> {
        let margin = || experiment.margin(tally);
        let shares: Vec<_> = by_seed(&self.portions)
            .map(|shards| share_of_seed(shards, experiment.population(), &margin))
            .collect();
        let total: f64 = shares.iter().map(|share| share.unwrap_or(1.0)).sum();
        shares
            .iter()
            .any(Option::is_some)
            .then(|| (total / shares.len() as f64).min(1f64.next_down()))
    }

    fn annotate(&self, report: &mut Report, counting: Counting, share_done: Option<f64>) {
        let seeds: Vec<_> = by_seed(&self.portions)
            .filter_map(|shards| Some(shards[0].seed?.to_string()))
            .collect();
        if !seeds.is_empty() {
            report.label(if seeds.len() > 1 { "seeds" } else { "seed" }, seeds.join(", "));
        }
        let is_counted =
            report.summary.iter().any(|row| row.subject == "all" && row.metric == counting.unit);
        if !is_counted && counting.population.is_none() {
            report.label(counting.unit, thousands(self.trials()));
        }
        if let Some(share) = share_done {
            report.mark_as_partial(share);
            self.say_what_is_missing(report, counting, share);
        }
        if !self.command.is_empty() {
            let command = |portion| command::to_reproduce(&self.command, portion, counting);
            report.commands = self.portions.iter().map(command).collect();
        }
    }

    fn say_what_is_missing(&self, report: &mut Report, counting: Counting, share: f64) {
        let done = format!("{} done", Figure::Share(Estimate::exact(share)).for_people());
        let missing = match &self.portions[..] {
            [only] if only.shard == Shard::WHOLE => done,
            [only] => {
                let Shard { index, count } = only.shard;
                report.label("shard", format!("{index}/{count}, which is only a part of the run"));
                if only.finished {
                    return;
                }
                "the shard is unfinished".into()
            }
            several => describe(&gaps(several, counting.block_size), done),
        };
        if counting.population.is_some() && report.main_file.is_none() {
            let caveat = "part of an enumeration is neither exact nor a fair sample";
            report.label("incomplete", format!("{missing}; {caveat}"));
        } else {
            report.label("partial", missing);
        }
    }
}

/// How much of its run the shards of one seed hold, or `None` if all of it.
fn share_of_seed(
    shards: &[Portion],
    population: Option<u64>,
    margin: &dyn Fn() -> Option<f64>,
) -> Option<f64> {
    let trials = total_trials(shards);
    if let Some(wanted) = population.or(count_of(shards)) {
        return (trials < wanted).then(|| trials as f64 / wanted as f64);
    }
    let split = shards[0].shard.count;
    let done = match shards {
        // A margin shrinks as the root of the trials.
        [Portion { goal: Goal::Precision(precision), finished: false, .. }] => {
            return Some(margin().map_or(0.0, |margin| (precision / margin).powi(2)));
        }
        _ if trials == 0 => 0,
        [_] => 1,
        _ => shards.iter().filter(|portion| portion.finished).count() as u64,
    };
    (done < split).then(|| done as f64 / split as f64)
}

fn describe(gaps: &[Gap], done: String) -> String {
    match gaps {
        [] => done,
        [only] => format!("{done}; {only}"),
        [first, others @ ..] => format!("{done}; {first}, and {} more", thousands(others.len())),
    }
}
