//! The options that commands share.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;
use std::time::Duration;
use tahur::engine::progress::Shard;
use tahur::report::Format;

/// Reads one of a few named values, in either letter case.
pub fn one_of<T: Copy + Send + Sync + 'static>(
    choices: &'static [(&'static str, T)],
) -> impl TypedValueParser<Value = T> {
    let value = |name: String| {
        choices
            .iter()
            .find(|(known, _)| known.eq_ignore_ascii_case(&name))
            .map_or(choices[0].1, |&(_, value)| value)
    };
    PossibleValuesParser::new(choices.iter().map(|&(name, _)| name)).map(value)
}

/// Reads a count of at most `MOST`.
pub fn count_to<const MOST: u64>(text: &str) -> Result<u64, String> {
    tahur::input::count::read(text).and_then(|count| {
        if count <= MOST { Ok(count) } else { Err(format!("expected at most {MOST}")) }
    })
}

pub fn duration(text: &str) -> Result<Duration, String> {
    // A capital M would be read as months.
    let time =
        humantime::parse_duration(&text.to_ascii_lowercase()).ok().filter(|time| !time.is_zero());
    time.ok_or_else(|| "expected a time with its unit, such as 90s, 10m, 2h or 3d".into())
}

/// Short enough to copy by hand and for any JSON reader, and long enough for volunteers not to collide.
pub fn random_seed() -> u64 {
    RandomState::new().hash_one(()) >> 16
}

#[derive(clap::Args)]
pub struct Printing {
    /// What stdout gets: a readable table, or rows for a program
    #[arg(long, default_value = "table", ignore_case = true, value_parser = one_of(&[("table", Format::Table), ("csv", Format::Csv), ("json", Format::Json)]))]
    pub format: Format,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Options of every run")]
pub struct RunOptions {
    /// Stop after this long (90s, 10m, 2h, 3d), with a result for the work done
    #[arg(long, value_parser = duration)]
    pub time: Option<Duration>,
    /// The seed [default: the one stored in --out, or a random one]
    #[arg(long)]
    pub seed: Option<u64>,
    /// The number of threads [default: every core]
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

/// The variables in which each launcher gives a process its rank and the number of ranks.
const LAUNCHERS: [(&str, &str); 5] = [
    ("OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE"),
    ("PMI_RANK", "PMI_SIZE"),
    ("MV2_COMM_WORLD_RANK", "MV2_COMM_WORLD_SIZE"),
    ("SLURM_PROCID", "SLURM_STEP_NUM_TASKS"),
    ("SLURM_PROCID", "SLURM_NTASKS"),
];

fn shard(text: &str) -> Result<Shard, String> {
    let variable = |name| std::env::var(name).ok();
    let (index, count) = if text.eq_ignore_ascii_case("mpi") {
        // Every task of an array is rank 0 of its own job, unless srun starts a step in it.
        let launchers =
            &LAUNCHERS[..LAUNCHERS.len() - usize::from(variable("SLURM_ARRAY_TASK_ID").is_some())];
        let found = launchers.iter().find_map(|&(rank, size)| variable(rank).zip(variable(size)));
        found.ok_or("no rank is set; start the program with mpirun or srun, or give I/N")?
    } else {
        text.split_once('/').map(|(index, count)| (index.into(), count.into())).unwrap_or_default()
    };
    let shard = index
        .trim()
        .parse()
        .ok()
        .zip(count.trim().parse().ok())
        .and_then(|(index, count)| Shard::new(index, count));
    shard.ok_or_else(|| {
        format!("expected I/N with I from 0 to N-1 and N at most {}, as in 0/4", Shard::MAX_COUNT)
    })
}
