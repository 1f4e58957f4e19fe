//! The plain simulator: the rules, card by card, for hands of any size.

use super::period::period;
use super::{Card, Deal, Ending, Outcome, Seat};
use std::collections::VecDeque;

/// A pile and who picked it up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Trick<'a> {
    /// The cards, in the order in which they were played.
    pub pile: &'a [Card],
    /// Who picked them up, and leads next.
    pub winner: Seat,
}

/// A game between two tricks.
///
/// ```
/// use tahur::camicia::{Game, Seat, hand};
///
/// let mut game = Game::new(&hand::<1>("J"), &hand::<2>("3J"));
/// assert_eq!(game.play_trick().unwrap().pile, hand::<2>("J3"));
/// assert_eq!(game.hand(Seat::B).len(), 1);
/// ```
#[derive(Clone, Debug)]
pub struct Game {
    hands: [VecDeque<Card>; 2],
    lead: Seat,
    pile: Vec<Card>,
}

impl Game {
    /// The game before A leads.
    pub fn new(a: &[Card], b: &[Card]) -> Self {
        Self {
            hands: [a, b].map(|hand| hand.iter().copied().collect()),
            lead: Seat::A,
            pile: Vec::new(),
        }
    }

    /// A player's cards, top card first.
    pub fn hand(&self, seat: Seat) -> impl ExactSizeIterator<Item = Card> {
        self.hands[seat as usize].iter().copied()
    }

    /// The winner, once the other player holds no card.
    pub fn winner(&self) -> Option<Seat> {
        [Seat::A, Seat::B]
            .into_iter()
            .find(|&seat| self.hands[seat as usize].is_empty())
            .map(Seat::other)
    }

    /// Plays the next trick, unless the game is over.
    pub fn play_trick(&mut self) -> Option<Trick<'_>> {
        if self.winner().is_some() {
            return None;
        }
        self.pile.clear();
        let (mut player, mut owed) = (self.lead, 0);
        while let Some(card) = self.hands[player as usize].pop_front() {
            self.pile.push(card);
            match (card, owed) {
                (Card::Number, 1) => break,
                (Card::Number, 2..) => owed -= 1,
                _ => (player, owed) = (player.other(), card.penalty()),
            }
        }
        // Whether they paid in full or ran out, the player on turn has lost the trick.
        self.lead = player.other();
        self.hands[self.lead as usize].extend(&self.pile);
        Some(Trick { pile: &self.pile, winner: self.lead })
    }

    /// The hands as a deal, the leader's first.
    pub(crate) fn position(&self) -> Deal {
        let cards: Vec<_> = self.hand(self.lead).chain(self.hand(self.lead.other())).collect();
        Deal::split(cards, self.hand(self.lead).len())
    }

    fn repeats(&self, other: &Self) -> bool {
        self.lead == other.lead && self.hands == other.hands
    }

    /// Plays a trick, and returns its number of cards.
    pub(crate) fn step(&mut self) -> u64 {
        self.play_trick().map_or(0, |trick| trick.pile.len() as u64)
    }
}

impl Deal {
    /// Plays the game with the plain simulator.
    pub fn play(&self) -> Outcome {
        play(self.a(), self.b())
    }
}

/// Plays a game between two hands, each top card first. A leads, and a player dealt nothing has lost.
///
/// ```
/// use tahur::camicia::{Ending, hand, play};
///
/// let outcome = play(&hand::<3>("J23"), &hand::<3>("4J5"));
/// assert_eq!((outcome.cards, outcome.tricks), (8, 3));
/// assert!(matches!(outcome.ending, Ending::Loop { tricks: 2, .. }));
/// ```
pub fn play(a: &[Card], b: &[Card]) -> Outcome {
    let mut game = Game::new(a, b);
    let (mut cards, mut tricks) = (0, 0);
    let play_trick = |game: &mut Game| {
        let Some(trick) = game.play_trick() else { return false };
        cards += trick.pile.len() as u64;
        tricks += 1;
        true
    };
    match period(&mut game, play_trick, Game::repeats) {
        Some(period_tricks) => first_repeat(Game::new(a, b), period_tricks),
        None => {
            let winner = game.winner().expect("only a game that is won has no next trick");
            Outcome { cards, tricks, ending: Ending::Won(winner) }
        }
    }
}

/// Two games one period apart first meet at the first repeat.
fn first_repeat(mut behind: Game, period_tricks: u64) -> Outcome {
    let mut ahead = behind.clone();
    let mut cards = (0..period_tricks).map(|_| ahead.step()).sum();
    let mut tricks = period_tricks;
    let mut lead_in = 0;
    while !ahead.repeats(&behind) {
        lead_in += behind.step();
        cards += ahead.step();
        tricks += 1;
    }
    Outcome {
        cards,
        tricks,
        ending: Ending::Loop { cards: cards - lead_in, tricks: period_tricks },
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::camicia::deal::any_deal;
    use proptest::prelude::*;

    fn counts(deal: &str) -> (u64, u64, Option<Seat>) {
        let outcome = deal.parse::<Deal>().unwrap().play();
        (outcome.cards, outcome.tricks, outcome.winner())
    }

    #[test]
    fn a_last_card_that_is_a_payment_card_can_win() {
        assert_eq!(counts("-A/-----"), (7, 1, Some(Seat::A)));
    }

    #[test]
    fn the_same_hands_with_the_other_lead_are_no_repeat() {
        assert!(matches!(counts("---J/-J-"), (21, 5, Some(_))));
    }

    proptest! {
        #![proptest_config(crate::engine::seeded(4000))]

        #[test]
        fn counts_stop_at_the_first_repeat(deal in any_deal(12)) {
            let (mut game, mut seen, mut cards) =
                (Game::new(deal.a(), deal.b()), Vec::<Game>::new(), 0);
            while game.winner().is_none() && !seen.iter().any(|earlier| game.repeats(earlier)) {
                seen.push(game.clone());
                cards += game.step();
            }
            let outcome = deal.play();
            prop_assert_eq!(
                (outcome.cards, outcome.tricks, outcome.winner()),
                (cards, seen.len() as u64, game.winner())
            );
        }
    }
}
