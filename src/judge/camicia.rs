//! Camicia: a game in, and its status, cards and tricks out.

use super::rare_deals::rare_deal;
use crate::camicia::{Card, Deal, Outcome};
use crate::engine::Stream;
use crate::failure::Result;
use crate::input::deals::Deals;
use std::io::{self, Write};

pub fn status(outcome: &Outcome) -> &'static str {
    if outcome.winner().is_some() { "finished" } else { "loop" }
}

/// Answers each game in the form in which it came.
pub fn solve(mut deals: Deals, output: &mut impl Write) -> Result<()> {
    while let Some(entry) = deals.next_entry()? {
        write_answer(&entry.deal, entry.is_json, output)?;
        if deals.source().may_wait() {
            output.flush()?;
        }
    }
    Ok(())
}

pub(super) fn write_answer(deal: &Deal, is_json: bool, output: &mut impl Write) -> io::Result<()> {
    let outcome = deal.play();
    let status = status(&outcome);
    let Outcome { cards, tricks, .. } = outcome;
    if is_json {
        writeln!(output, r#"{{"status":"{status}","cards":{cards},"tricks":{tricks}}}"#)
    } else {
        writeln!(output, "{status} {cards} {tricks}")
    }
}

/// A seed gives the same deals in either form.
pub fn generate(
    cases: u64,
    is_json: bool,
    stream: &mut Stream,
    output: &mut impl Write,
) -> Result<()> {
    for case in 0..cases {
        let deal = rare_deal(case, stream);
        if is_json {
            let mut numbers = (2..=10).cycle();
            let [a, b] = [deal.a(), deal.b()].map(|hand| json_list(hand, &mut numbers));
            writeln!(output, r#"{{"playerA":{a},"playerB":{b}}}"#)?;
        } else {
            writeln!(output, "{deal}")?;
        }
    }
    Ok(())
}

/// The number cards get ranks that differ, which a solver must take as alike to see a loop.
fn json_list(hand: &[Card], numbers: &mut impl Iterator<Item = u8>) -> serde_json::Value {
    let rank = |card: &Card| match card {
        Card::Number => numbers.next().unwrap_or(2).to_string(),
        payment => payment.to_string(),
    };
    hand.iter().map(rank).collect()
}
