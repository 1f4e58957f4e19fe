//! How a range hits a board, or all the flops: its weight in each [`HandClass`].

use super::class::{Classifier, HandClass, Hit};
use super::equity::situation::check_board;
use super::game::FLOP_CARDS;
use super::range::combo::Combo;
use super::symmetry::Symmetry;
use super::{CardSet, Error, Game, Range};
use crate::engine::combinations::{binomial, members, subsets};
use crate::engine::{Block, Experiment, TallyError};
use serde::{Deserialize, Serialize};

/// The experiment behind `tahur poker hits`. A trial is a board.
///
/// ```
/// use tahur::engine::Run;
/// use tahur::poker::{CardSet, HandClass, Hits};
///
/// let hits = Hits::new("QQ+,AK".parse()?, "Ks8h7h".parse()?, CardSet::EMPTY)?;
/// assert_eq!(Run::new(0).all(&hits).share(HandClass::TopPair), Some(12.0 / 27.0));
/// # Ok::<(), tahur::poker::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "StoredHits", into = "StoredHits")]
pub struct Hits {
    pub(crate) range: Range,
    pub(crate) board: CardSet,
    pub(crate) dead: CardSet,
    /// The hands that the board and the dead cards leave.
    pub(crate) combos: Vec<Combo>,
}

impl Hits {
    /// A Hold'em range on a board of three to five cards, or on every flop if `board` is empty.
    pub fn new(range: Range, board: CardSet, dead: CardSet) -> Result<Self, Error> {
        if range.hand_size() != 2 {
            return Err(Self::not_holdem(range.hand_size()));
        }
        let out = check_board(Game::Holdem, board, dead)?;
        if (1..FLOP_CARDS).contains(&board.len()) {
            let cards = board.len();
            return Err(Error::Size(format!(
                "hits need a board of 3 to 5 cards, not {cards}, or none for all the flops"
            )));
        }
        let hits = Self { combos: range.apart_from(out).copied().collect(), range, board, dead };
        if hits.combos.is_empty() {
            let reason = "needs a card that is on the board or dead";
            return Err(Error::Conflict(format!(
                "every hand of {} {reason}",
                hits.range.abridged()
            )));
        }
        if hits.boards_of_a_hand() == 0 {
            let dead = dead.len();
            return Err(Error::Size(format!("{dead} dead cards leave too few for a flop")));
        }
        Ok(hits)
    }

    /// The refusal of hands of so many `cards`.
    pub(crate) fn not_holdem(cards: usize) -> Error {
        Error::Size(format!("hits are for Hold'em, where a hand has 2 cards, not {cards}"))
    }

    fn deck(&self) -> CardSet {
        CardSet::DECK - self.board - self.dead
    }

    fn to_come(&self) -> usize {
        FLOP_CARDS.saturating_sub(self.board.len())
    }

    fn boards_of_a_hand(&self) -> u64 {
        binomial(self.deck().len() - 2, self.to_come())
    }

    /// The weight of the range, once the board and the dead cards are out.
    pub(crate) fn weight(&self) -> u64 {
        self.combos.iter().map(|combo| combo.weight).sum()
    }

    /// The weight of the range in each [`Hit`] on `board`.
    fn weights_on(&self, board: CardSet) -> [u64; Hit::COUNT] {
        let classifier = Classifier::new(board);
        let mut weights = [0; Hit::COUNT];
        for combo in self.combos.iter().filter(|combo| !combo.set.overlaps(board)) {
            weights[classifier.hit(combo).index()] += combo.weight;
        }
        weights
    }
}

/// What a run of [`Hits`] found.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct HitsTally {
    /// For each class, the weight of its hands, added up over the boards.
    classes: [u128; HandClass::COUNT],
}

impl HitsTally {
    /// The share of the range that is in a class, by weight. `None` until a hand has met a board.
    pub fn share(&self, class: HandClass) -> Option<f64> {
        let all = self.weight().filter(|&all| all > 0)?;
        Some(self.classes[class as usize] as f64 / all as f64)
    }

    /// `None` if it overflows, as only a damaged tally's can.
    fn weight(&self) -> Option<u128> {
        let mut made = self.classes[..HandClass::MADE.len()].iter();
        made.try_fold(0u128, |all, &weight| all.checked_add(weight))
    }
}

impl Experiment for Hits {
    type Tally = HitsTally;

    fn block_size(&self) -> u64 {
        1 << 11
    }

    fn population(&self) -> Option<u64> {
        Some(binomial(self.deck().len(), self.to_come()))
    }

