//! A program as a contestant: run, watched and, whatever it does, reaped.
//!
//! The contest runs on a thread of its own with plain blocking reads and writes. The calling thread
//! watches it, and kills the program if the contest stops moving.

use super::referee::{Contest, Contestant, DayResult, read_bet};
use crate::failure::{Failure, Result, refuse};
use crate::input::{Source, excerpt};
use std::ffi::OsString;
use std::io::Write;
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

/// How often the watcher looks.
const GLANCE: Duration = Duration::from_millis(20);

/// What the contest is waiting for.
#[derive(Clone, Copy, PartialEq)]
enum Wait {
    Bet,
    /// The program is not reading, and its input is full.
    Room,
    Exit,
}

#[derive(Clone, Copy, PartialEq)]
struct Moment {
    day: u64,
    pull: u32,
    wait: Wait,
}

#[derive(Clone)]
struct Clock(Arc<Mutex<Moment>>);

impl Clock {
    fn with<T>(&self, act: impl FnOnce(&mut Moment) -> T) -> T {
        act(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner))
    }

    fn foul(&self, what: impl std::fmt::Display) -> Failure {
        let Moment { day, pull, .. } = self.with(|moment| *moment);
        Failure::System(format!("day {day}, pull {pull}: {what}"))
    }
}

struct Pipes {
    input: ChildStdin,
    output: Source<'static>,
    clock: Clock,
    /// Whether the program's output ended before the game did.
    has_left: bool,
}

impl Pipes {
    fn next_line(&mut self) -> Result<Option<String>> {
        let line = self
            .output
            .next_line()
            .map_err(|_| self.clock.foul("the program floods: it wrote a line without end"))?;
        Ok(line.map(|line| line.text))
    }
}

impl Contestant for Pipes {
    /// A program that has gone shows at its next bet, and need not stay for `FINAL`.
    fn tell(&mut self, line: &str) -> Result<()> {
        self.clock.with(|moment| moment.wait = Wait::Room);
        let _ = self.input.write_all(format!("{line}\n").as_bytes());
        Ok(())
    }

    fn bet(&mut self, day: u64, pull: u32, machines: usize) -> Result<Option<usize>> {
        self.clock.with(|moment| *moment = Moment { day, pull, wait: Wait::Bet });
        let Some(text) = self.next_line()? else {
            self.has_left = true;
            return Ok(None);
        };
        let machine = read_bet(&text, machines).map_err(|fault| self.clock.foul(fault))?;
        if !self.output.may_wait() {
            return Err(self
                .clock
                .foul("the program floods: it wrote more than one bet without reading the reply"));
        }
        Ok(Some(machine))
    }
}

/// The days, or `None` if the program left early.
fn hold(contest: &Contest, mut pipes: Pipes) -> Result<Option<Vec<DayResult>>> {
    let results = contest.hold(&mut pipes)?;
    let Pipes { input, mut output, clock, has_left } = pipes;
    drop(input);
    if has_left {
        return Ok(None);
    }
    clock.with(|moment| moment.wait = Wait::Exit);
    // The statement's example shows the FINAL line as if the program wrote it, so some do.
    match output.next_line().ok().flatten().filter(|line| !line.text.starts_with("FIN")) {
        Some(line) => Err(clock.foul(format!(
            "the program floods: it wrote {} after its last bet",
            excerpt(&line.text)
        ))),
        None => Ok(Some(results)),
    }
}

/// A child that is killed, with all that it started, and reaped when dropped.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        #[cfg(unix)]
        let _ = rustix::process::kill_process_group(
            rustix::process::Pid::from_child(&self.0),
            rustix::process::Signal::KILL,
        );
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

fn start(program: &OsString, arguments: &[OsString]) -> Result<Running> {
    let mut command = Command::new(program);
    command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped());
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    command
        .spawn()
        .map(Running)
        .or_else(|error| refuse(format!("cannot run {}: {error}", program.display())))
}

/// Holds `contest` with a program that has `patience` for each bet. `signal` is the one received, if any.
pub fn referee(
    contest: &Contest,
    program: &OsString,
    arguments: &[OsString],
    patience: Duration,
    signal: impl Fn() -> Option<u8>,
) -> Result<Vec<DayResult>> {
    let mut child = start(program, arguments)?;
    let clock = Clock(Arc::new(Mutex::new(Moment { day: 1, pull: 1, wait: Wait::Bet })));
    let (input, output) = child
        .0
        .stdin
        .take()
        .zip(child.0.stdout.take())
        .ok_or_else(|| clock.foul("the program has no pipes"))?;
    let (pipes, contest) = (
        Pipes {
            input,
            output: Source::dialogue("the program", output),
            clock: clock.clone(),
            has_left: false,
        },
        contest.clone(),
    );
    let (sender, receiver) = mpsc::channel();
    std::thread::spawn(move || sender.send(hold(&contest, pipes)));

    let (mut seen, mut since, mut results) = (clock.with(|moment| *moment), Instant::now(), None);
    loop {
        match receiver.recv_timeout(GLANCE) {
            Ok(held) => results = Some(held?),
            Err(RecvTimeoutError::Disconnected) => std::thread::sleep(GLANCE / 20),
            Err(RecvTimeoutError::Timeout) => {}
        }
        if let Some(number) = signal() {
            return Err(Failure::Signal(number));
        }
        let (moment, status) = (clock.with(|moment| *moment), child.0.try_wait().ok().flatten());
        if moment != seen {
            (seen, since) = (moment, Instant::now());
        }
        let (is_late, waited) = (since.elapsed() > patience, humantime::format_duration(patience));
        return match (&mut results, status, moment.wait) {
            (Some(Some(days)), Some(status), _) if status.success() => Ok(std::mem::take(days)),
            (Some(Some(_)), Some(status), _) => {
                Err(clock.foul(format!("the program failed after its last bet ({status})")))
            }
            (Some(None), Some(status), _) => {
                Err(clock.foul(format!("the program ended before it bet ({status})")))
            }
            _ if !is_late => continue,
            (Some(None), ..) => Err(clock.foul("the program closed its output before it bet")),
            (.., Wait::Bet) => {
                Err(clock.foul(format!("no bet came within {waited}; did you flush?")))
            }
            (.., Wait::Room) => {
                Err(clock.foul("the program floods: it bets without reading the replies"))
            }
            (.., Wait::Exit) => {
                Err(clock
                    .foul(format!("the program did not exit within {waited} of the last reply")))
            }
        };
    }
}
