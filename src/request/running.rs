//! The calls that run a request.

use super::preparing::{Context, Findings, Precedent, Prepared};
use super::{Answer, Error, Event, Request, Result, RunOptions, refuse};
use crate::engine::cancel::Limits;
use crate::engine::{Experiment, Goal, Outcome, Progress, Stop};
use crate::report::Format;
use crate::report::each::write_each;
use crate::store::any::Counting;
use crate::store::reading::AnyResults;
use crate::store::saver::{Ended, Notice};
use crate::store::start::AnyJob;
use crate::store::{ShardsSoFar, folder, sweep};
use crate::{camicia, slots};
use std::io::Write;

type OnEvent<'a> = &'a mut (dyn FnMut(Event) + Send);

/// A request with nothing left open, and its experiment.
struct Settled {
    request: Request,
    prepared: Prepared,
    findings: Findings,
}

impl Request {
    /// Runs until the goal is reached, the time is up, or it is cancelled, and calls `on_event`
    /// meanwhile. With a folder, all that was done is saved there in each case.
    pub fn run(
        &self,
        options: &RunOptions,
        mut on_event: impl FnMut(Event) + Send,
    ) -> Result<Answer> {
        self.run_with(options, &mut on_event)
    }

    /// Writes a row for each trial in place of a summary, in order and in constant memory: as JSON
    /// if that is the `format`, and otherwise as CSV. It is for `camicia stats` and `slots stats`.
    pub fn write_rows(
        &self,
        options: &RunOptions,
        format: Format,
        mut output: impl Write + Send,
        mut on_event: impl FnMut(Event) + Send,
    ) -> Result<Outcome<()>> {
        self.write_rows_with(options, format, &mut output, &mut on_event)
    }

    /// Whether it surely ends within a second, as a spot with a known flop does. A caller that must
    /// stay responsive can then spare a thread, whose start would take longer than most such runs.
    pub fn is_brief(&self, options: &RunOptions) -> bool {
        let is_plain = options.out.is_none() && !options.set_an_end();
        is_plain && matches!(self, Self::PokerEquity(equity) if equity.is_brief())
    }

    /// Checks that it can be run elsewhere as `count` shards, which are then merged, and finds those
    /// that its folder holds already.
    pub fn shards_so_far(&self, options: &RunOptions, count: u64) -> Result<ShardsSoFar> {
        if options.out.is_none() {
            return refuse("the run needs --out: a folder that every node can reach");
        }
        let settled = self.settle(options, &Limits::default(), false, &mut |_| ())?;
        let job = settled.job(options);
        if matches!(job.goal, Goal::Precision(_)) {
            refuse("--precision cannot be sharded; give --trials")
        } else if is_endless(&job, options) {
            refuse("the run would never end, nor be merged; give it a count or --time")
        } else {
            Ok(job.shards_so_far(options.seed, count)?)
        }
    }

    fn run_with(&self, options: &RunOptions, on_event: OnEvent) -> Result<Answer> {
        let mut run = options.to_run();
        let limits = run.start_clock();
        let settled = self.settle(options, &limits, true, on_event)?;
        let job = settled.job(options);
        check_shard_has_a_seed(&job, options)?;
        if let Some(most) = threads_of_use(&job) {
            run.threads = run.threads.at_most(most);
        }
        let start = job.start(&run)?;
        let resumed = start.trials();
        start.warnings.iter().for_each(|warning| on_event(Event::Warning(warning)));
        on_event(started(&job, start.seed(), options));

        let mut last_news = None;
        let ended = start.run(&run, &limits, &mut |notice| match notice {
            Notice::Progress(Progress { trials, resumed, total, tally }) => {
                on_event(Event::Progress { trials, resumed, total });
                let news = job.experiment.news_of(tally);
                if let Some(text) = news.as_ref().filter(|_| news != last_news) {
                    on_event(Event::News(text));
                    last_news = news;
                }
            }
            Notice::Warning(warning) => on_event(Event::Warning(&warning)),
            Notice::Stopped => on_event(Event::Saving),
        });
        let Ended { tally, ledger, stop, published } = ended?;
        // A sweep keeps the work of its case under way.
        let has_no_block = ledger.trials() == resumed && !matches!(self, Self::Sweep(_));
        if stop == Stop::OutOfTime && has_no_block && options.first.is_none() {
            let unit = job.experiment.counting().unit;
            on_event(Event::Warning(&format!(
                "no block of {unit} finished in that time; give it longer"
            )));
        }
        let results = AnyResults { experiment: settled.prepared.experiment, tally, ledger };
        Answer { results, stop: Some(stop) }.unless_unwritten(published)
    }

