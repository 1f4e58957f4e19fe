//! `tahur sweep`: one run command for many cases.

mod cases;
mod template;
mod vary;

use crate::options::{RunOptions, STARTED};
use crate::request::{ReadRun, Request, Task, without_program};
use cases::{Case, Cases};
use std::path::PathBuf;
use std::time::Duration;
use tahur::engine::Goal;
use tahur::internal::failure::{Failure, Result, refuse};
use template::Template;
use vary::Vary;

/// How long the check of the cases may go on after `--time`.
const OVERTIME: Duration = Duration::from_millis(1200);

/// Run one command over a grid of values or the rows of a file, into one table
#[derive(clap::Args)]
#[command(after_help = "Examples:
  tahur sweep --vary k=20..60:4 -- camicia stats --deck '4,4,4,4,{k}' --deals 1e7 --out runs/sizes
  tahur sweep --cases spots.csv -- poker equity '{hero}' '{villain}' --exact --format csv")]
pub struct Sweep {
    /// A variable and its values, as in n=20..60:4 or p=ucb1,moss; several give every combination
    #[arg(
        long,
        value_name = "NAME=V,V,...|NAME=FROM..TO[:STEP]",
        required_unless_present = "cases"
    )]
    vary: Vec<Vary>,
    /// A CSV file with a column for each variable and a row for each case; - is stdin
    #[arg(long, value_name = "F")]
    cases: Option<PathBuf>,
    /// A run with {NAME} for each value. Its --seed, --time, --out and the like are the sweep's
    #[arg(last = true, required = true, value_name = "RUN-COMMAND")]
    command: Vec<String>,
}

impl Sweep {
    pub fn reads_stdin(&self) -> bool {
        self.cases.as_ref().is_some_and(|path| path.as_os_str() == "-")
    }

    /// Checks every case.
    pub fn check(self, read_run: ReadRun) -> Result<Request> {
        let words = without_program(&self.command);
        let cases = Cases::new(self.cases.as_deref(), &self.vary, words)?;
        let template = Template::new(words, &cases.names);
        let mut task_of = |case: &Case| {
            let words = template.fill(&case.values).or_else(refuse)?;
            read_run(&words)?.into_task("sweep")
        };

        let first = cases.iter().next().expect("there is a case");
        let Task { experiment, options, .. } =
            task_of(&first).map_err(|failure| cases.blame(&first, failure))?;
        let carried: Vec<_> = (0..cases.names.len()).filter(|&nth| !template.uses(nth)).collect();
        let mut sweep = experiment.start_sweep(&cases.names, &carried)?;
        for (checked, case) in cases.iter().enumerate() {
            if options.time.is_some_and(|time| STARTED.elapsed().saturating_sub(time) > OVERTIME) {
                return Err(Failure::System(format!(
                    "the time ran out while the cases were being checked, after {checked} of them; \
                     none was run, so give it longer"
                )));
            }
            let added = task_of(&case).and_then(|task| {
                if task.options != options {
                    return refuse(
                        "--seed, --time and the other options of every run apply to the sweep as \
                         a whole, so they cannot vary",
                    );
                }
                sweep.add(&case.values, &task)
            });
            added.map_err(|failure| cases.blame(&case, failure))?;
        }
        let experiment = sweep.into_experiment();
        let command = self.own_command(words);
        Ok(Request::Report(Task { experiment, command, goal: Goal::Open, options }))
    }

    /// The arguments that give the sweep's parameters.
    fn own_command(&self, words: &[String]) -> Vec<String> {
        let mut command = vec!["sweep".to_owned()];
        for vary in &self.vary {
            command.extend(["--vary".into(), vary.text.clone()]);
        }
        if let Some(path) = &self.cases {
            command.extend(["--cases".into(), path.display().to_string()]);
        }
        command.push("--".into());
        command.extend(RunOptions::removed_from(words));
        command
    }
}
