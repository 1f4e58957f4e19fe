//! `tahur poker eval`.

use super::game::GameOption;
use super::rules::RulesOption;
use crate::cli::failure::{Failure, Result};
use crate::cli::options::Printing;
use crate::cli::output::{Output, note, open};
use std::path::PathBuf;
use tahur::input::hands::Spelling;
use tahur::judge::Eval;
use tahur::report::Format;

const MOST_SEATS: i64 = 1000;

/// Name and rank hands: of 5 to 7 cards, or of any game
#[derive(clap::Args)]
#[command(after_help = "Examples:
  tahur poker eval 'Ah Kh Qh Jh 10h' 2c2d7h7s7d
  tahur poker eval --game omaha8 --board 3c6d8hKd9s As2dKhKc Ah2cQsJd
  tahur poker eval --file poker.txt --showdown 2 --format csv")]
pub struct EvalOptions {
    /// In Omaha, the hole cards come first. A card may be in several hands, but only once in each
    #[arg(value_name = "HAND", required_unless_present = "file", conflicts_with = "file")]
    hands: Vec<String>,
    #[command(flatten)]
    game: GameOption,
    /// The 3 to 5 cards that all hands share; each hand is then its hole cards alone
    #[arg(long, value_name = "CARDS")]
    board: Option<String>,
    /// Read a hand from each line of this file; - is stdin
    #[arg(long, value_name = "F")]
    file: Option<PathBuf>,
    /// The columns of that file that hold the cards [default: those that show any]
    #[arg(long, value_name = "NAME,...", value_delimiter = ',', conflicts_with = "hands")]
    column: Vec<String>,
    /// Each line or argument holds N hands of equal size, which are ranked among themselves
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=MOST_SEATS))]
    showdown: Option<u16>,
    #[command(flatten)]
    rules: RulesOption,
    /// How the cards are written
    #[arg(long, default_value = "english", ignore_case = true)]
    notation: Spelling,
    #[command(flatten)]
    printing: Printing,
}

impl EvalOptions {
    pub fn execute(self, output: &mut Output) -> Result<()> {
        let (rules, format) = (self.rules.rules, self.printing.format);
        let board = self.notation.notation().cards(&self.board.unwrap_or_default());
        let board = board.map_err(|cause| Failure::Input(format!("--board: {cause}")))?;
        let mut eval =
            Eval::new(rules, self.notation).game(self.game.game).board(board).columns(self.column);
        if let Some(seats) = self.showdown {
            eval = eval.showdowns(seats.into());
        }
        match &self.file {
            Some(path) => eval.write_file(open(path)?, format, output)?,
            None => eval.write_texts(&self.hands, format, output)?,
        }
        if format != Format::Table {
            note(format_args!("rules: {rules}"));
        }
        Ok(())
    }
}
