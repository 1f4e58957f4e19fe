//! Results as plain data, so that every run is printed, written and plotted by the same code.

use super::Estimate;

/// Everything that a run has to say.
pub struct Findings<'a> {
    pub title: String,
    /// Facts in words, such as the rules used, each with its name.
    pub labels: Vec<(&'static str, String)>,
    /// The rows of `summary.csv`.
    pub summary: Vec<Metric>,
    /// Tables for people to read.
    pub views: Vec<Table<'a>>,
    /// Tables for programs to read, each named as its file.
    pub files: Vec<Table<'a>>,
    /// Named counts for a small bar chart on the terminal, and their caption.
    pub bars: Option<(&'static str, Vec<(String, u64)>)>,
    /// Made only for a report.
    pub charts: Box<dyn Fn() -> Vec<Chart> + 'a>,
}

impl Findings<'_> {
    pub fn new(
        title: impl Into<String>,
        labels: impl IntoIterator<Item = (&'static str, String)>,
    ) -> Self {
        let (title, labels) = (title.into(), labels.into_iter().collect());
        Self {
            title,
            labels,
            summary: Vec::new(),
            views: Vec::new(),
            files: Vec::new(),
            bars: None,
            charts: Box::new(Vec::new),
        }
    }

    /// Adds the summary's rows about one subject, leaving out those that are undefined.
    pub(crate) fn measure(
        &mut self,
        subject: &str,
        values: impl IntoIterator<Item = (&'static str, Cell)>,
    ) {
        let defined = values.into_iter().filter(|(_, value)| *value != Cell::Empty);
        self.summary.extend(defined.map(|(metric, value)| Metric {
            subject: subject.to_owned(),
            metric,
            value,
        }));
    }

    /// Adds rows about the run as a whole, to the summary and as a table for people.
    pub(crate) fn measure_all(&mut self, values: impl IntoIterator<Item = (&'static str, Cell)>) {
        self.measure("all", values);
        let rows = self
            .summary
            .iter()
            .map(|row| vec![row.metric.replace('_', " ").into(), row.value.clone()]);
        self.views.push(Table::new("Summary", ["metric", "value"], rows));
    }
}

pub struct Metric {
    pub subject: String,
    pub metric: &'static str,
    pub value: Cell,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Cell {
    Empty,
    Text(String),
    /// Text that reads one way in a file and another to a person, and is set in fixed width.
    Code {
        file: String,
        shown: String,
    },
    Count(u64),
    /// A count of events, and the interval of its expectation.
    Events(u64, Option<(f64, f64)>),
    Real(Estimate),
    /// A number from 0 to 1.
    Share(Estimate),
}

impl Cell {
    pub(crate) fn real(value: Option<Estimate>) -> Self {
        value.map_or(Self::Empty, Self::Real)
    }

    pub(crate) fn share(value: Option<Estimate>) -> Self {
        value.map_or(Self::Empty, Self::Share)
    }
}

impl From<u64> for Cell {
    fn from(count: u64) -> Self {
        Self::Count(count)
    }
}

impl From<String> for Cell {
    fn from(text: String) -> Self {
        Self::Text(text)
    }
}

impl From<&str> for Cell {
    fn from(text: &str) -> Self {
        Self::Text(text.to_owned())
    }
}

impl<T: Into<Cell>> From<Option<T>> for Cell {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Empty, Into::into)
    }
}

type Rows<'a> = Box<dyn Iterator<Item = Vec<Cell>> + 'a>;

/// Named columns, and rows that are made as they are read.
pub struct Table<'a> {
    pub name: String,
    pub columns: Vec<String>,
    rows: Box<dyn Fn() -> Rows<'a> + 'a>,
}

impl<'a> Table<'a> {
    pub fn new(
        name: &str,
        columns: impl IntoIterator<Item: ToString>,
        rows: impl IntoIterator<Item = Vec<Cell>>,
    ) -> Self {
        Self::lazy(name, columns, Vec::from_iter(rows).into_iter())
    }

    pub fn lazy(
        name: &str,
        columns: impl IntoIterator<Item: ToString>,
        rows: impl Iterator<Item = Vec<Cell>> + Clone + 'a,
    ) -> Self {
        let columns = columns.into_iter().map(|column| column.to_string()).collect();
        Self { name: name.to_owned(), columns, rows: Box::new(move || Box::new(rows.clone())) }
    }

    pub fn rows(&self) -> Rows<'a> {
        (self.rows)()
    }
}

pub struct Chart {
    pub title: String,
    pub x_label: &'static str,
    pub y_label: &'static str,
    pub plot: Plot,
}

pub enum Plot {
    /// Curves over a numeric axis, and named vertical lines.
    Curves { curves: Vec<Curve>, log_y: bool, marks: Vec<(String, f64)> },
    /// A row for each name, in which each series has a point with its interval.
    Points { names: Vec<String>, series: Vec<(String, Vec<Option<Estimate>>)>, log_x: bool },
}

pub struct Curve {
    pub name: String,
    /// Intervals are drawn as a band.
    pub points: Vec<(f64, Estimate)>,
    /// Whether it is a model, not a measurement.
    pub is_fitted: bool,
}

impl Curve {
    pub(crate) fn exact(
        name: impl Into<String>,
        points: impl IntoIterator<Item = (f64, f64)>,
    ) -> Self {
        Self {
            is_fitted: false,
            name: name.into(),
            points: points.into_iter().map(|(x, y)| (x, Estimate::exact(y))).collect(),
        }
    }
}

/// A whole number with its thousands separated.
pub fn thousands(number: impl ToString) -> String {
    let digits = number.to_string();
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    groups.join(",")
}
