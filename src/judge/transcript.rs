//! A game of slots written down, as in the statement: `>` before each line to the player, and `<`
//! before each line from it.

use std::fs::File;
use std::io::{self, BufWriter, Write};

pub(super) const TOLD: &str = "> ";
pub(super) const HEARD: &str = "< ";

/// The default keeps nothing. A failure to write does not disturb the game, and waits for its end.
#[derive(Default)]
pub struct Transcript(Option<io::Result<BufWriter<File>>>);

impl Transcript {
    pub fn to(file: File) -> Self {
        Self(Some(Ok(BufWriter::new(file))))
    }

    pub(super) fn add(&mut self, mark: &str, line: &str) {
        if let Some(Ok(file)) = &mut self.0
            && let Err(error) = writeln!(file, "{mark}{line}")
        {
            self.0 = Some(Err(error));
        }
    }

    pub fn finish(&mut self) -> io::Result<()> {
        self.0.take().map_or(Ok(()), |file| file?.flush())
    }
}