    /// Of the flops that differ only in suits that nothing tells apart, one is played.
    fn run(&self, block: &Block, tally: &mut HitsTally) {
        let symmetry = Symmetry::new(|swap| {
            swap.keeps(self.board) && swap.keeps(self.dead) && swap.keeps_combos(&self.combos)
        });
        let deck = Vec::from_iter(self.deck().iter());
        let mut by_hit = [0; Hit::COUNT];
        for subset in subsets(self.to_come(), block.trials().start).take(block.len()) {
            let board = self.board | members(subset).map(|nth| deck[nth]).collect();
            let times = symmetry.orbit(&board.suits());
            if times > 0 {
                for (total, weight) in by_hit.iter_mut().zip(self.weights_on(board)) {
                    *total += u128::from(times) * u128::from(weight);
                }
            }
        }
        for (hit, weight) in Hit::all().zip(by_hit) {
            for class in HandClass::all().filter(|&class| hit.is_in(class)) {
                tally.classes[class as usize] += weight;
            }
        }
    }

    fn merge(&self, total: &mut HitsTally, part: HitsTally) {
        for (total, part) in total.classes.iter_mut().zip(part.classes) {
            *total += part;
        }
    }

    fn check(&self, tally: &HitsTally, trials: u64) -> Result<(), TallyError> {
        let whole = u128::from(self.weight()) * u128::from(self.boards_of_a_hand());
        let is_finished = Some(trials) == self.population();
        let adds_up = |all: u128| {
            (all == whole || all < whole && !is_finished)
                && tally.classes.iter().all(|&weight| weight <= all)
        };
        TallyError::unless_counts(tally.weight().is_some_and(adds_up))
    }
}

/// The parameters of a stored run.
#[derive(Serialize, Deserialize)]
struct StoredHits {
    range: String,
    board: String,
    dead: String,
}

impl From<Hits> for StoredHits {
    fn from(Hits { range, board, dead, .. }: Hits) -> Self {
        Self { range: range.to_string(), board: board.to_string(), dead: dead.to_string() }
    }
}

impl TryFrom<StoredHits> for Hits {
    type Error = Error;

    fn try_from(stored: StoredHits) -> Result<Self, Error> {
        Self::new(stored.range.parse()?, stored.board.parse()?, stored.dead.parse()?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Run;
    use crate::poker::class::plain_classes;

    fn hits(range: &str, board: &str, dead: &str) -> Result<Hits, Error> {
        Hits::new(range.parse()?, board.parse()?, dead.parse()?)
    }

    #[test]
    fn every_hand_counts_by_its_weight_on_every_board_that_it_allows() {
        let low_cards = "2c2d2h2s3c3d3h3s4c4d4h4s5c5d5h5s6c6d6h6s7c7d7h7s8c8d8h8s";
        for (range, board, dead) in [
            ("AKs:0.25,99", "", low_cards),
            ("AhKh,T9s:0.312345678901,JJ", "", &format!("{low_cards}Qs")),
            ("random,A*:0.5", "9c9d6s5s", "Ah"),
            ("30%", "Ks8h7h6hKd", ""),
        ] {
            let hits = hits(range, board, dead).unwrap();
            let deck = Vec::from_iter(hits.deck().iter());
            let mut expected = HitsTally::default();
            let boards = hits.population().unwrap();
            for subset in subsets(hits.to_come(), 0).take(boards as usize) {
                let board = hits.board | members(subset).map(|nth| deck[nth]).collect();
                for combo in hits.range.apart_from(board | hits.dead) {
                    for class in plain_classes(combo.set, board) {
                        expected.classes[class as usize] += u128::from(combo.weight);
                    }
                }
            }
            assert_eq!(Run::new(0).threads(1).all(&hits), expected, "{range}");
            assert_eq!(hits.check(&expected, boards), Ok(()));
            expected.classes[0] += 1;
            assert_eq!(hits.check(&expected, boards), Err(TallyError::Counts));
        }
    }

    #[test]
    fn what_cannot_be_dealt_is_refused() {
        let all_but_four = (CardSet::DECK - "AhKh2c3c".parse().unwrap()).to_string();
        for (range, board, dead, cause) in [
            ("AK", "Ks8h", "", "3 to 5 cards, not 2"),
            ("AhKh", "Ah8h2c", "", "every hand of AhKh"),
            ("AK", "Ks8h2c", "2c", "2c is used twice"),
            ("AK", "", &all_but_four, "too few for a flop"),
        ] {
            let refusal = hits(range, board, dead).unwrap_err().to_string();
            assert!(refusal.contains(cause), "{refusal}");
        }
    }
}
