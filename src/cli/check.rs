//! `tahur judge check`.

use crate::cli::failure::{Failure, Result, refuse};
use crate::cli::options::{Printing, count_to, duration, random_seed};
use crate::cli::output::{Output, note, open, print};
use crate::cli::referee::with_program;
use crate::cli::slots::read_machines;
use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;
use tahur::judge::{Check, Checked, Contest, Problem, Program, Verdict};
use tahur::slots::Machines;

const DEFAULT_CASES: u64 = 1000;
/// As in the statement.
const DEFAULT_DAYS: u64 = 50;
const PULLS: u32 = 1000;

/// Test a program as the judge would, and find a small input that it fails
#[derive(clap::Args)]
#[command(after_help = "Examples:
  tahur judge check poker -- ./solver
  tahur judge check camicia --out failed -- python3 solver.py")]
pub struct CheckOptions {
    #[arg(ignore_case = true)]
    game: CheckedGame,
    /// The number of cases, all in one input [default: 1000, or for slots 50 days of 1000 pulls]
    #[arg(long, value_name = "N", value_parser = count_to::<{ Check::MAX_CASES }>)]
    cases: Option<u64>,
    /// The seed [default: a random one]
    #[arg(long)]
    seed: Option<u64>,
    /// Send the cases of this file, in place of generated ones
    #[arg(long, value_name = "F", conflicts_with = "cases")]
    input: Option<PathBuf>,
    /// Send each Camicia game as a JSON object with playerA and playerB, and expect JSON back
    #[arg(long)]
    json: bool,
    /// For slots, the table of prizes [default: a stand-in for the lost table]
    #[arg(long, value_name = "F")]
    machines: Option<PathBuf>,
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
enum CheckedGame {
    Poker,
    Camicia,
    Slots,
}

impl CheckOptions {
    pub fn execute(self, output: &mut Output) -> Result<()> {
        let seed = self.seed.unwrap_or_else(random_seed);
        let checked = self.check(seed)?;
        let printed = print(&checked.report(), self.printing.format, false, output);
        // The verdict decides the exit code even if nobody reads the output.
        match checked.verdict() {
            Verdict::Accepted => {
                if let Some(folder) = self.out.filter(|folder| folder.join("got.txt").exists()) {
                    note(format_args!("the case in {} is from an earlier check", folder.display()));
                }
                printed
            }
            verdict if self.input.is_some() => Err(Failure::System(verdict.to_string())),
            verdict => Err(Failure::System(format!(
                "{verdict}; to see the same cases again, give --seed {seed}"
            ))),
        }
    }

    fn check(&self, seed: u64) -> Result<Checked> {
        let check_of = |program: Program| {
            let check = Check::new(program).time_limit(self.time_limit);
            self.out.iter().fold(check, Check::out)
        };
        let Some(problem) = self.problem()? else {
            let machines =
                read_machines(self.machines.as_ref())?.unwrap_or_else(Machines::stand_in);
            let contest = Contest::new(machines, PULLS, self.cases.unwrap_or(DEFAULT_DAYS), seed);
            return with_program(&self.program, |program| check_of(program).slots(&contest));
        };
        let input = self.input.as_ref().map(open).transpose()?;
        with_program(&self.program, |program| match input {
            Some(input) => check_of(program).given(problem, input),
            None => check_of(program).generated(problem, self.cases.unwrap_or(DEFAULT_CASES), seed),
        })
    }

    /// `None` for slots, which is a dialogue.
    fn problem(&self) -> Result<Option<Problem>> {
        match self.game {
            CheckedGame::Poker | CheckedGame::Slots if self.json => {
                refuse("--json is for camicia; the other problems have no such form")
            }
            CheckedGame::Slots if self.input.is_some() => {
                refuse("slots is a dialogue, so it takes no --input; --machines gives it a table")
            }
            CheckedGame::Slots => Ok(None),
            _ if self.machines.is_some() => refuse("--machines is for slots"),
            CheckedGame::Poker => Ok(Some(Problem::Poker)),
            CheckedGame::Camicia if self.json => Ok(Some(Problem::CamiciaJson)),
            CheckedGame::Camicia => Ok(Some(Problem::Camicia)),
        }
    }
}
