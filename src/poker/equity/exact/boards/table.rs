//! All the deals of the hands, on one board after another.
//!
//! ```text
//!   evaluate each hand of each range
//!   for each way to deal the listed players, who are all but one:
//!       count the hands of the last that are weaker than their best, equal, and stronger
//! ```

use super::shown::{Ranges, Shown};
use super::widest::{CountedRange, Opponents};
use crate::engine::combinations::members;
use crate::engine::simd::vectorize;
use crate::engine::{Block, Watch};
use crate::poker::equity::spot::Spot;
use crate::poker::equity::sums::Sums;
use crate::poker::rules::CATEGORIES;
use crate::poker::{Card, CardSet};
use std::ops::Range;

/// The steps between looks at the clock.
const STEPS_UNWATCHED: u32 = 256;

/// Who is listed and who is counted.
#[derive(Clone, Debug)]
pub(super) struct Roles {
    /// The widest last, where the inner loop is.
    pub listed: Vec<usize>,
    pub counted: usize,
    /// The listed player by whose hands the deals are broken down.
    split: Option<usize>,
    /// Whether the weight of the listed players' deals outgrows 64 bits. The hands of all but the
    /// last of them are then weighed apart, as a float.
    pub is_heavy: bool,
}

impl Roles {
    pub fn of(spot: &Spot) -> Self {
        let mut listed: Vec<_> = (0..spot.players()).collect();
        listed.sort_by_key(|&player| spot.combos()[player].len());
        // A range that is broken down must be gone through.
        let split = spot.split_player();
        let counted =
            listed.remove(listed.len() - 1 - usize::from(listed.last() == split.as_ref()));
        let weight = |&player: &usize| spot.combos()[player].iter().map(|combo| combo.weight).sum();
        let is_heavy = listed.iter().map(weight).try_fold(1, u64::checked_mul).is_none();
        Self { listed, counted, split, is_heavy }
    }
}

/// The hands of the first few listed players.
#[derive(Clone, Copy)]
struct ListedHands {
    taken: CardSet,
    weight: u64,
    best: u16,
    /// A bit for each player who has the best.
    leaders: u64,
    /// The cards of the player who is broken down, once they are dealt.
    split_hand: [Card; 2],
}

impl ListedHands {
    const EMPTY: Self =
        Self { taken: CardSet::EMPTY, weight: 1, best: 0, leaders: 0, split_hand: [Card(0); 2] };

    #[inline(always)]
    fn with(self, player: usize, hand: &Shown, roles: &Roles) -> Self {
        let best = self.best.max(hand.strength);
        let still_leading = if self.best == best { self.leaders } else { 0 };
        Self {
            taken: self.taken | hand.set,
            weight: self.weight * hand.weight,
            best,
            leaders: still_leading | u64::from(hand.strength == best) << player,
            split_hand: if roles.split == Some(player) { hand.cards() } else { self.split_hand },
        }
    }
}

/// The hands of the first `fixed` listed players, as the digits of `number`. A digit is a place
/// among the hands that the board allows, in the base of the whole range.
#[derive(Clone, Copy)]
struct FixedHands {
    fixed: usize,
    number: u64,
}

pub(super) struct DealsOnBoard<'a> {
    spot: &'a Spot,
    roles: &'a Roles,
    block: &'a Block,
    ranges: Ranges,
    /// For each player, the hands that the board allows.
    hands: Vec<Vec<Shown>>,
    widest: CountedRange,
    /// The cards of the deal so far, two for each listed player.
    cards: Vec<Card>,
    /// The boards that this one stands for, times the weight of the hands that are weighed apart.
    times: f64,
    watch: Watch<'a>,
    pub sums: Sums,
}

impl<'a> DealsOnBoard<'a> {
    pub fn new(spot: &'a Spot, roles: &'a Roles, block: &'a Block) -> Self {
        Self {
            spot,
            roles,
            block,
            ranges: Ranges::of(spot),
            hands: vec![Vec::new(); spot.players()],
            widest: CountedRange::new(),
            cards: vec![Card(0); 2 * roles.listed.len()],
            times: 0.0,
            watch: Watch::new(block, STEPS_UNWATCHED),
            sums: spot.sums(),
        }
    }

