//! Random deals, 64 at a time.
//!
//! ```text
//!   rows:  [ cards out of the deck | hands from the picker | random hands | rest of the board ]
//! ```
//!
//! The first two parts are turned into the digits that would have drawn them, so that the last two
//! decode to cards that are still in the deck.

use super::picker::Picker;
use super::spot::Spot;
use super::tally::Sums;
use crate::engine::Block;
use crate::engine::simd::draws::{WIDTH, decode, draw_digits, encode};
use crate::engine::simd::vectorize;
use crate::poker::eval::lanes::{Hands, Part, Showdown};
use crate::poker::{Card, CardSet, Rules};
use fearless_simd::prelude::*;

pub(super) fn run(spot: &Spot, picker: &Picker, block: &Block) -> Sums {
    vectorize!(block.backend, simd => play(simd, spot, picker, block))
}

#[inline(always)]
fn play<S: Simd>(simd: S, spot: &Spot, picker: &Picker, block: &Block) -> Sums {
    // In decreasing order, cards are their own digits.
    let out: Vec<_> = (0..52)
        .rev()
        .filter(|&card| !spot.deck.contains(Card(card)))
        .map(|card| [card as i8; WIDTH])
        .collect();
    let random = (0..spot.players()).filter(|&player| spot.is_random(player));
    let dealt: Vec<_> = picker.players().iter().copied().chain(random).collect();
    let (first_drawn, first_board) =
        (out.len() + 2 * picker.players().len(), out.len() + 2 * dealt.len());
    let seats: Vec<_> = (0..spot.players())
        .map(|player| match dealt.iter().position(|&other| other == player) {
            Some(nth) => (CardSet::EMPTY, out.len() + 2 * nth..out.len() + 2 * nth + 2),
            None => (spot.ranges[player][0].set, 0..0),
        })
        .collect();

    let mut rows = out.clone();
    rows.resize(first_board + spot.to_come(), [0; WIDTH]);
    let mut picked = vec![[0; WIDTH]; first_drawn - out.len()];
    let (mut stream, mut sums) = (block.stream(), Sums::new(spot.players()));
    let (mut showdown, mut counts) =
        (Showdown::new(simd, spot.players(), Rules::Standard), sums.lane_counts(simd));
    for first in (0..block.len()).step_by(WIDTH) {
        draw_digits(simd, &mut stream, 52 - first_drawn, &mut rows[first_drawn..]);
        if !picked.is_empty() {
            picker.fill(&mut stream, &mut picked, WIDTH.min(block.len() - first));
            rows[out.len()..first_drawn].copy_from_slice(&picked);
            encode(&mut rows[..first_drawn]);
        }
        decode(&mut rows, first_drawn);
        rows[out.len()..first_drawn].copy_from_slice(&picked);
        for part in Part::all::<S>() {
            let board = Hands::splat(simd, spot.board).with(&rows[first_board..], part);
            for (player, (known, own)) in seats.iter().enumerate() {
                showdown.show(
                    player,
                    board
                        .union(Hands::splat(simd, *known))
                        .with(&rows[own.clone()], part)
                        .pattern(),
                );
            }
            sums.count_showdown(&mut showdown, part.first(simd, block.len() - first), &mut counts);
        }
    }
    sums.take(&mut counts, 1.0);
    sums
}
