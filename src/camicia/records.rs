//! The published longest games and loops, from `data/camicia-records.csv`.

use super::fast::position::Length;
use super::lists::Measure;
use super::{Deal, Deck};
use crate::engine::stats::thousands;
use std::fmt;
use std::sync::LazyLock;

pub(crate) struct Record {
    finder: &'static str,
    date: &'static str,
    pub loops: bool,
    pub length: Length,
    pub deal: Deal,
}

const TABLE: &str = include_str!("../../data/camicia-records.csv");

static RECORDS: LazyLock<Vec<Record>> =
    LazyLock::new(|| TABLE.lines().skip(1).filter_map(Record::read).collect());

impl Record {
    fn read(line: &'static str) -> Option<Self> {
        let [finder, date, status, cards, tricks, deal, _source] =
            line.split(',').collect::<Vec<_>>()[..]
        else {
            return None;
        };
        let length = Length { cards: cards.parse().ok()?, tricks: tricks.parse().ok()? };
        Some(Self { finder, date, loops: status == "loop", length, deal: deal.parse().ok()? })
    }
}

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Length { cards, tricks } = self.length;
        write!(
            f,
            "{} cards, {} tricks ({}, {})",
            thousands(cards),
            thousands(tricks),
            self.finder,
            self.date
        )
    }
}

pub(crate) fn of(deck: &Deck) -> impl Iterator<Item = &'static Record> {
    RECORDS.iter().filter(move |record| Deck::of(record.deal.cards()) == *deck)
}

pub(crate) fn longest(deck: &Deck, by: Measure) -> Option<&'static Record> {
    of(deck).filter(|record| !record.loops).max_by_key(|record| by.key(record.length))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_record_replays() {
        assert_eq!(RECORDS.len(), TABLE.lines().count() - 1);
        for Record { deal, length, loops, .. } in RECORDS.iter() {
            let outcome = deal.play();
            assert_eq!(
                (outcome.cards, outcome.tricks, outcome.winner().is_none()),
                (length.cards, length.tricks, *loops)
            );
        }
    }
}
