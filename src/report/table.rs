//! Tables, and what their cells hold.

use crate::engine::Estimate;

/// A number in a report.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Figure {
    /// A whole number that is known exactly.
    Count(u64),
    /// A whole number that was observed, and the interval of what it estimates.
    Observed(u64, Option<(f64, f64)>),
    /// Any other number.
    Real(Estimate),
    /// A number from 0 to 1, which people see as a percentage.
    Share(Estimate),
}

impl Figure {
    /// The two ends of its interval, as figures that print as it does.
    pub(crate) fn ends(self) -> Option<[Self; 2]> {
        let exact = |(low, high)| [low, high].map(Estimate::exact);
        match self {
            Self::Count(_) => None,
            Self::Observed(_, interval) => Some(exact(interval?).map(Self::Real)),
            Self::Real(real) => Some(exact(real.interval?).map(Self::Real)),
            Self::Share(share) => Some(exact(share.interval?).map(Self::Share)),
        }
    }
}

/// A cell of a [`Table`]. It converts from a [`Figure`], a `u64`, text, or an `Option` of those.
#[derive(Clone, Debug, PartialEq)]
pub struct Cell(pub(crate) Content);

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Content {
    Empty,
    Text(String),
    /// Text that is set in fixed width, never broken, and may read otherwise in a file.
    Code {
        in_file: String,
        shown: String,
    },
    Figure(Figure),
    /// A number that is written out already, as JSON would have it.
    Digits(String),
}

impl Cell {
    pub(crate) const EMPTY: Self = Self(Content::Empty);

    pub(crate) fn code(in_file: String, shown: String) -> Self {
        Self(Content::Code { in_file, shown })
    }

    pub(crate) fn is_number(&self) -> bool {
        matches!(self.0, Content::Figure(_) | Content::Digits(_))
    }

    pub(crate) fn is_code(&self) -> bool {
        matches!(self.0, Content::Code { .. })
    }
}

impl From<Figure> for Cell {
    fn from(figure: Figure) -> Self {
        Self(Content::Figure(figure))
    }
}

impl From<u64> for Cell {
    fn from(count: u64) -> Self {
        Figure::Count(count).into()
    }
}

impl From<String> for Cell {
    fn from(text: String) -> Self {
        Self(Content::Text(text))
    }
}

impl From<&str> for Cell {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl<T: Into<Cell>> From<Option<T>> for Cell {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::EMPTY, Into::into)
    }
}

type Rows<'a> = Box<dyn Iterator<Item = Vec<Cell>> + 'a>;

/// Named columns, and rows of [cells](Cell).
pub struct Table<'a> {
    pub(crate) name: String,
    pub(crate) columns: Vec<String>,
    rows: Box<dyn Fn() -> Rows<'a> + 'a>,
}

impl<'a> Table<'a> {
    /// A table with a cell in each row for each of `columns`.
    pub fn new(
        name: &str,
        columns: impl IntoIterator<Item: ToString>,
        rows: impl IntoIterator<Item = Vec<Cell>>,
    ) -> Self {
        Self::lazy(name, columns, Vec::from_iter(rows).into_iter())
    }

    /// A table whose rows are made only as they are read.
    pub(crate) fn lazy(
        name: &str,
        columns: impl IntoIterator<Item: ToString>,
        rows: impl Iterator<Item = Vec<Cell>> + Clone + 'a,
    ) -> Self {
        let columns = columns.into_iter().map(|column| column.to_string()).collect();
        Self { name: name.to_owned(), columns, rows: Box::new(move || Box::new(rows.clone())) }
    }

    pub(crate) fn rows(&self) -> Rows<'a> {
        (self.rows)()
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.rows().next().is_none()
    }
}

impl std::fmt::Debug for Table<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let mut table = f.debug_struct("Table");
        table.field("name", &self.name).field("columns", &self.columns).finish_non_exhaustive()
    }
}
