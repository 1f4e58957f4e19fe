//! `tahur sweep`: one run command for many cases.

use crate::cli::failure::{Result, refuse};
use crate::cli::run::RunCommand;
use serde_json::json;

/// Run one command over a grid of values or the rows of a file, into one table
#[derive(clap::Args)]
#[command(after_help = "Examples:
  tahur sweep --vary k=20..60:4 -- camicia stats --deck '4,4,4,4,{k}' --deals 1e7 --out runs/sizes
  tahur sweep --cases spots.csv -- poker equity '{hero}' '{villain}' --exact --format csv")]
pub struct SweepOptions {
    /// A variable and its values, as in n=20..60:4 or p=ucb1,moss; several give every combination
    #[arg(
        long,
        value_name = "NAME=V,V,...|NAME=FROM..TO[:STEP]",
        required_unless_present = "cases"
    )]
    vary: Vec<String>,
    /// A CSV file with a column for each variable and a row for each case; - is stdin
    #[arg(long, value_name = "F")]
    cases: Option<String>,
    /// A run with {NAME} for each value. Its --seed, --time, --out and the like are the sweep's
    #[arg(last = true, required = true, value_name = "RUN-COMMAND")]
    command: Vec<String>,
}

impl SweepOptions {
    pub fn into_command(self) -> Result<RunCommand> {
        let read = || -> Result<RunCommand> {
            let run = crate::cli::read_run(&self.command)?;
            run.options.read()?;
            Ok(run)
        };
        let run = read().or_else(|failure| {
            let cause = failure.to_string();
            if !cause.contains('{') {
                return Err(failure);
            }
            refuse(format!(
                "{cause}\n  the cases of a sweep are of one kind, and --seed, --time and the other \
                 options of every run apply to it as a whole, so these cannot vary"
            ))
        })?;
        run.check_has_a_result("sweep")?;
        let arguments = json!({
            "vary": self.vary,
            "cases": self.cases,
            "command": run.name,
            "options": run.arguments,
        });
        Ok(RunCommand::new("sweep", &arguments, &run.options))
    }
}
