//! The text of a deal, in a file or among a command's arguments.

use super::plain::plain_deal;
use crate::camicia::notation::could_be_one_hand;
use crate::camicia::{self, Card, Deal, Notation};
use crate::input::text::{excerpt, is_spreadsheet_error};

/// A deal, or what is wrong with its text.
pub(super) type Parsed = Result<Deal, String>;

/// As [`parse`], for a file, where a line of hyphens is more likely drawn than dealt.
pub(super) fn parse_unless_drawn(text: &str, notation: Option<Notation>) -> Parsed {
    let deal = parse(text, notation)?;
    if deal.cards().iter().all(|&card| card == Card::Number) && could_be_one_hand(text, notation) {
        return Err(format!(
            "{} has neither a / nor a payment card; remove it, or put a / between its hands",
            excerpt(text.trim())
        ));
    }
    Ok(deal)
}

/// Reads a deal, and says what the program's user can do about a fault.
pub(super) fn parse(text: &str, notation: Option<Notation>) -> Parsed {
    Notation::read(text, notation).map_err(|error| {
        let reads_as = |notation| Notation::read(text, Some(notation)).is_ok();
        if is_spreadsheet_error(text) {
            format!(
                "{} is a spreadsheet's error: it took a deal that starts with - for a formula; \
                 format the column as text, or write . for a number card",
                excerpt(text.trim())
            )
        } else if notation.is_none() && reads_as(Notation::Ranks) && reads_as(Notation::Digits) {
            format!("{error}; give --notation ranks or --notation digits")
        } else {
            error.to_string()
        }
    })
}

/// One deal, in any notation that a file may have.
pub fn from_text(text: &str, notation: Option<Notation>) -> Result<Deal, camicia::Error> {
    match plain_deal(text.as_bytes()).filter(|_| notation != Some(Notation::Digits)) {
        Some(deal) => Ok(deal),
        None => parse(text, notation).map_err(camicia::Error::Notation),
    }
}

/// The deals of a command's arguments. Each is a deal, unless they are two hands, or one of them is
/// a `/` or a label: then they are one deal that was not put in quotes.
///
/// ```
/// use tahur::input::deals::from_arguments;
///
/// assert_eq!(from_arguments(&["---J".into(), "-J-".into()], None)?, ["---J/-J-".parse()?]);
/// # Ok::<(), tahur::camicia::Error>(())
/// ```
pub fn from_arguments(
    arguments: &[String],
    notation: Option<Notation>,
) -> Result<Vec<Deal>, camicia::Error> {
    let is_divider = |part: &str| part == "/" || part == "|" || part.ends_with(':');
    let hands = arguments.iter().filter(|text| could_be_one_hand(text, notation)).count();
    let deals = if arguments.iter().any(|part| is_divider(part.trim())) {
        parse(&arguments.join(" "), notation).map(|deal| vec![deal])
    } else if hands == 2 && arguments.len() == 2 {
        parse(&format!("{}/{}", arguments[0].trim(), arguments[1].trim()), notation)
            .map(|deal| vec![deal])
    } else if hands > 1 {
        Err(format!(
            "{hands} arguments have no /, so each could be a hand or a deal; put a / between the \
             two hands of each deal, as in ---J/-J-"
        ))
    } else {
        let numbered = |(number, text): (usize, &String)| {
            parse(text, notation).map_err(|error| format!("deal {number}: {error}"))
        };
        (1..).zip(arguments).map(numbered).collect()
    };
    deals.map_err(camicia::Error::Notation)
}
