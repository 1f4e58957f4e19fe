//! The module `tahur._engine`, which carries values between Python and the library and decides
//! nothing. `_engine.pyi` has its types, and the package around it has the names that users see.

mod answer;
mod arrays;
mod columns;
mod policies;
mod runs;
mod watching;

use pyo3::exceptions::{PyOSError, PyValueError};
use pyo3::prelude::*;
use std::ffi::OsString;
use std::path::PathBuf;
use tahur::cli::Failure;

#[pymodule]
mod _engine {
    #[pymodule_export]
    use super::{
        answer::Answer,
        arrays::{play_decks, play_texts, strengths},
        main,
        runs::{merge, open, run, run_each},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}

#[pyfunction]
fn main(py: Python, program: PathBuf, words: Vec<OsString>) -> u8 {
    py.detach(|| tahur::cli::main(&program, words))
}

/// `ValueError` for what the program refuses with exit code 2, and `OSError` for the rest.
fn exception(error: impl Into<Failure>) -> PyErr {
    match error.into() {
        Failure::Input(message) => PyValueError::new_err(message),
        other => PyOSError::new_err(other.to_string()),
    }
}

fn refusal(message: impl ToString) -> PyErr {
    PyValueError::new_err(message.to_string())
}

/// Refuses a `TAHUR_SIMD` that the program would.
fn check_environment() -> PyResult<()> {
    tahur::engine::Backend::from_environment().map(drop).map_err(refusal)
}
