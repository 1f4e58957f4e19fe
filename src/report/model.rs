//! All that a run has to say, as plain data, so that every run is written by the same code.

use super::chart::Bin;
use super::{Cell, Chart, Figure, Table};
use crate::engine::{Estimate, Experiment};

/// An experiment that can say what its tally means. [`store`](crate::store) has an example.
pub trait Reportable: Experiment {
    /// The metrics that a sweep shows and plots for each case. With none, it takes the first few.
    const MAIN_METRICS: &'static [&'static str] = &[];

    /// The report of `tally`, which may hold no trial at all.
    fn report<'a>(&'a self, tally: &'a Self::Tally) -> Report<'a>;

    /// A line to show while the run goes on, whenever it changes.
    fn news(&self, _tally: &Self::Tally) -> Option<String> {
        None
    }
}

/// A run's figures, tables and charts.
pub struct Report<'a> {
    pub(crate) title: String,
    pub(crate) labels: Vec<Label>,
    /// Facts that change from one start to the next, such as times. Only a page has them.
    pub(crate) page_labels: Vec<Label>,
    /// What its words mean. Only a page has them.
    pub(crate) terms: Vec<Label>,
    pub(crate) warnings: Vec<String>,
    /// The rows of `summary.csv`.
    pub(crate) summary: Vec<Measurement>,
    /// Tables for people to read.
    pub(crate) views: Vec<Table<'a>>,
    /// Tables for programs to read, each named as its file.
    pub(crate) files: Vec<Table<'a>>,
    /// The one of `files` that is printed as CSV or JSON, where that is not the summary.
    pub(crate) main_file: Option<usize>,
    /// A small bar chart for the terminal, which has no other charts.
    pub(crate) bars: Option<TextBars>,
    /// For the program to turn into a time, which a report never holds.
    pub(crate) outlook: Option<Outlook>,
    /// The commands that reproduce it: one, or several whose runs are then merged.
    pub(crate) commands: Vec<String>,
    charts: Vec<Box<dyn Fn() -> Vec<Chart> + 'a>>,
}

/// A fact in words, such as the rules used.
#[derive(Clone, Debug)]
pub(crate) struct Label {
    pub name: String,
    pub text: String,
}

/// A row of `summary.csv`.
#[derive(Clone, Debug)]
pub(crate) struct Measurement {
    pub subject: String,
    pub metric: &'static str,
    pub figure: Figure,
}

/// Something that a run is after, and the trials that it is expected to take.
pub(crate) struct Outlook {
    pub event: &'static str,
    pub trials: f64,
}

pub(crate) struct TextBars {
    pub caption: &'static str,
    pub bins: Vec<Bin>,
}

pub(crate) const SUMMARY_COLUMNS: [&str; 5] = ["subject", "metric", "value", "ci_low", "ci_high"];

impl<'a> Report<'a> {
    /// A report with nothing in it yet.
    pub fn new(title: impl Into<String>) -> Self {
        Self {
            title: title.into(),
            labels: Vec::new(),
            page_labels: Vec::new(),
            terms: Vec::new(),
            warnings: Vec::new(),
            summary: Vec::new(),
            views: Vec::new(),
            files: Vec::new(),
            main_file: None,
            bars: None,
            outlook: None,
            commands: Vec::new(),
            charts: Vec::new(),
        }
    }

    /// Adds a fact in words under the title, such as the rules used.
    pub fn label(&mut self, name: &str, text: impl ToString) {
        self.labels.push(Label { name: name.into(), text: text.to_string() });
    }

    /// Adds a line to the end of the page that says what a term means.
    pub(crate) fn explain(&mut self, term: &str, meaning: &str) {
        self.terms.push(Label { name: term.into(), text: meaning.into() });
    }

    /// The name and the text of each label. [`write`](Self::write) gives them only to people.
    pub fn labels(&self) -> impl Iterator<Item = (&str, &str)> {
        self.labels.iter().map(|label| (&label.name[..], &label.text[..]))
    }

    /// The label that says what the result lacks, unless it is whole.
    pub fn shortfall(&self) -> Option<(&str, &str)> {
        self.labels().find(|(name, _)| ["incomplete", "partial"].contains(name))
    }

    /// What a hunt is after, such as a record, and how many trials that is expected to take.
    pub fn outlook(&self) -> Option<(&'static str, f64)> {
        self.outlook.as_ref().map(|outlook| (outlook.event, outlook.trials))
    }

    /// Adds a reason to distrust the figures, or to read them with care.
    pub fn warn(&mut self, warning: impl Into<String>) {
        self.warnings.push(warning.into());
    }

    /// The warnings. A page shows them, but [`write`](Self::write) leaves them to the caller.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// Adds a row to the summary, unless `figure` is `None`. By custom the `subject` is `all` where
    /// a row is about the whole run.
    pub fn measure(
        &mut self,
        subject: &str,
        metric: &'static str,
        figure: impl Into<Option<Figure>>,
    ) {
        if let Some(figure) = figure.into() {
            self.summary.push(Measurement { subject: subject.into(), metric, figure });
        }
    }

    /// Adds a table for people.
    pub fn show(&mut self, table: Table<'a>) {
        self.views.push(table);
    }

    /// Adds the rows measured so far about `subject`, as a table for people.
    pub fn show_measured(&mut self, heading: &str, subject: &str) {
        let own = self.summary.iter().filter(|row| row.subject == subject);
        let rows = own.map(|row| vec![row.metric.replace('_', " ").into(), row.figure.into()]);
        let table = Table::new(heading, ["metric", "value"], rows);
        self.show(table);
    }

    /// Adds a table for programs, which a run's folder gets as `NAME.csv`.
    pub fn file(&mut self, table: Table<'a>) {
        self.files.push(table);
    }

    /// Adds charts. They are made only if a page is written.
    pub fn plot<I: IntoIterator<Item = Chart>>(&mut self, make: impl Fn() -> I + 'a) {
        self.charts.push(Box::new(move || make().into_iter().collect()));
    }

    /// Adds the row that tells a program that the result is not whole.
    pub(crate) fn mark_as_partial(&mut self, share_done: f64) {
        /// The greatest share that a CSV file does not round to 1.
        const NEARLY_ALL: f64 = 0.999_999_999_999;

        let figure = Figure::Share(Estimate::exact(share_done.min(NEARLY_ALL)));
        let row = Measurement { subject: "run".into(), metric: "share_done", figure };
        if let Some(main_file) = self.main_file {
            let table = &mut self.files[main_file];
            let variables = table.columns.len().saturating_sub(SUMMARY_COLUMNS.len());
            table.last_rows.push([vec![Cell::EMPTY; variables], row.cells()].concat());
        }
        self.summary.push(row);
    }

    pub(crate) fn charts(&self) -> Vec<Chart> {
        self.charts.iter().flat_map(|make| make()).collect()
    }

    /// `summary.csv`.
    pub(crate) fn summary_table(&self) -> Table<'_> {
        Table::lazy("summary", SUMMARY_COLUMNS, self.summary.iter().map(Measurement::cells))
    }
}

impl Measurement {
    fn cells(&self) -> Vec<Cell> {
        let [low, high] = self.figure.ends().map_or([Cell::EMPTY; 2], |ends| ends.map(Cell::from));
        vec![self.subject.as_str().into(), self.metric.into(), self.figure.into(), low, high]
    }
}

impl std::fmt::Debug for Report<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let mut report = f.debug_struct("Report");
        report.field("title", &self.title).field("summary", &self.summary).finish_non_exhaustive()
    }
}
