//! A run command whose arguments have been checked. It can be run here, submitted or swept.

use crate::options::RunOptions;
use crate::output::{Output, note};
use crate::run::{run_each, run_job};
use std::any::Any;
use std::path::Path;
use tahur::engine::Goal;
use tahur::internal::failure::{Result, refuse};
use tahur::internal::report::Each;
use tahur::internal::store::{self, ShardsSoFar};
use tahur::store::{Job, Storable, Sweep};

/// Reads and checks the words of a run command.
pub type ReadRun<'a> = &'a mut dyn FnMut(&[String]) -> Result<Request>;

/// The words of a run command, which people may begin with the program's name.
pub fn without_program(words: &[String]) -> &[String] {
    words.strip_prefix(&["tahur".into()]).unwrap_or(words)
}

pub enum Request {
    /// A run that ends in a report.
    Report(Task),
    /// A run that streams a row for each trial.
    Rows(Stream),
}

type Stream = Box<dyn FnOnce(&mut Output) -> Result<()>>;

pub struct Task {
    pub experiment: Box<dyn AnyExperiment>,
    /// The arguments that give the experiment's parameters, from the name of its kind on.
    pub command: Vec<String>,
    pub goal: Goal,
    pub options: RunOptions,
}

impl Request {
    /// `arguments` give the experiment's parameters, after the name of its kind.
    pub fn report<E: Storable + 'static>(
        experiment: E,
        arguments: Vec<String>,
        goal: Goal,
        options: RunOptions,
    ) -> Self {
        let command = E::KIND.split(' ').map(String::from).chain(arguments).collect();
        Self::Report(Task { experiment: Box::new(experiment), command, goal, options })
    }

    pub fn rows<E: Storable + Each + 'static>(
        experiment: E,
        goal: Goal,
        options: RunOptions,
    ) -> Self {
        Self::Rows(Box::new(move |output| run_each(&experiment, goal, &options, output)))
    }

    pub fn execute(self, output: &mut Output) -> Result<()> {
        match self {
            Self::Report(task) => {
                if task.is_endless() && !task.options.set_an_end() && !task.options.quiet {
                    note("running until stopped; Ctrl-C gives the result so far");
                }
                task.experiment.run_here(&task, output)
            }
            Self::Rows(stream) => stream(output),
        }
    }

    /// The task, for a command such as `submit` that needs its result.
    pub fn into_task(self, command: &str) -> Result<Task> {
        match self {
            Self::Report(task) => Ok(task),
            Self::Rows(_) => {
                refuse(format!("--each streams to stdout, so {command} cannot take it"))
            }
        }
    }
}

impl Task {
    /// Whether only a time or a signal ends it.
    pub fn is_endless(&self) -> bool {
        self.goal == Goal::Open && !self.experiment.is_enumeration()
    }
}

/// What the program does with an experiment, whatever its type.
pub trait AnyExperiment: Any {
    fn is_enumeration(&self) -> bool;

    fn run_here(&self, task: &Task, output: &mut Output) -> Result<()>;

    /// Checks that `task` can continue the shards in `out`, as one of `count`.
    fn shards_so_far(&self, task: &Task, out: &Path, count: u64) -> Result<ShardsSoFar>;

    /// A sweep of experiments of this kind, with no case yet. The `carried` variables change nothing.
    fn start_sweep(&self, names: &[String], carried: &[usize]) -> Result<Box<dyn AnySweep>>;
}

/// A sweep whose cases are being added.
pub trait AnySweep {
    fn add(&mut self, values: &[&str], case: &Task) -> Result<()>;

    fn into_experiment(self: Box<Self>) -> Box<dyn AnyExperiment>;
}

impl<E: Storable + 'static> AnyExperiment for E {
    fn is_enumeration(&self) -> bool {
        self.population().is_some()
    }

    fn run_here(&self, task: &Task, output: &mut Output) -> Result<()> {
        run_job(Job::new(self, task.goal), self, task.command.clone(), &task.options, output)
    }

    fn shards_so_far(&self, task: &Task, out: &Path, count: u64) -> Result<ShardsSoFar> {
        Ok(store::shards_so_far(&Job::new(self, task.goal), out, task.options.seed, count)?)
    }

    fn start_sweep(&self, names: &[String], carried: &[usize]) -> Result<Box<dyn AnySweep>> {
        let mut sweep = Sweep::<E>::new(names)?;
        for &variable in carried {
            store::carry_along(&mut sweep, variable);
        }
        Ok(Box::new(Swept(sweep)))
    }
}

/// A sweep has a job of its own, and cannot be swept in its turn.
struct Swept<E>(Sweep<E>);

impl<E: Storable + 'static> AnySweep for Swept<E> {
    fn add(&mut self, values: &[&str], case: &Task) -> Result<()> {
        match (&*case.experiment as &dyn Any).downcast_ref() {
            Some(experiment) => {
                Ok(store::add_built_in_case(&mut self.0, values, experiment, case.goal)?)
            }
            None => refuse(format!("every case of a sweep must be of one kind, here {}", E::KIND)),
        }
    }

    fn into_experiment(self: Box<Self>) -> Box<dyn AnyExperiment> {
        self
    }
}

impl<E: Storable + 'static> AnyExperiment for Swept<E> {
    fn is_enumeration(&self) -> bool {
        true
    }

    fn run_here(&self, task: &Task, output: &mut Output) -> Result<()> {
        run_job(self.0.job(), &self.0, task.command.clone(), &task.options, output)
    }

    fn shards_so_far(&self, task: &Task, out: &Path, count: u64) -> Result<ShardsSoFar> {
        Ok(store::shards_so_far(&self.0.job(), out, task.options.seed, count)?)
    }

    fn start_sweep(&self, _: &[String], _: &[usize]) -> Result<Box<dyn AnySweep>> {
        refuse("a sweep cannot be swept; give it another --vary")
    }
}

/// The goal of a sampling run, which needs a count or a time.
pub fn counted(count: Option<u64>, flag: &str, options: &RunOptions) -> Result<Goal> {
    match count {
        Some(count) => Ok(Goal::Trials(count)),
        None if options.set_an_end() => Ok(Goal::Open),
        None => refuse(format!("say how much to run: give {flag} N, or --time")),
    }
}

/// Each flag followed by its value.
pub fn flags<const N: usize>(pairs: [(&str, String); N]) -> Vec<String> {
    pairs.into_iter().flat_map(|(flag, value)| [flag.into(), value]).collect()
}