    /// Adds deals on `board`, `times` over. Each of `starts` numbers the hands of the first `fixed`
    /// listed players, and stands for all the deals with those.
    pub fn add(&mut self, board: CardSet, times: u32, fixed: usize, starts: Range<u64>) {
        self.times = times.into();
        vectorize!(self.block.backend, _ => {
            self.ranges.show(board, &mut self.hands);
            self.widest.start(&self.hands[self.roles.counted]);
        });
        for start in starts {
            self.deal(0, ListedHands::EMPTY, FixedHands { fixed, number: start });
        }
        self.add_counted_hands();
        self.sums.end_board(board);
    }

    /// Adds the categories of the counted player, in the deals that its hands have met.
    fn add_counted_hands(&mut self) {
        let mut by_place = ByPlace::default();
        for (nth, hand) in self.hands[self.roles.counted].iter().enumerate() {
            by_place.add(nth, hand, float(hand.weight) * self.widest.met_by(hand) as f64);
        }
        by_place.add_to(&mut self.sums, self.roles.counted, self.times);
    }

    /// Goes on from `deal` with the `nth` listed player. Returns the weight of the deals added.
    fn deal(&mut self, nth: usize, deal: ListedHands, mut start: FixedHands) -> f64 {
        let player = self.roles.listed[nth];
        let hands = std::mem::take(&mut self.hands[player]);
        let mut choices = &hands[..];
        if nth < start.fixed {
            let in_range = self.spot.combos()[player].len() as u64;
            let chosen = (start.number % in_range) as usize;
            start.number /= in_range;
            choices = hands.get(chosen..=chosen).unwrap_or_default();
        }
        let mut added = 0.0;
        if nth + 1 == self.roles.listed.len() {
            added = vectorize!(self.block.backend, _ => self.complete(player, deal, choices));
        } else {
            for hand in choices.iter().filter(|hand| !hand.set.overlaps(deal.taken)) {
                self.cards[2 * nth..][..2].copy_from_slice(&hand.cards());
                if self.watch.is_abandoned() {
                    break;
                }
                let longer = deal.with(player, hand, self.roles);
                let weight = match self.roles.is_heavy {
                    true => self.deal_weighed_apart(nth + 1, longer, start),
                    false => self.deal(nth + 1, longer, start),
                };
                self.sums.add_category(player, hand.place(), weight);
                added += weight;
            }
        }
        self.hands[player] = hands;
        added
    }

    /// The same, with the weight of `deal` as a factor of all that is added.
    fn deal_weighed_apart(&mut self, nth: usize, deal: ListedHands, start: FixedHands) -> f64 {
        let times = self.times;
        self.times *= float(deal.weight);
        let added = self.deal(nth, ListedHands { weight: 1, ..deal }, start);
        self.add_counted_hands();
        self.widest.forget_meetings(&self.hands[self.roles.counted]);
        self.times = times;
        added
    }

    /// Deals each of `hands` to the last listed player. Returns the weight of the deals added.
    #[inline(always)]
    fn complete(&mut self, player: usize, deal: ListedHands, hands: &[Shown]) -> f64 {
        // The loops over the cards unroll where their number is known.
        match self.cards[..] {
            [_, _] => self.complete_with(&mut [Card(0); 2], player, deal, hands),
            [a, b, _, _] => self.complete_with(&mut [a, b, a, b], player, deal, hands),
            _ => self.complete_with(&mut self.cards.clone(), player, deal, hands),
        }
    }

