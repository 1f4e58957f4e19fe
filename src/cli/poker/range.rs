//! `tahur poker range`.

use super::game::GameOption;
use crate::cli::failure::Result;
use crate::cli::output::{Output, open, print};
use std::io::Write;
use tahur::input::ranges;
use tahur::poker::{CardSet, Range};
use tahur::report::Format;

/// Show which hands a range holds
#[derive(clap::Args)]
#[command(after_help = "Examples:
  tahur poker range 15%
  tahur poker range 'TT+,AQs+,KQo:0.5' --board Ks8h7d --format csv
  tahur poker range --game omaha 'AA:$ds'
  tahur poker range --game omaha @button.rng --format text")]
pub struct RangeOptions {
    /// A list of AhKh, AKs, AKo, AK, 77+, A2s+, 99-22, AQs-A8s, JTs-76s, A*, 15% or random, each with
    /// an optional weight as in JTo:0.2 or QQ@50. In Omaha, a list of AsKsQhJh, AA, QQ+, KKds, AxAyxy,
    /// $ds, 15% or random, with : for and, ! for not, and weights as in AA@50. Or @FILE, for such
    /// text, a CSV list or a Monker file
    range: String,
    #[command(flatten)]
    game: GameOption,
    /// Up to five cards, as in Td9d4c
    #[arg(long, value_name = "CARDS")]
    board: Option<CardSet>,
    /// Cards that are out of the deck
    #[arg(long, value_name = "CARDS")]
    dead: Option<CardSet>,
    /// What stdout gets
    #[arg(long, default_value = "table", ignore_case = true)]
    format: RangeFormat,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum RangeFormat {
    /// Its size and its shape, for people
    Table,
    /// A row for each hand, under a header
    Csv,
    /// An array with an object for each hand
    Json,
    /// One line, in short notation, that reads back as the same range
    Text,
}

impl RangeOptions {
    pub fn execute(self, output: &mut Output) -> Result<()> {
        let game = self.game.game;
        let range = match ranges::named_file(&self.range) {
            Some(path) => ranges::read(open(path)?, game)?,
            None => Range::for_game(&self.range, game)?,
        };
        let board = self.board.unwrap_or_default();
        let dead = self.dead.unwrap_or_default();
        let format = match self.format {
            RangeFormat::Table => Format::Table,
            RangeFormat::Csv => Format::Csv,
            RangeFormat::Json => Format::Json,
            RangeFormat::Text => {
                return Ok(writeln!(output, "{}", range.short_notation(game, board, dead)?)?);
            }
        };
        print(&range.report(game, board, dead)?, format, true, output)
    }
}
