//! The cases of a sweep, as an experiment whose trials they are.

use super::long_texts::LongTexts;
use super::{KIND, MAX_CASES, SweepError};
use crate::engine::threads::Threads;
use crate::engine::{Block, Experiment, Goal, Run, Stop, TallyError};
use crate::report::model::SUMMARY_COLUMNS;
use crate::report::sweep::rows::CaseRows;
use crate::report::sweep::variables::{Grid, Variable};
use crate::report::{self, Report, Reportable};
use crate::slots::{self, BatchPolicy};
use crate::store::any::{AnyCheckpoint, AnyExperiment, Kind};
use crate::store::{Storable, kinds};
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::value::RawValue;
use std::any::Any;
use std::borrow::Cow;

/// A sweep of experiments of any one kind.
#[derive(Debug)]
pub(crate) struct Plan {
    /// What the parameters of a case of slots can only name.
    pub policies: Vec<BatchPolicy>,
    kind: Kind,
    is_seeded: bool,
    grid: Grid,
    cases: Vec<PlannedCase>,
    long_texts: LongTexts,
}

/// An experiment can hold large tables, so it is kept as its parameters until its turn comes.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct PlannedCase {
    pub goal: Goal,
    /// Without their [`LongTexts`].
    pub parameters: Box<RawValue>,
}

/// The parameters of a sweep.
#[derive(Serialize, Deserialize)]
pub(crate) struct StoredPlan<'a> {
    pub kind: Cow<'a, str>,
    is_seeded: bool,
    grid: Cow<'a, Grid>,
    pub cases: Cow<'a, [PlannedCase]>,
    #[serde(default, skip_serializing_if = "LongTexts::is_empty")]
    pub long_texts: Cow<'a, LongTexts>,
}

/// What those say of the kind of its cases.
#[derive(Deserialize)]
pub(crate) struct OfKind {
    pub kind: String,
}

/// What a run of a [`Sweep`](super::Sweep) found. Its [report](Reportable::report) reads it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct SweepTally {
    pub(super) rows: CaseRows,
    /// The checkpoint of the next case, if that is a large one and has begun.
    pub(super) under_way: Option<Box<RawValue>>,
}

impl Plan {
    /// A sweep with variables of these names, and as yet no case.
    pub fn new(kind: Kind, names: Vec<String>) -> Result<Self, SweepError> {
        let variables = names.into_iter().map(|name| Variable { name, is_carried: false });
        let grid = Grid { variables: variables.collect(), values: Vec::new() };
        check_names(&grid.variables)?;
        Ok(Self {
            policies: Vec::new(),
            kind,
            is_seeded: false,
            grid,
            cases: Vec::new(),
            long_texts: LongTexts::default(),
        })
    }

    /// Says that a variable changes no result, so that nothing is plotted against it.
    pub fn carry_along(&mut self, variable: usize) {
        self.grid.variables[variable].is_carried = true;
    }

    /// `experiment` must be of the sweep's kind, and its parameters must read back.
    pub fn add_case(
        &mut self,
        values: Vec<Box<str>>,
        experiment: &dyn AnyExperiment,
        goal: Goal,
    ) -> Result<(), SweepError> {
        let samples = experiment.population().is_none();
        if values.len() != self.grid.variables.len() {
            return Err(SweepError::Values);
        } else if samples && goal == Goal::Open {
            return Err(SweepError::Endless);
        } else if self.cases.len() == MAX_CASES {
            return Err(SweepError::TooManyCases);
        }
        let parameters = experiment.parameters().map_err(unstorable)?;
        let parameters = self.long_texts.take_from(&parameters).map_err(unstorable)?;
        self.cases.push(PlannedCase { goal, parameters });
        self.grid.values.extend(values);
        self.is_seeded |= samples;
        Ok(())
    }

    pub(super) fn is_seeded(&self) -> bool {
        self.is_seeded
    }

    pub(super) fn goal(&self, number: u64) -> Goal {
        self.cases[number as usize].goal
    }

    /// The experiment and the goal of a case.
    pub(super) fn case(&self, number: u64) -> (Box<dyn AnyExperiment>, Goal) {
        let PlannedCase { goal, parameters } = &self.cases[number as usize];
        let experiment =
            self.long_texts.put_into(parameters).and_then(|whole| (self.kind.read)(&whole));
        let mut experiment = experiment.expect("checked when it was added");
        if let Some(stats) = (&mut *experiment as &mut dyn Any).downcast_mut::<slots::Stats>() {
            stats.restore(&self.policies);
        }
        (experiment, *goal)
    }
}

pub(super) fn unstorable(error: serde_json::Error) -> SweepError {
    SweepError::Parameters(error.into())
}

fn check_names(variables: &[Variable]) -> Result<(), SweepError> {
    let mut taken = std::collections::BTreeSet::from(SUMMARY_COLUMNS);
    let is_unfit = |variable: &&Variable| variable.name.is_empty();
    match variables.iter().find(|variable| is_unfit(variable) || !taken.insert(&variable.name)) {
        Some(variable) => Err(SweepError::Name(variable.name.clone())),
        None if variables.is_empty() => Err(SweepError::NoVariable),
        None => Ok(()),
    }
}

