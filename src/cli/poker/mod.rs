//! `tahur poker`.

mod eval;
mod game;
mod range;
mod rules;
mod runs;

use crate::cli::failure::Result;
use crate::cli::output::Output;
use eval::EvalOptions;
use range::RangeOptions;

/// Poker: hands, ranges, counts, five-card showdowns, and equity in Hold'em, Omaha and short deck
#[derive(clap::Subcommand)]
#[command(after_help = "Example:\n  tahur poker equity QQ+,AK TT+,AQs+")]
pub enum Command {
    Eval(EvalOptions),
    Range(RangeOptions),
    #[command(flatten)]
    Run(Box<runs::PokerRun>),
}

impl Command {
    pub fn execute(self, output: &mut Output) -> Result<()> {
        match self {
            Self::Eval(eval) => eval.execute(output),
            Self::Range(range) => range.execute(output),
            Self::Run(run) => run.command().execute(output),
        }
    }
}
