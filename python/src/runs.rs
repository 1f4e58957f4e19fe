//! Running a request, and opening and merging folders.

use crate::answer::Answer;
use crate::columns;
use crate::policies::{self, Raised};
use crate::watching::{Mailbox, do_at_once, watch};
use crate::{check_environment, exception, refusal};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use std::path::PathBuf;
use tahur::report::{Column, Format};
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
    /// The user's own: the name that stands for each in `options`, its version, and its class.
    policies: Vec<(String, String, Py<PyAny>)>,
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
        for (name, version, class) in self.policies {
            shared.policies.push(policies::of_class(&name, class, raised).version(&version));
        }
        Ok((request, shared))
    }
}

#[pyfunction]
pub fn run(call: Call, listener: &Bound<PyAny>) -> PyResult<Answer> {
    let raised = Raised::default();
    let (request, options) = call.read(&raised)?;
    let is_brief = request.is_brief(&options);
    let work = move |options: &RunOptions, mailbox: &Mailbox| {
        let answered = request.run(options, |event| mailbox.post(event));
        // The caller of a run that was stopped gets an exception, and no figures to be warned of.
        if options.cancel.is_cancelled() { answered } else { with_warnings(answered, mailbox) }
    };
    let answer = if is_brief {
        do_at_once(listener, options, work)
    } else {
        watch(listener, options, work)
    }?;
    raised.check(listener.py())?;
    answer.map(Answer::from).map_err(exception)
}

/// What Python is told of the rows of `--each`, as a dict beside their columns.
#[derive(Default, IntoPyObject)]
pub struct Rows {
    trials: u64,
    seed: Option<u64>,
    share_done: f64,
}

#[pyfunction]
pub fn run_each<'py>(
    call: Call,
    listener: &Bound<'py, PyAny>,
) -> PyResult<(Bound<'py, PyDict>, Rows)> {
    let raised = Raised::default();
    let (request, options) = call.read(&raised)?;
    let work = move |options: &RunOptions, mailbox: &Mailbox| rows_of(&request, options, mailbox);
    let (table, rows) = watch(listener, options, work)??;
    raised.check(listener.py())?;
    let named = table.iter().map(|(name, column)| (&name[..], column));
    Ok((columns::to_dict(listener.py(), named)?, rows))
}

fn rows_of(
    request: &Request,
    options: &RunOptions,
    mailbox: &Mailbox,
) -> PyResult<(Vec<(String, Column)>, Rows)> {
    let mut csv = Vec::new();
    let mut rows = Rows::default();
    let on_event = |event: Event| {
        match event {
            Event::Started { seed, .. } => rows.seed = seed,
            Event::Progress { trials, total, .. } => {
                rows.trials = trials;
                rows.share_done = total.map_or(1.0, |total| trials as f64 / total.max(1) as f64);
            }
            _ => {}
        }
        if !options.cancel.is_cancelled() {
            mailbox.post(event);
        }
    };
    request.write_rows(options, Format::Csv, &mut csv, on_event).map_err(exception)?;
    // The caller then gets an exception, and no rows.
    if options.cancel.is_cancelled() {
        csv.clear();
    }
    Ok((columns::of_csv(&csv).map_err(refusal)?, rows))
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
    if let Some((name, text)) = report.shortfall() {
        mailbox.post(Event::Warning(&format!("{name}: {text}")));
    }
    for warning in report.warnings() {
        mailbox.post(Event::Warning(warning));
    }
    drop(report);
    Ok(answer)
}