    #[inline(always)]
    fn complete_with(
        &mut self,
        cards: &mut [Card],
        player: usize,
        so_far: ListedHands,
        hands: &[Shown],
    ) -> f64 {
        let each = self.times * so_far.weight as f64;
        let is_broken_down = self.roles.split == Some(player);
        let own = cards.len() - 2;
        let is_alone = own == 0;
        // By whether the hand is behind the best so far, level with it, or ahead.
        let mut by_standing = [Meetings::default(); 3];
        let mut by_place = ByPlace::default();
        for (nth, hand) in hands.iter().enumerate() {
            if !is_alone && hand.set.overlaps(so_far.taken) {
                continue;
            }
            cards[own..].copy_from_slice(&hand.cards());
            let best = if is_alone { hand.strength } else { so_far.best.max(hand.strength) };
            let opponents = self.widest.meet(cards, hand, best, so_far.weight * hand.weight);
            let meetings = Meetings::of(opponents, hand.weight);
            let standing = usize::from(hand.strength == best) + usize::from(so_far.best < best);
            by_standing[if is_alone { 2 } else { standing }].add(meetings);
            by_place.add(nth, hand, meetings.all);
            if is_broken_down {
                self.add_to_part(so_far.with(player, hand, self.roles), meetings, each);
            }
        }
        by_place.add_to(&mut self.sums, player, each);

        let own_bit = 1 << player;
        let leaders = [so_far.leaders, so_far.leaders | own_bit, own_bit];
        for (leaders, meetings) in leaders.into_iter().zip(by_standing) {
            self.settle(leaders, meetings, each);
            if !is_broken_down {
                self.add_to_part(ListedHands { leaders, ..so_far }, meetings, each);
            }
        }
        each * by_standing.iter().map(|meetings| meetings.all).sum::<f64>()
    }

    /// Shares out the pots of `meetings`, so many `times`.
    fn settle(&mut self, leaders: u64, meetings: Meetings, times: f64) {
        let ways = leaders.count_ones() as usize;
        for leader in members(leaders) {
            self.sums.add_pot(leader, ways, times * meetings.weaker);
            self.sums.add_pot(leader, ways + 1, times * meetings.equal);
        }
        self.sums.add_pot(self.roles.counted, ways + 1, times * meetings.equal);
        self.sums.add_pot(self.roles.counted, 1, times * meetings.stronger);
    }

    /// Adds `meetings`, so many `times`, to the part of `deal`, if a range is broken down.
    #[inline(always)]
    fn add_to_part(&mut self, deal: ListedHands, meetings: Meetings, times: f64) {
        let Some(split) = self.roles.split else { return };
        let Some(part) = self.sums.part(deal.split_hand) else { return };
        part[0] += times * meetings.all;
        if deal.leaders >> split & 1 == 1 {
            let ways = deal.leaders.count_ones() as usize;
            part[ways] += times * meetings.weaker;
            part[ways + 1] += times * meetings.equal;
        }
    }
}

/// A player's deals in each category. Neighbouring hands are mostly in the same, so they take turns
/// at several sums and do not wait for each other.
#[derive(Default)]
struct ByPlace([[f64; 4]; CATEGORIES]);

impl ByPlace {
    #[inline(always)]
    fn add(&mut self, nth: usize, hand: &Shown, weight: f64) {
        self.0[hand.place()][nth % 4] += weight;
    }

    #[inline(always)]
    fn add_to(&self, sums: &mut Sums, player: usize, times: f64) {
        for (place, weights) in self.0.iter().enumerate() {
            sums.add_category(player, place, times * weights.iter().sum::<f64>());
        }
    }
}

/// The weight of whole deals, by how the counted player's hand fares against the best other.
#[derive(Clone, Copy, Default)]
struct Meetings {
    weaker: f64,
    equal: f64,
    stronger: f64,
    all: f64,
}

impl Meetings {
    #[inline(always)]
    fn of(opponents: Opponents, weight: u64) -> Self {
        let Opponents { weaker, equal, stronger } = opponents;
        let [weaker, equal, stronger, all] = [weaker, equal, stronger, weaker + equal + stronger]
            .map(|hands| float(weight) * float(hands));
        Self { weaker, equal, stronger, all }
    }

    #[inline(always)]
    fn add(&mut self, other: Self) {
        self.weaker += other.weaker;
        self.equal += other.equal;
        self.stronger += other.stronger;
        self.all += other.all;
    }
}

/// A range's weight is far below 2^63, and signed numbers convert faster.
#[inline(always)]
fn float(weight: u64) -> f64 {
    weight as i64 as f64
}
