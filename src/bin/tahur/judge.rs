//! `tahur judge`.

use crate::options::NotationOption;
use crate::options::random_seed;
use crate::output::note;
use crate::output::{Output, open};
use crate::slots::read_machines;
use std::path::PathBuf;
use tahur::engine::Stream;
use tahur::internal::failure::Result;
use tahur::internal::input::deals::Deals;
use tahur::internal::input::{Source, count};
use tahur::internal::judge;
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
    /// Write an input that is rich in the rare cases
    #[command(after_help = "Example:\n  tahur judge generate camicia --cases 100 --seed 1")]
    Generate {
        game: Game,
        /// The number of cases
        #[arg(long, value_name = "N", value_parser = count::read)]
        cases: u64,
        /// The seed [default: a random one]
        #[arg(long)]
        seed: Option<u64>,
    },
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Game {
    Poker,
    Camicia,
}

impl Command {
    pub fn execute(self, output: &mut Output) -> Result<()> {
        match self {
            Self::Poker => judge::poker::solve(Source::stdin(), output),
            Self::Camicia(NotationOption { notation }) => {
                judge::camicia::solve(Deals::new(open("-")?, notation), output)
            }
            Self::Slots { machines, policy } => judge::player::play(
                Source::stdin(),
                output,
                read_machines(machines.as_ref())?,
                policy,
            ),
            Self::Generate { game, cases, seed: given } => {
                let seed = given.unwrap_or_else(random_seed);
                if given.is_none() {
                    note(format_args!("seed: {seed}"));
                }
                match game {
                    Game::Poker => judge::poker::generate(cases, &mut Stream::new(seed), output),
                    Game::Camicia => {
                        judge::camicia::generate(cases, &mut Stream::new(seed), output)
                    }
                }
            }
        }
    }
}
