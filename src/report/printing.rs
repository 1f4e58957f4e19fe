//! A report as it is printed: all of it for people, or its main table for programs.

use super::grid::{self, WIDTH, printable};
use super::long_text::{abridged, wrapping};
use super::model::TextBars;
use super::{Format, Report};
use std::io::{self, Write};

/// The length of the longest bar.
const BAR: u128 = 40;

impl Report<'_> {
    /// Writes everything for people, or the rows of the summary for programs.
    pub fn write(&self, format: Format, output: &mut impl Write) -> io::Result<()> {
        match (format, self.main_file) {
            (Format::Table, _) => write_for_people(self, output),
            (_, Some(main_file)) => self.files[main_file].write(format, output),
            (_, None) => self.summary_table().write(format, output),
        }
    }
}

fn write_for_people(report: &Report, mut output: &mut dyn Write) -> io::Result<()> {
    writeln!(output, "{}", report.title)?;
    let indents = wrapping(WIDTH).initial_indent("  ").subsequent_indent("    ");
    for label in &report.labels {
        let line = printable(&format!("{}: {}", label.name, abridged(&label.text)));
        writeln!(output, "{}", textwrap::fill(&line, &indents))?;
    }
    for view in report.views.iter().filter(|view| !view.is_empty()) {
        writeln!(output, "\n{}", view.name)?;
        view.write(Format::Table, &mut output)?;
    }
    match &report.bars {
        Some(bars) if !bars.bins.is_empty() => write_bars(bars, output),
        _ => Ok(()),
    }
}

fn write_bars(bars: &TextBars, output: &mut dyn Write) -> io::Result<()> {
    writeln!(output, "\n{}", bars.caption)?;
    let most = bars.bins.iter().map(|bin| u128::from(bin.count)).fold(1, u128::max);
    let bar = |count: u64| "█".repeat((BAR * u128::from(count)).div_ceil(most) as usize);
    let rows = bars
        .bins
        .iter()
        .map(|bin| vec![bin.name().into(), bin.count.into(), bar(bin.count).into()]);
    grid::write(&[], &rows.collect::<Vec<_>>(), output)
}
