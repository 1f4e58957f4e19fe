//! Camicia: a game in, and its status, cards and tricks out.

use crate::camicia::{Outcome, tricky_deal};
use crate::engine::Stream;
use crate::failure::Result;
use crate::input::deals::Deals;
use std::io::Write;

pub fn status(outcome: &Outcome) -> &'static str {
    if outcome.winner().is_some() { "finished" } else { "loop" }
}

/// Answers each game in the form in which it came.
pub fn solve(mut deals: Deals, output: &mut impl Write) -> Result<()> {
    while let Some(entry) = deals.next_entry()? {
        let outcome = entry.deal.play();
        let (status, Outcome { cards, tricks, .. }) = (status(&outcome), outcome);
        if entry.is_json {
            writeln!(output, r#"{{"status":"{status}","cards":{cards},"tricks":{tricks}}}"#)?;
        } else {
            writeln!(output, "{status} {cards} {tricks}")?;
        }
        if deals.source().may_wait() {
            output.flush()?;
        }
    }
    Ok(())
}

pub fn generate(cases: u64, stream: &mut Stream, output: &mut impl Write) -> Result<()> {
    Ok((0..cases).try_for_each(|case| writeln!(output, "{}", tricky_deal(case, stream)))?)
}
