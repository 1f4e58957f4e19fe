//! `tahur camicia verify`.

use crate::cli::camicia::DECK;
use crate::cli::failure::{Failure, Result, refuse};
use crate::cli::options::{NotationOption, Printing};
use crate::cli::output::{Output, open, print};
use std::path::PathBuf;
use tahur::camicia::{Deck, Verification, verify};
use tahur::input::deals::{self, Deals};

/// Say whether a deal is legal, whose family it is in, and whether it beats the record
#[derive(clap::Args)]
#[command(after_help = "Examples:
  tahur camicia verify --file runs/hunt/longest.csv
  tahur camicia verify J--/-J- --deck 2,0,0,0,4")]
pub struct Verify {
    /// A's hand and B's, top card first, as in --K-/-J--
    #[arg(value_name = "DEAL", required_unless_present = "file")]
    deals: Vec<String>,
    /// Read deals from this file, or from stdin for -: one a line, or a CSV file with a deal column
    #[arg(long, value_name = "F")]
    file: Option<PathBuf>,
    /// The column of that file that holds the deals [default: deal]
    #[arg(long, value_name = "NAME", requires = "file")]
    column: Option<String>,
    #[arg(long, value_name = "D", help = DECK)]
    deck: Option<Deck>,
    #[command(flatten)]
    notation: NotationOption,
    #[command(flatten)]
    printing: Printing,
}

impl Verify {
    pub fn execute(self, output: &mut Output) -> Result<()> {
        let notation = self.notation.notation;
        let mut deals = deals::from_arguments(&self.deals, notation)?;
        if let Some(path) = &self.file {
            let mut file = Deals::new(open(path)?, notation).column(self.column);
            while let Some(entry) = file.next_entry()? {
                deals.push(entry.deal);
            }
        }
        if deals.is_empty() {
            return refuse("there is no deal to verify");
        }

        let deck = self.deck.unwrap_or(Deck::STANDARD);
        let verified = Vec::from_iter(verify(deals, &deck));
        print(&Verification::report(&verified, &deck), self.printing.format, true, output)?;
        match verified.iter().filter(|deal| !deal.is_legal).count() {
            0 => Ok(()),
            illegal => Err(Failure::System(format!(
                "not legal for deck {deck}: {illegal} of {} deals",
                verified.len()
            ))),
        }
    }
}
