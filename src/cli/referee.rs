//! `tahur slots referee`.

use crate::cli::failure::{Failure, Result, refuse};
use crate::cli::options::{Printing, count_to, duration, random_seed};
use crate::cli::output::{Output, note};
use crate::cli::signals::Signals;
use std::ffi::OsString;
use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;
use tahur::input::Source;
use tahur::judge::{self, Contest, Program};
use tahur::report::Format;
use tahur::slots::Machines;

#[derive(clap::Args)]
#[group(skip)]
pub struct Referee {
    /// The days to play
    #[arg(long, value_name = "N", default_value = "50", value_parser = count_to::<1_000_000>)]
    days: u64,
    /// The seed [default: a random one]
    #[arg(long)]
    seed: Option<u64>,
    /// How long the program may take over one bet
    #[arg(long, value_name = "TIME", default_value = "5s", value_parser = duration)]
    timeout: Duration,
    /// How long the program may take over the whole game [default: no limit]
    #[arg(long, value_name = "TIME", value_parser = duration, requires = "program")]
    time_limit: Option<Duration>,
    /// Write the game to this file: > before each line to the player, and < before each from it
    #[arg(long, value_name = "F")]
    transcript: Option<PathBuf>,
    #[command(flatten)]
    printing: Printing,
    /// The program and its arguments
    #[arg(last = true, value_name = "PROGRAM")]
    program: Vec<OsString>,
}

impl Referee {
    pub fn execute(self, machines: Machines, pulls: u32, output: &mut Output) -> Result<()> {
        let seed = self.seed.unwrap_or_else(random_seed);
        let contest = Contest::new(machines, pulls, self.days, seed);
        let contest = self.transcript.into_iter().fold(contest, Contest::transcript);
        let format = self.printing.format;
        let winnings = if self.program.is_empty() {
            let bets = Source::dialogue("stdin", io::stdin());
            let replies: &mut dyn Write =
                if format == Format::Table { output } else { &mut io::stderr() };
            contest.with_person(bets, replies, &mut io::stderr())?
        } else {
            with_program(&self.program, |program| {
                contest.with_program(&program, self.timeout, self.time_limit).map_err(
                    |mut error| {
                        if let judge::Error::Foul { cause, .. } = &mut error {
                            *cause +=
                                &format!("\n  to see the same game again, give --seed {seed}");
                        }
                        error
                    },
                )
            })?
        };
        if format != Format::Table && self.seed.is_none() {
            note(format_args!("seed: {seed}"));
        }
        Ok(winnings.report().write(format, output)?)
    }
}

/// Does some `work` with the program of a `command`, which a signal to us kills.
pub fn with_program<T>(
    command: &[OsString],
    work: impl FnOnce(Program) -> std::result::Result<T, judge::Error>,
) -> Result<T> {
    let [path, arguments @ ..] = command else { return refuse("expected a program after --") };
    let signals = Signals::listen_as_parent()?;
    let program = Program::new(path, arguments).cancelled_by(&signals.cancel).adopting_orphans();
    work(program).map_err(|error| signals.received().map_or_else(|| error.into(), Failure::Signal))
}
