//! `tahur camicia`.

use crate::Output;
use crate::options::{Printing, RunOptions, count_to, one_of};
use crate::run::{Job, Launcher, counted, flags};
use std::ffi::OsString;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use tahur::camicia::{
    Card, Deal, Deck, Game, Loops, Measure, Notation, Outcome, Search, Seat, Stats,
};
use tahur::engine::progress::Goal;
use tahur::failure::{Failure, Result, refuse};
use tahur::report::{Format, Rows};
use tahur::text::deals::Deals;
use tahur::text::{Source, count};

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
    /// 52, 40, or five counts J,Q,K,A,numbers
    #[arg(long, value_name = "D", default_value = "52")]
    deck: Deck,
}

#[derive(clap::Args)]
pub struct NotationOption {
    /// What digits mean where they could be either: the ranks 2 to 10, or 0 to 4 for -, J, Q, K, A
    #[arg(long, ignore_case = true, value_parser = one_of(&[("ranks", Notation::Ranks), ("digits", Notation::Digits)]))]
    pub notation: Option<Notation>,
}

impl Command {
    pub fn execute(self, output: &mut Output) -> Result<()> {
        match self {
            Self::Play(play) => play.execute(output),
            Self::Run(run) => run.start(output),
        }
    }
}

impl Run {
    pub fn start(self, launcher: impl Launcher) -> Result<()> {
        match self {
            Self::Stats { deals, all, deck: DeckOption { deck }, top, options } => {
                let mut arguments =
                    flags([("--deck", deck.to_string()), ("--top", top.to_string())]);
                arguments.extend(all.then(|| "--all".into()));
                let (study, goal) = if all {
                    (Stats::all(deck)?, Goal::Open)
                } else {
                    (Stats::random(deck), counted(deals, "--all or --deals", &options)?)
                };
                launcher.launch(Job { study: study.top(top as usize), arguments, goal, options })
            }
            Self::Search { deals, deck: DeckOption { deck }, top, by, options } => {
                let arguments = flags([
                    ("--deck", deck.to_string()),
                    ("--top", top.to_string()),
                    ("--by", by.to_string()),
                ]);
                launcher.launch(Job {
                    study: Search::new(deck).by(by).top(top as usize),
                    arguments,
                    goal: deals.map_or(Goal::Open, Goal::Trials),
                    options,
                })
            }
            Self::Loops { rounds, deck: DeckOption { deck }, from, scratch, options } => {
                let mut arguments = flags([("--deck", deck.to_string())]);
                arguments.extend(scratch.then(|| "--scratch".into()));
                arguments.extend(
                    from.iter().flat_map(|path| flags([("--from", path.display().to_string())])),
                );
                let study = match from {
                    Some(path) => loops_from(deck, &path)?,
                    None if scratch => Loops::from_scratch(deck),
                    None => Loops::new(deck),
                };
                launcher.launch(Job {
                    study,
                    arguments,
                    goal: rounds.map_or(Goal::Open, Goal::Trials),
                    options,
                })
            }
        }
    }
}

fn loops_from(deck: Deck, path: &Path) -> Result<Loops> {
    let (mut deals, mut loops) = (Deals::new(Source::open(path)?, None), None);
    while let Some(entry) = deals.next_entry()? {
        let given = loops.unwrap_or_else(|| Loops::from_scratch(deck)).given(&entry.deal);
        loops = Some(given.map_err(|error| deals.source.fault_at(entry.line, error))?);
    }
    loops.ok_or_else(|| {
        deals.source.fault("there is no deal in it; to start from none, give --scratch")
    })
}

/// Play deals given as arguments, in a file or on stdin
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  tahur camicia play ---J/-J- --trace\n  tahur camicia play --file runs/search/longest.csv"
)]
pub struct Play {
    /// A's hand and B's, top card first, as in --K-/-J--
    #[arg(value_name = "DEAL")]
    deals: Vec<String>,
    /// Read deals from this file: one a line, or a CSV file with a deal column
    #[arg(long, value_name = "F")]
    file: Option<PathBuf>,
    /// Show each trick
    #[arg(long)]
    trace: bool,
    #[command(flatten)]
    notation: NotationOption,
    #[command(flatten)]
    printing: Printing,
}

/// Puts a space before each argument of `camicia play` that starts with a hyphen but is a deal.
pub fn shield_deals(mut arguments: Vec<OsString>) -> Vec<OsString> {
    if let [_, game, command, rest @ ..] = &mut arguments[..]
        && (game == "camicia" && command == "play")
    {
        for argument in rest {
            let Some(text) = argument
                .to_str()
                .filter(|text| text.starts_with('-') && !["-", "--"].contains(text))
            else {
                continue;
            };
            let name =
                text.strip_prefix("--").unwrap_or(&text[1..]).split('=').next().unwrap_or_default();
            if !name.bytes().all(|byte| byte.is_ascii_lowercase())
                || name.bytes().all(|byte| b"jqkact".contains(&byte))
            {
                *argument = format!(" {text}").into();
            }
        }
    }
    arguments
}

