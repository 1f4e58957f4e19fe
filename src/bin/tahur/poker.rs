//! `tahur poker`.

use crate::options::{Printing, RunOptions, one_of};
use crate::output::Output;
use crate::output::note;
use crate::request::{Request, counted, flags};
use std::io::Write;
use tahur::engine::Experiment;
use tahur::engine::Goal;
use tahur::internal::failure::{Result, refuse};
use tahur::internal::input::count;
use tahur::poker::{CardSet, Count, Error, Hand, Holdem, Notation, Range, Rules, Stats, standings};
use tahur::report::{Format, Table};

/// The blocks that are sampled when no count is given: about a second's work at most.
const DEFAULT_BLOCKS: u64 = 256;

/// Poker: hands, counts, five-card showdowns and Hold'em equity
#[derive(clap::Subcommand)]
#[command(after_help = "Example:\n  tahur poker equity QQ+,AK TT+,AQs+")]
pub enum Command {
    Eval(Eval),
    #[command(flatten)]
    Run(Run),
}

#[derive(clap::Subcommand)]
pub enum Run {
    /// Count the hands of each category, exactly
    #[command(after_help = "Example:\n  tahur poker count --cards 7")]
    Count {
        /// The cards in a hand: 5, 6 or 7
        #[arg(long, value_name = "N", default_value = "5")]
        cards: usize,
        #[command(flatten)]
        rules: RulesOption,
        #[command(flatten)]
        options: RunOptions,
    },
    /// Deal five cards to each player, and see what comes and what wins
    #[command(after_help = "Example:\n  tahur poker stats --deals 1e8 --players 6")]
    Stats {
        /// Play this many deals
        #[arg(long, value_name = "N", value_parser = count::read)]
        deals: Option<u64>,
        /// From 2 to 10
        #[arg(long, value_name = "N", default_value = "10")]
        players: usize,
        #[command(flatten)]
        rules: RulesOption,
        #[command(flatten)]
        options: RunOptions,
    },
    /// Hold'em equity of hands and ranges: exact if that is quick, and otherwise sampled
    #[command(
        after_help = "Examples:\n  tahur poker equity AhKh QsQc --board 2h7hQd\n  tahur poker equity 'QQ+,AK' '22-66,A2s+:0.5' random --precision 0.001"
    )]
    Equity {
        /// For each of 2 to 10 players, a list of AhKh, AKs, AKo, AK, 77+, A2s+, 99-22, AQs-A8s, JTs-76s
        /// or random, each with an optional weight as in JTo:0.2 or QQ@50
        #[arg(value_name = "RANGE", required = true)]
        ranges: Vec<String>,
        /// Up to five cards, as in Td9d4c
        #[arg(long, value_name = "CARDS")]
        board: Option<CardSet>,
        /// Cards that are out of the deck
        #[arg(long, value_name = "CARDS")]
        dead: Option<CardSet>,
        /// Enumerate every deal
        #[arg(long, group = "method")]
        exact: bool,
        /// Sample this many deals
        #[arg(long, value_name = "N", group = "method", value_parser = count::read)]
        trials: Option<u64>,
        /// Sample until every interval is within this, as in 0.001 or 0.1%
        #[arg(long, value_name = "E", group = "method", value_parser = precision)]
        precision: Option<f64>,
        #[command(flatten)]
        options: RunOptions,
    },
}

#[derive(clap::Args)]
pub struct RulesOption {
    /// Under jutge, A-2-3-4-5 is no straight and a tie goes to the earlier seat
    #[arg(long, default_value = "standard", ignore_case = true, value_parser = one_of(&[("standard", Rules::Standard), ("jutge", Rules::Jutge)]))]
    rules: Rules,
}

fn precision(text: &str) -> std::result::Result<f64, &'static str> {
    let (number, whole) = text.strip_suffix('%').map_or((text, 1.0), |number| (number, 100.0));
    let precision = number.trim().parse::<f64>().ok().map(|number| number / whole);
    precision
        .filter(|precision| (1e-8..1.0).contains(precision))
        .ok_or("expected a share from 1e-8 to below 1, such as 0.001 or 0.1%")
}

impl Command {
    pub fn execute(self, output: &mut Output) -> Result<()> {
        match self {
            Self::Eval(eval) => eval.execute(output),
            Self::Run(run) => run.check()?.execute(output),
        }
    }
}

