//! `tahur slots`.

use crate::options::{Printing, RunOptions, count_to, duration, random_seed};
use crate::output::note;
use crate::output::{Output, open};
use crate::request::{Request, counted, flags};
use crate::signals::Signals;
use std::ffi::OsString;
use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;
use tahur::internal::failure::{Failure, Result};
use tahur::internal::input::{Source, count, machines};
use tahur::internal::judge::program;
use tahur::internal::judge::referee::{Contest, Person};
use tahur::report::Format;
use tahur::slots::{Machines, Setting, Stats, Strategy};

/// Slot machines: policies compared, and a referee for programs
#[derive(clap::Subcommand)]
#[command(after_help = "Example:\n  tahur slots stats --days 1e4 --policy all")]
pub enum Command {
    #[command(flatten)]
    Run(Run),
    Referee(Referee),
}

#[derive(clap::Subcommand)]
pub enum Run {
    /// Compare policies on the same days
    #[command(
        after_help = "Example:\n  tahur slots stats --days 1e5 --policy ucb1,epsilon-greedy:0.05,posterior"
    )]
    Stats {
        /// Play this many days
        #[arg(long, value_name = "N", value_parser = count::read)]
        days: Option<u64>,
        /// all, or any of random, epsilon-greedy[:0.1], explore-commit[:22], ucb1[:2], moss, kl-ucb,
        /// thompson, likelihood, posterior and learner
        #[arg(
            long,
            value_name = "P[,P...]",
            value_delimiter = ',',
            default_value = "random,ucb1,likelihood"
        )]
        policy: Vec<String>,
        #[command(flatten)]
        arcade: Arcade,
        /// The days after which the learner forgets everything
        #[arg(long, value_name = "N", default_value = "50", value_parser = count::read)]
        season: u64,
        #[command(flatten)]
        options: RunOptions,
    },
}

#[derive(clap::Args)]
pub struct Arcade {
    /// A CSV file with a row for each machine, as in machine,x1,x2,x5 [default: a stand-in for the lost table]
    #[arg(long, value_name = "F")]
    machines: Option<PathBuf>,
    /// The pulls in a day
    #[arg(long, value_name = "N", default_value = "1000", value_parser = count_to::<1_000_000>)]
    pulls: u64,
}

pub fn read_machines(path: Option<&PathBuf>) -> Result<Option<Machines>> {
    path.map(|path| machines::read(open(path)?)).transpose()
}

impl Arcade {
    fn machines(&self) -> Result<Machines> {
        Ok(read_machines(self.machines.as_ref())?.unwrap_or_else(Machines::stand_in))
    }
}

impl Command {
    pub fn execute(self, output: &mut Output) -> Result<()> {
        match self {
            Self::Run(run) => run.check()?.execute(output),
            Self::Referee(referee) => referee.execute(output),
        }
    }
}

impl Run {
    pub fn check(self) -> Result<Request> {
        let Self::Stats { days, policy, arcade, season, options } = self;
        let (machines, pulls) = (arcade.machines()?, arcade.pulls as u32);
        let (setting, mut strategies) = (Setting::known(machines.clone(), pulls)?, Vec::new());
        for name in &policy {
            if name.trim().eq_ignore_ascii_case("all") {
                let copes = |strategy: &Strategy| {
                    strategy
                        .policy(&setting)
                        .inspect_err(|error| note(format_args!("left out: {error}")))
                        .is_ok()
                };
                strategies.extend(Strategy::all().filter(copes));
            } else {
                strategies.push(name.parse()?);
            }
        }
        let names: Vec<_> = strategies.iter().map(Strategy::to_string).collect();
        let mut arguments = flags([
            ("--policy", names.join(",")),
            ("--pulls", pulls.to_string()),
            ("--season", season.to_string()),
        ]);
        arguments.extend(
            arcade
                .machines
                .iter()
                .flat_map(|path| flags([("--machines", path.display().to_string())])),
        );
        let experiment = strategies
            .into_iter()
            .try_fold(Stats::new(machines, pulls, season)?, Stats::strategy)?;
        Ok(Request::report(experiment, arguments, counted(days, "--days", &options)?, options))
    }
}

/// Run a program against the judge's protocol; without one, play it yourself
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  tahur slots referee -- python3 player.py\n  tahur slots referee --pulls 10 --days 1"
)]
pub struct Referee {
    #[command(flatten)]
    arcade: Arcade,
    /// The days to play
    #[arg(long, value_name = "N", default_value = "50", value_parser = count_to::<1_000_000>)]
    days: u64,
    /// The seed [default: a random one]
    #[arg(long)]
    seed: Option<u64>,
    /// How long the program may take over one bet
    #[arg(long, value_name = "TIME", default_value = "5s", value_parser = duration)]
    timeout: Duration,
    #[command(flatten)]
    printing: Printing,
    /// The program and its arguments
    #[arg(last = true, value_name = "PROGRAM")]
    program: Vec<OsString>,
}

impl Referee {
    fn execute(self, output: &mut Output) -> Result<()> {
        let (seed, format) = (self.seed.unwrap_or_else(random_seed), self.printing.format);
        let contest = Contest {
            machines: self.arcade.machines()?,
            pulls: self.arcade.pulls as u32,
            days: self.days,
            seed,
        };
        let days = if let [program, arguments @ ..] = &self.program[..] {
            let signals = Signals::listen()?;
            program::referee(&contest, program, arguments, self.timeout, || signals.received())
                .map_err(|failure| match failure {
                    Failure::System(foul) => Failure::System(format!(
                        "{foul}\n  to see the same game again, give --seed {seed}"
                    )),
                    other => other,
                })?
        } else {
            let dialogue: &mut dyn Write =
                if format == Format::Table { output } else { &mut io::stderr() };
            contest.hold(&mut Person {
                input: Source::dialogue("stdin", io::stdin()),
                output: dialogue,
                prompts: &mut io::stderr(),
            })?
        };
        if format != Format::Table && self.seed.is_none() {
            note(format_args!("seed: {seed}"));
        }
        Ok(contest.report(&days).write(format, output)?)
    }
}
