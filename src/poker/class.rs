//! What two hole cards have made of a board, and what they are drawing to.
//!
//! A hand has one *made* class, and before the river perhaps *draws*. Together they are its [`Hit`].

use super::card::RANKS;
use super::eval::tables::Key;
use super::game::BOARD_CARDS;
use super::range::combo::{Combo, RANK_PAIRS};
use super::{Card, CardSet, Category, Rules};
use serde::Serialize;
use std::fmt;

/// The cards of a flush, and of a straight.
const FIVE: usize = 5;

/// A class of Hold'em hands on a board. Prints as its name in CSV files.
///
/// A hand is in the first of the [made](Self::MADE) classes that fits, and before the river it may
/// have [draws](Self::DRAWS) too. Its *own pair* is a pocket pair, or a hole card with the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum HandClass {
    /// The best five cards are a straight flush, whoever makes them.
    StraightFlush,
    /// They are four of a kind.
    Quads,
    /// They are a full house.
    FullHouse,
    /// They are a flush.
    Flush,
    /// They are a straight.
    Straight,
    /// A pocket pair whose rank is on the board.
    Set,
    /// A hole card whose rank is on the board twice.
    Trips,
    /// The board pairs both hole cards.
    TwoPair,
    /// Its own pair is above the board's highest rank.
    Overpair,
    /// Its own pair is of that rank.
    TopPair,
    /// Its own pair is at least the board's second-highest rank.
    MiddlePair,
    /// Its own pair is lower.
    WeakPair,
    /// It has no pair of its own.
    NoPair,
    /// Exactly four cards of a suit, one at least in the hole, and no flush or better.
    FlushDraw,
    /// It is below a straight, and two ranks or more would give it one that the board would lack.
    OpenEnder,
    /// The same, of just one rank.
    Gutshot,
}

impl HandClass {
    /// The classes of which every hand is in one, the strongest first.
    pub const MADE: [Self; 13] = {
        use HandClass::*;
        [
            StraightFlush,
            Quads,
            FullHouse,
            Flush,
            Straight,
            Set,
            Trips,
            TwoPair,
            Overpair,
            TopPair,
            MiddlePair,
            WeakPair,
            NoPair,
        ]
    };
    /// The classes that a hand may be in besides.
    pub const DRAWS: [Self; 3] = [Self::FlushDraw, Self::OpenEnder, Self::Gutshot];
    pub(crate) const COUNT: usize = Self::MADE.len() + Self::DRAWS.len();

    pub(crate) fn all() -> impl Iterator<Item = Self> {
        Self::MADE.into_iter().chain(Self::DRAWS)
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::StraightFlush => "straight_flush",
            Self::Quads => "quads",
            Self::FullHouse => "full_house",
            Self::Flush => "flush",
            Self::Straight => "straight",
            Self::Set => "set",
            Self::Trips => "trips",
            Self::TwoPair => "two_pair",
            Self::Overpair => "overpair",
            Self::TopPair => "top_pair",
            Self::MiddlePair => "middle_pair",
            Self::WeakPair => "weak_pair",
            Self::NoPair => "no_pair",
            Self::FlushDraw => "flush_draw",
            Self::OpenEnder => "open_ender",
            Self::Gutshot => "gutshot",
        }
    }

    /// The class of a straight or better, which goes by the best five cards alone.
    fn of_category(category: Category) -> Option<Self> {
        match category {
            Category::StraightFlush => Some(Self::StraightFlush),
            Category::Quads => Some(Self::Quads),
            Category::FullHouse => Some(Self::FullHouse),
            Category::Flush => Some(Self::Flush),
            Category::Straight => Some(Self::Straight),
            _ => None,
        }
    }
}

impl fmt::Display for HandClass {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}

/// All the classes of one hand.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Hit {
    made: HandClass,
    has_flush_draw: bool,
    /// The ranks that would give it a straight, up to two.
    straight_outs: u8,
}

impl Hit {
    /// With a flush draw or without, and with no straight draw, a gutshot or an open-ender.
    const DRAWINGS: usize = 2 * 3;
    pub const COUNT: usize = HandClass::MADE.len() * Self::DRAWINGS;

    fn without_draws(made: HandClass) -> Self {
        Self { made, has_flush_draw: false, straight_outs: 0 }
    }

    /// In the order of their [`index`](Self::index).
    pub fn all() -> impl Iterator<Item = Self> {
        (0..Self::COUNT).map(|index| Self {
            made: HandClass::MADE[index / Self::DRAWINGS],
            has_flush_draw: index % 2 == 1,
            straight_outs: (index % Self::DRAWINGS / 2) as u8,
        })
    }

