//! SIGINT and SIGTERM ask the work to stop. SIGHUP is left alone, for `nohup`.

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::time::Duration;
use tahur::failure::{Failure, Result};

/// `timeout` and some launchers signal both a process and its group, which is one request.
const ECHO: Duration = Duration::from_millis(100);
/// How long a block may keep a run from stopping. After that the last checkpoint stands.
const GRACE: Duration = Duration::from_millis(1600);

#[derive(Clone, Default)]
pub struct Signals {
    number: Arc<AtomicUsize>,
    is_saving: Arc<AtomicBool>,
}

impl Signals {
    pub fn listen() -> Result<Self> {
        let (signals, exits) = (Self::default(), Arc::new(AtomicBool::new(false)));
        let register = |number: i32| {
            flag::register_conditional_shutdown(number, 128 + number, exits.clone())?;
            flag::register_usize(number, signals.number.clone(), number as usize).map(drop)
        };
        let registered = register(SIGINT).and(register(SIGTERM));
        // A limit on the size of files is then an error to report, not a sudden death.
        #[cfg(unix)]
        let registered =
            registered.and(flag::register(signal_hook::consts::SIGXFSZ, Arc::default()).map(drop));
        let watched = signals.clone();
        let watcher = registered
            .and_then(|()| std::thread::Builder::new().spawn(move || watched.watch(&exits)));
        watcher
            .map(|_| signals)
            .map_err(|error| Failure::System(format!("cannot listen for signals: {error}")))
    }

    fn watch(&self, exits: &AtomicBool) {
        let number = loop {
            match self.received() {
                Some(number) => break number,
                None => std::thread::sleep(ECHO / 4),
            }
        };
        std::thread::sleep(ECHO);
        exits.store(true, SeqCst);
        std::thread::sleep(GRACE - ECHO);
        if !self.is_saving.load(SeqCst) {
            crate::progress::note(format_args!(
                "{} inside a long block; the last checkpoint stands",
                Failure::Signal(number)
            ));
            std::process::exit(Failure::Signal(number).exit_code().into());
        }
    }

    pub fn received(&self) -> Option<u8> {
        Some(self.number.load(SeqCst) as u8).filter(|&number| number > 0)
    }

    /// Says that the work has stopped, and that what remains is worth waiting for.
    pub fn start_saving(&self) {
        self.is_saving.store(true, SeqCst);
    }
}
