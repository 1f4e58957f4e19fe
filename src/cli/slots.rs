//! `tahur slots`.

use crate::cli::failure::Result;
use crate::cli::options::{SharedOptions, count_to};
use crate::cli::output::{Output, open};
use crate::cli::referee::Referee;
use crate::cli::run::RunCommand;
use serde::Serialize;
use std::path::PathBuf;
use tahur::input::machines;
use tahur::slots::Machines;

/// Slot machines: policies compared, and a referee for programs
#[derive(clap::Subcommand)]
#[command(after_help = "Example:\n  tahur slots stats --days 1e4 --policy all")]
pub enum Command {
    Stats(Box<StatsOptions>),
    /// Run a program against the judge's protocol; without one, play it yourself
    #[command(
        after_help = "Examples:\n  tahur slots referee -- python3 player.py\n  tahur slots referee --pulls 10 --days 1"
    )]
    Referee {
        #[command(flatten)]
        arcade: TableOptions,
        #[command(flatten)]
        referee: Referee,
    },
}

const MACHINES: &str = "A CSV file with a row for each machine, as in machine,x1,x2,x5 [default: a \
                        stand-in for the lost table]";

/// Compare policies on the same days
#[derive(clap::Args, Serialize)]
#[command(after_help = "Examples:
  tahur slots stats --days 1e5 --policy ucb1,epsilon-greedy:0.05,posterior
  tahur slots stats --days 2000 --arms gaussian:10xnormal --policy ucb1,gradient:0.1
  tahur slots stats --days 1000 --arms bernoulli:0.9,0.8 --pulls 1e5 --curve log --out run
  tahur slots stats --days 1e4 --policy ucb1,thompson --each > days.csv")]
pub struct StatsOptions {
    /// Play this many days
    #[arg(long, value_name = "N")]
    days: Option<String>,
    /// Any of random, epsilon-greedy[:0.1], explore-commit[:22], ucb1[:2], moss, kl-ucb, thompson,
    /// likelihood, posterior and learner, or all for those ten; ucb-tuned, gradient:A, softmax:T,
    /// epsilon-decay:C, exp3:G [default: random,ucb1,likelihood, with thompson for the last where
    /// there is no table]
    #[arg(long, value_name = "P[,P...]")]
    policy: Option<Vec<String>>,
    #[arg(long, value_name = "F", help = MACHINES)]
    machines: Option<String>,
    /// bernoulli: or gaussian: and the means, as in bernoulli:0.9,3x0.8. A mean of uniform or normal is
    /// drawn anew each day, as in gaussian:10xnormal
    #[arg(long, value_name = "SPEC")]
    arms: Option<String>,
    /// The standard deviation of Gaussian arms [default: 1]
    #[arg(long, value_name = "S", allow_negative_numbers = true)]
    sd: Option<String>,
    /// Space the points of the curves evenly in the pulls, or in their logarithm [default: linear]
    #[arg(long, value_name = "linear|log")]
    curve: Option<String>,
    /// The pulls in a day [default: 1000]
    #[arg(long, value_name = "N")]
    pulls: Option<String>,
    /// A CSV log with a column for each machine, or a row for each pull; its frequencies are the table
    #[arg(long, value_name = "F")]
    rewards: Option<String>,
    /// In a log with a row for each pull, the column that says which machine was pulled
    #[arg(long, value_name = "NAME")]
    machine_column: Option<String>,
    /// In such a log, the column of rewards
    #[arg(long, value_name = "NAME")]
    reward_column: Option<String>,
    /// The columns of the log that are no machines
    #[arg(long, value_name = "NAME[,NAME...]")]
    skip: Option<Vec<String>>,
    /// The days after which the learner forgets everything [default: 50]
    #[arg(long, value_name = "N")]
    season: Option<String>,
    /// Stream a CSV row for each day and policy, in place of the summary
    #[arg(long)]
    each: bool,
    #[command(flatten)]
    #[serde(skip)]
    options: SharedOptions,
}

#[derive(clap::Args)]
pub struct TableOptions {
    #[arg(long, value_name = "F", help = MACHINES)]
    machines: Option<PathBuf>,
    /// The pulls in a day
    #[arg(long, value_name = "N", default_value = "1000", value_parser = count_to::<1_000_000>)]
    pulls: u64,
}

pub fn read_machines(path: Option<&PathBuf>) -> Result<Option<Machines>> {
    path.map(|path| Ok(machines::read(open(path)?)?)).transpose()
}

impl TableOptions {
    fn machines(&self) -> Result<Machines> {
        Ok(read_machines(self.machines.as_ref())?.unwrap_or_else(Machines::stand_in))
    }
}

impl Command {
    pub fn execute(self, output: &mut Output) -> Result<()> {
        match self {
            Self::Stats(stats) => stats.command().execute(output),
            Self::Referee { arcade, referee } => {
                referee.execute(arcade.machines()?, arcade.pulls as u32, output)
            }
        }
    }
}

impl StatsOptions {
    pub fn command(&self) -> RunCommand {
        RunCommand::new("slots stats", self, &self.options)
    }
}
