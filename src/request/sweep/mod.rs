//! One run for many cases.

mod cases;
mod table;
mod template;
mod vary;

pub use table::CaseTable;
pub use vary::Vary;

use super::preparing::{Context, Precedent, Prepared};
use super::{Error, Request, Result, RunOptions, refuse, text};
use crate::engine::Goal;
use crate::store::sweep::{self, Plan, StoredPlan};
use cases::{Case, Cases};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use std::path::PathBuf;
use template::Template;

/// A run for each combination of some values, or for each row of a file, into one table.
///
/// ```
/// use tahur::report::Column;
/// use tahur::request::{Request, RunOptions};
///
/// let request: Request = serde_json::from_str(
///     r#"{"sweep": {
///         "vary": "villain=QQ,76s",
///         "command": "poker equity",
///         "options": {"ranges": ["AhKh", "{villain}"], "board": "Ks8h7d"}
///     }}"#,
/// )?;
/// let tables = request.run(&RunOptions::default(), |_| ())?.report().tables();
/// let Some(Column::Texts(villains)) = tables["sweep"].column("villain") else { panic!() };
/// assert_eq!(villains[0], "QQ");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct SweepOver {
    /// Variables and their values. Several give every combination, the last changing fastest.
    #[serde(with = "text")]
    pub vary: Vec<Vary>,
    /// A CSV file with a column for each variable and a row for each case.
    pub cases: Option<PathBuf>,
    /// The same as values, in place of a file.
    pub table: Option<CaseTable>,
    /// The command of every case, such as `poker equity`.
    pub command: String,
    /// Its options, as [`Request::from_options`] takes them, with `{NAME}` for a variable's value.
    pub options: Map<String, Value>,
}

impl SweepOver {
    /// Checks every case.
    pub(super) fn prepare(&self, context: &mut Context) -> Result<Prepared> {
        if self.command == sweep::KIND {
            return refuse("a sweep cannot be swept; give it another --vary");
        }
        let mut used_names = template::names_in(&self.options);
        let own_options = match &self.table {
            Some(table) => table.options_of(&self.command, &used_names)?,
            None => Vec::new(),
        };
        used_names.extend(own_options.iter().map(|option| option.name));
        let cases = Cases::new(self, &used_names, context)?;
        self.check_variables(&cases.names, &used_names, context.options)?;
        self.name_misleading_notes(&cases.names, &used_names, context)?;
        let template = Template { options: &self.options, names: &cases.names };
        let stored = stored_plan(context.precedent);

        let mut plan: Option<Plan> = None;
        for (number, case) in cases.iter().enumerate() {
            if context.limits.are_overdue() {
                return Err(Error::Unchecked(number));
            }
            let stored_case = stored.as_ref().and_then(|stored| {
                let case = stored.cases.get(number)?;
                Some((&stored.kind, stored.long_texts.put_into(&case.parameters).ok()?, case.goal))
            });
            let precedent = stored_case.as_ref().map(|(kind, parameters, goal)| Precedent {
                kind,
                parameters,
                goal: *goal,
            });
            let mut context =
                Context { precedent, is_a_case: true, findings: context.findings, ..*context };
            let mut options = template.fill(&case.values);
            options.extend(own_options.iter().filter_map(|option| option.in_row(case.row)));
            let prepared = Request::from_options(&self.command, options)
                .and_then(|mut request| request.prepare(&mut context))
                .map_err(|error| cases.blame(&case, error))?;
            let plan = match &mut plan {
                Some(plan) => plan,
                None => plan.insert(empty_plan(&prepared, &cases.names, &used_names)?),
            };
            add(plan, &case, &prepared).map_err(|error| cases.blame(&case, error))?;
        }
        let mut plan = plan.ok_or(sweep::SweepError::NoVariable)?;
        plan.policies.clone_from(&context.options.policies);
        Ok(Prepared::new(plan, Goal::Open))
    }

    /// Names each column that goes along as a note, though it looks like an option.
    fn name_misleading_notes(
        &self,
        names: &[String],
        used_names: &[&str],
        context: &mut Context,
    ) -> Result<()> {
        let options = Request::options_of(&self.command)?;
        for name in names.iter().filter(|name| !used_names.contains(&&name[..])) {
            if options.contains_key(name) {
                context
                    .warn(format!("the column {name} is only a note, as nothing uses {{{name}}}"));
            } else if name == "seed" {
                context.warn("the column seed is only a note, as a sweep has one seed".into());
            }
        }
        Ok(())
    }

    fn check_variables(
        &self,
        names: &[String],
        used_names: &[&str],
        options: &RunOptions,
    ) -> Result<()> {
        let out = options.out.as_ref().map(|out| out.to_string_lossy()).unwrap_or_default();
        if names.iter().any(|name| out.contains(&format!("{{{name}}}"))) {
            return refuse("--out applies to the sweep as a whole, so it cannot vary");
        }
        let Some(Vary { name, .. }) =
            self.vary.iter().find(|vary| !used_names.contains(&&*vary.name))
        else {
            return Ok(());
        };
        let hint = cases::hint_at_stray_name(names, used_names);
        refuse(format!(
            "the command never uses {{{name}}}, so --vary {name} would give the same rows for every \
             value{hint}"
        ))
    }
}

fn stored_plan(precedent: Option<Precedent>) -> Option<StoredPlan<'static>> {
    let precedent = precedent.filter(|precedent| precedent.kind == sweep::KIND)?;
    serde_json::from_str(precedent.parameters.get()).ok()
}

/// A sweep of runs like `first`.
fn empty_plan(first: &Prepared, names: &[String], used_names: &[&str]) -> Result<Plan> {
    let mut plan = Plan::new(first.experiment.kind(), names.to_vec())?;
    for (variable, name) in names.iter().enumerate() {
        if !used_names.contains(&&name[..]) {
            plan.carry_along(variable);
        }
    }
    Ok(plan)
}

fn add(plan: &mut Plan, case: &Case, prepared: &Prepared) -> Result<()> {
    let values = case.values.iter().map(|&value| value.into()).collect();
    Ok(plan.add_case(values, &*prepared.experiment, prepared.goal)?)
}
