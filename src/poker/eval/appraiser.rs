//! What a hand that is given is worth, in any game.

use super::scoring::Scoring;
use super::tables::Key;
use crate::engine::combinations::members;
use crate::poker::card::RANKS;
use crate::poker::game::{BOARD_CARDS, MOST_HOLE_CARDS};
use crate::poker::hand::{best_five, by_rank};
use crate::poker::rules::CATEGORIES;
use crate::poker::{Card, Category, Error, Game, GivenHand, HandShape, Rules, Strength};

/// Values hands of one shape under one set of rules. Its strengths are in the order of its game, so
/// only it can name their categories.
pub(crate) struct Appraiser {
    pub shape: HandShape,
    pub rules: Rules,
    scoring: Scoring,
    /// In the order of the game, from the weakest.
    pub categories: [Category; CATEGORIES],
    /// The common board, in the order in which it was given.
    pub board: Vec<Card>,
    board_key: Key,
}

impl Appraiser {
    pub fn new(game: Game, board: &[Card], rules: Rules) -> Result<Self, Error> {
        let shape = HandShape::new(game, board)?;
        if game.is_short_deck() && rules != Rules::Standard {
            return Err(Error::Size(format!(
                "the {rules} rules are for 52 cards, and {game} has 36"
            )));
        }
        let scoring = Scoring::of(game);
        let (board, board_key) = (board.to_vec(), Key::of(shape.board.iter()));
        Ok(Self { shape, rules, scoring, categories: scoring.categories(), board, board_key })
    }

    #[inline(always)]
    pub fn strength(&self, hand: &GivenHand) -> Strength {
        if self.shape.game.is_omaha() {
            return self.best_in_omaha(hand).0;
        }
        let key = self.board_key + Key::of(*hand.first::<7>());
        let size = self.board.len() + hand.cards().len();
        let cards = || self.shape.board | hand.cards().iter().copied().collect();
        match self.scoring {
            Scoring::Holdem => key.strength(size, self.rules, cards),
            Scoring::ShortDeck(order) => {
                Strength(key.filled_from(size).short_deck_strength(order, cards))
            }
        }
    }

    /// The number of `strength` among all that five cards can have in the game, from 1 for the weakest.
    #[inline]
    pub fn absolute(&self, strength: Strength) -> u16 {
        match self.scoring {
            Scoring::Holdem => strength.absolute(self.rules),
            Scoring::ShortDeck(order) => strength.absolute_in_short_deck(order),
        }
    }

    /// The five cards that give `hand` its `strength`, in the order in which they count.
    #[inline(always)]
    pub fn best_five(&self, hand: &GivenHand, strength: Strength) -> [Card; 5] {
        let playing = if self.shape.game.is_omaha() {
            by_rank(&self.best_in_omaha(hand).1)
        } else {
            by_rank(hand.first::<7>()) | by_rank(&self.board)
        };
        best_five(playing, self.categories[strength.place()])
    }

    /// In hi/lo, the best low of two hole cards and three of the board, if there is one.
    #[inline]
    pub fn low(&self, hand: &GivenHand) -> Option<Low> {
        let (hole, board) = self.shape.game.has_low().then(|| self.hole_and_board(hand))?;
        Low::best(hole, board)
    }

    fn hole_and_board<'a>(&'a self, hand: &'a GivenHand) -> (&'a [Card], &'a [Card]) {
        let (hole, own_board) = hand.cards().split_at(self.shape.game.hole_cards());
        (hole, if own_board.is_empty() { &self.board } else { own_board })
    }

    /// Tries each two hole cards with each three of the board.
    fn best_in_omaha(&self, hand: &GivenHand) -> (Strength, [Card; 5]) {
        let (hole, board) = self.hole_and_board(hand);
        let mut keys = [Key::default(); TWOS.len()];
        let twos = &TWOS[..hole.len() * (hole.len() - 1) / 2];
        for (key, two) in keys.iter_mut().zip(twos) {
            *key = Key::of(two.iter().map(|&nth| hole[nth]));
        }
        let five = |[a, b]: [usize; 2], [c, d, e]: [usize; 3]| {
            [hole[a], hole[b], board[c], board[d], board[e]]
        };
        // The strength, and below it the numbers of its two and its three.
        let mut best = 0;
        for (nth_three, three) in (0..).zip(THREES).take_while(|(_, three)| three[2] < board.len())
        {
            let board_key = Key::of(three.iter().map(|&nth| board[nth]));
            for (nth_two, &key) in (0..).zip(&keys[..twos.len()]) {
                let cards = || five(TWOS[nth_two as usize], three).into_iter().collect();
                let strength = (key + board_key).strength(5, self.rules, cards);
                best = best.max(u32::from(strength.0) << 16 | nth_two << 8 | nth_three);
            }
        }
        let [nth_three, nth_two, ..] = best.to_le_bytes().map(usize::from);
        (Strength((best >> 16) as u16), five(TWOS[nth_two], THREES[nth_three]))
    }
}

