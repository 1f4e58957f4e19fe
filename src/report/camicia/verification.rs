//! The report of `tahur camicia verify`.

use super::lists::{mix_of, on_deck};
use super::play::status;
use crate::camicia::{Deck, Measure, Verification, records};
use crate::engine::stats::thousands;
use crate::report::{Cell, Report, Table};

const COLUMNS: [&str; 8] =
    ["deal", "legal", "status", "cards", "tricks", "best_even_cards", "known_as", "is_record"];

impl Verification {
    /// A row for each of some deals that were [verified](crate::camicia::verify) against `deck`, and for
    /// people the same in sentences.
    pub fn report<'a>(deals: &'a [Self], deck: &Deck) -> Report<'a> {
        let mut report = on_deck("Camicia: deals verified", deck);
        if let Some(record) = records::longest(deck, Measure::Cards) {
            report.label("published record", record);
        }
        for checked in deals {
            let answers = [
                ("legal", legality(checked, deck)),
                ("game", format!("By the plain simulator, {}.", checked.outcome)),
                ("family", kinship(checked)),
                ("best", best_of_the_family(checked)),
                ("record", standing(checked, deck)),
            ];
            let rows = answers.map(|(question, answer)| vec![question.into(), answer.into()]);
            report.show(Table::new(&checked.deal.to_string(), [""; 0], rows));
        }
        report.main_file = Some(report.files.len());
        report.file(Table::lazy("verify", COLUMNS, deals.iter().map(row)));
        report
    }
}

fn row(checked: &Verification) -> Vec<Cell> {
    let known_as = Some(checked.known_as.join("; ")).filter(|names| !names.is_empty());
    vec![
        (&checked.deal).into(),
        u64::from(checked.is_legal).into(),
        status(&checked.outcome).into(),
        checked.outcome.cards.into(),
        checked.outcome.tricks.into(),
        checked.best_even.as_ref().map(|&(_, cards)| cards).into(),
        known_as.into(),
        u64::from(checked.is_record).into(),
    ]
}

fn legality(Verification { deal, is_legal, .. }: &Verification, deck: &Deck) -> String {
    let own = Deck::of(deal.cards());
    if *is_legal {
        "Yes: it is an even deal of this deck.".into()
    } else if own != *deck {
        format!("No: it has {}, and the deck has {}.", mix_of(&own), mix_of(deck))
    } else {
        let half = deck.size().div_ceil(2);
        format!("No: A holds {} cards, and an even deal gives A {half}.", deal.a().len())
    }
}

fn kinship(checked: &Verification) -> String {
    let end = if checked.outcome.winner().is_some() { "last trick" } else { "cycle" };
    match &checked.known_as[..] {
        [] => format!("New: no published or known deal has its {end}."),
        names => format!("It has the same {end} as {}.", names.join(", and as ")),
    }
}

fn best_of_the_family(checked: &Verification) -> String {
    match &checked.best_even {
        None => "No even deal of its family can be named.".into(),
        Some((_, cards)) if checked.deal.is_even() && *cards == checked.outcome.cards => {
            "No even deal of its family is longer.".into()
        }
        Some((deal, cards)) => {
            format!("Its family's longest even deal has {} cards: {deal}", thousands(cards))
        }
    }
}

fn standing(checked: &Verification, deck: &Deck) -> String {
    let Some(record) = records::longest(deck, Measure::Cards) else {
        return "No: this deck has no published record to beat.".into();
    };
    let margin = thousands(checked.outcome.cards.abs_diff(record.length.cards));
    let most_tricks = records::longest(deck, Measure::Tricks).map_or(0, |most| most.length.tricks);
    if checked.is_record {
        format!("Yes: it beats the published record by {margin} cards.")
    } else if !checked.is_legal {
        "No: only a legal deal can be one.".into()
    } else if checked.outcome.winner().is_none() {
        "No: only a game that finishes can be one.".into()
    } else if checked.outcome.tricks > most_tricks {
        "Not in cards, but it has more tricks than any published game.".into()
    } else if checked.outcome.cards == record.length.cards {
        "No: it equals the published record.".into()
    } else {
        format!("No: it is {margin} cards short of the published record.")
    }
}
