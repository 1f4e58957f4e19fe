//! `tahur poker eval`.

use super::rules::RulesOption;
use crate::options::{Printing, one_of};
use crate::output::{Output, note};
use std::io::Write;
use tahur::internal::failure::{Result, refuse};
use tahur::poker::{Error, Hand, Notation, standings};
use tahur::report::{Format, Table};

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
    pub fn execute(self, output: &mut Output) -> Result<()> {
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
