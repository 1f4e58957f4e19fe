//! What every run takes, and what it tells while it runs.

use super::{Error, Result, shard, spelling};
use crate::engine::{Cancel, Run, Shard};
use crate::input::{count, time};
use crate::slots::BatchPolicy;
use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;
use std::time::Duration;

const MOST_THREADS: u64 = 1024;

/// How to run a [`Request`](super::Request). Of these only the seed and the policies change a whole
/// result.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct RunOptions {
    /// By default the one that is stored in [`out`](Self::out), or else a random one.
    pub seed: Option<u64>,
    /// By default every core that the process may use.
    pub threads: Option<usize>,
    /// Stops after this long, with a result for the work done. It may replace a count.
    pub time: Option<Duration>,
    /// Stops after this many trials, as if the time were up.
    pub first: Option<u64>,
    /// Saves the run in this folder, or continues the one that is there.
    pub out: Option<PathBuf>,
    /// Does only this part of the run. A sample then needs a seed.
    pub shard: Option<Shard>,
    /// Stops when this is thrown, as when the time is up.
    pub cancel: Cancel,
    /// Policies of your own, which `slots stats` can then name beside the built-in ones.
    pub policies: Vec<BatchPolicy>,
}

/// What a run tells its caller, from one thread at a time.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Event<'a> {
    /// The request is sound, and its trials are about to begin.
    #[non_exhaustive]
    Started {
        /// What its trials are called, in the plural.
        unit: &'static str,
        /// Its seed, unless no seed changes the result.
        seed: Option<u64>,
        /// Whether only cancelling ends it.
        is_endless: bool,
    },
    /// This comes at the start, and then many times a second.
    #[non_exhaustive]
    Progress {
        /// The trials done.
        trials: u64,
        /// How many of those were done before this start.
        resumed: u64,
        /// The trials to do in all, if that is known. A shard counts only its own.
        total: Option<u64>,
    },
    /// A find, such as the longest game so far.
    News(&'a str),
    /// Something that was passed over, or trouble that does not stop the run.
    Warning(&'a str),
    /// The trials have stopped, and only saving is left.
    Saving,
}

/// A seed that is short enough to copy by hand and for any JSON reader, and long enough for
/// volunteers not to collide.
pub fn random_seed() -> u64 {
    RandomState::new().hash_one(()) >> 16
}

impl RunOptions {
    /// Sets `seed`, `threads`, `time`, `first` or `shard` from `text` as it would be typed.
    pub fn set(&mut self, name: &str, text: &str) -> Result<()> {
        self.read(name, text).map_err(|cause| Error::Refused(spelling::invalid(name, text, cause)))
    }

    fn read(&mut self, name: &str, text: &str) -> Result<(), String> {
        match name {
            "seed" => {
                let expected = |_| format!("expected a whole number from 0 to {}", u64::MAX);
                self.seed = Some(text.parse().map_err(expected)?);
            }
            "threads" => match count::read(text)? {
                threads @ ..=MOST_THREADS => self.threads = Some(threads as usize),
                _ => return Err(format!("expected at most {MOST_THREADS}")),
            },
            "time" => self.time = Some(time::read(text)?),
            "first" => self.first = Some(if text == "0" { 0 } else { count::read(text)? }),
            "shard" => self.shard = Some(shard::read(text)?),
            _ => return Err("it is not an option of every run".into()),
        }
        Ok(())
    }

    /// Whether these end a run that has no goal.
    pub(super) fn set_an_end(&self) -> bool {
        self.time.is_some() || self.first.is_some()
    }

    pub(super) fn to_run(&self) -> Run {
        let seed = self.seed.unwrap_or_else(random_seed);
        let mut run = Run::new(seed).threads(self.threads.unwrap_or(0)).cancelled_by(&self.cancel);
        run.shard = self.shard;
        run.first = self.first;
        match self.time {
            Some(time) => run.time(time),
            None => run,
        }
    }
}
