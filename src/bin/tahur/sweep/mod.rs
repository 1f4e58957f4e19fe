//! `tahur sweep`: one run command for many cases.

mod template;
mod vary;

use crate::options::RunOptions;
use crate::request::{AnySweep, ReadRun, Request, Task};
use std::path::PathBuf;
use tahur::engine::Goal;
use tahur::internal::failure::{Failure, Result, refuse};
use tahur::internal::input::Source;
use tahur::internal::input::cases::{self, Cases, Row};
use tahur::internal::store::MAX_CASES;
use tahur::internal::thousands;
use template::Template;
use vary::Vary;

/// Run one command over a grid of values or the rows of a file, into one table
#[derive(clap::Args)]
#[command(after_help = "Examples:
  tahur sweep --vary n=20..60:4 -- camicia stats --deck '4,4,4,4,{n}' --deals 1e7 --out runs/sizes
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

/// The sweep so far, and the options that its first case gave.
struct Begun {
    sweep: Box<dyn AnySweep>,
    options: RunOptions,
}

impl Sweep {
    pub fn reads_stdin(&self) -> bool {
        self.cases.as_ref().is_some_and(|path| path.as_os_str() == "-")
    }

    /// Checks every case.
    pub fn check(self, read_run: ReadRun) -> Result<Request> {
        let words = self.command.strip_prefix(&["tahur".into()]).unwrap_or(&self.command);
        let file = self.read_cases(words)?;
        let combinations = self.combinations(file.rows.len())?;
        let names: Vec<_> =
            file.columns.iter().chain(self.vary.iter().map(|vary| &vary.name)).cloned().collect();
        let template = Template::new(words, &names);

        let mut begun = None;
        for row in &file.rows {
            for combination in 0..combinations {
                let values: Vec<_> =
                    row.cells.iter().map(String::as_str).chain(self.varied(combination)).collect();
                let in_case = |failure| self.in_case(failure, row, &names, &values);
                let words = template.fill(&values).or_else(refuse).map_err(in_case)?;
                let task = read_run(&words)
                    .and_then(|request| request.into_task("sweep"))
                    .map_err(in_case)?;
                let Begun { sweep, options } = match &mut begun {
                    Some(begun) => begun,
                    None => begun.insert(begin(&task, &names, &template)?),
                };
                if task.options != *options {
                    return refuse(
                        "--seed, --time and the other options of every run apply to the sweep as a whole, so they cannot vary",
                    );
                }
                sweep.add(&values, &task).map_err(in_case)?;
            }
        }
        let Some(Begun { sweep, options }) = begun else {
            return refuse("the file of cases has no case");
        };
        let experiment = sweep.into_experiment();
        Ok(Request::Report(Task {
            experiment,
            command: self.own_command(words),
            goal: Goal::Open,
            options,
        }))
    }

    /// The file of cases or, without one, a single row with nothing in it.
    fn read_cases(&self, words: &[String]) -> Result<Cases> {
        match &self.cases {
            Some(path) => cases::read(Source::open(path)?, MAX_CASES, &template::names_in(words)),
            None => {
                Ok(Cases { columns: Vec::new(), rows: vec![Row { line: 0, cells: Vec::new() }] })
            }
        }
    }

    /// How many ways the values of `--vary` go together, for each of so many `rows`.
    fn combinations(&self, rows: usize) -> Result<usize> {
        let combinations =
            self.vary.iter().map(|vary| vary.values.len()).fold(1, usize::saturating_mul);
        if combinations.saturating_mul(rows) > MAX_CASES {
            let cases = thousands(combinations.saturating_mul(rows));
            return refuse(format!(
                "a sweep has at most {} cases, not {cases}",
                thousands(MAX_CASES)
            ));
        }
        Ok(combinations)
    }

    /// The values of a combination. The last variable changes fastest.
    fn varied(&self, mut combination: usize) -> Vec<&str> {
        let mut values = Vec::new();
        for vary in self.vary.iter().rev() {
            values.push(vary.values[combination % vary.values.len()].as_str());
            combination /= vary.values.len();
        }
        values.reverse();
        values
    }

    /// Names the case that a refusal is about, by its line and its values.
    fn in_case(&self, failure: Failure, row: &Row, names: &[String], values: &[&str]) -> Failure {
        let Failure::Input(cause) = failure else { return failure };
        let place = match &self.cases {
            Some(_) if self.reads_stdin() => format!("stdin, line {}: ", row.line),
            Some(path) => format!("{}, line {}: ", path.display(), row.line),
            None => String::new(),
        };
        let pairs: Vec<_> =
            names.iter().zip(values).map(|(name, value)| format!("{name}={value:.40}")).collect();
        Failure::Input(format!("{place}the case {}: {cause}", pairs.join(", ").escape_debug()))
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

fn begin(first: &Task, names: &[String], template: &Template) -> Result<Begun> {
    let carried: Vec<_> = (0..names.len()).filter(|&variable| !template.uses(variable)).collect();
    Ok(Begun {
        sweep: first.experiment.start_sweep(names, &carried)?,
        options: first.options.clone(),
    })
}
