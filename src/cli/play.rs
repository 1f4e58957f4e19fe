//! `tahur camicia play`.

use crate::cli::failure::{Result, refuse};
use crate::cli::options::{NotationOption, Printing};
use crate::cli::output::{Output, open};
use std::io::{self, BufWriter, IsTerminal};
use std::path::{Path, PathBuf};
use tahur::input::deals::{self, Deals};
use tahur::judge::Play;
use tahur::report::Format;

/// Play deals given as arguments, in a file or on stdin
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  tahur camicia play ---J/-J- --trace\n  tahur camicia play --file runs/search/longest.csv"
)]
pub struct PlayOptions {
    /// A's hand and B's, top card first, as in --K-/-J--
    #[arg(value_name = "DEAL")]
    deals: Vec<String>,
    /// Read deals from this file: one a line, or a CSV file with a deal column
    #[arg(long, value_name = "F")]
    file: Option<PathBuf>,
    /// The column of that file that holds the deals [default: deal]
    #[arg(long, value_name = "NAME")]
    column: Option<String>,
    /// Show each trick
    #[arg(long)]
    trace: bool,
    /// Write each game's course in this folder: course.csv and report.html
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    notation: NotationOption,
    #[command(flatten)]
    printing: Printing,
}

impl PlayOptions {
    pub fn execute(self, output: &mut Output) -> Result<()> {
        let (notation, format) = (self.notation.notation, self.printing.format);
        let arguments = if self.deals == ["-"] { &[] } else { &self.deals[..] };
        let mut play = Play::new(deals::from_arguments(arguments, notation)?);
        if self.deals.is_empty() && self.file.is_none() && io::stdin().is_terminal() {
            return refuse("expected a deal such as --K-/-J--, or --file, or deals on stdin");
        }
        if let Some(path) = self.file.as_deref().or(arguments.is_empty().then_some(Path::new("-")))
        {
            play = play.then(Deals::new(open(path)?, notation).column(self.column));
        }
        // A table waits for its last row, so traces come before it. A program gets rows alone.
        if self.trace && format == Format::Table {
            play = play.trace(BufWriter::new(io::stdout()));
        } else if self.trace {
            play = play.trace(BufWriter::new(io::stderr()));
        }
        if let Some(folder) = self.out {
            play = play.out(folder);
        }
        Ok(play.write(format, output)?)
    }
}
