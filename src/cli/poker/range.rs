//! `tahur poker range`.

use super::game::GameOption;
use crate::cli::failure::Result;
use crate::cli::options::Printing;
use crate::cli::output::{Output, print};
use tahur::poker::{self, CardSet};

/// Show which hands a range holds
#[derive(clap::Args)]
#[command(after_help = "Examples:
  tahur poker range 15%
  tahur poker range 'TT+,AQs+,KQo:0.5' --board Ks8h7d --format csv
  tahur poker range --game omaha 'AA:$ds'")]
pub struct RangeOptions {
    /// A list of AhKh, AKs, AKo, AK, 77+, A2s+, 99-22, AQs-A8s, JTs-76s, A*, 15% or random, each with
    /// an optional weight as in JTo:0.2 or QQ@50. In Omaha, a list of AsKsQhJh, AA, QQ+, KKds, AxAyxy,
    /// $ds or random, with : for and, ! for not, and weights as in AA@50
    range: String,
    #[command(flatten)]
    game: GameOption,
    /// Up to five cards, as in Td9d4c
    #[arg(long, value_name = "CARDS")]
    board: Option<CardSet>,
    /// Cards that are out of the deck
    #[arg(long, value_name = "CARDS")]
    dead: Option<CardSet>,
    #[command(flatten)]
    printing: Printing,
}

impl RangeOptions {
    pub fn execute(self, output: &mut Output) -> Result<()> {
        let game = self.game.game;
        let range = poker::Range::for_game(&self.range, game)?;
        let board = self.board.unwrap_or_default();
        let dead = self.dead.unwrap_or_default();
        print(&range.report(game, board, dead)?, self.printing.format, true, output)
    }
}
