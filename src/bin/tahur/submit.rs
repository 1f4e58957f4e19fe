//! `tahur submit`: a Slurm job array for the shards, and a job that merges them.
//!
//! Submitting is running a shell script, and `--dry-run` prints that very script.

use crate::options::{count_to, random_seed};
use crate::run::{Job, Launcher};
use crate::{Arguments, Command, Output, camicia, poker, slots};
use clap::Parser;
use std::io::Write;
use std::path::Path;
use std::process;
use tahur::engine::progress::{Goal, Shard};
use tahur::engine::study::Study;
use tahur::failure::{Failure, Result, refuse};
use tahur::store::{Stored, shard_folders};

/// Submit a run to Slurm, as an array of shards and a job that merges them
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  tahur submit --shards 100 --sbatch=--cpus-per-task=16 -- camicia search --deals 1e13 --out runs/big"
)]
pub struct Submit {
    /// The number of tasks in the array
    #[arg(long, value_name = "N", value_parser = count_to::<{ Shard::MAX_COUNT }>)]
    shards: u64,
    /// An argument for sbatch, for both jobs; repeat it for more
    #[arg(long, value_name = "ARG", allow_hyphen_values = true)]
    sbatch: Vec<String>,
    /// Print the script, and submit nothing
    #[arg(long)]
    dry_run: bool,
    /// A run with --out, and a count or --time
    #[arg(last = true, required = true, value_name = "RUN-COMMAND")]
    command: Vec<String>,
}

impl Submit {
    pub fn execute(mut self, output: &mut Output) -> Result<()> {
        if self.command[0] == "tahur" {
            self.command.remove(0);
        }
        let parsed = Arguments::try_parse_from(
            ["tahur"].into_iter().chain(self.command.iter().map(String::as_str)),
        );
        let launcher = Slurm { submit: &self, output };
        match parsed.unwrap_or_else(|error| error.exit()).command {
            Command::Camicia(camicia::Command::Run(run)) => run.start(launcher),
            Command::Poker(poker::Command::Run(run)) => run.start(launcher),
            Command::Slots(slots::Command::Run(run)) => run.start(launcher),
            _ => refuse("only a run can be submitted: stats, search, loops, count or equity"),
        }
    }

    fn script(&self, out: &Path, added: &[String]) -> Result<String> {
        let program = std::env::current_exe()
            .map_err(|error| Failure::System(format!("cannot find this program: {error}")))?;
        let (program, out, logs) = (
            program.to_string_lossy(),
            out.to_string_lossy(),
            out.join("logs").to_string_lossy().into_owned(),
        );
        let run = quoted(
            [&program[..]].into_iter().chain(self.command.iter().chain(added).map(String::as_str)),
        )?;
        let (merge, folder, options) = (
            quoted([&program, "merge", "--", &out])?,
            quoted([&logs[..]])?,
            quoted(self.sbatch.iter().map(String::as_str))?,
        );
        // In the name of a log, Slurm reads % as a pattern, unless there is a backslash: then it reads none.
        let log = |name: &str| match logs.contains('\\') {
            false => quoted([&format!("--output={}/{name}.log", logs.replace('%', "%%"))[..]]),
            true => quoted([&format!("--output={}/all.log", logs.replace('\\', "\\\\"))[..]]),
        };
        let (shard_log, merge_log, shards, last) =
            (log("shard-%a")?, log("merge")?, self.shards, self.shards - 1);
        let mut end = "END".to_owned();
        while run.contains(&end) || merge.contains(&end) {
            end.push('_');
        }
        Ok(format!(
            r#"#!/bin/sh
set -eu

submit_shards() {{
sbatch --parsable --job-name=tahur --array=0-{last} --requeue --open-mode=append {shard_log} {options} <<'{end}'
#!/bin/sh
exec {run} --shard "$SLURM_ARRAY_TASK_ID/{shards}"
{end}
}}

submit_merge() {{
sbatch --parsable --job-name=tahur-merge --open-mode=append {merge_log} {options} --dependency="afterok:$1" <<'{end}'
#!/bin/sh
exec {merge}
{end}
}}

mkdir -p -- {folder}
array=$(submit_shards)
echo "submitted job array $array, of {shards} shards"
merge=$(submit_merge "${{array%%;*}}")
echo "submitted merge job $merge"
"#
        ))
    }
}

fn quoted<'a>(words: impl IntoIterator<Item = &'a str>) -> Result<String> {
    shlex::try_join(words).or_else(refuse)
}

struct Slurm<'a> {
    submit: &'a Submit,
    output: &'a mut Output,
}

impl Launcher for Slurm<'_> {
    fn launch<S: Study>(self, job: Job<S>) -> Result<()> {
        let Some(out) = &job.options.out else {
            return refuse("the run needs --out: a folder that every node can reach");
        };
        match job.bounded_goal() {
            _ if job.options.shard.is_some() => {
                return refuse("leave out --shard: submit gives each task its own");
            }
            Goal::Precision(_) => return refuse("--precision cannot be sharded; give --trials"),
            Goal::Open if job.options.time.is_none() => {
                return refuse("the run would never end, nor be merged; give it a count or --time");
            }
            _ => {}
        }
        // Submitting again continues the shards that are there, with their seed.
        let mut seed = None;
        for folder in if out.exists() { shard_folders(out)? } else { Vec::new() } {
            if let Some(stored) = Stored::find_in(&folder)? {
                let shard = Shard { count: self.submit.shards, ..stored.work()[0].shard };
                seed = job.check_continues(&stored, shard, &folder)?.seed;
                break;
            }
        }
        let fixed = job
            .options
            .seed
            .is_none()
            .then(|| ["--seed".into(), seed.unwrap_or_else(random_seed).to_string()]);
        let script = self.submit.script(out, fixed.as_ref().map_or(&[], |words| &words[..]))?;
        if self.submit.dry_run {
            return Ok(self.output.write_all(script.as_bytes())?);
        }
        fixed.iter().try_for_each(|[_, seed]| writeln!(self.output, "seed: {seed}"))?;
        self.output.flush()?;
        match process::Command::new("/bin/sh").args(["-c", &script]).status() {
            Ok(status) if status.success() => Ok(()),
            Ok(status) if status.code() == Some(127) => Err(Failure::System(
                "sbatch was not found; submit from a node of a Slurm cluster, or give --dry-run"
                    .into(),
            )),
            Ok(status) => Err(Failure::System(format!("the submission failed ({status})"))),
            Err(error) => Err(Failure::System(format!("cannot run /bin/sh: {error}"))),
        }
    }
}