    #[inline]
    pub fn index(self) -> usize {
        let draws = 2 * usize::from(self.straight_outs) + usize::from(self.has_flush_draw);
        Self::DRAWINGS * self.made as usize + draws
    }

    pub fn is_in(self, class: HandClass) -> bool {
        match class {
            HandClass::FlushDraw => self.has_flush_draw,
            HandClass::OpenEnder => self.straight_outs == 2,
            HandClass::Gutshot => self.straight_outs == 1,
            made => self.made == made,
        }
    }
}

/// The hit of any hand on one board of three to five cards.
///
/// ```text
///   once for each two ranks:  their hit, as if there were no suits
///   for each hand:            that, unless it has four or more cards of a suit
/// ```
pub(crate) struct Classifier {
    board: CardSet,
    in_suit: [usize; 4],
    by_ranks: [Hit; RANK_PAIRS],
}

impl Classifier {
    pub fn new(board: CardSet) -> Self {
        let ranks = BoardRanks::of(board);
        let mut by_ranks = [Hit::without_draws(HandClass::NoPair); RANK_PAIRS];
        let pairs = (0..RANKS).flat_map(|high| (0..=high).map(move |low| [high, low]));
        for (hit, hole) in by_ranks.iter_mut().zip(pairs) {
            *hit = ranks.hit(hole);
        }
        Self { board, in_suit: board.suits().map(|ranks| ranks.count_ones() as usize), by_ranks }
    }

    /// `hand` must have no card of the board.
    #[inline]
    pub fn hit(&self, hand: &Combo) -> Hit {
        let by_ranks = self.by_ranks[hand.ranks_index()];
        let [one, other] = hand.cards.map(|card| usize::from(card.suit_index()));
        let own_longest =
            self.in_suit[one].max(self.in_suit[other]) + 1 + usize::from(one == other);
        if own_longest >= FIVE || self.in_suit.contains(&FIVE) {
            return self.flush(hand.set);
        }
        let is_below_flush = !matches!(by_ranks.made, HandClass::Quads | HandClass::FullHouse);
        let may_draw = is_below_flush && self.in_suit.iter().sum::<usize>() < BOARD_CARDS;
        Hit { has_flush_draw: may_draw && own_longest == FIVE - 1, ..by_ranks }
    }

    /// Seven cards with five of a suit have neither quads nor a full house.
    fn flush(&self, hand: CardSet) -> Hit {
        let has_straight = (self.board | hand).suits().into_iter().any(has_straight);
        Hit::without_draws(if has_straight { HandClass::StraightFlush } else { HandClass::Flush })
    }
}

/// A board without its suits.
struct BoardRanks {
    cards: usize,
    key: Key,
    copies: [usize; RANKS],
    /// A bit for each rank.
    held: u16,
}

impl BoardRanks {
    fn of(board: CardSet) -> Self {
        Self {
            cards: board.len(),
            key: Key::of(board.iter()).unsuited(),
            copies: std::array::from_fn(|rank| board.of_rank(rank).len()),
            held: board.iter().map(Card::rank_index).fold(0, |held, rank| held | 1 << rank),
        }
    }

    fn hit(&self, hole @ [high, low]: [usize; 2]) -> Hit {
        let key = self.key + Key::of_ranks(hole);
        let category = key.strength(self.cards + 2, Rules::Standard, CardSet::default).category();
        if let Some(made) = HandClass::of_category(category) {
            return Hit::without_draws(made);
        }
        let mut hit = Hit::without_draws(self.class_below_straight(hole));
        if self.cards < BOARD_CARDS {
            let outs = completions(self.held | 1 << high | 1 << low) & !completions(self.held);
            hit.straight_outs = outs.count_ones().min(2) as u8;
        }
        hit
    }

    fn class_below_straight(&self, [high, low]: [usize; 2]) -> HandClass {
        match [self.copies[high], self.copies[low]] {
            [0, 0] if high == low => self.class_of_pair(high),
            _ if high == low => HandClass::Set,
            [2, _] | [_, 2] => HandClass::Trips,
            [0, 0] => HandClass::NoPair,
            [0, _] => self.class_of_pair(low),
            [_, 0] => self.class_of_pair(high),
            _ => HandClass::TwoPair,
        }
    }

    fn class_of_pair(&self, rank: usize) -> HandClass {
        let ranks_above = (self.held >> (rank + 1)).count_ones();
        match ranks_above {
            0 if self.copies[rank] == 0 => HandClass::Overpair,
            0 => HandClass::TopPair,
            1 => HandClass::MiddlePair,
            _ => HandClass::WeakPair,
        }
    }
}

/// The ranks of each straight, from the wheel up.
fn straights() -> impl Iterator<Item = u16> {
    const WHEEL: u16 = 0b1_0000_0000_1111;

    [WHEEL].into_iter().chain((0..=RANKS - FIVE).map(|lowest| 0b11111 << lowest))
}

