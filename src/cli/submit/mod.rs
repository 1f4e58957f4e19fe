//! `tahur submit`: a Slurm job array for the shards, and a job that merges them.
//!
//! Submitting is running a shell script, and `--dry-run` prints that very script.

mod sbatch;
mod script;

use crate::cli::failure::{Failure, Result, refuse};
use crate::cli::options::{count_to, random_seed};
use crate::cli::output::{Output, note};
use crate::cli::{read_run, without_program};
use sbatch::SbatchOptions;
use script::Script;
use std::io::Write;
use std::path::Path;
use std::process;
use tahur::engine::Shard;

/// Submit a run to Slurm, as an array of shards and a job that merges them
#[derive(clap::Args)]
#[command(after_help = "Example:
  tahur submit --shards 100 --at-once 10 --sbatch=--cpus-per-task=16 \\
    -- camicia search --deals 1e13 --out runs/big")]
pub struct Submit {
    /// The number of tasks in the array
    #[arg(long, value_name = "N", value_parser = count_to::<{ Shard::MAX_COUNT }>)]
    shards: u64,
    /// Let no more than this many tasks run at once
    #[arg(long, value_name = "N", value_parser = count_to::<{ Shard::MAX_COUNT }>)]
    at_once: Option<u64>,
    /// An argument of sbatch for the array; repeat it for more. The merge job gets those that say
    /// where and for whom to run, such as --partition and --account
    #[arg(long, value_name = "ARG", allow_hyphen_values = true)]
    sbatch: Vec<String>,
    /// Print the script, and submit nothing
    #[arg(long)]
    dry_run: bool,
    /// A run or a sweep, with --out and with a count or --time
    #[arg(last = true, required = true, value_name = "RUN-COMMAND")]
    command: Vec<String>,
}

impl Submit {
    pub fn execute(self, program: &Path, output: &mut Output) -> Result<()> {
        let sbatch = SbatchOptions::read(&self.sbatch)?;
        let words = without_program(&self.command);
        let command = read_run(words)?;
        command.check_has_a_result("submit")?;
        if command.options.shard.is_some() {
            return refuse("leave out --shard: submit gives each task its own");
        }
        // Submitting again continues the shards that are there, with their seed.
        let options = command.options.read()?;
        let so_far = command.request()?.shards_so_far(&options, self.shards)?;
        let out = options.out.unwrap_or_default();
        let out =
            std::path::absolute(&out).map_err(|error| Failure::of_file("find", &out, &error))?;

        let mut run = with_absolute_out(words, &out);
        let chosen_seed = options.seed.is_none().then(|| so_far.seed.unwrap_or_else(random_seed));
        if let Some(seed) = chosen_seed {
            run = with_options(&run, &["--seed".into(), seed.to_string()]);
        }
        if !so_far.finished.is_empty() {
            note(format_args!("finished already, and left out: {} shards", so_far.finished.len()));
        }
        let script = Script {
            program: program.into(),
            run,
            out,
            shards: self.shards,
            unfinished: (0..self.shards).filter(|shard| !so_far.finished.contains(shard)).collect(),
            at_once: self.at_once,
            sbatch,
        };
        if self.dry_run {
            return Ok(output.write_all(script.text()?.as_bytes())?);
        }
        if let Some(seed) = chosen_seed {
            writeln!(output, "seed: {seed}")?;
            output.flush()?;
        }
        run_in_shell(&script.text()?)
    }
}

/// The words of a run command with more `options`, which go before a `--` that ends its own. The
/// first `--` of a sweep only opens the run command.
fn with_options(words: &[String], options: &[String]) -> Vec<String> {
    let is_sweep = words.first().is_some_and(|word| word == "sweep");
    let mut ends = (0..words.len()).filter(|&place| words[place] == "--");
    let (own, rest) = words.split_at(ends.nth(usize::from(is_sweep)).unwrap_or(words.len()));
    [own, options, rest].concat()
}

fn with_absolute_out(words: &[String], out: &Path) -> Vec<String> {
    let out = out.to_string_lossy();
    let mut words = words.to_vec();
    match words.iter().position(|word| word == "--out" || word.starts_with("--out=")) {
        Some(flag) if words[flag] == "--out" => words[flag + 1] = out.into(),
        Some(flag) => words[flag] = format!("--out={out}"),
        None => {}
    }
    words
}

fn run_in_shell(script: &str) -> Result<()> {
    const NOT_FOUND: i32 = 127;

    let cause = match process::Command::new("/bin/sh").args(["-c", script]).status() {
        Ok(status) if status.success() => return Ok(()),
        Ok(status) if status.code() == Some(NOT_FOUND) => {
            "sbatch was not found; submit from a node of a Slurm cluster, or give --dry-run".into()
        }
        Ok(status) => format!("the submission failed ({status})"),
        Err(error) => format!("cannot run /bin/sh: {error}"),
    };
    Err(Failure::System(cause))
}
