//! `tahur poker count`, `stats`, `equity` and `hits`.

use crate::cli::options::{SharedOptions, suggesting};
use crate::cli::run::RunCommand;
use serde::Serialize;

#[derive(clap::Subcommand)]
pub enum PokerRun {
    Count(CountOptions),
    Stats(StatsOptions),
    Equity(EquityOptions),
    Hits(HitsOptions),
}

const RULES: &str =
    "Under jutge, A-2-3-4-5 is no straight and a tie goes to the earlier seat [default: standard]";
const GAMES: &[&str] =
    &["holdem", "omaha", "omaha5", "omaha6", "omaha8", "bigo", "shortdeck", "shortdeck-trips"];

/// Count the hands of each category, exactly
#[derive(clap::Args, Serialize)]
#[command(after_help = "Example:\n  tahur poker count --cards 7")]
pub struct CountOptions {
    /// The cards in a hand: 5, 6 or 7 [default: 5]
    #[arg(long, value_name = "N")]
    cards: Option<String>,
    #[arg(long, help = RULES, value_parser = suggesting(&["standard", "jutge"]))]
    rules: Option<String>,
    #[command(flatten)]
    #[serde(skip)]
    options: SharedOptions,
}

/// Deal five cards to each player, and see what comes and what wins
#[derive(clap::Args, Serialize)]
#[command(after_help = "Example:\n  tahur poker stats --deals 1e8 --players 6")]
pub struct StatsOptions {
    /// Play this many deals
    #[arg(long, value_name = "N")]
    deals: Option<String>,
    /// From 2 to 10 [default: 10]
    #[arg(long, value_name = "N")]
    players: Option<String>,
    #[arg(long, help = RULES, value_parser = suggesting(&["standard", "jutge"]))]
    rules: Option<String>,
    #[command(flatten)]
    #[serde(skip)]
    options: SharedOptions,
}

/// Equity of hands and ranges: exact if that is quick, and otherwise sampled
#[derive(clap::Args, Serialize)]
#[command(after_help = "Examples:
  tahur poker equity AhKh QsQc --board 2h7hQd
  tahur poker equity 15% 'TT+,AQs+' --by hand
  tahur poker equity AhKh 'TT+,AQs+' --board Qh7h2d --by next
  tahur poker equity 'QQ+,AK' '22-66,A2s+:0.5' random --precision 0.001
  tahur poker equity --game omaha AsAhKsKh 'QQ:$ds,JT98'")]
pub struct EquityOptions {
    /// For each player, a list of AhKh, AKs, AKo, AK, 77+, A2s+, 99-22, AQs-A8s, JTs-76s, A*, 15%
    /// or random, each with an optional weight as in JTo:0.2 or QQ@50. In Omaha, a list of AsKsQhJh,
    /// AA, AxAyxy, $ds, 15% or random, with : for and, ! for not, and weights as in AA@50. Or @FILE,
    /// for such text, a CSV list or a Monker file
    #[arg(value_name = "RANGE", required = true)]
    ranges: Vec<String>,
    /// omaha5 and omaha6 have five and six hole cards, omaha8 and bigo are hi/lo with four and
    /// five, and in shortdeck-trips trips beat a straight
    /// [default: holdem]
    #[arg(long, value_parser = suggesting(GAMES))]
    game: Option<String>,
    /// Up to five cards, as in Td9d4c
    #[arg(long, value_name = "CARDS")]
    board: Option<String>,
    /// Cards that are out of the deck
    #[arg(long, value_name = "CARDS")]
    dead: Option<String>,
    /// Also give one player's equity for each starting hand (AKs), combo (AhKh), next card (Ah),
    /// flop (Ks8h7d) or class of hand on the board (top_pair)
    #[arg(long, value_parser = suggesting(&["hand", "combo", "next", "flop", "class"]))]
    by: Option<String>,
    /// Whose equity --by gives [default: 1]
    #[arg(long, value_name = "N")]
    player: Option<String>,
    /// Enumerate every deal
    #[arg(long)]
    exact: bool,
    /// Sample this many deals
    #[arg(long, value_name = "N")]
    trials: Option<String>,
    /// Sample until every interval is within this, as in 0.001 or 0.1%
    #[arg(long, value_name = "E")]
    precision: Option<String>,
    #[command(flatten)]
    #[serde(skip)]
    options: SharedOptions,
}

/// How a Hold'em range hits a board: its share of top pairs, flush draws and the rest, exactly
#[derive(clap::Args, Serialize)]
#[command(after_help = "Examples:
  tahur poker hits 15% --board Ks8h7h
  tahur poker hits 'AQs+,77'")]
pub struct HitsOptions {
    /// A range, as in poker equity
    range: String,
    /// Three to five cards, as in Td9d4c [default: every flop]
    #[arg(long, value_name = "CARDS")]
    board: Option<String>,
    /// Cards that are out of the deck
    #[arg(long, value_name = "CARDS")]
    dead: Option<String>,
    #[command(flatten)]
    #[serde(skip)]
    options: SharedOptions,
}

impl PokerRun {
    pub fn command(&self) -> RunCommand {
        match self {
            Self::Count(count) => RunCommand::new("poker count", count, &count.options),
            Self::Stats(stats) => RunCommand::new("poker stats", stats, &stats.options),
            Self::Equity(equity) => RunCommand::new("poker equity", equity, &equity.options),
            Self::Hits(hits) => RunCommand::new("poker hits", hits, &hits.options),
        }
    }
}
