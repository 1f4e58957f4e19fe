//! The two streams: results on stdout, and everything else on stderr.

use crate::cli::failure::Result;
use std::collections::BTreeSet;
use std::fmt::Display;
use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::sync::Mutex;
use tahur::input::Source;

use tahur::report::{Format, Report};

/// The standard output.
pub type Output = BufWriter<io::Stdout>;

/// Writes a line to stderr, which may be closed.
pub fn note(line: impl Display) {
    let _ = writeln!(io::stderr(), "{line}");
}

/// Writes a warning to stderr, once, though a sweep may have cause for it in every case.
pub fn warn(warning: impl Display) {
    const MOST: usize = 20;
    static GIVEN: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());

    let Ok(mut given) = GIVEN.lock() else { return };
    if given.len() <= MOST && given.insert(warning.to_string()) {
        if given.len() > MOST {
            note("warning: there are more, which are not shown");
        } else {
            note(format_args!("warning: {warning}"));
        }
    }
}

/// Opens a user's file, or stdin for `-`. What its reader passes over is named on stderr.
pub fn open(path: impl AsRef<Path>) -> Result<Source<'static>> {
    Ok(Source::open(path)?.on_note(warn))
}

/// Prints a report. Rows for a program have no room for its labels, so those go to stderr: all of
/// them, or if `is_quiet` only those that say that the result is not whole.
pub fn print(report: &Report, format: Format, is_quiet: bool, output: &mut Output) -> Result<()> {
    if format != Format::Table {
        for (name, text) in report.labels() {
            if !is_quiet || report.shortfall() == Some((name, text)) {
                note(format_args!("{name}: {text}"));
            }
        }
    }
    report.write(format, output)?;
    output.flush()?;
    report.warnings().iter().for_each(warn);
    Ok(())
}
