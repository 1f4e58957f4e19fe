//! The search for a small input on which a program gets the same verdict.
//!
//! 1. Run alone the cases that the output points to.
//! 2. A program that crashes or hangs may lose the answers that it has buffered. So run the 2, 4,
//!    8... cases that come next, until some of them fail.
//! 3. Drop halves, quarters and so on of the failing cases while they still fail. Several are left
//!    only if one case spoils the answer to another.
//! 4. While a single case is left, try the smaller cases that are like it, all in one input.

use super::batch::Trial;
use super::problem::Problem;
use crate::failure::Result;
use crate::judge::process::Program;
use crate::judge::verdict::Verdict;
use std::time::{Duration, Instant};

/// The search gives up after this long, and the time of a few whole runs.
const PATIENCE: Duration = Duration::from_secs(15);
const WHOLE_RUNS: u32 = 3;
/// While searching, a run is taken to hang if it lasts this long, and a few times as long as one
/// case took, and its share of the time limit. A busy machine can hold any program up so long.
const HICCUP: Duration = Duration::from_millis(300);
const SINGLE_RUNS: u32 = 4;

/// The smallest input found on which `program` gets the verdict that it got on the `whole`.
pub fn smallest<P: Problem>(
    program: &Program,
    whole: Trial<P>,
    time_limit: Duration,
) -> Result<Trial<P>> {
    let verdict = whole.verdict();
    let mut search = Search {
        program,
        verdict,
        time_limit,
        all_cases: whole.cases.len(),
        single_time: None,
        deadline: Instant::now() + PATIENCE + whole.time * WHOLE_RUNS,
    };
    let Some(mut smallest) = search.fewest_cases(&whole)? else { return Ok(whole) };
    if verdict == Verdict::TimeLimit {
        return Ok(search.confirmed(smallest)?.unwrap_or(whole));
    }
    while let Some(smaller) = search.smaller_case(&smallest)? {
        smallest = smaller;
    }
    Ok(smallest)
}

struct Search<'a> {
    program: &'a Program<'a>,
    verdict: Verdict,
    time_limit: Duration,
    all_cases: usize,
    /// How long the program took over a single case that it got through.
    single_time: Option<Duration>,
    deadline: Instant,
}

impl Search<'_> {
    /// A run on `cases`, if it gets the verdict.
    fn failing<P: Problem>(&mut self, cases: &[P::Case]) -> Result<Option<Trial<P>>> {
        if Instant::now() > self.deadline {
            return Ok(None);
        }
        let trial = Trial::<P>::run(self.program, cases.to_vec(), self.limit_for(cases.len()))?;
        if cases.len() == 1 && trial.verdict() != Verdict::TimeLimit {
            self.single_time.get_or_insert(trial.time);
        }
        Ok((trial.verdict() == self.verdict).then_some(trial))
    }

    fn limit_for(&self, cases: usize) -> Duration {
        let share = self.time_limit.mul_f64(cases as f64 / self.all_cases as f64);
        match self.single_time {
            Some(single) if self.verdict == Verdict::TimeLimit => {
                self.time_limit.min(HICCUP + single * SINGLE_RUNS + share)
            }
            _ => self.time_limit,
        }
    }

    /// A run that hangs for the whole time limit, and not only for the search's shorter one.
    fn confirmed<P: Problem>(&self, trial: Trial<P>) -> Result<Option<Trial<P>>> {
        if trial.time >= self.time_limit {
            return Ok(Some(trial));
        }
        let trial = Trial::<P>::run(self.program, trial.cases, self.time_limit)?;
        Ok((trial.verdict() == self.verdict).then_some(trial))
    }

    /// Steps 1 to 3. `None` if no part of the input was found to fail.
    fn fewest_cases<P: Problem>(&mut self, whole: &Trial<P>) -> Result<Option<Trial<P>>> {
        let cases = &whole.cases;
        if cases.len() == 1 {
            return if self.verdict == Verdict::TimeLimit { Ok(None) } else { self.failing(cases) };
        }
        let first = whole.wrong_cases().next().unwrap_or(0);
        let least = whole.wrong_cases().min_by_key(|&case| P::size(&cases[case]));
        if let Some(least) =
            least.filter(|&least| least != first && self.verdict == Verdict::WrongAnswer)
            && let Some(trial) = self.failing(&cases[least..=least])?
        {
            return Ok(Some(trial));
        }
        let mut start = first;
        while start < cases.len() {
            let end = cases.len().min(2 * start - first + 1);
            if let Some(trial) = self.failing(&cases[start..end])? {
                return Ok(Some(self.fewer_cases(&trial)?.unwrap_or(trial)));
            }
            start = end;
        }
        // A program that is only slow fails on no part.
        if self.verdict == Verdict::TimeLimit { Ok(None) } else { self.fewer_cases(whole) }
    }

    /// Step 3.
    fn fewer_cases<P: Problem>(&mut self, failing: &Trial<P>) -> Result<Option<Trial<P>>> {
        let mut best: Option<Trial<P>> = None;
        let mut parts = 2;
        loop {
            let cases = &best.as_ref().unwrap_or(failing).cases;
            if cases.len() == 1 {
                return Ok(best);
            }
            let part = cases.len().div_ceil(parts);
            if let Some(trial) = self.without_a_part(cases, part)? {
                best = Some(trial);
                parts = (parts - 1).max(2);
            } else if part == 1
                || self.verdict == Verdict::TimeLimit
                || Instant::now() > self.deadline
            {
                return Ok(best);
            } else {
                parts *= 2;
            }
        }
    }

    /// A failing run on `cases` less some `part` of them in a row. The later ones go first.
    fn without_a_part<P: Problem>(
        &mut self,
        cases: &[P::Case],
        part: usize,
    ) -> Result<Option<Trial<P>>> {
        for start in (0..cases.len()).step_by(part).rev() {
            let after = cases.get(start + part..).unwrap_or_default();
            if let Some(trial) = self.failing(&[&cases[..start], after].concat())? {
                return Ok(Some(trial));
            }
        }
        Ok(None)
    }

    /// Step 4.
    fn smaller_case<P: Problem>(&mut self, failing: &Trial<P>) -> Result<Option<Trial<P>>> {
        let [case] = &failing.cases[..] else { return Ok(None) };
        let candidates = P::smaller(case);
        if candidates.is_empty() {
            return Ok(None);
        }
        let Some(trial) = self.failing::<P>(&candidates)? else { return Ok(None) };
        Ok(self.fewest_cases(&trial)?.filter(|trial| trial.cases.len() == 1))
    }
}
