//! Users' files, as people and their programs really save them.
//!
//! A [`Source`] is a file or a pipe as text, and each kind of file has a module that reads one.
//! Every reader keeps one rule: a row is read, or refused with its line and the cause. What is
//! passed over on purpose, such as a title, is named in a [note](Source::on_note).
//!
//! ```
//! use tahur::input::{Source, machines};
//!
//! let file = "machine;x1;x10\nleft;30%;0,05\nright;0,6;0\n";
//! let table = machines::read(Source::new("two.csv", file.as_bytes()))?;
//! assert_eq!(table.means(), [0.8, 0.6]);
//!
//! let error = machines::read(Source::new("bad.csv", &b"x1\n0.3\n7\n"[..])).unwrap_err();
//! assert!(error.to_string().starts_with("bad.csv, line 3: the probability of x1 is 7"));
//! # Ok::<(), tahur::input::Error>(())
//! ```

pub mod cases;
pub mod count;
pub mod deals;
mod error;
mod feed;
pub mod hands;
mod header;
pub mod machines;
pub mod ranges;
pub mod rewards;
mod separator;
mod sheet;
mod source;
pub(crate) mod text;
pub mod time;
mod totals;

pub use error::Error;
pub(crate) use error::Result;
pub use source::Source;
pub(crate) use text::excerpt;
