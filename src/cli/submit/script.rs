//! The shell script that submits the two jobs.

use super::sbatch::SbatchOptions;
use super::with_options;
use crate::cli::failure::{Failure, Result, refuse};
use std::path::PathBuf;

/// What the merge job asks for.
const MERGE_RESOURCES: &str = "--nodes=1 --ntasks=1 --cpus-per-task=1";
/// Stands for the task's shard among the words of the run. No argument can hold it.
const OWN_SHARD: &str = "\0";

pub struct Script {
    /// The absolute path of this program.
    pub program: PathBuf,
    /// The arguments of each task, less its shard.
    pub run: Vec<String>,
    /// An absolute path.
    pub out: PathBuf,
    pub shards: u64,
    /// The shards to submit, in order.
    pub unfinished: Vec<u64>,
    pub at_once: Option<u64>,
    pub sbatch: SbatchOptions,
}

impl Script {
    /// The merge waits for the array however that ends, and takes what there is: a result that
    /// lacks anything says so itself.
    pub fn text(&self) -> Result<String> {
        let logs = quoted(&self.out.join("logs").to_string_lossy())?;
        let merge = self.merge_function()?;
        if self.unfinished.is_empty() {
            return Ok(format!(
                r#"#!/bin/sh
set -eu

{merge}
mkdir -p -- {logs}
merge=$(submit_merge)
echo "submitted merge job $merge"
"#
            ));
        }
        let array = self.array_function()?;
        let shards = self.unfinished.len();
        Ok(format!(
            r#"#!/bin/sh
set -eu

{array}
{merge}
mkdir -p -- {logs}
array=$(submit_shards)
echo "submitted job array $array, of {shards} shards"
# Among several clusters, the array's number is followed by the one that took it.
case $array in *\;*) set -- --clusters="${{array#*;}}" ;; *) set -- ;; esac
merge=$(submit_merge "$@" --dependency="afterany:${{array%%;*}}")
echo "submitted merge job $merge"
"#
        ))
    }

    fn array_function(&self) -> Result<String> {
        let throttle = self.at_once.map(|most| format!("%{most}")).unwrap_or_default();
        let options = format!(
            "--job-name=tahur --array={}{throttle} --requeue {} {}",
            ranges(&self.unfinished),
            self.log("shard-%a")?,
            joined(&self.sbatch.for_array)?
        );
        let mut run = vec![quoted(&self.program.to_string_lossy())?];
        for word in with_options(&self.run, &["--shard".into(), OWN_SHARD.into()]) {
            run.push(match &word[..] {
                OWN_SHARD => format!("\"$SLURM_ARRAY_TASK_ID/{}\"", self.shards),
                word => quoted(word)?,
            });
        }
        // The run may name other files, relative to this folder.
        let here = std::env::current_dir().map_err(|error| system("this folder", &error))?;
        let job = format!("cd {}\nexec {}", quoted(&here.to_string_lossy())?, run.join(" "));
        Ok(function("submit_shards", &options, &job))
    }

    fn merge_function(&self) -> Result<String> {
        let options = format!(
            "--job-name=tahur-merge {MERGE_RESOURCES} {} {} \"$@\"",
            self.log("merge")?,
            joined(&self.sbatch.for_merge)?
        );
        let job = format!(
            "exec {} merge --partial {}",
            quoted(&self.program.to_string_lossy())?,
            quoted(&self.out.to_string_lossy())?
        );
        Ok(function("submit_merge", &options, &job))
    }

    /// In the name of a log, Slurm reads % as a pattern, unless there is a backslash: then it reads
    /// none.
    fn log(&self, name: &str) -> Result<String> {
        let logs = self.out.join("logs").to_string_lossy().into_owned();
        if logs.contains('\\') {
            quoted(&format!("--output={}/all.log", logs.replace('\\', "\\\\")))
        } else {
            quoted(&format!("--output={}/{name}.log", logs.replace('%', "%%")))
        }
    }
}

/// A shell function that submits `job`, and prints its number.
fn function(name: &str, options: &str, job: &str) -> String {
    let mut end = "END".to_owned();
    while job.contains(&end) {
        end.push('_');
    }
    format!(
        "{name}() {{
sbatch --parsable --open-mode=append {options} <<'{end}'
#!/bin/sh
{job}
{end}
}}
"
    )
}

/// Increasing numbers as Slurm writes them: `0-3,7`.
fn ranges(numbers: &[u64]) -> String {
    let range = |run: &[u64]| match run {
        [first, .., last] => format!("{first}-{last}"),
        _ => run[0].to_string(),
    };
    let ranges: Vec<_> = numbers.chunk_by(|a, b| a + 1 == *b).map(range).collect();
    ranges.join(",")
}

fn system(what: &str, error: &std::io::Error) -> Failure {
    Failure::System(format!("cannot find {what}: {error}"))
}

fn quoted(word: &str) -> Result<String> {
    shlex::try_quote(word).map(String::from).or_else(refuse)
}

fn joined(words: &[String]) -> Result<String> {
    shlex::try_join(words.iter().map(String::as_str)).or_else(refuse)
}