fn has_straight(ranks: u16) -> bool {
    straights().any(|straight| straight & !ranks == 0)
}

/// The ranks of which each would make a straight of `ranks`, which have none.
fn completions(ranks: u16) -> u16 {
    let missing = straights().map(|straight| straight & !ranks);
    missing.filter(|missing| missing.is_power_of_two()).fold(0, |all, rank| all | rank)
}

/// The plain twin: a hand's classes, card by card as they are defined.
#[cfg(test)]
pub(crate) fn plain_classes(hand: CardSet, board: CardSet) -> Vec<HandClass> {
    use HandClass::*;

    let ranks = |cards: CardSet| Vec::from_iter(cards.iter().map(Card::rank_index));
    let (hole, mut shown) = (ranks(hand), ranks(board));
    let cards = super::Hand::new(&Vec::from_iter((hand | board).iter())).unwrap();
    let category = cards.strength(Rules::Standard).category();
    let copies = Vec::from_iter(hole.iter().map(|own| shown.iter().filter(|&r| r == own).count()));
    let is_pocket = hole[0] == hole[1];
    let own_pair = hole.iter().find(|&rank| is_pocket || shown.contains(rank)).copied();
    shown.sort_by(|one, other| other.cmp(one));
    shown.dedup();
    let made = match own_pair {
        _ if category >= Category::Straight => HandClass::of_category(category).unwrap(),
        None => NoPair,
        _ if is_pocket && copies[0] > 0 => Set,
        _ if copies.contains(&2) => Trips,
        _ if !copies.contains(&0) => TwoPair,
        Some(rank) if rank > shown[0] => Overpair,
        Some(rank) if rank == shown[0] => TopPair,
        Some(rank) if rank >= shown[1] => MiddlePair,
        Some(_) => WeakPair,
    };

    let of_suit = |own: Card| (hand | board).iter().filter(|c| c.suit() == own.suit()).count();
    let has_flush_draw = category < Category::Flush && hand.iter().any(|own| of_suit(own) == 4);
    let is_straight = |ranks: &[u8]| {
        (12..22).any(|lowest| (lowest..lowest + 5).all(|rank| ranks.contains(&(rank % 13))))
    };
    let is_out = |&rank: &u8| {
        let next = [&shown[..], &[rank]].concat();
        category < Category::Straight
            && is_straight(&[&next[..], &hole].concat())
            && !is_straight(&next)
    };
    let outs = (0..13).filter(is_out).count();
    let draws = [(FlushDraw, has_flush_draw), (OpenEnder, outs > 1), (Gutshot, outs == 1)];
    let draws = draws.into_iter().filter(|&(_, has_it)| has_it && board.len() < 5);
    [made].into_iter().chain(draws.map(|(class, _)| class)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::poker::card::any_cards;
    use proptest::prelude::*;

    fn classes(hand: [Card; 2], board: CardSet) -> Vec<HandClass> {
        let hit = Classifier::new(board).hit(&Combo::new(hand, 1));
        assert_eq!(Hit::all().nth(hit.index()), Some(hit));
        HandClass::all().filter(|&class| hit.is_in(class)).collect()
    }

    #[test]
    fn hands_are_classed_as_players_name_them() {
        for (hand, board, names) in [
            (["Ah", "Kh"], "Ks8h7h", "top_pair flush_draw"),
            (["Td", "Tc"], "Ks8h7h", "middle_pair"),
            (["7d", "7c"], "9c9d6s5s", "middle_pair gutshot"),
            (["Jd", "7c"], "Ks9hTd", "no_pair open_ender"),
            (["Ad", "2c"], "Ks4h3d", "no_pair gutshot"),
            (["2d", "2c"], "9s8s7s6s", "weak_pair"),
            (["9h", "6h"], "Th8h7c", "straight flush_draw"),
            (["Ah", "Kh"], "2h7h9c9d9s", "no_pair"),
            (["Ah", "Kh"], "2s7s9sJsQs", "flush"),
        ] {
            let found = classes(hand.map(Card::literal), board.parse().unwrap());
            assert_eq!(Vec::from_iter(found.into_iter().map(HandClass::name)).join(" "), names);
        }
    }

    proptest! {
        #![proptest_config(crate::engine::seeded(4000))]

        #[test]
        fn hands_are_classed_as_the_twin_classes_them(cards in any_cards(5..=7).prop_shuffle()) {
            let (hand, board) = ([cards[0], cards[1]], cards[2..].iter().copied().collect());
            prop_assert_eq!(classes(hand, board), plain_classes(CardSet::from_iter(hand), board));
        }
    }
}
