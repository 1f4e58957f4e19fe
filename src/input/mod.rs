//! Users' files, as people and their programs really save them.
//!
//! A [`Source`] turns bytes into lines. `header` finds a header and its separator, and `table` gives the
//! rows under it. On these stands a reader for each kind of file.
//!
//! Every reader keeps one rule: a row is read, or refused with its line and the cause. What is
//! passed over on purpose, such as a title, is named in a [note](Source::on_note).

pub mod cases;
pub mod count;
pub mod deals;
mod feed;
pub mod hands;
mod header;
mod json;
pub mod machines;
pub mod rewards;
mod separator;
mod source;
mod table;
pub(crate) mod text;

pub use source::{Line, Source};
pub use text::excerpt;
