//! The trials of the exact runs that the first release stored.
//!
//! Such a run says only how many trials it has done, so it can be reported, merged and continued
//! only while they are numbered and cut into blocks as they were. Every number here is part of that
//! format. A trial is a board for two players, or a *matchup*: a hand for each player.

use super::boards::ByBoards;
use super::ranks::Deals;
use super::symmetry::Symmetry;
use crate::engine::Block;
use crate::engine::combinations::binomial;
use crate::poker::CardSet;
use crate::poker::equity::method::{Method, Trials};
use crate::poker::equity::spot::Spot;
use crate::poker::equity::sums::Sums;
use crate::poker::eval::tables::Key;
use crate::poker::range::combo::Combo;
use crate::poker::rules::MAX_PLAYERS;
use std::collections::HashSet;

/// The most matchups of the first few players that are listed.
const MOST_LISTED: usize = 1 << 17;

/// `None` if the trials cannot be numbered.
pub(super) fn enumeration(spot: Spot) -> Option<Box<dyn Method>> {
    if spot.players() > MAX_PLAYERS {
        return None;
    }
    let Some(by_boards) = trials_by_boards(&spot) else {
        return Some(Box::new(Matchups::new(spot)?));
    };
    let matchups: f64 = spot.ranges.iter().map(|range| range.len() as f64).product();
    if by_boards.work() > matchups * matchup_work(&spot) / 48.0
        && let Some(matchups) = Matchups::new(spot.clone())
        && matchups.trials.work() < by_boards.work()
    {
        return Some(Box::new(matchups));
    }
    Some(Box::new(Boards { player: ByBoards::new(spot)?, trials: by_boards }))
}

#[derive(Debug)]
struct Boards {
    player: ByBoards,
    trials: Trials,
}

impl Method for Boards {
    fn trials(&self) -> Trials {
        self.trials
    }

    fn play(&self, block: &Block) -> Sums {
        self.player.play(block)
    }
}

/// `None` unless there are two players.
fn trials_by_boards(spot: &Spot) -> Option<Trials> {
    let [one, other] = &spot.ranges[..] else { return None };
    let hands = one.iter().chain(other).map(|combo| combo.set).collect::<HashSet<_>>().len() as f64;
    let mut board_work = 60.0 + 20.0 * hands;
    let is_light = |range: &[Combo]| range.iter().map(|combo| combo.weight).sum::<u64>() < 1 << 13;
    if is_light(one) && is_light(other) {
        board_work = board_work.min(4.0 * hands + 0.06 * (one.len() * other.len()) as f64);
    }
    Some(Trials {
        count: Some(binomial(spot.deck.len(), spot.to_come())),
        work_each: 3.0 + board_work / f64::from(Symmetry::of(spot).order()),
    })
}

fn matchup_work(spot: &Spot) -> f64 {
    let dealt = (0..spot.players()).filter(|&player| spot.known_hand(player).is_none()).count();
    let boards = binomial(spot.deck.len() - 2 * dealt, spot.to_come()) as f64;
    spot.players() as f64 * if spot.to_come() == 0 { 8.0 } else { 100.0 + 1.5 * boards }
}

/// For each player, an index into the range.
type Choice = [u16; MAX_PLAYERS];

/// The matchups of the first few players are listed, without those whose cards clash or whose suits
/// are out of order. A trial is one of those and a hand of each later player.
#[derive(Debug)]
struct Matchups {
    spot: Spot,
    symmetry: Symmetry,
    listed: Vec<Choice>,
    listed_players: usize,
    trials: Trials,
}

impl Matchups {
    fn new(spot: Spot) -> Option<Self> {
        let mut listed = vec![Choice::default()];
        let mut listed_players = 0;
        while let Some(longer) = with_next_player(&spot, &listed, listed_players) {
            listed = longer;
            listed_players += 1;
        }
        let symmetry = Symmetry::of(&spot);
        listed.retain(|choice| orbit(symmetry, hands_of(&spot, choice).take(listed_players)) > 0);
        let mut widths = spot.ranges[listed_players..].iter().map(|range| range.len() as u64);
        let count = widths.try_fold(listed.len() as u64, u64::checked_mul)?;
        let trials = Trials { count: Some(count), work_each: 30.0 + matchup_work(&spot) };
        Some(Self { spot, symmetry, listed, listed_players, trials })
    }

    fn choice(&self, mut trial: u64) -> Choice {
        let mut choice = Choice::default();
        for (index, range) in choice.iter_mut().zip(&self.spot.ranges).skip(self.listed_players) {
            *index = (trial % range.len() as u64) as u16;
            trial /= range.len() as u64;
        }
        let listed = ..self.listed_players;
        choice[listed].copy_from_slice(&self.listed[trial as usize][listed]);
        choice
    }
}

impl Method for Matchups {
    fn trials(&self) -> Trials {
        self.trials
    }

    fn play(&self, block: &Block) -> Sums {
        let spot = &self.spot;
        let mut deals = Deals::new(spot, block);
        for choice in block.trials().map(|trial| self.choice(trial)) {
            let hands = || hands_of(spot, &choice);
            let times = f64::from(orbit(self.symmetry, hands()));
            if times == 0.0 || cards_of(hands()).len() < 2 * spot.players() {
                continue;
            }
            if spot.to_come() > 0 {
                deals.add(&Vec::from_iter(hands().map(std::slice::from_ref)), times);
                continue;
            }
            let strength = |hand: &Combo| {
                let cards = spot.board | hand.set;
                spot.scoring.strength(Key::of(cards.iter()), || cards)
            };
            let weight: f64 = hands().map(|hand| hand.weight as f64).product();
            deals.sums.add_deal(&Vec::from_iter(hands().map(strength)), weight * times);
        }
        deals.sums
    }
}

/// `listed`, with each hand that fits for `player`. `None` if there is no such player, or too many.
fn with_next_player(spot: &Spot, listed: &[Choice], player: usize) -> Option<Vec<Choice>> {
    let range = spot.ranges.get(player)?;
    let mut longer = Vec::new();
    for mut choice in listed.iter().copied() {
        let taken = cards_of(hands_of(spot, &choice).take(player));
        for (index, _) in (0..).zip(range).filter(|(_, combo)| !combo.set.overlaps(taken)) {
            choice[player] = index;
            longer.push(choice);
        }
        if longer.len() > MOST_LISTED {
            return None;
        }
    }
    Some(longer)
}

fn hands_of<'a>(spot: &'a Spot, choice: &Choice) -> impl Iterator<Item = &'a Combo> {
    spot.ranges.iter().zip(choice).map(|(range, &index)| &range[usize::from(index)])
}

fn cards_of<'a>(hands: impl Iterator<Item = &'a Combo>) -> CardSet {
    hands.fold(CardSet::EMPTY, |cards, hand| cards | hand.set)
}

/// How many matchups this one stands for.
fn orbit<'a>(symmetry: Symmetry, hands: impl Iterator<Item = &'a Combo>) -> u32 {
    let mut suits = [[0; MAX_PLAYERS]; 4];
    for (player, hand) in hands.enumerate() {
        for (suit, ranks) in suits.iter_mut().zip(hand.set.suits()) {
            suit[player] = ranks;
        }
    }
    symmetry.orbit(&suits)
}
