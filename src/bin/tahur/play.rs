//! `tahur camicia play`.

use crate::options::{NotationOption, Printing};
use crate::output::{Output, open};
use std::ffi::OsString;
use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use tahur::camicia::{Card, Deal, Game, Outcome, Seat};
use tahur::internal::failure::{Failure, Result, refuse};
use tahur::internal::input::deals::{self, Deals};
use tahur::internal::report::Rows;
use tahur::report::Format;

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
    /// The column of that file that holds the deals [default: deal]
    #[arg(long, value_name = "NAME")]
    column: Option<String>,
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
    pub fn execute(self, output: &mut Output) -> Result<()> {
        let mut file = match &self.file {
            Some(path) => Some(open(path)?),
            None if self.deals == ["-"] || self.deals.is_empty() && !io::stdin().is_terminal() => {
                Some(open("-")?)
            }
            None if self.deals.is_empty() => {
                return refuse("expected a deal such as --K-/-J--, or --file, or deals on stdin");
            }
            None => None,
        }
        .map(|source| Deals::new(source, self.notation.notation).column(self.column.clone()));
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
            let status = tahur::internal::judge::camicia::status(&outcome);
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
        let read = |text: &str| deals::parse(text, self.notation.notation);
        let is_whole = |deal: &Deal| [40, 52].contains(&(deal.a().len() + deal.b().len()));
        let is_a_hand = |text: &str| {
            !text.trim().contains(['/', '|', ' ', ',']) && !read(text).as_ref().is_ok_and(is_whole)
        };
        let joined = self.deals.join(" ");
        match &self.deals[..] {
            [only] if only == "-" => Ok(Vec::new()),
            parts if parts.iter().any(|part| ["/", "|", "1:"].contains(&part.trim())) => {
                Ok(vec![read(&joined).or_else(refuse)?])
            }
            [a, b] if is_a_hand(a) && is_a_hand(b) => Ok(vec![read(&joined).or_else(refuse)?]),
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
