//! MonkerSolver's files, in which the line of each hand is followed by `weight;value`.
//!
//! Cards in one pair of parentheses share a suit, and all other groups and single cards have
//! different suits. So `(AK)QQ` is `AwKwQxQy`.

use super::notation::FileNotation;
use super::{is_padding, next_line};
use crate::input::text::{excerpt, number};
use crate::input::{Result, Source};
use crate::poker::range::weight::GREATEST_SHARE;
use crate::poker::{Error, Game, Notation, Range};

/// Whether the second line from here is that of a weight.
pub fn is_next(source: &mut Source) -> Result<bool> {
    let lines = [next_line(source)?, next_line(source)?];
    let is_weight = lines[1].as_ref().is_some_and(|line| weight(&line.text).is_some());
    lines.into_iter().flatten().rev().for_each(|line| source.put_back(line));
    Ok(is_weight)
}

pub fn read(mut source: Source, game: Game) -> Result<Range> {
    let mut notation = FileNotation::new(game);
    while let Some(hand) = next_line(&mut source)? {
        let name = hand.text.trim_matches(is_padding);
        let below = next_line(&mut source)?;
        let Some(share) = below.as_ref().and_then(|line| weight(&line.text)) else {
            let line = below.map_or(hand.number, |line| line.number);
            let fault =
                format!("expected a weight from 0 to 1 under {}, as in 0.5;120", excerpt(name));
            return Err(source.fault_at(line, fault));
        };
        let pattern = pattern(name, game).map_err(|error| source.fault_at(hand.number, error))?;
        notation.add_weighted(&source, hand.number, pattern.as_deref().unwrap_or(name), share)?;
    }
    notation.short_range(&source)
}

/// The weight on a line such as `0.5;120` or `0.5`.
fn weight(line: &str) -> Option<f64> {
    let share = number(line.trim_matches(is_padding).split(';').next()?.trim_matches('"'))?;
    Some(share).filter(|share| (0.0..=GREATEST_SHARE).contains(share))
}

/// Whether `name` has parentheses as only Monker's names do.
pub fn has_suited_cards(name: &str) -> bool {
    name.contains('(') && suit_groups(name).is_some()
}

/// The pattern of the hands that `name` stands for. `None` for one such as `AKs` or `AhKh`, which is
/// a pattern already.
pub fn pattern(name: &str, game: Game) -> Result<Option<String>, Error> {
    let Some(groups) = suit_groups(name) else { return Ok(None) };
    let cards = groups.iter().map(|ranks| ranks.len()).sum();
    let has_pair =
        |ranks: &&str| ranks.bytes().any(|rank| ranks.matches(char::from(rank)).count() > 1);
    if cards != game.hole_cards() {
        return Err(Error::HandSize { game, cards });
    } else if groups.len() > 4 || groups.iter().any(has_pair) {
        return Err(Error::Notation(format!(
            "{} is no hand, since cards in one pair of parentheses share a suit, and all others differ",
            excerpt(name)
        )));
    }
    let cards = groups.iter().zip("wxyz".chars());
    Ok(Some(
        cards.flat_map(|(ranks, suit)| ranks.chars().flat_map(move |rank| [rank, suit])).collect(),
    ))
}

/// The ranks of each suit. `None` unless `name` is made of ranks and parentheses.
fn suit_groups(mut name: &str) -> Option<Vec<&str>> {
    let is_rank = |letter: u8| Notation::English.read_rank(&[letter]).is_some();
    let mut groups = Vec::new();
    while !name.is_empty() {
        let (ranks, rest) = match name.strip_prefix('(') {
            Some(opened) => opened.split_once(')')?,
            None => name.split_at_checked(1)?,
        };
        if ranks.is_empty() || !ranks.bytes().all(is_rank) {
            return None;
        }
        groups.push(ranks);
        name = rest;
    }
    Some(groups)
}
