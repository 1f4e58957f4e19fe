//! Deals for people who set problems, rich in what random ones almost never hold.

use super::{Card, Deal, Deck, Game, Seat, records};
use crate::engine::Stream;

fn small_deal(stream: &mut Stream) -> Deal {
    let card = |index: usize| {
        [Card::Jack, Card::Jack, Card::Queen, Card::King, Card::Ace]
            .get(index)
            .copied()
            .unwrap_or(Card::Number)
    };
    let cards: Vec<_> = (0..2 + stream.below(15)).map(|_| card(stream.index(16))).collect();
    let split = 1 + stream.index(cards.len() - 1);
    Deal::split(cards, split)
}

/// Whether the winner of a game that finishes took some trick with no card left in hand.
fn wins_with_a_last_card(deal: &Deal) -> bool {
    let (mut game, mut was_empty) = (Game::new(deal.a(), deal.b()), [false; 2]);
    let Some(winner) = deal.play().winner() else { return false };
    while let Some((seat, pile)) =
        game.play_trick().map(|trick| (trick.winner, trick.pile.to_vec()))
    {
        was_empty[seat as usize] |=
            game.hand(seat).len() == pile.len() && pile.iter().any(|&card| card != Card::Number);
    }
    was_empty[usize::from(winner == Seat::B)]
}

/// Cases take turns: a whole deck, a small loop, a last card that wins, a small deal, an uneven whole
/// deck, another small loop, large hands, and a published record or loop.
pub fn tricky_deal(case: u64, stream: &mut Stream) -> Deal {
    let mut small_deal_that = |holds: fn(&Deal) -> bool| loop {
        let deal = small_deal(stream);
        if holds(&deal) {
            break deal;
        }
    };
    let (decks, is_even) = match case % 8 {
        1 | 5 => return small_deal_that(|deal| deal.play().winner().is_none()),
        2 => return small_deal_that(wins_with_a_last_card),
        3 => return small_deal(stream),
        7 => return stream.pick(&Vec::from_iter(records::of(&Deck::STANDARD))).deal.clone(),
        turn => (if turn == 6 { 2 } else { 1 }, turn == 0),
    };
    let mut cards = Deck::STANDARD.cards().repeat(decks);
    stream.shuffle(&mut cards);
    let split = if is_even { cards.len() / 2 } else { 1 + stream.index(cards.len() - 1) };
    Deal::split(cards, split)
}