/// The rows of a case that has reached its goal.
pub(super) fn rows_of(
    number: u64,
    experiment: &dyn AnyExperiment,
    done: AnyCheckpoint,
) -> CaseRows {
    let trials = done.trials;
    let tally = done.into_tally(experiment);
    let mut report = experiment.report_of(&tally);
    if let Some(all) = experiment.population().filter(|&all| trials < all) {
        report.mark_as_partial(trials as f64 / all as f64);
    }
    CaseRows::of(number, report)
}

/// Its stream is the order of its cases, and so always the first. Each case has a stream of its own.
impl Experiment for Plan {
    type Tally = SweepTally;

    /// Runs each case whole, on one thread: the plain twin of the sweep's own schedule.
    fn run(&self, block: &Block, tally: &mut SweepTally) {
        let mut run = Run::new(block.seed);
        run.threads = Threads::Caller;
        run.backend = block.backend;
        for number in block.trials() {
            let (experiment, goal) = self.case(number);
            let mut checkpoint = experiment.no_trials();
            let target = run.target(&*experiment, goal);
            let stop = run.advance(&*experiment, &mut checkpoint, target, &block.limits, &mut ());
            if stop != Stop::GoalReached {
                return block.give_up();
            }
            tally.rows.merge(rows_of(number, &*experiment, checkpoint));
        }
    }

    fn merge(&self, total: &mut SweepTally, part: SweepTally) {
        total.rows.merge(part.rows);
    }

    fn block_size(&self) -> u64 {
        1
    }

    fn population(&self) -> Option<u64> {
        Some(self.cases.len() as u64)
    }

    fn check(&self, tally: &SweepTally, trials: u64) -> Result<(), TallyError> {
        TallyError::unless_counts(tally.rows.are_sound(trials, self.cases.len()))
    }
}

impl Reportable for Plan {
    fn report<'a>(&'a self, tally: &'a SweepTally) -> Report<'a> {
        report::sweep::report(self.kind.name, self.kind.main_metrics, &self.grid, &tally.rows)
    }
}

impl Storable for Plan {
    const KIND: &'static str = KIND;
    const UNIT: &'static str = "cases";

    /// The values of the variables only name the cases, so they may be spelt otherwise.
    fn is_equivalent(&self, other: &Self) -> bool {
        let has_the_same_texts = self.long_texts == other.long_texts;
        let is_the_same_case = |number: usize| {
            let [own, theirs] = [self, other].map(|plan| &plan.cases[number]);
            let means_the_same = || {
                let [own, theirs] = [self, other].map(|plan| plan.case(number as u64).0);
                own.is_same_as(&*theirs)
            };
            own.goal == theirs.goal
                && (has_the_same_texts && own.parameters.get() == theirs.parameters.get()
                    || means_the_same())
        };
        self.kind.name == other.kind.name
            && self.grid.variables == other.grid.variables
            && self.cases.len() == other.cases.len()
            && (0..self.cases.len()).all(is_the_same_case)
    }
}

impl Serialize for Plan {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let stored = StoredPlan {
            kind: self.kind.name.into(),
            is_seeded: self.is_seeded,
            grid: Cow::Borrowed(&self.grid),
            cases: Cow::Borrowed(&self.cases),
            long_texts: Cow::Borrowed(&self.long_texts),
        };
        stored.serialize(serializer)
    }
}

/// A sweep of a built-in kind.
impl<'de> Deserialize<'de> for Plan {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let stored = StoredPlan::deserialize(deserializer)?;
        match kinds::built_in(&stored.kind) {
            Some(kind) if kind.name != KIND => stored.checked(kind),
            _ => Err(Error::custom(format!("there is no sweep of {}", stored.kind))),
        }
    }
}

impl StoredPlan<'_> {
    /// The sweep, if it is sound and of this `kind`.
    pub(super) fn checked<E: Error>(self, kind: Kind) -> Result<Plan, E> {
        let grid = self.grid.into_owned();
        let cases = self.cases.into_owned();
        let long_texts = self.long_texts.into_owned();
        check_names(&grid.variables).map_err(E::custom)?;
        if self.kind != kind.name {
            return Err(E::custom(format!("it is a sweep of {}, not of {}", self.kind, kind.name)));
        } else if grid.values.len() != cases.len() * grid.variables.len() {
            return Err(E::custom(SweepError::Values));
        }
        for case in &cases {
            let parameters = long_texts.put_into(&case.parameters).map_err(E::custom)?;
            let experiment = (kind.read)(&parameters).map_err(E::custom)?;
            if case.goal == Goal::Open && experiment.population().is_none() {
                return Err(E::custom(SweepError::Endless));
            }
        }
        Ok(Plan { policies: Vec::new(), kind, is_seeded: self.is_seeded, grid, cases, long_texts })
    }
}