impl Run {
    pub fn check(self) -> Result<Request> {
        match self {
            Self::Count { cards, rules: RulesOption { rules }, options } => {
                let arguments =
                    flags([("--cards", cards.to_string()), ("--rules", rules.to_string())]);
                Ok(Request::report(Count::new(cards, rules)?, arguments, Goal::Open, options))
            }
            Self::Stats { deals, players, rules: RulesOption { rules }, options } => {
                let arguments =
                    flags([("--players", players.to_string()), ("--rules", rules.to_string())]);
                Ok(Request::report(
                    Stats::new(players, rules)?,
                    arguments,
                    counted(deals, "--deals", &options)?,
                    options,
                ))
            }
            Self::Equity { ranges, board, dead, exact, trials, precision, options } => {
                let range = |(player, text): (u32, &String)| {
                    text.parse().or_else(|error| refuse(format!("player {player}: {error}")))
                };
                let ranges: Vec<Range> = (1..).zip(&ranges).map(range).collect::<Result<_>>()?;
                let mut arguments: Vec<_> = ranges.iter().map(Range::to_string).collect();
                for (flag, cards) in [("--board", board), ("--dead", dead)] {
                    arguments.extend(
                        cards.into_iter().flat_map(|cards| flags([(flag, cards.to_string())])),
                    );
                }
                let holdem = Holdem::new(ranges)
                    .board(board.unwrap_or_default())
                    .dead(dead.unwrap_or_default());
                let goal = trials.map(Goal::Trials).or(precision.map(Goal::Precision));
                let experiment = match goal {
                    Some(_) => holdem.sampled()?,
                    None if exact => holdem.exact()?,
                    None => holdem.quickest()?,
                };
                arguments.extend(experiment.is_exact().then(|| "--exact".into()));
                let is_open = experiment.is_exact() || options.set_an_end();
                let goal = goal.unwrap_or(if is_open {
                    Goal::Open
                } else {
                    Goal::Trials(DEFAULT_BLOCKS * experiment.block_size())
                });
                Ok(Request::report(experiment, arguments, goal, options))
            }
        }
    }
}

/// Name and rank hands of 5 to 7 cards
#[derive(clap::Args)]
#[command(after_help = "Example:\n  tahur poker eval 'Ah Kh Qh Jh 10h' 2c2d7h7s7d")]
pub struct Eval {
    /// A card may be in several hands, but only once in each
    #[arg(value_name = "HAND", required = true)]
    hands: Vec<String>,
    #[command(flatten)]
    rules: RulesOption,
    /// english has T and the suits c d h s; jutge has D and the suits T D C P
    #[arg(long, default_value = "english", ignore_case = true, value_parser = one_of(&[("english", Notation::English), ("jutge", Notation::Jutge)]))]
    notation: Notation,
    #[command(flatten)]
    printing: Printing,
}

impl Eval {
    fn execute(self, output: &mut Output) -> Result<()> {
        let Self { rules: RulesOption { rules }, notation, printing: Printing { format }, .. } =
            self;
        let read = |(number, text): (u32, &String)| {
            let hand = notation.cards(text).and_then(|cards| Ok((Hand::new(&cards)?, cards)));
            hand.or_else(|error| match error {
                Error::Duplicate(card) => {
                    refuse(format!("hand {number}: {} is used twice", notation.write([card])))
                }
                Error::Size(_) => {
                    refuse(format!("hand {number}: {error}; put each hand in quotes"))
                }
                _ => refuse(format!("hand {number}: {error}")),
            })
        };
        let hands: Vec<_> = (1..).zip(&self.hands).map(read).collect::<Result<_>>()?;
        let strengths: Vec<_> = hands.iter().map(|(hand, _)| hand.strength(rules)).collect();
        let rows = standings(&strengths, rules).zip(&strengths).zip(&hands).map(
            |((place, strength), (hand, cards))| {
                vec![
                    (place as u64).into(),
                    strength.category().to_string().into(),
                    notation.write(hand.best_five(rules)).into(),
                    notation.write(cards.iter().copied()).into(),
                ]
            },
        );
        let label = format!("rules: {rules}");
        if format == Format::Table {
            writeln!(output, "{label}")?
        } else {
            note(label)
        }
        Ok(Table::new("", ["rank", "category", "best_five", "hand"], rows).write(format, output)?)
    }
}
