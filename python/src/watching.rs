//! Work on a thread of its own, watched from the thread that called.
//!
//! Python handles a signal only on its main thread, and only when asked. So that thread stays free:
//! it waits without the GIL, and wakes now and then to look for Ctrl-C and to show progress.

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};
use tahur::cli::Pace;
use tahur::engine::Cancel;
use tahur::request::{Event, RunOptions};

/// How often the caller wakes.
const GLANCE: Duration = Duration::from_millis(50);
/// How long anything but saving may keep an interrupted caller waiting, of the two seconds that are
/// promised. The work is then left to end by itself.
const PATIENCE: Duration = Duration::from_millis(1500);
/// As much as the program's main thread has.
const STACK_BYTES: usize = 8 << 20;

/// Where the work leaves its events for the caller.
#[derive(Clone)]
pub struct Mailbox(Arc<Mutex<Mail>>);

struct Mail {
    pace: Pace,
    has_started: bool,
    is_saving: bool,
    news: Vec<String>,
    warnings: Vec<String>,
}

impl Mailbox {
    fn new(options: &RunOptions) -> Self {
        Self(Arc::new(Mutex::new(Mail {
            pace: Pace::new(options),
            has_started: false,
            is_saving: false,
            news: Vec::new(),
            warnings: Vec::new(),
        })))
    }

    pub fn post(&self, event: Event) {
        let mut mail = self.open();
        mail.pace.follow(event);
        match event {
            Event::Started { .. } => mail.has_started = true,
            Event::News(news) => mail.news.push(news.into()),
            Event::Warning(warning) => mail.warnings.push(warning.into()),
            Event::Saving => mail.is_saving = true,
            _ => {}
        }
    }

    fn open(&self) -> MutexGuard<'_, Mail> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn pass_on_warnings(&self, listener: &Bound<PyAny>) -> PyResult<()> {
        let warnings = std::mem::take(&mut self.open().warnings);
        warnings.into_iter().try_for_each(|text| listener.call_method1("warn", (text,)).map(drop))
    }

    fn pass_on_progress(&self, listener: &Bound<PyAny>) -> PyResult<()> {
        let mut mail = self.open();
        if !mail.has_started {
            return Ok(());
        }
        let progress = (mail.pace.to_string(), std::mem::take(&mut mail.news));
        drop(mail);
        listener.call_method1("show", progress).map(drop)
    }
}

/// Does `work`, and tells a `Listener` of `_progress.py` what it posts. If a signal handler or the
/// listener raises, the switch of `options` is thrown, and the work has a moment to save.
pub fn watch<T: Send + 'static>(
    listener: &Bound<PyAny>,
    options: RunOptions,
    work: impl FnOnce(&RunOptions, &Mailbox) -> T + Send + 'static,
) -> PyResult<T> {
    let py = listener.py();
    let (mailbox, cancel) = (Mailbox::new(&options), options.cancel.clone());
    let (sender, mut receiver) = mpsc::channel();
    let own_mailbox = mailbox.clone();
    thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
        // Nobody listens if the caller has lost patience.
        let _ = sender.send(work(&options, &own_mailbox));
    })?;

    loop {
        if let Some(outcome) = glance(py, &mut receiver)? {
            mailbox.pass_on_warnings(listener)?;
            return Ok(outcome);
        }
        let looked = py
            .check_signals()
            .and_then(|()| mailbox.pass_on_warnings(listener))
            .and_then(|()| mailbox.pass_on_progress(listener));
        if let Err(interruption) = looked {
            stop(py, &cancel, &mailbox, &mut receiver)?;
            return Err(interruption);
        }
    }
}

/// The same for work that is too brief to need watching, on the caller's own thread.
pub fn do_at_once<T: Send>(
    listener: &Bound<PyAny>,
    options: RunOptions,
    work: impl FnOnce(&RunOptions, &Mailbox) -> T + Send,
) -> PyResult<T> {
    let mailbox = Mailbox::new(&options);
    let outcome = listener.py().detach(|| work(&options, &mailbox));
    mailbox.pass_on_warnings(listener)?;
    Ok(outcome)
}

/// Waits a moment for the work to end.
fn glance<T: Send>(py: Python, receiver: &mut Receiver<T>) -> PyResult<Option<T>> {
    match py.detach(move || receiver.recv_timeout(GLANCE)) {
        Ok(outcome) => Ok(Some(outcome)),
        Err(RecvTimeoutError::Timeout) => Ok(None),
        Err(RecvTimeoutError::Disconnected) => {
            Err(PyRuntimeError::new_err("tahur met a fault of its own, which stderr describes"))
        }
    }
}

/// Asks the work to stop, and waits for it. A second Ctrl-C ends the wait.
fn stop<T: Send>(
    py: Python,
    cancel: &Cancel,
    mailbox: &Mailbox,
    receiver: &mut Receiver<T>,
) -> PyResult<()> {
    cancel.cancel();
    let began = Instant::now();
    while glance(py, receiver)?.is_none()
        && (began.elapsed() < PATIENCE || mailbox.open().is_saving)
    {
        py.check_signals()?;
    }
    Ok(())
}
