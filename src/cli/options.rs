//! The options that commands share.

use crate::cli::signals::Signals;
use clap::builder::{PossibleValue, StringValueParser, TypedValueParser};
use std::ffi::OsStr;
use std::path::PathBuf;
use std::time::Duration;
use tahur::camicia::Notation;
use tahur::engine::Shard;
use tahur::input::count;
use tahur::report::Format;
use tahur::request::RunOptions;

pub use tahur::request::random_seed;

/// Takes any text, for the library to read, and lists `names` in the help and the completions.
pub fn suggesting(names: &'static [&'static str]) -> impl TypedValueParser<Value = String> {
    #[derive(Clone)]
    struct Suggesting(&'static [&'static str]);

    impl TypedValueParser for Suggesting {
        type Value = String;

        fn parse_ref(
            &self,
            command: &clap::Command,
            option: Option<&clap::Arg>,
            value: &OsStr,
        ) -> Result<String, clap::Error> {
            StringValueParser::new().parse_ref(command, option, value)
        }

        fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
            Some(Box::new(self.0.iter().map(PossibleValue::new)))
        }
    }

    Suggesting(names)
}

/// Reads a count of at most `MOST`.
pub fn count_to<const MOST: u64>(text: &str) -> Result<u64, String> {
    let count = count::read(text)?;
    if count <= MOST { Ok(count) } else { Err(format!("expected at most {MOST}")) }
}

fn count_or_zero(text: &str) -> Result<u64, String> {
    if text == "0" { Ok(0) } else { count::read(text) }
}

pub fn duration(text: &str) -> Result<Duration, String> {
    // `humantime` panics on a sum of just 2^64 seconds, which so short a text cannot reach.
    const LONGEST_TEXT: usize = 64;
    const MOST_DIGITS: usize = 9;

    let digits: String = text.split_whitespace().collect();
    let mut numbers = digits.split(|symbol: char| !symbol.is_ascii_digit());
    if text.len() > LONGEST_TEXT || numbers.any(|number| number.len() > MOST_DIGITS) {
        return Err(format!(
            "the time is too long; expected numbers of {MOST_DIGITS} digits at most"
        ));
    }
    // A capital M would be read as months.
    match humantime::parse_duration(&text.to_ascii_lowercase()) {
        Ok(time) if !time.is_zero() => Ok(time),
        _ => Err("expected a time with its unit, such as 90s, 10m, 2h or 3d".into()),
    }
}

#[derive(Clone, PartialEq, clap::Args)]
pub struct Printing {
    /// What stdout gets: a readable table, or rows for a program
    #[arg(long, default_value = "table", ignore_case = true)]
    pub format: Format,
}

#[derive(clap::Args)]
pub struct NotationOption {
    /// What digits mean, where they could be either
    #[arg(long, ignore_case = true)]
    pub notation: Option<Notation>,
}

#[derive(Clone, PartialEq, clap::Args)]
#[command(next_help_heading = "Options of every run")]
pub struct SharedOptions {
    /// Stop after this long (90s, 10m, 2h, 3d), with a result for the work done
    #[arg(long, value_parser = duration)]
    pub time: Option<Duration>,
    /// Stop after the first N trials, as if the time were up; this gives a partial result again
    #[arg(long, value_name = "N", value_parser = count_or_zero)]
    pub first: Option<u64>,
    /// The seed [default: the one stored in --out, or a random one]
    #[arg(long)]
    pub seed: Option<u64>,
    /// The number of threads [default: every core, or those that Slurm has granted]
    #[arg(long, value_name = "N", value_parser = count_to::<1024>)]
    pub threads: Option<u64>,
    /// Save the run in this folder, or continue the one that is there
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    #[command(flatten)]
    pub printing: Printing,
    /// Do share I (from 0) of N, into DIR/shard-I-of-N; `mpi` takes both from mpirun or srun
    #[arg(long, value_name = "I/N|mpi", value_parser = shard)]
    pub shard: Option<Shard>,
    /// Show no progress
    #[arg(long)]
    pub quiet: bool,
}

impl SharedOptions {
    pub fn for_library(&self, signals: &Signals) -> RunOptions {
        let mut options = RunOptions::default();
        options.seed = self.seed;
        options.threads = self.threads.map(|threads| threads as usize);
        options.time = self.time;
        options.first = self.first;
        options.out.clone_from(&self.out);
        options.shard = self.shard;
        options.cancel = signals.cancel.clone();
        options
    }
}

/// The variables in which each launcher gives a process its rank and the number of ranks. Slurm
/// sets `SLURM_NTASKS` in a batch script too, where there is only one process, so it will not do.
const LAUNCHERS: [(&str, &str); 4] = [
    ("OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE"),
    ("PMI_RANK", "PMI_SIZE"),
    ("MV2_COMM_WORLD_RANK", "MV2_COMM_WORLD_SIZE"),
    ("SLURM_PROCID", "SLURM_STEP_NUM_TASKS"),
];

fn shard(text: &str) -> Result<Shard, String> {
    let read = |index: &str, count: &str| {
        Shard::new(index.trim().parse().ok()?, count.trim().parse().ok()?)
    };
    let shard = if text.eq_ignore_ascii_case("mpi") {
        let variable = |name| std::env::var(name).ok();
        let found = LAUNCHERS.iter().find_map(|&(rank, size)| variable(rank).zip(variable(size)));
        let (rank, size) =
            found.ok_or("no rank is set; start the program with mpirun or srun, or give I/N")?;
        read(&rank, &size)
    } else {
        text.split_once('/').and_then(|(index, count)| read(index, count))
    };
    shard.ok_or_else(|| {
        format!("expected I/N with I from 0 to N-1 and N at most {}, as in 0/4", Shard::MAX_COUNT)
    })
}