/// The ways to choose two hole cards, and three of a board. Those of fewer cards come first.
#[rustfmt::skip]
const TWOS: [[usize; 2]; MOST_HOLE_CARDS * (MOST_HOLE_CARDS - 1) / 2] = [
    [0, 1], [0, 2], [1, 2], [0, 3], [1, 3], [2, 3],
    [0, 4], [1, 4], [2, 4], [3, 4],
    [0, 5], [1, 5], [2, 5], [3, 5], [4, 5],
];
#[rustfmt::skip]
const THREES: [[usize; 3]; BOARD_CARDS * (BOARD_CARDS - 1) / 2] = [
    [0, 1, 2],
    [0, 1, 3], [0, 2, 3], [1, 2, 3],
    [0, 1, 4], [0, 2, 4], [1, 2, 4], [0, 3, 4], [1, 3, 4], [2, 3, 4],
];

/// Five different ranks of eight or under: bit 0 for the ace, and bit 7 for the eight. The smaller
/// number is the better low.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Low(u8);

impl Low {
    /// Of the ranks that only the hole cards have, the lowest two can play, and of those that only the
    /// board has, the lowest three. A rank that both have can come from either.
    fn best(hole: &[Card], board: &[Card]) -> Option<Self> {
        let bit = |card: &Card| 1u8.unbounded_shl(u32::from(card.rank_index() + 1) % RANKS as u32);
        let lowest = |ranks: u8, count| {
            ranks ^ (0..count).fold(ranks, |left, _| left & left.wrapping_sub(1))
        };
        let [hole, board] =
            [hole, board].map(|cards| cards.iter().fold(0, |ranks, card| ranks | bit(card)));
        let playing = lowest(hole & !board, 2) | lowest(board & !hole, 3) | hole & board;
        (playing.count_ones() >= 5).then(|| Self(lowest(playing, 5)))
    }

    /// What ranks lows as other hands are ranked: the greater wins, and any beats none.
    pub fn strength(low: Option<Self>) -> Strength {
        Strength(low.map_or(0, |low| (!low.0).into()))
    }

    /// Its ranks from the highest, as `8632A`.
    pub fn letters(self) -> [u8; 5] {
        let mut letters = [0; 5];
        for (letter, bit) in letters.iter_mut().rev().zip(members(self.0.into())) {
            *letter = b"A2345678"[bit];
        }
        letters
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Stream;
    use crate::poker::CardSet;
    use crate::poker::card::any_cards;
    use crate::poker::eval::plain;
    use proptest::prelude::*;

    const GAMES: [Game; 8] = {
        use Game::*;
        [Holdem, Omaha, Omaha5, Omaha6, Omaha8, BigO, ShortDeck, ShortDeckTrips]
    };

    proptest! {
        #![proptest_config(crate::engine::seeded(400))]

        #[test]
        fn hands_are_valued_as_by_trying_every_five_cards(
            game in prop::sample::select(&GAMES),
            mut cards in any_cards(52..=52),
            board_cards in 3..=5usize,
            is_board_common: bool,
            seed: u64,
        ) {
            cards.retain(|&card| game.deck().contains(card));
            cards.truncate(board_cards + 2 * game.hole_cards());
            Stream::new(seed).shuffle(&mut cards);
            let (board, holes) = cards.split_at(board_cards);
            let (common, own) = if is_board_common { (board, &[][..]) } else { (&[][..], board) };
            let appraiser = Appraiser::new(game, common, Rules::Standard).unwrap();
            let set = |cards: &[Card]| cards.iter().copied().collect::<CardSet>();

            let mut worths = Vec::new();
            for hole in holes.chunks(game.hole_cards()) {
                let mut hands = Vec::new();
                appraiser.shape.add_hand(&[hole, own].concat(), &mut hands).unwrap();
                let hand = hands[0];
                let (hole, board) = (set(hole), set(board));
                let strength = appraiser.strength(&hand);
                let five = set(&appraiser.best_five(&hand, strength));
                let ranking = plain::high(game, hole, board);
                prop_assert_eq!(strength.place(), usize::from(ranking.0));
                prop_assert_eq!(&plain::high(game, five & hole, five & board), &ranking);

                let letter = |pips: &u8| b" A2345678"[usize::from(*pips)];
                let low = plain::low(game, hole, board).map(|pips| pips.iter().map(letter).collect());
                prop_assert_eq!(appraiser.low(&hand).map(|low| low.letters().to_vec()), low);
                worths.push((appraiser.absolute(strength), ranking));
            }
            prop_assert_eq!(worths[0].0.cmp(&worths[1].0), worths[0].1.cmp(&worths[1].1));
        }
    }
}
