//! Tables as dicts of NumPy arrays, which pandas and Polars take as they are.

use numpy::PyArray1;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};
use tahur::report::Column;

pub fn to_dict<'py, 'a>(
    py: Python<'py>,
    columns: impl Iterator<Item = (&'a str, &'a Column)>,
) -> PyResult<Bound<'py, PyDict>> {
    let table = PyDict::new(py);
    for (name, column) in columns {
        table.set_item(name, to_array(py, column))?;
    }
    Ok(table)
}

fn to_array<'py>(py: Python<'py>, column: &Column) -> Bound<'py, PyAny> {
    match column {
        // Signed where they fit, so that a difference of two counts does not wrap round.
        Column::Counts(counts) => match counts.iter().map(|&count| count.try_into()).collect() {
            Ok::<Vec<i64>, _>(signed) => PyArray1::from_vec(py, signed).into_any(),
            Err(_) => PyArray1::from_slice(py, counts).into_any(),
        },
        Column::Numbers(numbers) => {
            let numbers = numbers.iter().map(|number| number.unwrap_or(f64::NAN));
            PyArray1::from_iter(py, numbers).into_any()
        }
        Column::Texts(texts) => of_texts(py, texts),
    }
}

/// An array of `str` objects. One of fixed width would give every row the room of the longest.
pub fn of_texts<'py>(py: Python<'py>, texts: &[String]) -> Bound<'py, PyAny> {
    let objects = texts.iter().map(|text| PyString::new(py, text).into_any().unbind());
    PyArray1::from_iter(py, objects).into_any()
}

/// The columns of a CSV file that the library wrote, each of the narrowest kind that holds it.
pub fn of_csv(csv: &[u8]) -> csv::Result<Vec<(String, Column)>> {
    let mut reader = csv::Reader::from_reader(csv);
    let names = reader.headers()?.clone();
    let mut columns = vec![Vec::new(); names.len()];
    for row in reader.records() {
        for (column, cell) in columns.iter_mut().zip(&row?) {
            column.push(cell.to_owned());
        }
    }
    Ok(names.iter().map(String::from).zip(columns.into_iter().map(narrowest)).collect())
}

fn narrowest(cells: Vec<String>) -> Column {
    let number = |cell: &String| (!cell.is_empty()).then(|| cell.parse()).transpose();
    if let Ok(counts) = cells.iter().map(|cell| cell.parse()).collect() {
        Column::Counts(counts)
    } else if let Ok(numbers) = cells.iter().map(number).collect() {
        Column::Numbers(numbers)
    } else {
        Column::Texts(cells)
    }
}
