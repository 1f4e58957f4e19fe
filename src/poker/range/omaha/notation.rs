//! An Omaha range in few words, found from its hands.
//!
//! Each hand is written as the widest of these whose hands all have its weight:
//!
//! ```text
//!   AA          some ranks, with any other cards
//!   AAKQ        all its ranks
//!   AxAyKxQy    its ranks, and which of them share a suit
//!   AsAhKsQh    the hand
//! ```

use super::OmahaHands;
use super::suit_class::SuitClass;
use crate::engine::combinations::members;
use crate::poker::card::RANKS;
use crate::poker::game::MOST_HOLE_CARDS;
use crate::poker::range::weight;
use crate::poker::{Card, CardSet, Notation};
use rustc_hash::FxHashMap;

/// The weight of each group of hands that a range has in full and with one weight, by its key.
type EvenGroups = FxHashMap<u64, u64>;

/// Text that reads back as `hands`. The heaviest come first.
pub(in crate::poker::range) fn short_notation(hands: &OmahaHands) -> String {
    if let OmahaHands::Any { .. } = hands {
        return "random".into();
    }
    let mut words = words(hands);
    words.sort_unstable();
    let mut terms = Vec::new();
    for alike in words.chunk_by(|one, other| one.weight == other.weight).rev() {
        let list = Vec::from_iter(alike.iter().rev().map(|word| &word.text[..])).join(",");
        let needs_parentheses = alike.len() > 1 && alike[0].weight != weight::FULL;
        let list = if needs_parentheses { format!("({list})") } else { list };
        terms.push(weight::weighted(list, alike[0].weight));
    }
    terms.join(",")
}

/// They sort by weight, and then by their cards.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct WeightedWord {
    weight: u64,
    highest_first: [Option<Card>; MOST_HOLE_CARDS],
    text: String,
}

impl WeightedWord {
    /// Each card is written as its rank, and what `suit_letter` gives for its suit.
    fn new(cards: CardSet, weight: u64, mut suit_letter: impl FnMut(u8) -> Option<char>) -> Self {
        let mut highest_first = [None; MOST_HOLE_CARDS];
        let mut text = String::with_capacity(2 * MOST_HOLE_CARDS);
        for (place, card) in highest_first.iter_mut().zip(cards.highest_first()) {
            *place = Some(card);
            text.push(Notation::English.rank_letter(card.rank_index()));
            text.extend(suit_letter(card.suit_index()));
        }
        if text.is_empty() {
            text.push('*');
        }
        Self { weight, highest_first, text }
    }

    fn of_class(class: SuitClass, weight: u64) -> Self {
        let mut variables = "xyzw".chars();
        let mut letters = [None; 4];
        Self::new(class.example(), weight, |suit| {
            let letter = &mut letters[usize::from(suit)];
            *letter = letter.or_else(|| variables.next());
            *letter
        })
    }
}

fn words(hands: &OmahaHands) -> Vec<WeightedWord> {
    let by_ranks = even_groups(
        &mut hands.iter(),
        |hand| RankCounts::of(hand).0,
        |ranks| RankCounts(ranks).hands(),
    );
    let others =
        || hands.iter().filter(|&(hand, _)| !by_ranks.contains_key(&RankCounts::of(hand).0));
    let class_key = |hand| SuitClass::of(hand).example().0;
    let by_suits = even_groups(&mut others(), class_key, |key| SuitClass::of(CardSet(key)).len());

    let mut words = Vec::new();
    for (hand, weight) in others() {
        let class = SuitClass::of(hand);
        if !by_suits.contains_key(&class.example().0) {
            words.push(WeightedWord::new(hand, weight, |suit| {
                Some(b"cdhs"[usize::from(suit)].into())
            }));
        } else if hand == class.example() {
            words.push(WeightedWord::of_class(class, weight));
        }
    }
    add_widest_ranks(by_ranks, &mut words);
    words
}

/// The groups are the hands with one `key`, and there are `size` of those in a deck.
fn even_groups(
    hands: &mut dyn Iterator<Item = (CardSet, u64)>,
    key: fn(CardSet) -> u64,
    size: fn(u64) -> usize,
) -> EvenGroups {
    // The weight of a group's first hand, and how many have it.
    let mut groups = FxHashMap::<u64, (u64, usize)>::default();
    for (hand, weight) in hands {
        let (first, count) = groups.entry(key(hand)).or_insert((weight, 0));
        *count += usize::from(weight == *first);
    }
    let even = groups.into_iter().filter(|&(key, (_, count))| count == size(key));
    even.map(|(key, (weight, _))| (key, weight)).collect()
}

/// Adds words for the `groups` by ranks, each with as few ranks as can stand for it.
fn add_widest_ranks(mut groups: EvenGroups, words: &mut Vec<WeightedWord>) {
    while !groups.is_empty() {
        let mut wider = EvenGroups::default();
        for (&ranks, &weight) in &groups {
            let has_weight = |ranks: RankCounts| groups.get(&ranks.0) == Some(&weight);
            let mut is_widest = true;
            for fewer in RankCounts(ranks).with_one_fewer() {
                if fewer.with_one_more().all(has_weight) {
                    wider.insert(fewer.0, weight);
                    is_widest = false;
                }
            }
            if is_widest {
                words.push(WeightedWord::new(RankCounts(ranks).example(), weight, |_| None));
            }
        }
        groups = wider;
    }
}

/// How many cards there are of each rank, in four bits to a rank.
#[derive(Clone, Copy)]
struct RankCounts(u64);

impl RankCounts {
    fn of(hand: CardSet) -> Self {
        Self(members(hand.0).map(|bit| Self::one(bit % 16)).sum())
    }

    fn one(rank: usize) -> u64 {
        1 << (4 * rank)
    }

    fn count(self, rank: usize) -> u8 {
        (self.0 >> (4 * rank) & 0xf) as u8
    }

    /// The number of hands that have just these ranks.
    fn hands(self) -> usize {
        const WAYS_TO_CHOOSE_SUITS: [usize; 5] = [1, 4, 6, 4, 1];

        (0..RANKS).map(|rank| WAYS_TO_CHOOSE_SUITS[usize::from(self.count(rank))]).product()
    }

    /// One of those, with the highest suits.
    fn example(self) -> CardSet {
        let of_rank =
            |rank| (4 - self.count(rank)..4).map(move |suit| Card::from_indices(rank as u8, suit));
        (0..RANKS).flat_map(of_rank).collect()
    }

    fn with_one_fewer(self) -> impl Iterator<Item = Self> {
        let held = (0..RANKS).filter(move |&rank| self.count(rank) > 0);
        held.map(move |rank| Self(self.0 - Self::one(rank)))
    }

    fn with_one_more(self) -> impl Iterator<Item = Self> {
        let left = (0..RANKS).filter(move |&rank| self.count(rank) < 4);
        left.map(move |rank| Self(self.0 + Self::one(rank)))
    }
}
