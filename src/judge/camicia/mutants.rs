//! Solvers that each get one rule of the statement wrong, and the cases that must catch them.

use super::{GameResult, rare_deal};
use crate::engine::Stream;
use rustc_hash::FxHashSet;
use std::collections::VecDeque;

/// More tricks than any case has, after which a solver is taken to hang.
const PATIENCE: u64 = 1500;

/// Defines [`Reading`], and lists its `mistakes`.
macro_rules! readings {
    ($($mistake:ident,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq)]
        enum Reading {
            /// A repeat is of the hands and the lead.
            Ours,
            /// A repeat is of the hands.
            Literal,
            // The rest are mistakes.
            PaysOneMoreFor(u8),
            PaysOneLessFor(u8),
            $($mistake,)*
        }
        use Reading::*;

        fn mistakes() -> Vec<Reading> {
            let payments = b"JQKA".map(|card| [PaysOneMoreFor(card), PaysOneLessFor(card)]);
            [payments.as_flattened(), &[$($mistake,)*]].concat()
        }
    };
}

readings! {
    TopCardIsLast,
    BLeads,
    PaysOnAfterAPaymentCard,
    PayerCollects,
    PileIsReversed,
    PileGoesOnTop,
    LoserLeads,
    LastCardLosesAtOnce,
    FailedDrawIsACard,
    LastPileIsNoTrick,
    EndsOnlyAtAFailedDraw,
    RepeatsHaveRanks,
    RepeatsLackNumberCards,
    RepeatsAreOfSizes,
    RepeatsAreOfOneHand,
    RepeatsAreOfJoinedHands,
    RepeatsMaySwapSeats,
    PaymentCardsAreAlike,
    DealIsNotRemembered,
    OnlyDealIsRemembered,
    LoopsAfterAThousandTricks,
}

struct Solver {
    reading: Reading,
    hands: [VecDeque<u8>; 2],
    lead: usize,
    cards: u64,
    tricks: u64,
}

fn penalty(card: u8) -> usize {
    b"JQKA".iter().position(|&payment| payment == card).map_or(0, |place| place + 1)
}

impl Solver {
    fn solve(line: &str, reading: Reading) -> Option<GameResult> {
        let (a, b) = line.split_once('/').unwrap();
        let hand = |text: &str| match reading {
            TopCardIsLast => text.bytes().rev().collect(),
            _ => text.bytes().collect(),
        };
        let lead = usize::from(reading == BLeads);
        let mut game = Self { reading, hands: [hand(a), hand(b)], lead, cards: 0, tricks: 0 };
        let mut seen = FxHashSet::default();
        if reading != DealIsNotRemembered {
            seen.insert(game.position());
        }
        while game.tricks < PATIENCE {
            let has_failed_to_draw = game.trick();
            let is_over = game.hands.iter().any(VecDeque::is_empty);
            if is_over && (has_failed_to_draw || reading != EndsOnlyAtAFailedDraw) {
                return Some(game.answer("finished"));
            }
            let is_repeat = match reading {
                OnlyDealIsRemembered => seen.contains(&game.position()),
                LoopsAfterAThousandTricks if game.tricks == 1000 => true,
                _ => !seen.insert(game.position()),
            };
            if is_repeat {
                return Some(game.answer("loop"));
            }
        }
        None
    }

    fn answer(&self, status: &str) -> GameResult {
        GameResult { status: status.to_owned().into(), cards: self.cards, tricks: self.tricks }
    }

    /// Returns whether it ended because a player had no card to play.
    fn trick(&mut self) -> bool {
        let (mut player, mut owed) = (self.lead, 0);
        let mut pile = Vec::new();
        let has_failed_to_draw = loop {
            let Some(card) = self.hands[player].pop_front() else { break true };
            pile.push(card);
            let asked = match self.reading {
                LastCardLosesAtOnce if self.hands[player].is_empty() => break false,
                PaysOnAfterAPaymentCard if owed > 0 => 0,
                PaysOneMoreFor(payment) if payment == card => penalty(card) + 1,
                PaysOneLessFor(payment) if payment == card => penalty(card) - 1,
                _ => penalty(card),
            };
            match (asked, owed) {
                (0, 1) => break false,
                (0, 2..) => owed -= 1,
                _ => (player, owed) = (1 - player, asked),
            }
        };
        let is_wrong_at_the_end =
            |reading| u64::from(has_failed_to_draw && self.reading == reading);
        self.cards += pile.len() as u64 + is_wrong_at_the_end(FailedDrawIsACard);
        self.tricks += 1 - is_wrong_at_the_end(LastPileIsNoTrick);
        let taker = if self.reading == PayerCollects { player } else { 1 - player };
        let hand = &mut self.hands[taker];
        match self.reading {
            PileIsReversed => hand.extend(pile.iter().rev()),
            PileGoesOnTop => pile.iter().rev().for_each(|&card| hand.push_front(card)),
            _ => hand.extend(pile),
        }
        self.lead = if self.reading == LoserLeads { 1 - taker } else { taker };
        has_failed_to_draw
    }

    /// What the solver compares to see a repeat.
    fn position(&self) -> Vec<u8> {
        let seen_as = |&card: &u8| match (self.reading, penalty(card)) {
            (RepeatsLackNumberCards, 0) => None,
            (RepeatsHaveRanks, _) => Some(card),
            (RepeatsAreOfSizes, _) | (_, 0) => Some(b'-'),
            (PaymentCardsAreAlike, _) => Some(b'J'),
            _ => Some(card),
        };
        let first = if self.reading == RepeatsMaySwapSeats { self.lead } else { 0 };
        let mut position: Vec<u8> = self.hands[first].iter().filter_map(seen_as).collect();
        if self.reading != RepeatsAreOfJoinedHands {
            position.push(b'/');
        }
        if self.reading != RepeatsAreOfOneHand {
            position.extend(self.hands[1 - first].iter().filter_map(seen_as));
        }
        if self.reading == Ours {
            position.push(self.lead as u8);
        }
        position
    }
}

/// The line and the answer of each of a seed's cases.
fn cases(seed: u64) -> impl Iterator<Item = (String, GameResult)> {
    let mut stream = Stream::new(seed);
    let deals = (0..1000).map(move |case| rare_deal(case, &mut stream));
    deals.map(|case| (case.line(), GameResult::of(&case.deal.play())))
}

#[test]
fn every_mistake_is_caught_on_every_seed() {
    for seed in 0..20 {
        let mut uncaught = mistakes();
        for (line, answer) in cases(seed) {
            uncaught.retain(|&mistake| Solver::solve(&line, mistake).as_ref() == Some(&answer));
            if uncaught.is_empty() {
                break;
            }
        }
        assert_eq!(uncaught, [], "seed {seed}");
    }
}

#[test]
fn both_readings_of_a_repeat_are_accepted() {
    assert_ne!(Solver::solve("---J/-J-", Literal), Solver::solve("---J/-J-", Ours));
    for (line, answer) in cases(1).take(400) {
        assert_eq!(GameResult::of(&line.parse::<crate::camicia::Deal>().unwrap().play()), answer);
        for reading in [Ours, Literal] {
            assert_eq!(Solver::solve(&line, reading).as_ref(), Some(&answer), "{line}");
        }
    }
}
