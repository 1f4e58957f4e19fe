//! `tahur camicia`.

use crate::options::{RunOptions, count_to, one_of};
use crate::output::{Output, open};
use crate::play::Play;
use crate::request::{Request, counted, flags};
use std::path::{Path, PathBuf};
use tahur::camicia::{Deck, Loops, Measure, Search, Stats};
use tahur::engine::Goal;
use tahur::internal::failure::Result;
use tahur::internal::input::count;
use tahur::internal::input::deals::Deals;

/// Beggar-My-Neighbour: single games, statistics, and the longest and the endless games
#[derive(clap::Subcommand)]
#[command(after_help = "Example:\n  tahur camicia stats --deals 1e8")]
pub enum Command {
    Play(Play),
    #[command(flatten)]
    Run(Run),
}

#[derive(clap::Subcommand)]
pub enum Run {
    /// Statistics over random deals, or over all the deals of a small deck
    #[command(
        after_help = "Examples:\n  tahur camicia stats --deals 1e8 --out runs/first\n  tahur camicia stats --all --deck 2,1,0,0,8"
    )]
    Stats {
        /// Play this many random deals
        #[arg(long, value_name = "N", value_parser = count::read)]
        deals: Option<u64>,
        /// Play every deal of the deck
        #[arg(long, conflicts_with = "deals")]
        all: bool,
        #[command(flatten)]
        deck: DeckOption,
        /// How many of the longest games to list
        #[arg(long, value_name = "K", default_value = "10", value_parser = count_to::<100_000>)]
        top: u64,
        #[command(flatten)]
        options: RunOptions,
    },
    /// Search for the longest games; with no count or time, until stopped
    #[command(after_help = "Example:\n  tahur camicia search --time 10m --out runs/search")]
    Search {
        /// Start from this many random deals
        #[arg(long, value_name = "N", value_parser = count::read)]
        deals: Option<u64>,
        #[command(flatten)]
        deck: DeckOption,
        /// How many families to list
        #[arg(long, value_name = "K", default_value = "10", value_parser = count_to::<100_000>)]
        top: u64,
        /// What makes a game long
        #[arg(long, default_value = "cards", ignore_case = true, value_parser = one_of(&[("cards", Measure::Cards), ("tricks", Measure::Tricks)]))]
        by: Measure,
        #[command(flatten)]
        options: RunOptions,
    },
    /// Hunt for games that never end; with no count or time, until stopped
    #[command(after_help = "Example:\n  tahur camicia loops --time 45s --out runs/loops")]
    Loops {
        /// Hunt for this many rounds
        #[arg(long, value_name = "N", value_parser = count::read)]
        rounds: Option<u64>,
        #[command(flatten)]
        deck: DeckOption,
        /// Start from the loops in this file (a loops.csv, or one deal a line), not the published ones
        #[arg(long, value_name = "F")]
        from: Option<PathBuf>,
        /// Start from no known loop
        #[arg(long, conflicts_with = "from")]
        scratch: bool,
        #[command(flatten)]
        options: RunOptions,
    },
}

#[derive(clap::Args)]
pub struct DeckOption {
    /// 32, 36, 40, 52, 78, 104, or five counts J,Q,K,A,numbers
    #[arg(long, value_name = "D", default_value = "52")]
    deck: Deck,
}

impl Command {
    pub fn execute(self, output: &mut Output) -> Result<()> {
        match self {
            Self::Play(play) => play.execute(output),
            Self::Run(run) => run.check()?.execute(output),
        }
    }
}

impl Run {
    pub fn check(self) -> Result<Request> {
        match self {
            Self::Stats { deals, all, deck: DeckOption { deck }, top, options } => {
                let mut arguments =
                    flags([("--deck", deck.to_string()), ("--top", top.to_string())]);
                arguments.extend(all.then(|| "--all".into()));
                let (experiment, goal) = if all {
                    (Stats::all(deck)?, Goal::Open)
                } else {
                    (Stats::random(deck), counted(deals, "--all or --deals", &options)?)
                };
                Ok(Request::report(experiment.top(top as usize), arguments, goal, options))
            }
            Self::Search { deals, deck: DeckOption { deck }, top, by, options } => {
                let arguments = flags([
                    ("--deck", deck.to_string()),
                    ("--top", top.to_string()),
                    ("--by", by.to_string()),
                ]);
                Ok(Request::report(
                    Search::new(deck).by(by).top(top as usize),
                    arguments,
                    deals.map_or(Goal::Open, Goal::Trials),
                    options,
                ))
            }
            Self::Loops { rounds, deck: DeckOption { deck }, from, scratch, options } => {
                let mut arguments = flags([("--deck", deck.to_string())]);
                arguments.extend(scratch.then(|| "--scratch".into()));
                arguments.extend(
                    from.iter().flat_map(|path| flags([("--from", path.display().to_string())])),
                );
                let experiment = match from {
                    Some(path) => loops_from(deck, &path)?,
                    None if scratch => Loops::from_scratch(deck),
                    None => Loops::new(deck),
                };
                Ok(Request::report(
                    experiment,
                    arguments,
                    rounds.map_or(Goal::Open, Goal::Trials),
                    options,
                ))
            }
        }
    }
}

fn loops_from(deck: Deck, path: &Path) -> Result<Loops> {
    let (mut deals, mut loops) = (Deals::new(open(path)?, None), None);
    while let Some(entry) = deals.next_entry()? {
        let given = loops.unwrap_or_else(|| Loops::from_scratch(deck)).given(&entry.deal);
        loops = Some(given.map_err(|error| deals.source().fault_at(entry.line, error))?);
    }
    loops.ok_or_else(|| {
        deals.source().fault("there is no deal in it; to start from none, give --scratch")
    })
}
