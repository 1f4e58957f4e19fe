//! Running a request in this process, with progress and signals.

use crate::cli::failure::{Failure, Result, refuse};
use crate::cli::options::{Printing, SharedOptions};
use crate::cli::output::{Output, note, print};
use crate::cli::pace::in_words;
use crate::cli::progress::Meter;
use crate::cli::signals::Signals;
use serde::Serialize;
use serde_json::{Map, Value};
use tahur::engine::Stop;
use tahur::report::Format;
use tahur::request::{self, Event, Request, RunOptions};

/// A run command as it was typed. The library reads its values, and a sweep fills some in first.
pub struct RunCommand {
    /// Such as `poker equity`.
    pub name: &'static str,
    /// Those that were given, by the name of their field in the request.
    pub arguments: Map<String, Value>,
    pub options: SharedOptions,
    /// Whether it streams a row for each trial.
    pub each: bool,
}

impl RunCommand {
    /// `arguments` are serialised as the fields of the request.
    pub fn new(name: &'static str, arguments: &impl Serialize, options: &SharedOptions) -> Self {
        let Ok(Value::Object(mut arguments)) = serde_json::to_value(arguments) else {
            unreachable!("arguments are a struct of texts and flags")
        };
        let each = arguments.remove("each").is_some_and(|each| each == true);
        arguments.retain(|_, value| !value.is_null() && *value != false);
        Self { name, arguments, options: options.clone(), each }
    }

    pub fn request(&self) -> Result<Request> {
        Ok(Request::from_options(self.name, self.arguments.clone())?)
    }

    /// Refuses it for a `command`, such as `submit`, that needs its result.
    pub fn check_has_a_result(&self, command: &str) -> Result<()> {
        if self.each {
            return refuse(format!("--each streams to stdout, so {command} cannot take it"));
        }
        Ok(())
    }

    pub fn execute(self, output: &mut Output) -> Result<()> {
        let request = self.request()?;
        let mut options = self.options.read()?;
        let signals = Signals::listen()?;
        options.cancel = signals.cancel.clone();
        let outcome = if self.each {
            stream_rows(&request, &options, &self.options, output)
        } else {
            run(&request, &options, &self.options, &signals, output)
        };
        // A run that a signal stopped ends with that signal's exit code, whatever it could still print.
        match (outcome, signals.received()) {
            (Ok(Stop::Cancelled) | Err(Failure::ClosedPipe), Some(number)) => {
                Err(Failure::Signal(number))
            }
            (Err(failure), Some(number)) => {
                note(format_args!("error: {failure}"));
                Err(Failure::Signal(number))
            }
            (outcome, _) => outcome.map(drop),
        }
    }
}

fn run(
    request: &Request,
    options: &RunOptions,
    &SharedOptions { quiet, printing: Printing { format }, .. }: &SharedOptions,
    signals: &Signals,
    output: &mut Output,
) -> Result<Stop> {
    let mut meter = Meter::new(options, quiet);
    let ran = request.run(options, |event| match event {
        Event::Saving => signals.set_saving(true),
        event => meter.show(event),
    });
    signals.set_saving(false);
    meter.clear();
    let answer = match &ran {
        Ok(answer) => answer,
        Err(request::Error::Unwritten { answer, .. }) => answer,
        Err(_) => return Err(ran.expect_err("it has just matched").into()),
    };

    let rate = meter.finish(answer.trials());
    let stop = answer.stop().unwrap_or(Stop::GoalReached);
    if let (Some(seed), None) = (answer.seed(), options.seed)
        && quiet
        && format != Format::Table
    {
        note(format_args!("seed: {seed}"));
    }

    let report = answer.report();
    let printed = print(&report, format, quiet, output);
    if let Some((event, trials)) = report.outlook().filter(|_| !quiet)
        && let Some(time) = in_words(trials / rate)
    {
        note(format_args!("at this rate, {event} would take about {time}"));
    }
    drop(report);
    ran?;
    printed.map(|()| stop)
}

fn stream_rows(
    request: &Request,
    options: &RunOptions,
    &SharedOptions { quiet, printing: Printing { format }, .. }: &SharedOptions,
    output: &mut Output,
) -> Result<Stop> {
    let mut meter = Meter::new(options, quiet);
    let on_event = |event: Event| {
        if let (Event::Started { seed: Some(seed), .. }, None) = (event, options.seed) {
            note(format_args!("seed: {seed}"));
        }
        meter.show(event);
    };
    let written = request.write_rows(options, format, output, on_event);
    meter.clear();
    let outcome = written?;
    meter.finish(outcome.trials);
    Ok(outcome.stop)
}
