//! The variables of a sweep, and their values in each case.

use crate::report::Cell;
use crate::report::long_text::{abridged, is_long};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Grid {
    pub variables: Vec<Variable>,
    /// Case after case, a value for each variable.
    pub values: Vec<Box<str>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Variable {
    pub name: String,
    /// Whether it only goes along with its case, as a note does, and changes no result.
    pub is_carried: bool,
}

impl Grid {
    pub fn case(&self, case: usize) -> &[Box<str>] {
        &self.values[case * self.variables.len()..][..self.variables.len()]
    }

    pub fn column(&self, variable: usize) -> impl Iterator<Item = &str> {
        self.values.iter().skip(variable).step_by(self.variables.len()).map(|value| &**value)
    }

    /// A case by its values, as in `n=20, e=0.1`.
    pub fn describe(&self, case: usize) -> String {
        let pairs = self.variables.iter().zip(self.case(case));
        let pairs: Vec<_> = pairs
            .map(|(variable, value)| format!("{}={}", variable.name, abridged(value)))
            .collect();
        pairs.join(", ")
    }

    /// Whether a variable has values that are too long for an axis or a narrow column.
    pub fn is_long(&self, variable: usize) -> bool {
        self.column(variable).any(is_long)
    }

    /// Whether people are shown the number of each case, since its values are too long to name it.
    pub fn is_numbered(&self) -> bool {
        self.values.iter().any(|value| is_long(value))
    }

    /// The different values of a variable: numbers in increasing order, and names as they come.
    pub fn distinct(&self, variable: usize) -> Vec<&str> {
        let mut seen = BTreeSet::new();
        let mut values: Vec<_> =
            self.column(variable).filter(|&value| seen.insert(value)).collect();
        if values.iter().all(|value| number(value).is_some()) {
            values.sort_by(|a, b| number(a).partial_cmp(&number(b)).expect("they are finite"));
        }
        values
    }

    /// What makes a cell of each variable's values: a number if all of them are, and otherwise text.
    pub fn cell_makers(&self) -> Vec<fn(&str) -> Cell> {
        let is_json_number = |value: &str| value.parse::<serde_json::Number>().is_ok();
        let maker = |variable| -> fn(&str) -> Cell {
            if self.column(variable).all(is_json_number) {
                Cell::digits
            } else {
                |text| text.into()
            }
        };
        (0..self.variables.len()).map(maker).collect()
    }
}

pub(super) fn number(value: &str) -> Option<f64> {
    value.parse().ok().filter(|number: &f64| number.is_finite())
}
