//! Someone's program: run, watched and, whatever it does, reaped.
//!
//! Each of its pipes is served by a `PipeThread`, with plain blocking reads and writes. The
//! calling thread only watches. Killing the program closes the pipes, which ends those threads.

mod orphans;

use super::{Error, Result};
use crate::engine::Cancel;
use orphans::Orphans;
use std::ffi::OsString;
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdin, ChildStdout, Command, ExitStatus, Stdio};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

/// The least and the most time between two looks at a program.
const GLANCES: [Duration; 2] = [Duration::from_micros(200), Duration::from_millis(10)];
/// How long a pipe may stay open after all that could be killed is dead.
const LAST_WORDS: Duration = Duration::from_secs(1);
/// How much of the end of a program's stderr is kept.
const KEPT_STDERR: usize = 2000;

/// Someone's program. It is run with no sandbox, so trust it.
///
/// When a game or a check ends, the program is killed and reaped. On Unix so is its process group.
/// On Windows, what the program has started lives on.
#[derive(Clone, Debug)]
pub struct Program {
    path: OsString,
    arguments: Vec<OsString>,
    cancel: Cancel,
    adopts_orphans: bool,
}

/// Where a program's stderr goes.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Stderr {
    Shown,
    /// Its end is kept, to be shown after a failure.
    Kept,
}

impl Program {
    /// The program at `path`, or of that name in `PATH`, with its `arguments`.
    pub fn new(
        path: impl Into<OsString>,
        arguments: impl IntoIterator<Item: Into<OsString>>,
    ) -> Self {
        Self {
            path: path.into(),
            arguments: arguments.into_iter().map(Into::into).collect(),
            cancel: Cancel::new(),
            adopts_orphans: false,
        }
    }

    /// Kills the program if `cancel` is thrown.
    pub fn cancelled_by(self, cancel: &Cancel) -> Self {
        Self { cancel: cancel.clone(), ..self }
    }

    /// On Linux, also kills what the program has started outside its process group. The calling
    /// process becomes a subreaper, and every child that it gains while the program runs is killed,
    /// so it must start none of its own meanwhile.
    pub fn adopting_orphans(self) -> Self {
        Self { adopts_orphans: true, ..self }
    }

    /// The files that it may run or read: the words of its command, and the values of `--option=`.
    pub(super) fn files(&self) -> Vec<PathBuf> {
        let words = || self.arguments.iter().chain([&self.path]);
        let values = words().filter_map(|word| Some(word.to_str()?.split_once('=')?.1));
        words().map(PathBuf::from).chain(values.map(PathBuf::from)).collect()
    }

    pub(super) fn start(&self, stdin: Stdio, stderr: Stderr) -> Result<Running> {
        let mut command = Command::new(&self.path);
        command.args(&self.arguments).stdin(stdin).stdout(Stdio::piped());
        if stderr == Stderr::Kept {
            command.stderr(Stdio::piped());
        }
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let orphans = self.adopts_orphans.then(Orphans::adopt);
        let started = Instant::now();
        let child = command.spawn().map_err(|error| Error::Refused(self.cannot_run(&error)))?;
        let cancel = self.cancel.clone();
        let mut running = Running { child, orphans, cancel, started, errors: None };
        if let Some(stderr) = running.child.stderr.take() {
            running.errors = Some(PipeThread::start(|| end_of(stderr))?);
        }
        Ok(running)
    }

    fn cannot_run(&self, error: &io::Error) -> String {
        let path = Path::new(&self.path);
        let name = path.display();
        let interpreter = match path.extension().and_then(|extension| extension.to_str()) {
            Some("sh") => "sh",
            Some("js") => "node",
            Some("rb") => "ruby",
            _ => "python3",
        };
        let by_interpreter = format!("give its interpreter, as in {interpreter} {name}");
        let is_missing = error.kind() == ErrorKind::NotFound;
        let remedy = if !path.is_file() && name.to_string().contains(' ') {
            "; give each word as an argument of its own".into()
        } else if !path.is_file() {
            String::new()
        } else if is_missing && path.parent() == Some(Path::new("")) {
            format!("; a bare name is looked for in PATH, so write ./{name}, or {by_interpreter}")
        } else if error.kind() == ErrorKind::PermissionDenied {
            format!("; make it executable with chmod +x, or {by_interpreter}")
        } else {
            format!("; mend its #! line, or {by_interpreter}")
        };
        format!("cannot run {name}: {error}{remedy}")
    }
}

/// A program that is killed and reaped when this is dropped.
pub(super) struct Running {
    child: Child,
    orphans: Option<Orphans>,
    cancel: Cancel,
    started: Instant,
    errors: Option<PipeThread<String>>,
}

impl Running {
    /// # Panics
    ///
    /// If it was taken before, or is not a pipe.
    pub fn take_stdin(&mut self) -> ChildStdin {
        self.child.stdin.take().expect("stdin is a pipe")
    }

    /// # Panics
    ///
    /// If it was taken before.
    pub fn take_stdout(&mut self) -> ChildStdout {
        self.child.stdout.take().expect("stdout is a pipe")
    }

    /// Waits a moment, and returns how the program ended, if it has. The moment is a fiftieth of
    /// the time so far, which is then known that closely.
    pub fn glance(&mut self) -> Result<Option<ExitStatus>> {
        thread::sleep((self.started.elapsed() / 50).clamp(GLANCES[0], GLANCES[1]));
        if self.cancel.is_cancelled() {
            return Err(Error::Cancelled);
        }
        Ok(self.child.try_wait().ok().flatten())
    }

    /// The time since it started.
    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    /// Kills the program, and what can be reached of all that it started.
    pub fn kill(&mut self) {
        #[cfg(unix)]
        let _ = rustix::process::kill_process_group(
            rustix::process::Pid::from_child(&self.child),
            rustix::process::Signal::KILL,
        );
        let _ = self.child.kill();
        let _ = self.child.wait();
        self.orphans.iter().for_each(Orphans::kill);
    }

    /// The end of what a killed program wrote to stderr, if that was kept.
    pub fn last_errors(&mut self) -> String {
        self.errors.take().and_then(PipeThread::finish).unwrap_or_default()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.kill();
    }
}

/// Work on a program's pipes.
pub(super) struct PipeThread<T>(JoinHandle<T>);

impl<T: Send + 'static> PipeThread<T> {
    pub fn start(work: impl FnOnce() -> T + Send + 'static) -> Result<Self> {
        let thread = thread::Builder::new().spawn(work);
        thread.map(Self).map_err(Error::system("start a thread"))
    }

    pub fn is_done(&self) -> bool {
        self.0.is_finished()
    }

    /// The result, once the program is killed, unless something out of reach holds its pipe open.
    pub fn finish(self) -> Option<T> {
        let start = Instant::now();
        while !self.is_done() && start.elapsed() < LAST_WORDS {
            thread::sleep(GLANCES[0]);
        }
        self.is_done().then(|| self.0.join().ok())?
    }
}

fn end_of(mut stream: impl Read) -> String {
    let mut kept = Vec::new();
    let mut chunk = [0; 1 << 13];
    while let Ok(len @ 1..) = stream.read(&mut chunk) {
        kept.extend_from_slice(&chunk[..len]);
        kept.drain(..kept.len().saturating_sub(KEPT_STDERR));
    }
    String::from_utf8_lossy(&kept).into_owned()
}
