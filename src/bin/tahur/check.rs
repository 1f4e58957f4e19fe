//! `tahur judge check`.

use crate::options::{Printing, count_to, duration, random_seed};
use crate::output::{Output, print, warn};
use crate::signals::Signals;
use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;
use tahur::internal::failure::{Failure, Result, refuse};
use tahur::internal::judge::Verdict;
use tahur::internal::judge::check::{self, MAX_CASES};
use tahur::internal::judge::process::Program;

const DEFAULT_CASES: u64 = 1000;
/// As in the statement.
const DEFAULT_DAYS: u64 = 50;

/// Test a program as the judge would, and find a small input that it fails
#[derive(clap::Args)]
#[command(after_help = "Examples:
  tahur judge check poker -- ./solver
  tahur judge check camicia --out failed -- python3 solver.py")]
pub struct Check {
    #[arg(ignore_case = true)]
    game: Game,
    /// The number of cases, all in one input [default: 1000, or for slots 50 days of 1000 pulls]
    #[arg(long, value_name = "N", value_parser = count_to::<MAX_CASES>)]
    cases: Option<u64>,
    /// The seed [default: a random one]
    #[arg(long)]
    seed: Option<u64>,
    /// How long the program may take over all the cases
    #[arg(long, value_name = "TIME", default_value = "10s", value_parser = duration)]
    time_limit: Duration,
    /// Keep the smallest failing case in this folder, as input.txt, expected.txt and got.txt
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    printing: Printing,
    /// The program and its arguments
    #[arg(last = true, required = true, value_name = "PROGRAM")]
    program: Vec<OsString>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Game {
    Poker,
    Camicia,
    Slots,
}

impl Check {
    pub fn execute(self, output: &mut Output) -> Result<()> {
        let [path, arguments @ ..] = &self.program[..] else {
            return refuse("expected a program after --");
        };
        if let Some(folder) = &self.out {
            std::fs::create_dir_all(folder)
                .map_err(|error| Failure::of_file("create", folder, &error))?;
        }
        let signals = Signals::listen_as_parent()?;
        let default_cases = if self.game == Game::Slots { DEFAULT_DAYS } else { DEFAULT_CASES };
        let check = check::Check {
            program: Program { path, arguments, signal: &|| signals.received() },
            cases: self.cases.unwrap_or(default_cases),
            seed: self.seed.unwrap_or_else(random_seed),
            time_limit: self.time_limit,
        };
        let checked = match self.game {
            Game::Poker => check.poker()?,
            Game::Camicia => check.camicia()?,
            Game::Slots => check.slots()?,
        };
        let kept = self.out.as_ref().map_or(Ok(()), |folder| checked.keep(folder));
        let printed = print(&checked.report(), self.printing.format, false, output);
        kept?;
        // The verdict decides the exit code even if nobody reads the output.
        match checked.verdict() {
            Verdict::Accepted => {
                if let Some(folder) = self.out.filter(|folder| folder.join("got.txt").exists()) {
                    warn(format_args!("the case in {} is from an earlier check", folder.display()));
                }
                printed
            }
            verdict => Err(Failure::System(format!(
                "{}; to see the same cases again, give --seed {}",
                verdict.in_words(),
                check.seed
            ))),
        }
    }
}
