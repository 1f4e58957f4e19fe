//! What a request needs to build its experiment, and what it builds.

use super::{Result, RunOptions, refuse};
use crate::engine::Goal;
use crate::engine::cancel::Limits;
use crate::engine::stats::thousands;
use crate::input::Source;
use crate::poker::{Game, Range};
use crate::store::Storable;
use crate::store::any::AnyExperiment;
use rustc_hash::FxHashMap;
use serde_json::value::RawValue;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

/// The most warnings that are kept. A sweep may have cause for one in every case.
const MOST_WARNINGS: usize = 20;

/// A request that has been checked.
pub(super) struct Prepared {
    pub experiment: Box<dyn AnyExperiment>,
    pub goal: Goal,
}

impl Prepared {
    pub fn new(experiment: impl Storable, goal: Goal) -> Self {
        Self { experiment: Box::new(experiment), goal }
    }
}

/// The stored run that a request would continue. What the request leaves open is taken from this.
#[derive(Clone, Copy)]
pub(super) struct Precedent<'a> {
    pub kind: &'a str,
    pub parameters: &'a RawValue,
    pub goal: Goal,
}

pub(super) struct Context<'a> {
    pub options: &'a RunOptions,
    pub limits: &'a Limits,
    pub precedent: Option<Precedent<'a>>,
    pub may_read_stdin: bool,
    /// Whether the request is a case of a sweep, and so is not what a time ends.
    pub is_a_case: bool,
    pub findings: &'a mut Findings,
}

/// What came up while a request was prepared.
#[derive(Default)]
pub(super) struct Findings {
    /// The files that were read.
    pub inputs: Vec<PathBuf>,
    /// The ranges that those gave.
    pub ranges: FxHashMap<(PathBuf, Game), Range>,
    /// What was passed over. It is stored with the run, for its page.
    pub warnings: Vec<String>,
    /// For whoever starts the run, and of no use afterwards.
    pub advice: Option<String>,
}

impl Context<'_> {
    /// The experiment and the goal of the stored run, if there is a sound one of this kind.
    pub fn stored<E: Storable>(&self) -> Option<(E, Goal)> {
        let precedent = self.precedent.filter(|precedent| precedent.kind == E::KIND)?;
        Some((serde_json::from_str(precedent.parameters.get()).ok()?, precedent.goal))
    }

    pub fn warn(&mut self, warning: String) {
        let warnings = &mut self.findings.warnings;
        if warnings.len() < MOST_WARNINGS && !warnings.contains(&warning) {
            warnings.push(warning);
        }
    }

    /// Reads a user's file, or stdin for `-`.
    pub fn read<T>(&mut self, path: &Path, reader: impl FnOnce(Source) -> Result<T>) -> Result<T> {
        if path == Path::new("-") && !self.may_read_stdin {
            return refuse(
                "a run that starts elsewhere cannot read stdin; put its input in a file",
            );
        }
        if self.findings.inputs.last().is_none_or(|last| last != path) {
            self.findings.inputs.push(path.into());
        }
        let this = Mutex::new(self);
        let warn = |note| this.lock().expect("only this thread takes it").warn(note);
        reader(Source::open(path)?.on_note(warn))
    }

    /// The goal of a sample, which needs a count or a time. `flags` are those that would do.
    pub fn counted(&self, count: Option<u64>, flags: &str) -> Result<Goal> {
        match count {
            Some(count) => Ok(Goal::Trials(count)),
            None if self.options.set_an_end() => Ok(Goal::Open),
            None => refuse(format!("say how much to run: give {flags} N, or --time")),
        }
    }
}

/// The `count` of the option `flag`, in a narrower type.
pub(super) fn at_most<T: TryFrom<u64>>(most: u64, flag: &str, count: u64) -> Result<T> {
    match count.try_into() {
        Ok(narrower) if count <= most => Ok(narrower),
        _ => refuse(format!(
            "invalid value '{count}' for {flag}: expected at most {}",
            thousands(most)
        )),
    }
}

/// Refuses two of these options together. Each is its flag, and whether it is given.
pub(super) fn one_at_most<const N: usize>(options: [(&str, bool); N]) -> Result<()> {
    let mut given = options.iter().filter(|(_, is_given)| *is_given);
    match given.next().zip(given.next()) {
        Some(((one, _), (other, _))) => refuse(format!("{one} cannot be used with {other}")),
        None => Ok(()),
    }
}
