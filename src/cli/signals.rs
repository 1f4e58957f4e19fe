//! SIGINT and SIGTERM ask the work to stop. So does SIGHUP, unless `nohup` has it ignored.

use crate::cli::failure::{Failure, Result};
use crate::cli::output::note;
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;
use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::thread;
use std::time::Duration;
use tahur::engine::Cancel;

/// How often the watching thread looks for a signal.
const GLANCE: Duration = Duration::from_millis(25);
/// `timeout` and some launchers signal both a process and its group, which is one request.
const ECHO: Duration = Duration::from_millis(100);
/// How long anything but saving may keep the program from ending: checking a large stored run, say,
/// or writing to a pipe that nobody reads.
const PATIENCE: Duration = Duration::from_millis(1600);

#[derive(Clone, Default)]
pub struct Signals {
    /// Thrown at the first signal.
    pub cancel: Cancel,
    number: Arc<AtomicUsize>,
    next_one_exits: Arc<AtomicBool>,
    is_saving: Arc<AtomicBool>,
}

impl Signals {
    pub fn listen() -> Result<Self> {
        let signals = Self::default();
        signals.register().map_err(cannot_listen)?;
        Ok(signals)
    }

    /// As [`listen`](Self::listen), for a command that runs someone's program. That is in a process
    /// group of its own, so a quit would leave it running unless we are there to kill it.
    pub fn listen_as_parent() -> Result<Self> {
        let signals = Self::listen()?;
        #[cfg(unix)]
        signals.register_unless_ignored(signal_hook::consts::SIGQUIT).map_err(cannot_listen)?;
        Ok(signals)
    }

    /// Such a signal never ends the program at once: a terminal that closes may send several.
    #[cfg(unix)]
    fn register_unless_ignored(&self, number: i32) -> io::Result<()> {
        if !is_ignored(number) {
            flag::register_usize(number, self.number.clone(), number as usize)?;
        }
        Ok(())
    }

    fn register(&self) -> io::Result<()> {
        for number in [SIGINT, SIGTERM] {
            flag::register_conditional_shutdown(number, 128 + number, self.next_one_exits.clone())?;
            flag::register_usize(number, self.number.clone(), number as usize)?;
        }
        #[cfg(unix)]
        self.register_unless_ignored(signal_hook::consts::SIGHUP)?;
        // A limit on the size of files is then an error to report, not a sudden death.
        #[cfg(unix)]
        flag::register(signal_hook::consts::SIGXFSZ, Arc::default())?;
        let signals = self.clone();
        thread::Builder::new().spawn(move || signals.watch())?;
        Ok(())
    }

    fn watch(&self) {
        let failure = loop {
            match self.received() {
                Some(number) => break Failure::Signal(number),
                None => thread::sleep(GLANCE),
            }
        };
        self.cancel.cancel();
        thread::sleep(ECHO);
        self.next_one_exits.store(true, SeqCst);
        thread::sleep(PATIENCE - ECHO);
        while self.is_saving.load(SeqCst) {
            thread::sleep(PATIENCE / 4);
        }
        note(&failure);
        std::process::exit(failure.exit_code().into());
    }

    pub fn received(&self) -> Option<u8> {
        Some(self.number.load(SeqCst) as u8).filter(|&number| number > 0)
    }

    /// Says whether what the program is doing is worth waiting for.
    pub fn set_saving(&self, is_saving: bool) {
        self.is_saving.store(is_saving, SeqCst);
    }
}

fn cannot_listen(error: io::Error) -> Failure {
    Failure::System(format!("cannot listen for signals: {error}"))
}

/// Whether we were started with a signal ignored, as `nohup` does.
#[cfg(unix)]
fn is_ignored(number: i32) -> bool {
    // A child inherits that, and so outlives the signal. It is slower than asking Linux.
    let child_survives = || {
        let script = format!("ulimit -c 0; kill -{number} $$");
        let status = std::process::Command::new("/bin/sh").args(["-c", &script]).status();
        status.is_ok_and(|status| status.success())
    };
    linux_says_ignored(number).unwrap_or_else(child_survives)
}

#[cfg(unix)]
fn linux_says_ignored(number: i32) -> Option<bool> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"))?;
    Some(u64::from_str_radix(mask.trim(), 16).ok()? >> (number - 1) & 1 == 1)
}