    fn write_rows_with(
        &self,
        options: &RunOptions,
        format: Format,
        output: &mut (dyn Write + Send),
        on_event: OnEvent,
    ) -> Result<Outcome<()>> {
        if options.out.is_some() {
            return refuse(
                "--each streams its rows to stdout, and takes no --out; redirect them with >",
            );
        } else if matches!(self, Self::CamiciaStats(stats) if stats.by.is_some()) {
            return refuse("--each cannot be used with --by");
        }
        let run = options.to_run();
        let limits = run.start_clock();
        let settled = self.settle(options, &limits, true, on_event)?;
        let job = settled.job(options);

        check_shard_has_a_seed(&job, options)?;
        on_event(started(&job, job.is_seeded.then_some(run.seed), options));

        let on_progress = &mut |Progress { trials, resumed, total, .. }: Progress<()>| {
            on_event(Event::Progress { trials, resumed, total });
        };
        let written = if let Some(stats) = job.experiment.downcast_ref::<camicia::Stats>() {
            write_each(stats, &run, job.goal, &limits, format, output, on_progress)
        } else if let Some(stats) = job.experiment.downcast_ref::<slots::Stats>() {
            write_each(stats, &run, job.goal, &limits, format, output, on_progress)
        } else {
            return refuse("only camicia stats and slots stats have a row for each trial");
        };
        let outcome = written.map_err(Error::Output)?;
        if outcome.stop != Stop::GoalReached && job.goal != Goal::Open {
            let unit = job.experiment.kind().unit;
            let warning = format!("the rows are only those of the first {} {unit}", outcome.trials);
            on_event(Event::Warning(&warning));
        }
        Ok(outcome)
    }

    fn settle(
        &self,
        options: &RunOptions,
        limits: &Limits,
        may_read_stdin: bool,
        on_event: OnEvent,
    ) -> Result<Settled> {
        let stored = options.out.as_deref().and_then(|out| folder::nearest_run(out, options.shard));
        let precedent = stored.as_ref().map(|file| Precedent {
            kind: file.kind(),
            parameters: file.parameters(),
            goal: file.goal(),
        });
        let mut findings = Findings::default();
        let mut context = Context {
            options,
            limits,
            precedent,
            may_read_stdin,
            is_a_case: false,
            findings: &mut findings,
        };
        let mut request = self.clone();
        let prepared = request.prepare(&mut context);
        for warning in findings.warnings.iter().chain(&findings.advice) {
            on_event(Event::Warning(warning));
        }
        Ok(Settled { request, prepared: prepared?, findings })
    }
}

impl Settled {
    fn job(&self, options: &RunOptions) -> AnyJob<'_> {
        let experiment = &*self.prepared.experiment;
        AnyJob {
            folder: options.out.clone(),
            prefers_stored_seed: options.seed.is_none(),
            // No command can name a user's own policy.
            command: match options.policies[..] {
                [] => self.request.words(experiment.kind().unit),
                _ => Vec::new(),
            },
            inputs: self.findings.inputs.clone(),
            warnings: self.findings.warnings.clone(),
            ..AnyJob::new(experiment, self.prepared.goal)
        }
    }
}

/// How many threads a short job can keep busy. Starting more can take longer than the job.
fn threads_of_use(job: &AnyJob) -> Option<u64> {
    let Counting { block_size, population, is_chained, .. } = job.experiment.counting();
    let spreads_its_blocks = is_chained || job.experiment.kind().name == sweep::KIND;
    let trials = job.goal.count().or(population).filter(|_| !spreads_its_blocks)?;
    Some(trials.div_ceil(block_size))
}

fn is_endless(job: &AnyJob, options: &RunOptions) -> bool {
    job.goal == Goal::Open && job.experiment.population().is_none() && !options.set_an_end()
}

fn started(job: &AnyJob, seed: Option<u64>, options: &RunOptions) -> Event<'static> {
    let unit = job.experiment.counting().unit;
    Event::Started { unit, seed, is_endless: is_endless(job, options) }
}

fn check_shard_has_a_seed(job: &AnyJob, options: &RunOptions) -> Result<()> {
    if options.shard.is_some() && job.is_seeded && options.seed.is_none() {
        return refuse("--shard needs --seed, so that every shard takes its share of the same run");
    }
    Ok(())
}