impl Play {
    fn execute(self, output: &mut Output) -> Result<()> {
        let mut file = match &self.file {
            Some(path) => Some(Source::open(path)?),
            None if self.deals == ["-"] || self.deals.is_empty() && !io::stdin().is_terminal() => {
                Some(Source::stdin())
            }
            None if self.deals.is_empty() => {
                return refuse("expected a deal such as --K-/-J--, or --file, or deals on stdin");
            }
            None => None,
        }
        .map(|source| Deals::new(source, self.notation.notation));
        let from_file = std::iter::from_fn(|| file.as_mut()?.next_entry().transpose())
            .map(|entry| Ok(entry?.deal));
        let mut deals = self.arguments()?.into_iter().map(Ok).chain(from_file).peekable();
        if let Some(Err(failure)) = deals.next_if(Result::is_err) {
            return Err(failure);
        }

        // The table waits for its last row, so traces come before it, or go to stderr if it is for a program.
        let columns =
            ["status", "cards", "tricks", "winner", "period_cards", "period_tricks", "deal"];
        let mut traces: io::BufWriter<Box<dyn Write>> =
            io::BufWriter::new(if self.printing.format == Format::Table {
                Box::new(io::stdout())
            } else {
                Box::new(io::stderr())
            });
        let mut rows = Rows::new(self.printing.format, &columns, output)?;
        let played = deals.try_for_each(|deal| {
            let (deal, outcome) = deal.map(|deal| (deal.clone(), deal.play()))?;
            if self.trace {
                trace(&deal, &outcome, &mut traces)?;
            }
            let (winner, (cards, tricks)) =
                (outcome.winner().map(|seat| seat.to_string()), outcome.period().unzip());
            let status = tahur::judge::camicia::status(&outcome);
            let mut row = vec![
                status.into(),
                outcome.cards.into(),
                outcome.tricks.into(),
                winner.into(),
                cards.into(),
                tricks.into(),
                (&deal).into(),
            ];
            if let Some((cards, tricks)) =
                outcome.period().filter(|_| self.printing.format == Format::Table)
            {
                row[0] = format!(
                    "{status} (lead-in: cards {}, tricks {})",
                    outcome.cards - cards,
                    outcome.tricks - tricks
                )
                .into();
            }
            Ok::<_, Failure>(rows.push(row)?)
        });
        played.and(rows.finish().map_err(Failure::from))
    }

    /// Each argument is a deal, unless they are plainly the parts of one that was not quoted.
    fn arguments(&self) -> Result<Vec<Deal>> {
        let read = |text: &str| Notation::read(text, self.notation.notation);
        let is_whole = |deal: &Deal| [40, 52].contains(&(deal.a().len() + deal.b().len()));
        let is_a_hand = |text: &str| {
            !text.trim().contains(['/', '|', ' ', ',']) && !read(text).as_ref().is_ok_and(is_whole)
        };
        let joined = self.deals.join(" ");
        match &self.deals[..] {
            [only] if only == "-" => Ok(Vec::new()),
            parts if parts.iter().any(|part| ["/", "|", "1:"].contains(&part.trim())) => {
                Ok(vec![read(&joined)?])
            }
            [a, b] if is_a_hand(a) && is_a_hand(b) => Ok(vec![read(&joined)?]),
            deals => (1..)
                .zip(deals)
                .map(|(number, text)| {
                    read(text).or_else(|error| refuse(format!("deal {number}: {error}")))
                })
                .collect(),
        }
    }
}

fn trace(deal: &Deal, outcome: &Outcome, output: &mut impl Write) -> io::Result<()> {
    let text = |cards: &mut dyn Iterator<Item = Card>| {
        cards.map(|card| card.to_string()).collect::<String>()
    };
    let mut game = Game::new(deal.a(), deal.b());
    writeln!(output, "deal: {deal}")?;
    for number in 1..=outcome.tricks {
        let Some((winner, pile)) =
            game.play_trick().map(|trick| (trick.winner, text(&mut trick.pile.iter().copied())))
        else {
            break;
        };
        writeln!(
            output,
            "trick {number:>4}: {winner} takes {pile:<20} {}/{}",
            text(&mut game.hand(Seat::A)),
            text(&mut game.hand(Seat::B))
        )?;
    }
    writeln!(output)?;
    output.flush()
}
