//! Running an experiment in this process, with progress and signals.

use crate::options::{RunOptions, random_seed};
use crate::output::{Output, note, print, warn};
use crate::progress::{Meter, in_words};
use crate::signals::Signals;
use tahur::engine::{Goal, Run, Stop};
use tahur::internal::failure::{Failure, Result, refuse};
use tahur::internal::report::{Each, outlook, write_each};
use tahur::internal::{only_first, store};
use tahur::report::Format;
use tahur::store::{Job, Storable};

/// Runs `job` as `options` say, and prints its report. `command` gives its parameters.
pub fn run_job<E: Storable>(
    job: Job<E>,
    experiment: &E,
    command: Vec<String>,
    options: &RunOptions,
    output: &mut Output,
) -> Result<()> {
    let signals = Signals::listen()?;
    let run = run_of(options, store::is_seeded(&job), &signals)?;
    let mut meter = Meter::new(experiment.unit(), options);
    let mut job = store::of_program(job, command, || signals.set_saving(true))
        .on_progress(|progress| meter.show(&progress, || experiment.news(progress.tally)))
        .on_warning(|warning| warn(warning));
    if let Some(out) = &options.out {
        job = job.folder(out);
    }
    if options.seed.is_none() {
        job = job.prefer_stored_seed();
    }
    let results = job.run(&run)?;

    meter.finish(results.trials());
    let rate = meter.rate(results.trials());
    let was_cut_short = results.stop() != Some(Stop::GoalReached);
    if was_cut_short && results.trials() == meter.resumed() && options.first.is_none() {
        warn(format_args!(
            "no block of {} finished in that time; give it longer",
            experiment.unit()
        ));
    }
    let format = options.printing.format;
    if let (Some(seed), None) = (results.seed(), options.seed)
        && options.quiet
        && format != Format::Table
    {
        note(format_args!("seed: {seed}"));
    }
    let report = results.report();
    signals.set_saving(false);
    let printed = print(&report, format, options.quiet, output);
    if let Some((event, trials)) = outlook(&report).filter(|_| !options.quiet)
        && let Some(time) = in_words(trials / rate)
    {
        note(format_args!("at this rate, {event} would take about {time}"));
    }
    unless_signalled(printed, results.stop(), &signals)
}

/// Streams a row for each trial.
pub fn run_each<E: Each + Storable>(
    experiment: &E,
    goal: Goal,
    options: &RunOptions,
    output: &mut Output,
) -> Result<()> {
    if options.out.is_some() {
        return refuse(
            "--each streams its rows to stdout, and takes no --out; redirect them with >",
        );
    }
    let signals = Signals::listen()?;
    let is_seeded = experiment.population().is_none();
    let options = RunOptions { seed: announced_seed(options, is_seeded), ..options.clone() };
    let run = run_of(&options, is_seeded, &signals)?;
    let mut meter = Meter::new(E::UNIT, &options);
    let outcome =
        write_each(experiment, &run, goal, options.printing.format, output, &mut |progress| {
            meter.show(&progress, || None)
        })?;
    meter.finish(outcome.trials);
    if outcome.stop != Stop::GoalReached && (goal != Goal::Open || !is_seeded) {
        warn(format_args!("the rows are only those of the first {} {}", outcome.trials, E::UNIT));
    }
    unless_signalled(Ok(()), Some(outcome.stop), &signals)
}

/// The given seed or, if one is needed and no other shard must share it, a random one.
fn announced_seed(options: &RunOptions, is_seeded: bool) -> Option<u64> {
    if options.seed.is_some() || !is_seeded || options.shard.is_some() {
        return options.seed;
    }
    let seed = random_seed();
    note(format_args!("seed: {seed}"));
    Some(seed)
}

fn run_of(options: &RunOptions, is_seeded: bool, signals: &Signals) -> Result<Run> {
    let mut run = Run::new(options.seed.unwrap_or_else(random_seed)).cancelled_by(&signals.cancel);
    if let Some(threads) = options.threads {
        run = run.threads(threads as usize);
    }
    if let Some(time) = options.time_left() {
        run = run.time(time);
    }
    if let Some(first) = options.first {
        run = only_first(run, first);
    }
    if let Some(shard) = options.shard {
        if is_seeded && options.seed.is_none() {
            return refuse(
                "--shard needs --seed, so that every shard takes its share of the same run",
            );
        }
        run = run.shard(shard);
    }
    Ok(run)
}

/// A run that a signal stopped ends with that signal's exit code, though it printed its result.
fn unless_signalled(printed: Result<()>, stop: Option<Stop>, signals: &Signals) -> Result<()> {
    match (printed, signals.received()) {
        (Ok(()) | Err(Failure::ClosedPipe), Some(number)) if stop == Some(Stop::Cancelled) => {
            Err(Failure::Signal(number))
        }
        (printed, _) => printed,
    }
}
