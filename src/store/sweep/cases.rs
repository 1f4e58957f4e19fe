//! The cases of a sweep, as an experiment whose trials they are.

use crate::engine::progress::Checkpoint;
use crate::engine::threads::Threads;
use crate::engine::{Block, Experiment, Goal, Run, Stop, TallyError};
use crate::report::model::SUMMARY_COLUMNS;
use crate::report::sweep::rows::CaseRows;
use crate::report::sweep::variables::{Grid, Variable};
use crate::report::{self, Report, Reportable};
use crate::store::Storable;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::value::{RawValue, to_raw_value};
use std::marker::PhantomData;

/// The kind of every stored sweep. Its parameters name the kind of its cases.
pub(crate) const KIND: &str = "sweep";
/// The most cases of a sweep.
pub const MAX_CASES: usize = 100_000;

/// Up to 100,000 experiments of one kind, run under one seed into one table, `sweep.csv`.
///
/// Each case has a value for each of the sweep's variables, and its rows are those of its own
/// summary. A sweep is an experiment too, whose trials are its cases: run it by its
/// [`job`](Self::job).
///
/// ```
/// use tahur::camicia::{Deck, Stats};
/// use tahur::engine::{Goal, Run};
/// use tahur::{report::Format, store::Sweep};
///
/// let mut sweep = Sweep::new(["numbers"])?;
/// for numbers in [20, 36] {
///     let stats = Stats::random(Deck::new([4; 4], numbers)?);
///     sweep.add_case([numbers], &stats, Goal::Trials(1000))?;
/// }
/// let mut csv = Vec::new();
/// sweep.job().run(&Run::new(1))?.report().write(Format::Csv, &mut csv)?;
/// assert!(csv.starts_with(b"numbers,subject,metric,value,ci_low,ci_high\n20,all,deals,1000,,\n"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Sweep<E> {
    pub(crate) plan: Plan,
    experiment: PhantomData<fn() -> E>,
}

/// The parameters of a sweep.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Plan {
    kind: String,
    is_seeded: bool,
    pub grid: Grid,
    cases: Vec<Case>,
}

/// An experiment can hold large tables, so it is kept as its parameters until its turn comes.
#[derive(Debug, Serialize, Deserialize)]
struct Case {
    goal: Goal,
    parameters: Box<RawValue>,
}

/// What a run of a [`Sweep`] found. Its [report](Reportable::report) reads it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct SweepTally {
    pub(super) rows: CaseRows,
    /// The checkpoint of the next case, if that is a large one and has begun.
    pub(super) under_way: Option<Box<RawValue>>,
}

/// Why a variable or a case cannot be part of a sweep.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SweepError {
    /// A sweep was given no variable.
    #[error("a sweep needs a variable")]
    NoVariable,
    /// A name is empty, is given twice, or is that of a column of the results.
    #[error(
        "a variable cannot be named {0:?}: no name may come twice, or be subject, metric, value, \
         ci_low or ci_high"
    )]
    Name(String),
    /// A case has not one value for each variable.
    #[error("a case needs one value for each variable")]
    Values,
    /// A case samples, and has no goal.
    #[error("it would never end, so the cases after it would never begin")]
    Endless,
    /// There are over 100,000 cases.
    #[error("a sweep has at most 100,000 cases")]
    TooManyCases,
    /// A case cannot be built again from its serialised form.
    #[error("its parameters cannot be stored and read back: {0}")]
    Parameters(Box<dyn std::error::Error + Send + Sync>),
}

impl<E: Storable> Sweep<E> {
    /// A sweep with these variables, and as yet no case.
    pub fn new(variables: impl IntoIterator<Item: Into<String>>) -> Result<Self, SweepError> {
        let variable = |name| Variable { name: Into::into(name), is_carried: false };
        let grid =
            Grid { variables: variables.into_iter().map(variable).collect(), values: Vec::new() };
        check_names(&grid.variables)?;
        let plan = Plan { kind: E::KIND.into(), is_seeded: false, grid, cases: Vec::new() };
        Ok(Self { plan, experiment: PhantomData })
    }

    /// Adds the case that takes `experiment` to `goal`, with a value for each variable.
    pub fn add_case(
        &mut self,
        values: impl IntoIterator<Item: ToString>,
        experiment: &E,
        goal: Goal,
    ) -> Result<(), SweepError> {
        let parameters = to_raw_value(experiment).map_err(unstorable)?;
        serde_json::from_str::<E>(parameters.get()).map_err(unstorable)?;
        let values: Vec<_> = values.into_iter().map(|value| value.to_string()).collect();
        self.add_built_in_case(&values, experiment, goal)
    }

