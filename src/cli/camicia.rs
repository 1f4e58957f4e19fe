//! `tahur camicia`.

use crate::cli::failure::Result;
use crate::cli::family::FamilyOptions;
use crate::cli::options::{SharedOptions, suggesting};
use crate::cli::output::Output;
use crate::cli::play::PlayOptions;
use crate::cli::run::RunCommand;
use crate::cli::verify::Verify;
use serde::Serialize;

/// Beggar-My-Neighbour: single games, statistics, and the longest and the endless games
#[derive(clap::Subcommand)]
#[command(after_help = "Example:\n  tahur camicia stats --deals 1e8")]
pub enum Command {
    Play(PlayOptions),
    Family(FamilyOptions),
    Verify(Verify),
    #[command(flatten)]
    Run(CamiciaRun),
}

#[derive(clap::Subcommand)]
pub enum CamiciaRun {
    Stats(StatsOptions),
    Search(SearchOptions),
    Loops(LoopsOptions),
}

pub const DECK: &str = "32, 36, 40, 52, 78, 104, or five counts J,Q,K,A,numbers [default: 52]";

/// Statistics over random deals, or over all the deals of a small deck
#[derive(clap::Args, Serialize)]
#[command(after_help = "Examples:
  tahur camicia stats --deals 1e8 --out runs/first
  tahur camicia stats --deals 1e7 --by jacks
  tahur camicia stats --all --deck 2,1,0,0,5 --pattern 'J-??/?Q??'")]
pub struct StatsOptions {
    /// Play this many random deals
    #[arg(long, value_name = "N")]
    deals: Option<String>,
    /// Play every deal of the deck, or of the pattern
    #[arg(long)]
    all: bool,
    #[arg(long, value_name = "D", help = DECK)]
    deck: Option<String>,
    /// Play deals like this one, such as 'J-??/?Q??', with each ? from the rest of the deck
    #[arg(long, value_name = "P", allow_hyphen_values = true)]
    pattern: Option<String>,
    /// Also give the figures for each number of such cards that A is dealt
    #[arg(long, value_name = "CARDS")]
    #[arg(value_parser = suggesting(&["jacks", "queens", "kings", "aces", "payments"]))]
    by: Option<String>,
    /// Print a row for each deal, in place of the summary
    #[arg(long)]
    each: bool,
    /// How many of the longest games to list [default: 10]
    #[arg(long, value_name = "K")]
    top: Option<String>,
    #[command(flatten)]
    #[serde(skip)]
    options: SharedOptions,
}

/// Search for the longest games; with no count or time, until stopped
#[derive(clap::Args, Serialize)]
#[command(after_help = "Example:\n  tahur camicia search --time 10m --out runs/search")]
pub struct SearchOptions {
    /// Play this many random deals, or clones
    #[arg(long, value_name = "N")]
    deals: Option<String>,
    #[arg(long, value_name = "D", help = DECK)]
    deck: Option<String>,
    /// How many families to list [default: as the stored run, or 10]
    #[arg(long, value_name = "K")]
    top: Option<String>,
    /// What makes a game long [default: cards]
    #[arg(long, value_parser = suggesting(&["cards", "tricks"]))]
    by: Option<String>,
    /// Sample random deals, or clone earlier games, which finds long ones faster [default: as the
    /// stored run, or clone if the deck allows it]
    #[arg(long, value_parser = suggesting(&["sample", "clone"]))]
    method: Option<String>,
    #[command(flatten)]
    #[serde(skip)]
    options: SharedOptions,
}

/// Hunt for games that never end; with no count or time, until stopped
#[derive(clap::Args, Serialize)]
#[command(after_help = "Example:\n  tahur camicia loops --time 45s --out runs/loops")]
pub struct LoopsOptions {
    /// Hunt for this many rounds
    #[arg(long, value_name = "N")]
    rounds: Option<String>,
    #[arg(long, value_name = "D", help = DECK)]
    deck: Option<String>,
    /// Start from the loops in this file (a loops.csv, or one deal a line), not the published ones
    #[arg(long, value_name = "F")]
    from: Option<String>,
    /// The column of that file that holds the loops [default: deal]
    #[arg(long, value_name = "NAME")]
    column: Option<String>,
    /// Start from no known loop
    #[arg(long)]
    scratch: bool,
    #[command(flatten)]
    #[serde(skip)]
    options: SharedOptions,
}

impl Command {
    pub fn execute(self, output: &mut Output) -> Result<()> {
        match self {
            Self::Play(play) => play.execute(output),
            Self::Family(family) => family.execute(output),
            Self::Verify(verify) => verify.execute(output),
            Self::Run(run) => run.command().execute(output),
        }
    }
}

impl CamiciaRun {
    pub fn command(&self) -> RunCommand {
        match self {
            Self::Stats(stats) => RunCommand::new("camicia stats", stats, &stats.options),
            Self::Search(search) => RunCommand::new("camicia search", search, &search.options),
            Self::Loops(loops) => RunCommand::new("camicia loops", loops, &loops.options),
        }
    }
}
