//! The reports of poker's runs.

mod categories;
mod equity;
