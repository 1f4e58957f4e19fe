//! Cases that a program gives as values.

use crate::request::{Request, Result, refuse};
use serde::{Deserialize, Serialize};
use serde_json::Value;

/// The cases of a sweep, with a row for each.
///
/// A column fills in its `{NAME}`, as a file's does. One that is named as an option of the command
/// needs no braces: it is that option, unless its cell is null. Any other column is a note if the
/// command has braces, and is otherwise refused as a misspelt option.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct CaseTable {
    /// The name of each variable.
    pub columns: Vec<String>,
    /// Each has a cell for each column.
    pub rows: Vec<Vec<Value>>,
}

/// A column that is an option of the command.
pub(super) struct OwnOption<'a> {
    pub name: &'a str,
    column: usize,
    rows: &'a [Vec<Value>],
}

impl OwnOption<'_> {
    /// Its name and its value, if the case of this row gives it.
    pub fn in_row(&self, row: usize) -> Option<(String, Value)> {
        let cell = &self.rows[row][self.column];
        (!cell.is_null()).then(|| (self.name.into(), cell.clone()))
    }
}

impl CaseTable {
    /// Checks the table, and finds the columns that are options of `command` by themselves.
    pub(super) fn options_of(
        &self,
        command: &str,
        in_braces: &[&str],
    ) -> Result<Vec<OwnOption<'_>>> {
        if self.rows.is_empty() {
            return refuse("the sweep has no case");
        } else if self.rows.iter().any(|row| row.len() != self.columns.len()) {
            return refuse("each case needs a value for each column");
        }
        let known = Request::options_of(command)?;
        let has_variables = self.columns.iter().any(|name| in_braces.contains(&&name[..]));
        let mut options = Vec::new();
        for (column, name) in self.columns.iter().enumerate() {
            if known.contains_key(name) && !in_braces.contains(&&name[..]) {
                options.push(OwnOption { name, column, rows: &self.rows });
            } else if !has_variables {
                let known = Vec::from_iter(known.keys().map(String::as_str)).join(", ");
                return refuse(format!(
                    "the cases have a column {name:?}, but {command} neither uses {{{name}}} nor has \
                     such an option for a case; it has {known}"
                ));
            }
        }
        Ok(options)
    }

    /// Each row as text.
    pub(super) fn texts(&self) -> impl Iterator<Item = Vec<String>> {
        self.rows.iter().map(|row| row.iter().map(text_of).collect())
    }
}

fn text_of(cell: &Value) -> String {
    match cell {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Array(items) => Vec::from_iter(items.iter().map(text_of)).join(" | "),
        other => other.to_string(),
    }
}
