//! What every run does: claim its folder, continue what is there, run, save and print.

use crate::Output;
use crate::options::{RunOptions, random_seed};
use crate::progress::{Meter, note};
use crate::signals::Signals;
use std::path::Path;
use std::sync::{Mutex, OnceLock};
use tahur::engine::Run;
use tahur::engine::findings::Findings;
use tahur::engine::progress::{Ending, Goal, Observer, Progress, Shard};
use tahur::engine::study::Study;
use tahur::failure::{Failure, Result, refuse};
use tahur::report::{self, Format};
use tahur::store::{Folder, Part, Record, Stored};

/// A run whose arguments have been checked.
pub struct Job<S> {
    pub study: S,
    /// The arguments that give the study's parameters, after its kind.
    pub arguments: Vec<String>,
    pub goal: Goal,
    pub options: RunOptions,
}

/// What is to be done with a job: run it here, or hand it to a cluster.
pub trait Launcher {
    fn launch<S: Study>(self, job: Job<S>) -> Result<()>;
}

/// The goal of a sampling run, which needs a count or a time.
pub fn counted(count: Option<u64>, flag: &str, options: &RunOptions) -> Result<Goal> {
    match (count, options.time) {
        (None, None) => refuse(format!("say how much to run: give {flag} N, or --time")),
        _ => Ok(count.map_or(Goal::Open, Goal::Trials)),
    }
}

/// Each flag followed by its value.
pub fn flags<const N: usize>(pairs: [(&str, String); N]) -> Vec<String> {
    pairs.into_iter().flat_map(|(flag, value)| [flag.into(), value]).collect()
}

/// Prints findings. Rows for a program have no room for the labels, so those go to stderr.
pub fn print(
    findings: &Findings,
    format: Format,
    is_quiet: bool,
    output: &mut Output,
) -> Result<()> {
    if format != Format::Table {
        let labels = findings.labels.iter().filter(|&&(name, _)| !is_quiet || name == "incomplete");
        labels.for_each(|(name, text)| note(format_args!("{name}: {text}")));
    }
    Ok(report::write(findings, format, output)?)
}

impl<S: Study> Job<S> {
    /// The goal, which for an enumeration is no more than all of it.
    pub fn bounded_goal(&self) -> Goal {
        match (self.study.population(), self.goal) {
            (Some(all), Goal::Trials(count)) => Goal::Trials(count.min(all)),
            (Some(all), _) => Goal::Trials(all),
            (None, goal) => goal,
        }
    }

    /// Checks that this job can go on from `stored`, as `shard`. Returns the stored part.
    pub fn check_continues(&self, stored: &Stored, shard: Shard, folder: &Path) -> Result<Part> {
        let part = stored.work()[0];
        let objection = match part.objection(self.bounded_goal(), self.study.block_size()) {
            _ if !stored.is_of(&self.study) => {
                "holds a run with other parameters; give the same ones".into()
            }
            _ if stored.work().len() > 1 => {
                "holds several runs merged, which cannot be continued as one; continue those".into()
            }
            _ if part.shard != shard => {
                "holds a run that is split otherwise; give the same --shard".into()
            }
            _ if part
                .seed
                .zip(self.options.seed)
                .is_some_and(|(stored, given)| stored != given) =>
            {
                "holds a run with another seed; give the same one".into()
            }
            Some(needed) => format!("holds a larger run; give the same or {needed}"),
            None => return Ok(part),
        };
        refuse(format!(
            "{} {objection}, or another --out. It was made by\n  {}",
            folder.display(),
            stored.command()
        ))
    }
}

struct Watcher<'a, S: Study> {
    study: &'a S,
    command: &'a [String],
    part: Part,
    folder: Option<&'a Folder>,
    meter: Option<Mutex<Meter>>,
    signals: Signals,
    failure: OnceLock<Failure>,
}

impl<S: Study> Watcher<'_, S> {
    fn save(&self, progress: &Progress<S::Tally>, finished: bool) -> Result<Part> {
        let part = Part { trials: progress.trials, finished, ..self.part };
        self.folder
            .map_or(Ok(()), |folder| folder.save(self.study, self.command, &[part], progress))
            .map(|()| part)
    }
}

