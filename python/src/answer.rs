//! What a run found. Each view of it is made only when it is asked for.

use crate::columns;
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict};
use std::io;
use std::sync::{Mutex, PoisonError};
use tahur::report::{Format, Report};
use tahur::request;

#[pyclass(frozen, module = "tahur._engine")]
pub struct Answer {
    #[pyo3(get)]
    kind: &'static str,
    #[pyo3(get)]
    trials: u64,
    #[pyo3(get)]
    seed: Option<u64>,
    #[pyo3(get)]
    share_done: f64,
    /// Python may share it among threads, and a tally need not be `Sync`.
    answer: Mutex<request::Answer>,
}

impl From<request::Answer> for Answer {
    fn from(answer: request::Answer) -> Self {
        Self {
            kind: answer.kind(),
            trials: answer.trials(),
            seed: answer.seed(),
            share_done: answer.share_done(),
            answer: Mutex::new(answer),
        }
    }
}

#[pymethods]
impl Answer {
    /// By subject and metric, each value and the ends of its interval.
    fn summary<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let rows: Vec<_> = self.view(py, |report| {
            let rows = report.estimates().map(|(subject, metric, estimate)| {
                let (low, high) = estimate.interval.unzip();
                ((subject.to_owned(), metric), (estimate.value, low, high))
            });
            rows.collect()
        });
        rows.into_py_dict(py)
    }

    fn tables<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let tables = PyDict::new(py);
        for (name, table) in self.view(py, |report| report.tables()) {
            tables.set_item(name, columns::to_dict(py, table.iter())?)?;
        }
        Ok(tables)
    }

    fn text(&self, py: Python) -> PyResult<String> {
        self.written(py, |report, text| report.write(Format::Table, text))
    }

    fn html(&self, py: Python) -> PyResult<String> {
        self.written(py, |report, text| report.write_html(text))
    }
}

impl Answer {
    /// Reads the report without the GIL, since a large one takes a while.
    fn view<T: Send>(&self, py: Python, read: impl FnOnce(&Report) -> T + Send) -> T {
        py.detach(|| read(&self.answer.lock().unwrap_or_else(PoisonError::into_inner).report()))
    }

    fn written(
        &self,
        py: Python,
        write: fn(&Report, &mut Vec<u8>) -> io::Result<()>,
    ) -> PyResult<String> {
        let mut text = Vec::new();
        self.view(py, |report| write(report, &mut text))?;
        Ok(String::from_utf8_lossy(&text).into_owned())
    }
}
