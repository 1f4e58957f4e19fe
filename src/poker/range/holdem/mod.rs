//! Ranges of two cards, in a grammar that takes in what the usual tools export.
//!
//! ```text
//!   range   = [ 17.3% ] list                    a label, if the list comes to just that share
//!   list    = { [ 35 ":" ] item }               with commas, semicolons or blanks between
//!   item    = "[" 35 "]" list "[/" 35 "]"       a weight in percent
//!           | term { "!" term } [ weight ]      the first term's hands, but for the others'
//!   weight  = ":" 0.35 | ":" 35% | "@" 35
//!   term    = [ 0.35 | 35% ] "(" list ")" | "{" list "}" | "[" list "]"
//!           | 15% | 5%-15%                      the best hands, or the band between
//!           | pattern [ "+" | "-" [ pattern ] ] | "random"
//! ```
//!
//! A weight before an item is Equilab's: it is in percent, and holds until the next. Weights that
//! nest multiply. A hand that is named again takes its new weight, but after `@` only a larger one.

mod best;
mod grammar;
mod hands;
mod notation;
mod pattern;
mod scanner;

pub(super) use notation::short_notation;
#[cfg(feature = "store")]
pub(crate) use pattern::is_low_connector;

use super::combo::Combo;
use super::signs::split_number;
use super::{Misread, weight};
use crate::engine::combinations::binomial;
use crate::poker::{CardSet, Error, Game};
use grammar::HoldemParser;
use scanner::is_separator;

/// What a text means.
pub(super) struct HoldemReading {
    /// In the order of their cards, each once.
    pub combos: Vec<Combo>,
    /// The text, tidied and with nothing in it that is in doubt.
    pub text: String,
}

pub(super) fn read(text: &str, game: Game) -> Result<HoldemReading, Misread> {
    let reading = labelled(text, game).map_or_else(|| read_list(text, game), Ok);
    // A range that starts with a hand of Omaha is one of the wrong game.
    let first_hand = |ends: &[char]| text.split(ends).next()?.parse().ok().map(CardSet::len);
    reading.map_err(|misread| match first_hand(&[]).or_else(|| first_hand(&[',', ':', '@'])) {
        Some(cards @ 4..) => Misread::before(text, Error::HandSize { game, cards }),
        _ => misread,
    })
}

/// The hands after a share with a decimal, if they come to that share, as on a chart.
fn labelled(text: &str, game: Game) -> Option<HoldemReading> {
    let (share, digits, after) = split_number(text.trim_start_matches(is_separator))?;
    let (_, decimals) = digits.split_once('.').filter(|_| share.is_percent)?;
    let hands = after.trim_start_matches(|sign| is_separator(sign) || sign == ':');
    if split_number(hands).is_some_and(|(number, ..)| number.is_percent) {
        return None;
    }
    let reading = read_list(hands, game).ok()?;
    let weight = weight::share(reading.combos.iter().map(|combo| combo.weight).sum());
    let excess = 100.0 * weight / binomial(game.deck().len(), 2) as f64 - share.value;
    // The last decimal may be rounded or cut off.
    let last_places = excess * 10f64.powi(decimals.len() as i32);
    (weight > 0.0 && !decimals.is_empty() && (-0.5..1.0).contains(&last_places)).then_some(reading)
}

fn read_list(text: &str, game: Game) -> Result<HoldemReading, Misread> {
    let mut parser = HoldemParser::new(text, game, false);
    let combos = parser.whole().map_err(|error| Misread::before(parser.scanner.rest(), error))?;
    if let Some(doubt) = parser.connector
        && HoldemParser::new(text, game, true).whole().as_ref() != Ok(&combos)
    {
        return Err(doubt.into());
    }
    parser.bare_weights.check()?;
    Ok(HoldemReading { combos, text: parser.scanner.tidy })
}
