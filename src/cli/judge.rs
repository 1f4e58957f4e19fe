//! `tahur judge`.

use crate::cli::check::CheckOptions;
use crate::cli::failure::{Result, refuse};
use crate::cli::options::{NotationOption, random_seed};
use crate::cli::output::{Output, note, open};
use crate::cli::slots::read_machines;
use std::path::PathBuf;
use tahur::input::deals::Deals;
use tahur::input::{Source, count};
use tahur::judge::{self, Problem};
use tahur::slots::Strategy;

/// The judges' formats, from stdin to stdout
#[derive(clap::Subcommand)]
#[command(after_help = "Example:\n  tahur judge generate poker --cases 3 | tahur judge poker")]
pub enum Command {
    /// Solve Jutge's problem P82349: rank ten players on each order of the deck
    #[command(after_help = "Example:\n  tahur judge poker < cases.txt")]
    Poker,
    /// Give each game's status, cards and tricks; a game is a line or a JSON object
    #[command(after_help = "Example:\n  echo J--/-J- | tahur judge camicia")]
    Camicia(NotationOption),
    /// Play Jutge's interactive problem P48520
    #[command(after_help = "Example:\n  tahur slots referee -- tahur judge slots")]
    Slots {
        /// The table of prizes, if it is known
        #[arg(long, value_name = "F")]
        machines: Option<PathBuf>,
        /// The policy [default: learner, or posterior with --machines]
        #[arg(long, value_name = "P")]
        policy: Option<Strategy>,
    },
    Generate(Generate),
    Check(CheckOptions),
}

impl Command {
    pub fn execute(self, output: &mut Output) -> Result<()> {
        match self {
            Self::Poker => Ok(judge::solve_poker(Source::stdin(), output)?),
            Self::Camicia(NotationOption { notation }) => {
                Ok(judge::solve_camicia(Deals::new(open("-")?, notation), output)?)
            }
            Self::Slots { machines, policy } => {
                let table = read_machines(machines.as_ref())?;
                Ok(judge::play_slots(Source::stdin(), output, table, policy)?)
            }
            Self::Generate(generate) => generate.execute(output),
            Self::Check(check) => check.execute(output),
        }
    }
}

/// Write an input that is rich in the rare cases
#[derive(clap::Args)]
#[command(after_help = "Example:\n  tahur judge generate camicia --cases 100 --seed 1")]
pub struct Generate {
    game: GeneratedGame,
    /// The number of cases
    #[arg(long, value_name = "N", value_parser = count::read)]
    cases: u64,
    /// The seed [default: a random one]
    #[arg(long)]
    seed: Option<u64>,
    /// Write each Camicia game as a JSON object with playerA and playerB
    #[arg(long)]
    json: bool,
    /// Write input.txt and its answers, expected.txt, in this folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum GeneratedGame {
    Poker,
    Camicia,
}

impl Generate {
    fn execute(self, output: &mut Output) -> Result<()> {
        let problem = match (self.game, self.json) {
            (GeneratedGame::Camicia, false) => Problem::Camicia,
            (GeneratedGame::Camicia, true) => Problem::CamiciaJson,
            (GeneratedGame::Poker, false) => Problem::Poker,
            (GeneratedGame::Poker, true) => {
                return refuse("--json is for camicia; the poker problem has no such form");
            }
        };
        let seed = self.seed.unwrap_or_else(random_seed);
        if self.seed.is_none() {
            note(format_args!("seed: {seed}"));
        }
        match self.out {
            Some(folder) => Ok(problem.generate_in(folder, self.cases, seed)?),
            None => Ok(problem.generate(self.cases, seed, output)?),
        }
    }
}
