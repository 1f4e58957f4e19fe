//! Running a request, and opening and merging folders.

use crate::answer::Answer;
use crate::columns;
use crate::policies::{self, Raised};
use crate::watching::{Mailbox, watch};
use crate::{check_environment, exception, refusal};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use std::path::PathBuf;
use tahur::report::Format;
use tahur::request::{self, Event, Request, RunOptions};
use tahur::store::Merge;

/// A `Call` of `_options.py`.
#[derive(FromPyObject)]
pub struct Call {
    command: String,
    /// A JSON object.
    options: String,
    /// The options of every run, each as it would be typed.
    shared: Vec<(String, String)>,
    out: Option<PathBuf>,
    /// The user's classes, by the names that stand for them in `options`.
    policies: Vec<(String, Py<PyAny>)>,
}

impl Call {
    fn read(self, raised: &Raised) -> PyResult<(Request, RunOptions)> {
        check_environment()?;
        let options = serde_json::from_str(&self.options).map_err(refusal)?;
        let request = Request::from_options(&self.command, options).map_err(exception)?;
        let mut shared = RunOptions::default();
        shared.out = self.out;
        for (name, text) in &self.shared {
            shared.set(name, text).map_err(exception)?;
        }
        for (name, class) in self.policies {
            shared.policies.push(policies::of_class(&name, class, raised));
        }
        Ok((request, shared))
    }
}

#[pyfunction]
pub fn run(call: Call, listener: &Bound<PyAny>) -> PyResult<Answer> {
    let raised = Raised::default();
    let (request, options) = call.read(&raised)?;
    let answer = watch(listener, options, move |options, mailbox| {
        let answered = request.run(options, |event| mailbox.post(event));
        // The caller of a run that was stopped gets an exception, and no figures to be warned of.
        if options.cancel.is_cancelled() { answered } else { with_warnings(answered, mailbox) }
    })?;
    raised.check(listener.py())?;
    answer.map(Answer::from).map_err(exception)
}

/// The columns of `--each`, the number of trials, and the seed.
#[pyfunction]
pub fn run_each<'py>(
    call: Call,
    listener: &Bound<'py, PyAny>,
) -> PyResult<(Bound<'py, PyDict>, u64, Option<u64>)> {
    let raised = Raised::default();
    let (request, options) = call.read(&raised)?;
    let (table, trials, seed) = watch(listener, options, move |options, mailbox| {
        let (mut csv, mut seed_used) = (Vec::new(), None);
        let on_event = |event: Event| {
            if let Event::Started { seed, .. } = event {
                seed_used = seed;
            }
            mailbox.post(event);
        };
        let outcome = request.write_rows(options, Format::Csv, &mut csv, on_event);
        let trials = outcome.map_err(exception)?.trials;
        PyResult::Ok((columns::of_csv(&csv).map_err(refusal)?, trials, seed_used))
    })??;
    raised.check(listener.py())?;
    let named = table.iter().map(|(name, column)| (&name[..], column));
    Ok((columns::to_dict(listener.py(), named)?, trials, seed))
}

#[pyfunction]
pub fn open(path: PathBuf, listener: &Bound<PyAny>) -> PyResult<Answer> {
    let work = move |_: &RunOptions, mailbox: &Mailbox| with_warnings(request::open(path), mailbox);
    watch(listener, RunOptions::default(), work)?.map(Answer::from).map_err(exception)
}

#[pyfunction]
pub fn merge(
    paths: Vec<PathBuf>,
    out: Option<PathBuf>,
    partial: bool,
    listener: &Bound<PyAny>,
) -> PyResult<Answer> {
    let runs = if partial { Merge::of(paths).partial() } else { Merge::of(paths) };
    let work = move |_: &RunOptions, mailbox: &Mailbox| {
        with_warnings(request::merge(&runs, out.as_deref()), mailbox)
    };
    watch(listener, RunOptions::default(), work)?.map(Answer::from).map_err(exception)
}

type Answered = Result<request::Answer, request::Error>;

/// Posts what the program would say on stderr beside the figures of an answer.
fn with_warnings(answered: Answered, mailbox: &Mailbox) -> Answered {
    let answer = answered?;
    let report = answer.report();
    for (name, text) in report.labels().filter(|(name, _)| ["incomplete", "partial"].contains(name))
    {
        mailbox.post(Event::Warning(&format!("{name}: {text}")));
    }
    for warning in report.warnings() {
        mailbox.post(Event::Warning(warning));
    }
    drop(report);
    Ok(answer)
}