    /// The same for an experiment that is known to read back.
    pub(crate) fn add_built_in_case(
        &mut self,
        values: &[impl AsRef<str>],
        experiment: &E,
        goal: Goal,
    ) -> Result<(), SweepError> {
        let plan = &mut self.plan;
        let samples = experiment.population().is_none();
        if values.len() != plan.grid.variables.len() {
            return Err(SweepError::Values);
        } else if samples && goal == Goal::Open {
            return Err(SweepError::Endless);
        } else if plan.cases.len() == MAX_CASES {
            return Err(SweepError::TooManyCases);
        }
        let text = serde_json::to_string(experiment).map_err(unstorable)?;
        let parameters = serde_json::from_str(&text).map_err(unstorable)?;
        plan.cases.push(Case { goal, parameters });
        plan.grid.values.extend(values.iter().map(|value| value.as_ref().into()));
        plan.is_seeded |= samples;
        Ok(())
    }

    pub(super) fn is_seeded(&self) -> bool {
        self.plan.is_seeded
    }

    /// The experiment and the goal of a case.
    pub(super) fn case(&self, number: u64) -> (E, Goal) {
        let Case { goal, parameters } = &self.plan.cases[number as usize];
        (serde_json::from_str(parameters.get()).expect("checked when it was added"), *goal)
    }
}

fn unstorable(error: serde_json::Error) -> SweepError {
    SweepError::Parameters(error.into())
}

fn check_names(variables: &[Variable]) -> Result<(), SweepError> {
    let mut taken = std::collections::BTreeSet::from(SUMMARY_COLUMNS);
    match variables
        .iter()
        .find(|variable| variable.name.is_empty() || !taken.insert(&variable.name))
    {
        Some(variable) => Err(SweepError::Name(variable.name.clone())),
        None if variables.is_empty() => Err(SweepError::NoVariable),
        None => Ok(()),
    }
}

/// The rows of a case that has reached its goal.
pub(super) fn rows_of<E: Storable>(
    number: u64,
    experiment: &E,
    done: Checkpoint<E::Tally>,
) -> CaseRows {
    let trials = done.trials;
    let tally = done.into_tally(experiment);
    let mut report = experiment.report(&tally);
    if let Some(all) = experiment.population().filter(|&all| trials < all) {
        report.mark_as_partial(trials as f64 / all as f64);
    }
    CaseRows::of(number, report)
}

impl<E: Storable> Experiment for Sweep<E> {
    type Tally = SweepTally;

    /// Runs each case whole, on one thread: the plain twin of the sweep's own job.
    fn run(&self, block: &Block, tally: &mut SweepTally) {
        let mut run = Run::new(block.seed);
        run.threads = Threads::Caller;
        run.backend = block.backend;
        for number in block.trials() {
            let (experiment, goal) = self.case(number);
            let mut checkpoint = Checkpoint::default();
            if run.advance(&experiment, &mut checkpoint, goal, &block.limits, &mut ())
                != Stop::GoalReached
            {
                return block.give_up();
            }
            tally.rows.merge(rows_of(number, &experiment, checkpoint));
        }
    }

    fn merge(&self, total: &mut SweepTally, part: SweepTally) {
        total.rows.merge(part.rows);
    }

    fn block_size(&self) -> u64 {
        1
    }

    fn population(&self) -> Option<u64> {
        Some(self.plan.cases.len() as u64)
    }

    fn check(&self, tally: &SweepTally, trials: u64) -> Result<(), TallyError> {
        TallyError::unless_counts(tally.rows.are_sound(trials, self.plan.cases.len()))
    }
}

impl<E: Storable> Reportable for Sweep<E> {
    fn report<'a>(&'a self, tally: &'a SweepTally) -> Report<'a> {
        report::sweep::report(E::KIND, E::MAIN_METRICS, &self.plan.grid, &tally.rows)
    }
}

impl<E: Storable> Storable for Sweep<E> {
    const KIND: &'static str = KIND;
    const UNIT: &'static str = "cases";
}

impl<E> Serialize for Sweep<E> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.plan.serialize(serializer)
    }
}

impl<'de, E: Storable> Deserialize<'de> for Sweep<E> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        use serde::de::Error;

        let plan = Plan::deserialize(deserializer)?;
        check_names(&plan.grid.variables).map_err(Error::custom)?;
        if plan.kind != E::KIND {
            return Err(Error::custom(format!(
                "it is a sweep of {}, not of {}",
                plan.kind,
                E::KIND
            )));
        } else if plan.grid.values.len() != plan.cases.len() * plan.grid.variables.len() {
            return Err(Error::custom(SweepError::Values));
        }
        for case in &plan.cases {
            let experiment: E =
                serde_json::from_str(case.parameters.get()).map_err(Error::custom)?;
            if case.goal == Goal::Open && experiment.population().is_none() {
                return Err(Error::custom(SweepError::Endless));
            }
        }
        Ok(Self { plan, experiment: PhantomData })
    }
}
