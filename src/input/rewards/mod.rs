//! A log of rewards, in either of its forms.
//!
//! ```text
//! pull,left,right      a column for each machine        arm,reward      a row for each pull
//! 1,0,1                                                 left,0
//! 2,2,1                                                 right,1
//! ```

mod counts;
mod form;
#[cfg(test)]
mod tests;

use super::header::{Fit, Header, filled};
use super::separator::Separator;
use super::sheet::{Row, Sheet};
use super::text::{
    could_be_thousands, excerpt, is_comment, is_one_of, is_spreadsheet_error, not_a, number,
};
use super::totals::{TotalRows, is_total};
use super::{Result, Source};
use crate::slots::Machines;
use counts::RewardCounts;
use form::{COUNTERS, LogForm, REWARDS};

const EXPECTED: &str = "expected a header with a name for each machine, such as left,right";
const OTHER_COLUMNS: &str = "Leave out a column that is no machine with --skip; if each row is \
    one pull of one machine, give --machine-column and --reward-column";

/// What the columns of a log are for, where their names do not say.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct LogColumns {
    /// In a log with a row for each pull, the column that says which machine was pulled.
    pub machine: Option<String>,
    /// In such a log, the column of rewards. In one with a column for each machine, all the
    /// machines, with commas between them.
    pub reward: Option<String>,
    /// The columns to leave out.
    pub skip: Vec<String>,
}

/// The table in which each machine pays each prize as often as it does in the log.
pub fn read(mut source: Source, columns: &LogColumns) -> Result<Machines> {
    let Some(header) = Header::find(&mut source, fit)? else {
        return Err(source.fault(format_args!("there are no columns; {EXPECTED}")));
    };
    let mut sheet = Sheet::new(source, header, |text| reward(text).is_some())?;
    let header_line = sheet.header.line;
    let form = LogForm::of(&sheet, columns)
        .map_err(|fault| sheet.source().fault_at(header_line, fault))?;
    let mut counts = RewardCounts::of(form.machine_names(&sheet.header));
    let mut totals = TotalRows::default();
    while let Some(row) = sheet.next_row()? {
        let name = match form {
            LogForm::RowForEachPull { machine, .. } if !is_total(row.cell(0)) => row.cell(machine),
            _ => row.cell(0),
        };
        if row.could_be_comment() && rewards(&row, &form, &sheet.header).is_err() {
            sheet.pass_comment(&row);
        } else if !totals.passes(&sheet, &row, name) {
            add(&row, &form, &sheet.header, &mut counts)
                .map_err(|fault| sheet.fault(&row, fault))?;
        }
    }
    totals.check_last_row(&sheet, "a pull")?;
    match form {
        LogForm::RowForEachPull { .. } => counts.sort(),
        LogForm::ColumnForEachMachine(_) if columns.reward.is_none() => {
            counts.check_machines().map_err(|fault| sheet.source().fault(fault))?;
        }
        LogForm::ColumnForEachMachine(_) => {}
    }
    counts.frequencies().map_err(|fault| sheet.source().fault(fault))
}

/// Any names will do, so the header is the first line of several that stands over rewards.
fn fit(header: &Header) -> Fit {
    const MISSING: [&str; 4] = ["NA", "N/A", "NaN", "null"];

    let Header { names, below, separator, .. } = header;
    let has_names = filled(names) > 1
        && names.iter().any(|name| name.contains(char::is_alphanumeric))
        && (names[0] == "#" || !is_comment(&names[0]));
    let is_as_wide = below.len() == names.len();
    let is_data = |cell: &&String| {
        reward(cell).is_some() || is_spreadsheet_error(cell) || is_one_of(cell, &MISSING)
    };
    let data = below.iter().filter(is_data).count();
    let names_a_reward = names.iter().any(|name| is_one_of(name, &REWARDS));
    let starts_with_data = below.first().filter(is_data).is_some();
    // A ragged row needs more proof, and cut at blanks it could be any sentence.
    let is_over_data = is_as_wide && (data > 0 || names_a_reward)
        || *separator != Separator::Blanks && (data > 1 || starts_with_data);
    let could_be_row =
        names.iter().any(|name| number(name).is_some()) && !is_one_of(&names[0], &COUNTERS);
    Fit {
        score: if has_names { 1 + usize::from(is_as_wide) } else { 0 },
        is_sure: is_over_data && !could_be_row,
    }
}

fn add(
    row: &Row,
    form: &LogForm,
    header: &Header,
    counts: &mut RewardCounts,
) -> Result<(), String> {
    let rewards = rewards(row, form, header)?;
    if let LogForm::RowForEachPull { machine, .. } = *form {
        let machine = counts.machine_named(row.cell(machine))?;
        return counts.add(machine, rewards[0]);
    }
    if row.cell(0).is_empty() && header.below.first().is_some_and(|first| number(first).is_some()) {
        return Err(
            "this row has no number, though others have; give it one, or call it Total".into()
        );
    }
    let added = (0..).zip(rewards).try_for_each(|(machine, coins)| counts.add(machine, coins));
    added.map_err(|fault| format!("{fault}. {OTHER_COLUMNS}"))
}

/// The coins in each of the columns of rewards.
fn rewards(row: &Row, form: &LogForm, header: &Header) -> Result<Vec<f64>, String> {
    if let Some(extra) = row.cells.iter().skip(header.width()).find(|cell| !cell.is_empty()) {
        return Err(format!(
            "{} is under no name; with decimal commas, separate the columns with semicolons",
            excerpt(extra)
        ));
    }
    let read = |&column: &usize| {
        let cell = row.cell(column);
        checked_reward(cell, header.separator, form).map_err(|fault| {
            format!("{} under {} {fault}", excerpt(cell), excerpt(&header.names[column]))
        })
    };
    form.reward_columns().iter().map(read).collect()
}

/// Coins, as a number, as the referee's reply, or as a success or a failure.
fn reward(cell: &str) -> Option<f64> {
    match cell {
        "--" | "false" | "False" | "FALSE" => Some(0.0),
        "true" | "True" | "TRUE" => Some(1.0),
        _ => number(cell.strip_prefix(['x', 'X', '×']).unwrap_or(cell)),
    }
}

fn checked_reward(cell: &str, separator: Separator, form: &LogForm) -> Result<f64, String> {
    // Files with semicolons come from where a point can group thousands.
    let has_doubtful_mark = || cell.contains(',') || separator == Separator::Mark(b';');
    match reward(cell) {
        None => {
            let fault = not_a("a reward", cell, "its coins, or 0");
            let is_wide = matches!(form, LogForm::ColumnForEachMachine(_));
            Err(if is_wide { format!("{fault}. {OTHER_COLUMNS}") } else { fault })
        }
        Some(coins) if coins < 0.0 => Err("is negative, which is not supported; add the same \
             amount to every reward, so that the least is 0"
            .into()),
        Some(_) if cell.len() > 4 && has_doubtful_mark() && could_be_thousands(cell) => {
            Err("could be in thousands or in decimals; write it as in 1000 or 1.1250".into())
        }
        Some(coins) => Ok(coins),
    }
}
