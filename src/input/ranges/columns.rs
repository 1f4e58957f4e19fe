//! The columns of a list of hands, and what a row has in them.

use crate::input::Result;
use crate::input::header::Header;
use crate::input::sheet::{Row, Sheet};
use crate::input::text::{excerpt, is_numeric, is_one_of, not_a, number};

const HANDS: [&str; 7] = ["combo", "combos", "hand", "hands", "cards", "hole cards", "range"];
const WEIGHTS: [&str; 7] =
    ["weight", "weights", "frequency", "freq", "share", "probability", "prob"];
/// What solvers add to each hand. It has no part in a range.
const VALUES: [&str; 2] = ["ev", "value"];
/// What a solver does with each hand. A range is the hands of one.
const ACTIONS: [&str; 3] = ["action", "move", "decision"];
/// A hand, its weight and its value.
const MOST_UNNAMED_COLUMNS: usize = 3;

pub fn has_names(header: &Header) -> bool {
    header.names.iter().any(|name| is_of_hands(name))
}

pub fn is_of_hands(name: &str) -> bool {
    is_one_of(name, &HANDS)
}

pub fn is_of_weights(name: &str) -> bool {
    is_one_of(name.trim_end_matches(['%', '(', ')', ' ']), &WEIGHTS)
}

pub fn is_of_actions(name: &str) -> bool {
    is_one_of(name, &ACTIONS)
}

pub struct ListEntry {
    pub line: u64,
    pub hands: String,
    pub weight: f64,
    /// Whether `%` follows the weight.
    pub is_percent: bool,
}

pub struct ListColumns {
    pub hands: usize,
    pub weights: Option<usize>,
    pub width: usize,
    /// The columns that are passed over, but for the values.
    pub notes: Vec<usize>,
    pub are_named: bool,
    /// Whether the header says that the weights are in percent.
    pub are_percent: bool,
}

impl ListColumns {
    pub fn of(sheet: &Sheet) -> Result<Self> {
        let (header, width) = (&sheet.header, sheet.header.width());
        let fault = |fault: &str| Err(sheet.source().fault_at(header.line, fault));
        if !has_names(header) {
            if width > MOST_UNNAMED_COLUMNS {
                return fault("so many columns need a header that names the hand and the weight");
            }
            return Ok(Self {
                hands: 0,
                weights: Some(1),
                width,
                notes: Vec::new(),
                are_named: false,
                are_percent: false,
            });
        }
        let called = |is_it: fn(&str) -> bool| {
            Vec::from_iter((0..width).filter(|&column| is_it(&header.names[column])))
        };
        let has_numbers = |hands| {
            (0..width).any(|column| {
                column != hands && header.below.get(column).is_some_and(|cell| is_numeric(cell))
            })
        };
        let (hands, weights) = match (&called(is_of_hands)[..], &called(is_of_weights)[..]) {
            (&[hands], &[weights]) => (hands, Some(weights)),
            (&[hands], []) if !has_numbers(hands) => (hands, None),
            ([_], []) => {
                return fault("no column is called weight; rename one, or keep only the hands");
            }
            ([_], _) => {
                return fault("several columns could hold the weights; rename all but one");
            }
            _ => return fault("several columns could hold the hands; rename all but one"),
        };
        let mut notes = called(|name| !is_one_of(name, &VALUES));
        notes.retain(|&column| column != hands && Some(column) != weights);
        for &column in &notes {
            sheet.pass_column(column, "as it holds neither the hands nor their weights");
        }
        let are_percent = weights.is_some_and(|column| header.names[column].contains('%'));
        Ok(Self { hands, weights, width, notes, are_named: true, are_percent })
    }

    pub fn entry(&self, row: &Row) -> Result<ListEntry, String> {
        let width = row.cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1);
        let hands = row.cell(self.hands);
        let is_a_term = |cell: &str| {
            cell.contains(|sign: char| sign.is_alphabetic() || sign == '+')
                && cell.parse::<f64>().is_err()
        };
        if width > self.width || !self.are_named && width < self.width {
            return Err(format!(
                "the row has {width} cells, and not {}; if a weight has a decimal comma, write a point",
                self.width
            ));
        } else if hands.is_empty() {
            return Err("the row has no hand".into());
        } else if !self.are_named && is_a_term(row.cell(2)) {
            return Err(format!("{} follows a weight; give each hand a row", excerpt(row.cell(2))));
        }
        let cell = self.weights.map_or("1", |column| row.cell(column));
        let percent = cell.strip_suffix('%');
        let Some(weight) =
            number(percent.unwrap_or(cell)).filter(|weight| (0.0..=100.0).contains(weight))
        else {
            return Err(format!(
                "{} {}",
                excerpt(cell),
                not_a("a weight", cell, "0 to 1, or 0% to 100%")
            ));
        };
        Ok(ListEntry { line: row.line, hands: hands.into(), weight, is_percent: percent.is_some() })
    }
}
