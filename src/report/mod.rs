//! Results written out: for people on a terminal or in a browser, and for programs as CSV or JSON.
//! It needs the feature `store`.
//!
//! An experiment that is [`Reportable`] turns a tally into a [`Report`], which is plain data:
//! figures, [tables](Table) and [charts](Chart). Every built-in experiment is.
//!
//! ```
//! use tahur::camicia::{Deck, Stats};
//! use tahur::engine::Run;
//! use tahur::report::{Format, Reportable};
//!
//! let stats = Stats::random(Deck::STANDARD);
//! let tally = Run::new(1).trials(&stats, 1000);
//! let mut csv = Vec::new();
//! stats.report(&tally).write(Format::Csv, &mut csv)?;
//! assert!(csv.starts_with(b"subject,metric,value,ci_low,ci_high\nall,deals,1000,,\n"));
//! # Ok::<(), std::io::Error>(())
//! ```

pub(crate) mod camicia;
pub(crate) mod chart;
mod columns;
pub(crate) mod each;
mod grid;
pub(crate) mod html;
mod long_text;
pub(crate) mod model;
pub(crate) mod numbers;
pub(crate) mod piece;
pub(crate) mod plot;
pub(crate) mod poker;
mod printing;
pub(crate) mod rows;
pub(crate) mod slots;
pub(crate) mod sweep;
mod table;

pub use chart::Chart;
pub use columns::{Column, Columns};
pub use model::{Report, Reportable};
pub use rows::Format;
pub use table::{Cell, Figure, Table};
