//! Tables as dicts of NumPy arrays, which pandas and Polars take as they are.

use numpy::PyArray1;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};
use std::collections::HashMap;
use tahur::report::Column;

pub fn to_dict<'py, 'a>(
    py: Python<'py>,
    columns: impl Iterator<Item = (&'a str, &'a Column)>,
) -> PyResult<Bound<'py, PyDict>> {
    let table = PyDict::new(py);
    for (name, column) in columns {
        table.set_item(name, to_array(py, column)?)?;
    }
    Ok(table)
}

fn to_array<'py>(py: Python<'py>, column: &Column) -> PyResult<Bound<'py, PyAny>> {
    Ok(match column {
        // Signed where they fit, so that a difference of two counts does not wrap round.
        Column::Counts(counts) => match counts.iter().map(|&count| count.try_into()).collect() {
            Ok::<Vec<i64>, _>(signed) => PyArray1::from_vec(py, signed).into_any(),
            Err(_) => PyArray1::from_slice(py, counts).into_any(),
        },
        Column::Numbers(numbers) => {
            let numbers = numbers.iter().map(|number| number.unwrap_or(f64::NAN));
            PyArray1::from_iter(py, numbers).into_any()
        }
        Column::Texts(texts) => of_texts(py, texts)?,
    })
}

/// An array of `str` objects. One of fixed width would give every row the room of the longest.
pub fn of_texts<'py>(py: Python<'py>, texts: &[String]) -> PyResult<Bound<'py, PyAny>> {
    /// A text so short is mostly a name that many rows have, and they share one object.
    const LONGEST_SHARED: usize = 20;

    let mut shared = HashMap::new();
    let objects = texts.iter().map(|text| {
        let new = || PyString::new(py, text);
        let object = match text.len() {
            ..=LONGEST_SHARED => shared.entry(text).or_insert_with(new).clone(),
            _ => new(),
        };
        object.into_any().unbind()
    });
    let array = PyArray1::from_iter(py, objects).into_any();
    // Without an object to look at, Polars would not know them for text.
    if texts.is_empty() { array.call_method1("astype", ("U1",)) } else { Ok(array) }
}

/// The columns of a CSV file that the library wrote, each of the narrowest kind that holds it.
pub fn of_csv(csv: &[u8]) -> csv::Result<Vec<(String, Column)>> {
    let mut reader = csv::Reader::from_reader(csv);
    let names = reader.headers()?.clone();
    let mut columns = vec![Column::Counts(Vec::new()); names.len()];
    let mut row = csv::StringRecord::new();
    while reader.read_record(&mut row)? {
        columns.iter_mut().zip(&row).for_each(|(column, cell)| push(column, cell));
    }
    Ok(names.iter().map(String::from).zip(columns).collect())
}

/// Adds a cell, to a wider kind of column if it must.
fn push(column: &mut Column, cell: &str) {
    *column = match column {
        Column::Counts(counts) => match cell.parse() {
            Ok(count) => return counts.push(count),
            Err(_) => Column::Numbers(counts.iter().map(|&count| Some(count as f64)).collect()),
        },
        Column::Numbers(numbers) => match cell.parse().ok() {
            None if !cell.is_empty() => {
                let text =
                    |number: &Option<f64>| number.map(|it| it.to_string()).unwrap_or_default();
                Column::Texts(numbers.iter().map(text).collect())
            }
            number => return numbers.push(number),
        },
        Column::Texts(texts) => return texts.push(cell.into()),
    };
    push(column, cell);
}
