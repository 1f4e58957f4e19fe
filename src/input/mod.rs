//! The one way in for text, as people and their programs really save it.

pub mod count;
pub mod deals;
pub mod machines;
mod source;

pub use source::{Line, Source};

/// The start of `text`, quoted, for an error message.
pub fn excerpt(text: &str) -> String {
    let start: String = text.chars().take(40).collect();
    format!("{start:?}{}", if start.len() < text.len() { "..." } else { "" })
}

/// The cells of a line of a table. A space as `delimiter` stands for any run of white space.
fn cells(line: &str, delimiter: u8) -> Vec<String> {
    if delimiter == b' ' || !line.contains('"') {
        let is_delimiter = |c: char| {
            if delimiter == b' ' { c.is_whitespace() } else { c == char::from(delimiter) }
        };
        return line
            .split(is_delimiter)
            .filter(|cell| delimiter != b' ' || !cell.is_empty())
            .map(|cell| cell.trim().to_owned())
            .collect();
    }
    let mut reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .delimiter(delimiter)
        .from_reader(line.as_bytes());
    let record = reader.records().next().and_then(Result::ok).unwrap_or_default();
    record.iter().map(|cell| cell.trim().trim_matches('"').trim().to_owned()).collect()
}

const DELIMITERS: [u8; 5] = [b',', b';', b'\t', b'|', b' '];

/// Whether a line is an empty row of a table, or a fence round text that was pasted from Markdown.
fn is_filler(line: &str) -> bool {
    line.starts_with("```") || line.chars().all(|c| ",;\"\t ".contains(c))
}
