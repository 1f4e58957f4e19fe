//! The options that commands share.

use clap::builder::{PossibleValue, StringValueParser, TypedValueParser};
use std::ffi::OsStr;
use std::path::PathBuf;
use tahur::camicia::Notation;
use tahur::input::count;
use tahur::report::Format;
use tahur::request::{self, RunOptions};

pub use tahur::input::time::read as duration;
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
    #[arg(long)]
    pub time: Option<String>,
    /// Stop after the first N trials, as if the time were up; this gives a partial result again
    #[arg(long, value_name = "N")]
    pub first: Option<String>,
    /// The seed [default: the one stored in --out, or a random one]
    #[arg(long)]
    pub seed: Option<String>,
    /// The number of threads [default: every core, or those that Slurm has granted]
    #[arg(long, value_name = "N")]
    pub threads: Option<String>,
    /// Save the run in this folder, or continue the one that is there
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    #[command(flatten)]
    pub printing: Printing,
    /// Do share I (from 0) of N, into DIR/shard-I-of-N; `mpi` takes both from mpirun or srun
    #[arg(long, value_name = "I/N|mpi")]
    pub shard: Option<String>,
    /// Show no progress
    #[arg(long)]
    pub quiet: bool,
}

impl SharedOptions {
    pub fn read(&self) -> Result<RunOptions, request::Error> {
        let mut options = RunOptions::default();
        options.out.clone_from(&self.out);
        let typed = [
            ("time", &self.time),
            ("first", &self.first),
            ("seed", &self.seed),
            ("threads", &self.threads),
            ("shard", &self.shard),
        ];
        for (name, text) in typed {
            if let Some(text) = text {
                options.set(name, text)?;
            }
        }
        Ok(options)
    }
}