impl<S: Study> Observer<S::Tally> for Watcher<'_, S> {
    fn advanced(&self, trials: u64, tally: &S::Tally) {
        if let Some(mut meter) = self.meter.as_ref().and_then(|meter| meter.lock().ok()) {
            meter.show(trials, self.study.news(tally));
        }
    }

    fn checkpoint(&self, progress: &Progress<S::Tally>) {
        if let Err(failure) = self.save(progress, false) {
            let _ = self.failure.set(failure);
        }
    }

    fn should_stop(&self) -> bool {
        self.signals.received().is_some() || self.failure.get().is_some()
    }
}

/// Runs a job in this process.
impl Launcher for &mut Output {
    fn launch<S: Study>(self, job: Job<S>) -> Result<()> {
        let (Job { study, options, .. }, goal) = (&job, job.bounded_goal());
        let (shard, is_sampled, size) = (
            options.shard.unwrap_or(Shard::WHOLE),
            study.population().is_none(),
            study.block_size(),
        );
        if options.shard.is_some() && is_sampled && options.seed.is_none() {
            return refuse(
                "--shard needs --seed, so that every shard takes its share of the same run",
            );
        } else if options.shard.is_some() && matches!(goal, Goal::Precision(_)) {
            return refuse(
                "--precision cannot be sharded, because no shard sees the whole interval; give --trials",
            );
        }
        if let Some(out) = options.out.as_ref().filter(|_| options.shard.is_some())
            && let Some(other) = Stored::find_in(out)?.filter(|stored| !stored.is_of(study))
        {
            job.check_continues(&other, Shard::WHOLE, out)?;
        }
        let signals = Signals::listen()?;
        let path = options
            .out
            .as_ref()
            .map(|out| options.shard.map_or(out.clone(), |shard| out.join(shard.to_string())));
        let (folder, stored) = path.as_deref().map(Folder::claim).transpose()?.unzip();
        let (mut seed, mut progress) = (options.seed, Progress::default());
        if let (Some(Some(stored)), Some(path)) = (stored, &path) {
            seed = job.check_continues(&stored, shard, path)?.seed;
            progress = stored.record(study)?.progress;
            if progress.tail.is_none() && !progress.trials.is_multiple_of(size) {
                return Err(stored.fault("it was merged from partial merges, and cannot be continued; merge its shards at once"));
            }
        }
        let seed = is_sampled.then(|| {
            seed.unwrap_or_else(|| {
                let seed = random_seed();
                if options.printing.format != Format::Table && options.quiet {
                    note(format_args!("seed: {seed}"));
                }
                seed
            })
        });

        let command: Vec<_> =
            S::KIND.split(' ').map(String::from).chain(job.arguments.iter().cloned()).collect();
        let total =
            if let Goal::Trials(count) = goal { Some(shard.share(count, size)) } else { None };
        let meter = (!options.quiet)
            .then(|| Mutex::new(Meter::new(S::UNIT, progress.trials, total, options.time)));
        let part = Part { seed, shard, goal, trials: 0, finished: false };
        let mut watcher = Watcher {
            study,
            command: &command,
            part,
            folder: folder.as_ref(),
            meter,
            signals,
            failure: OnceLock::new(),
        };
        // Shows now, not after the work, that the folder can be written.
        watcher.save(&progress, total == Some(progress.trials))?;
        if !options.quiet && goal == Goal::Open && options.time.is_none() {
            note("running until stopped; Ctrl-C gives the result so far");
        }

        let run =
            Run::new(seed.unwrap_or(0)).threads(options.threads.unwrap_or(0) as usize).shard(shard);
        let ending = options.time.into_iter().fold(run, Run::time).advance(
            study,
            &mut progress,
            goal,
            &watcher,
        );
        watcher.signals.start_saving();
        if let Some(meter) = watcher.meter.take().and_then(|meter| meter.into_inner().ok()) {
            meter.finish(progress.trials);
        }
        watcher.failure.take().map_or(Ok(()), Err)?;
        let part = watcher.save(
            &progress,
            ending == Ending::Complete || ending == Ending::OutOfTime && goal == Goal::Open,
        )?;
        let printed = Record::<S> { command: command.clone(), work: vec![part], progress }.present(
            study,
            |findings, commands| {
                folder.iter().try_for_each(|folder| folder.publish(findings, commands))?;
                print(findings, options.printing.format, options.quiet, self)
            },
        );
        match (printed, watcher.signals.received()) {
            (Ok(()) | Err(Failure::ClosedPipe), Some(number)) if ending == Ending::Stopped => {
                Err(Failure::Signal(number))
            }
            (printed, _) => printed,
        }
    }
}
