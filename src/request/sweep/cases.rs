//! The cases of a sweep: each row of its file or table, with every combination of `--vary`'s values.

use super::SweepOver;
use super::vary::Vary;
use crate::engine::stats::thousands;
use crate::input;
use crate::input::cases::{self, Row};
use crate::request::preparing::Context;
use crate::request::{Error, Result, refuse};
use crate::store::sweep::MAX_CASES;
use std::path::Path;

pub struct Cases<'a> {
    /// The columns of the file, and then the variables of `--vary`.
    pub names: Vec<String>,
    file: Option<&'a Path>,
    /// Without a file, a single row with nothing in it.
    rows: Vec<Row>,
    vary: &'a [Vary],
    combinations: usize,
    /// What to add to a refusal.
    hint: String,
}

pub struct Case<'a> {
    /// Which row it comes from, counting from 0.
    pub row: usize,
    line: u64,
    /// One for each name.
    pub values: Vec<&'a str>,
}

impl<'a> Cases<'a> {
    /// `used_names` are those of the command, which help to find the header of the file.
    pub fn new(sweep: &'a SweepOver, used_names: &[&str], context: &mut Context) -> Result<Self> {
        let (file, vary) = (sweep.cases.as_deref(), &sweep.vary[..]);
        let mut names = Vec::new();
        let mut rows = vec![Row { line: 0, cells: Vec::new() }];
        if let Some(table) = &sweep.table {
            if file.is_some() {
                return refuse(
                    "a sweep takes its cases from a file or from a table, not from both",
                );
            }
            names.clone_from(&table.columns);
            rows = table.texts().map(|cells| Row { line: 0, cells }).collect();
        } else if let Some(path) = file {
            let table =
                context.read(path, |source| Ok(cases::read(source, MAX_CASES, used_names)?))?;
            names = table.columns;
            rows = table.rows;
        }
        names.extend(vary.iter().map(|vary| vary.name.clone()));

        let combinations = vary.iter().map(|vary| vary.values.len()).fold(1, usize::saturating_mul);
        let count = combinations.saturating_mul(rows.len());
        if count > MAX_CASES {
            let [most, count] = [MAX_CASES, count].map(thousands);
            return refuse(format!("a sweep has at most {most} cases, not {count}"));
        }
        let hint = hint_at_stray_name(&names, used_names);
        Ok(Self { names, file, rows, vary, combinations, hint })
    }

    /// There is at least one.
    pub fn iter(&self) -> impl Iterator<Item = Case<'_>> {
        let of_row = move |row| (0..self.combinations).map(move |nth| self.case(row, nth));
        (0..self.rows.len()).flat_map(of_row)
    }

    /// The last variable changes fastest.
    fn case(&self, row: usize, mut combination: usize) -> Case<'_> {
        let Row { line, cells } = &self.rows[row];
        let mut values: Vec<_> = cells.iter().map(String::as_str).collect();
        for vary in self.vary.iter().rev() {
            values.insert(cells.len(), &vary.values[combination % vary.values.len()]);
            combination /= vary.values.len();
        }
        Case { row, line: *line, values }
    }

    /// Names the case that a refusal is about, by its line and its values.
    pub fn blame(&self, case: &Case, error: Error) -> Error {
        if let Error::Input(input::Error::Unreadable { cause, .. }) = &error
            && cause.kind() != std::io::ErrorKind::NotFound
        {
            return error;
        }
        let place = match self.file {
            Some(path) if path == Path::new("-") => format!("stdin, line {}: ", case.line),
            Some(path) => format!("{}, line {}: ", path.display(), case.line),
            None => String::new(),
        };
        let pair = |(name, value)| format!("{name}={value:.40}");
        let pairs: Vec<_> = self.names.iter().zip(&case.values).map(pair).collect();
        let pairs = pairs.join(", ").replace(char::is_control, " ");
        Error::Refused(format!("{place}the case {pairs}: {error}{}", self.hint))
    }
}

/// A line on a word in braces that is not among `names`, and so may be misspelt, if there is one.
pub fn hint_at_stray_name(names: &[String], used_names: &[&str]) -> String {
    let is_stray = |used: &&&str| {
        used.starts_with(char::is_alphabetic) && !names.iter().any(|name| name == *used)
    };
    let hint = |name| format!("\n  {{{name}}} is no variable, so it was left as it is");
    used_names.iter().find(is_stray).map(hint).unwrap_or_default()
}
