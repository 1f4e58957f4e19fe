//! A local judge: someone's program on generated cases, and the smallest input that it fails.

mod batch;
mod checked;
mod problem;
mod shrink;
mod slots;

use super::process::Program;
use super::verdict::Verdict;
use crate::engine::Stream;
use crate::failure::Result;
use batch::Trial;
use checked::Failing;
use problem::{Camicia, Poker, Problem};
use std::time::Duration;

pub use checked::Checked;

/// The most cases in one input.
pub const MAX_CASES: u64 = 1_000_000;

pub struct Check<'a> {
    pub program: Program<'a>,
    /// For slots, the days.
    pub cases: u64,
    pub seed: u64,
    /// For all the cases together.
    pub time_limit: Duration,
}

impl Check<'_> {
    pub fn poker(&self) -> Result<Checked> {
        self.in_one_input::<Poker>()
    }

    pub fn camicia(&self) -> Result<Checked> {
        self.in_one_input::<Camicia>()
    }

    pub fn slots(&self) -> Result<Checked> {
        slots::check(&self.program, self.cases, self.seed, self.time_limit)
    }

    /// The cases are those that `generate` writes for the seed.
    fn in_one_input<P: Problem>(&self) -> Result<Checked> {
        let mut stream = Stream::new(self.seed);
        let cases = (0..self.cases).map(|number| P::generate(number, &mut stream));
        let whole = Trial::<P>::run(&self.program, cases.collect(), self.time_limit)?;
        let time = whole.time;
        let failing = match whole.verdict() {
            Verdict::Accepted => None,
            _ => Failing::of_trial(shrink::smallest(&self.program, whole, self.time_limit)?),
        };
        Ok(Checked {
            game: P::NAME,
            cases: self.cases,
            seed: self.seed,
            time,
            failing,
            score: None,
        })
    }
}
