//! `tahur submit`: a Slurm job array for the shards, and a job that merges them.
//!
//! Submitting is running a shell script, and `--dry-run` prints that very script.

mod sbatch;
mod script;

use crate::options::{count_to, random_seed};
use crate::output::{Output, note};
use crate::request::{ReadRun, Task, without_program};
use sbatch::SbatchOptions;
use script::Script;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process;
use tahur::engine::{Goal, Shard};
use tahur::internal::failure::{Failure, Result, refuse};
use tahur::internal::store::with_options;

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
    pub fn execute(self, read_run: ReadRun, output: &mut Output) -> Result<()> {
        let sbatch = SbatchOptions::read(&self.sbatch)?;
        let words = without_program(&self.command);
        let task = read_run(words)?.into_task("submit")?;
        let out = folder_of(&task)?;

        // Submitting again continues the shards that are there, with their seed.
        let so_far = task.experiment.shards_so_far(&task, &out, self.shards)?;
        let mut run = with_absolute_out(words, &out);
        let chosen_seed =
            task.options.seed.is_none().then(|| so_far.seed.unwrap_or_else(random_seed));
        if let Some(seed) = chosen_seed {
            run = with_options(&run, &["--seed".into(), seed.to_string()]);
        }
        if !so_far.finished.is_empty() {
            note(format_args!("finished already, and left out: {} shards", so_far.finished.len()));
        }
        let script = Script {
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

/// The absolute folder of a task that can be submitted.
fn folder_of(task: &Task) -> Result<PathBuf> {
    let Some(out) = &task.options.out else {
        return refuse("the run needs --out: a folder that every node can reach");
    };
    if task.options.shard.is_some() {
        refuse("leave out --shard: submit gives each task its own")
    } else if matches!(task.goal, Goal::Precision(_)) {
        refuse("--precision cannot be sharded; give --trials")
    } else if task.is_endless() && !task.options.set_an_end() {
        refuse("the run would never end, nor be merged; give it a count or --time")
    } else {
        std::path::absolute(out).map_err(|error| Failure::of_file("find", out, &error))
    }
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
