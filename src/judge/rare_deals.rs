//! Camicia deals for people who set problems, rich in what random ones almost never hold.

use crate::camicia::{Card, Deal, Deck, Game, records};
use crate::engine::Stream;

/// The deal of a case, by its number from 0. Eight kinds take turns.
pub fn rare_deal(case: u64, stream: &mut Stream) -> Deal {
    match case % 8 {
        0 => Deal::halves(&shuffled_decks(1, stream)),
        1 | 5 => small_deal_that(|deal| deal.play().winner().is_none(), stream),
        2 => small_deal_that(is_won_with_a_last_card, stream),
        3 => small_deal(stream),
        4 => cut_anywhere(shuffled_decks(1, stream), stream),
        6 => cut_anywhere(shuffled_decks(2, stream), stream),
        _ => stream.pick(&Vec::from_iter(records::of(&Deck::STANDARD))).deal.clone(),
    }
}

fn shuffled_decks(decks: usize, stream: &mut Stream) -> Vec<Card> {
    let mut cards = Deck::STANDARD.cards().repeat(decks);
    stream.shuffle(&mut cards);
    cards
}

fn cut_anywhere(cards: Vec<Card>, stream: &mut Stream) -> Deal {
    let held_by_a = 1 + stream.index(cards.len() - 1);
    Deal::split(cards, held_by_a)
}

/// From 2 to 16 cards, of which 5 in 16 are payment cards.
fn small_deal(stream: &mut Stream) -> Deal {
    const PAYMENTS: [Card; 5] = [Card::Jack, Card::Jack, Card::Queen, Card::King, Card::Ace];

    let len = 2 + stream.below(15);
    let cards = (0..len).map(|_| PAYMENTS.get(stream.index(16)).copied().unwrap_or(Card::Number));
    cut_anywhere(cards.collect(), stream)
}

fn small_deal_that(holds: fn(&Deal) -> bool, stream: &mut Stream) -> Deal {
    loop {
        let deal = small_deal(stream);
        if holds(&deal) {
            return deal;
        }
    }
}

/// Whether the winner of a game that finishes took some trick with no card left in hand.
fn is_won_with_a_last_card(deal: &Deal) -> bool {
    let Some(winner) = deal.play().winner() else { return false };
    let mut game = Game::new(deal.a(), deal.b());
    while let Some(trick) = game.play_trick() {
        let taker = trick.winner;
        let pile = trick.pile.len();
        let was_paid_for = trick.pile.iter().any(|&card| card != Card::Number);
        if taker == winner && was_paid_for && game.hand(taker).len() == pile {
            return true;
        }
    }
    false
}
