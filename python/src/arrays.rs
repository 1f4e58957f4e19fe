//! Arrays of hands and deals, through the kernels and back.
//!
//! The package allocates the results, since NumPy asks for huge pages and so fills them faster.

use crate::{check_environment, columns, refusal};
use numpy::{PyReadonlyArray2, PyReadwriteArray1, PyUntypedArrayMethods};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use tahur::camicia::{Card, Deal, Notation, Outcome, Seat, play_many};
use tahur::input::deals;

/// The most deals that are played together, which keeps their cards in the cache.
const MOST_AT_ONCE: usize = 1 << 13;
/// A game's length grows about as the cube of its cards. This much of that is under a second.
const WORK_AT_ONCE: usize = 1 << 35;

#[pyfunction]
pub fn strengths(
    py: Python,
    cards: PyReadonlyArray2<u8>,
    mut strengths: PyReadwriteArray1<u16>,
) -> PyResult<()> {
    check_environment()?;
    let cards_in_a_hand = cards.shape()[1];
    let (cards, strengths) = (cards.as_slice()?, strengths.as_slice_mut()?);
    py.detach(|| tahur::poker::strengths(cards, cards_in_a_hand, strengths)).map_err(refusal)
}

/// An `Outcomes` of `camicia.py`: an entry for each deal, of which the periods are left as they are
/// for a game that ends.
#[derive(FromPyObject)]
pub struct Outcomes<'py> {
    cards: PyReadwriteArray1<'py, i64>,
    tricks: PyReadwriteArray1<'py, i64>,
    /// The code point of `A` or `B`, or 0 for a loop.
    winner: PyReadwriteArray1<'py, u32>,
    period_cards: PyReadwriteArray1<'py, f64>,
    period_tricks: PyReadwriteArray1<'py, f64>,
}

impl Outcomes<'_> {
    /// Fills the rows from `first` on, without the GIL, and then looks for Ctrl-C.
    fn fill<I: Iterator<Item = Outcome>>(
        &mut self,
        py: Python,
        first: usize,
        play: impl FnOnce() -> I + Send,
    ) -> PyResult<()> {
        let cards = self.cards.as_slice_mut()?;
        let tricks = self.tricks.as_slice_mut()?;
        let winner = self.winner.as_slice_mut()?;
        let period_cards = self.period_cards.as_slice_mut()?;
        let period_tricks = self.period_tricks.as_slice_mut()?;
        let write = |(row, outcome): (usize, Outcome)| {
            cards[row] = outcome.cards as i64;
            tricks[row] = outcome.tricks as i64;
            winner[row] = match outcome.winner() {
                Some(seat) => u32::from('A') + u32::from(seat == Seat::B),
                None => 0,
            };
            if let Some(period) = outcome.period() {
                (period_cards[row], period_tricks[row]) = (period.0 as f64, period.1 as f64);
            }
        };
        py.detach(|| (first..).zip(play()).for_each(write));
        py.check_signals()
    }
}

/// Plays rows of penalties, each cut in halves. Returns whether all of them are cards, and stops if not.
#[pyfunction]
pub fn play_decks(
    py: Python,
    decks: PyReadonlyArray2<u8>,
    mut outcomes: Outcomes,
) -> PyResult<bool> {
    check_environment()?;
    let size = decks.shape()[1];
    let half = size.div_ceil(2);
    let blank = vec![Card::Number; size];
    Deal::new(&blank[..half], &blank[half..]).map_err(refusal)?;

    let at_once = deals_at_once(size);
    let mut cards = Vec::new();
    for (first, penalties) in (0..).step_by(at_once).zip(decks.as_slice()?.chunks(at_once * size)) {
        if penalties.iter().fold(0, |most, &penalty| penalty.max(most)) > Card::Ace.penalty() as u8
        {
            return Ok(false);
        }
        cards.clear();
        cards.extend(penalties.iter().map(|&penalty| card_of(penalty)));
        let hands = cards.chunks_exact(size).map(|deck| deck.split_at(half));
        outcomes.fill(py, first, || play_many(hands))?;
    }
    Ok(true)
}

/// Plays deals that are written out, and returns each as a CSV file has it.
#[pyfunction]
pub fn play_texts<'py>(
    py: Python<'py>,
    texts: Vec<PyBackedStr>,
    are_digits: Option<bool>,
    mut outcomes: Outcomes,
) -> PyResult<Bound<'py, PyAny>> {
    check_environment()?;
    let notation = are_digits.map(|digits| if digits { Notation::Digits } else { Notation::Ranks });
    let read = |(number, text): (usize, &PyBackedStr)| {
        deals::from_text(text, notation).map_err(|error| refusal(format!("deal {number}: {error}")))
    };
    let deals: Vec<Deal> = py.detach(|| (1..).zip(&texts).map(read).collect::<PyResult<_>>())?;

    let largest = deals.iter().map(|deal| deal.a().len() + deal.b().len()).max();
    let at_once = deals_at_once(largest.unwrap_or(1));
    for (first, deals) in (0..).step_by(at_once).zip(deals.chunks(at_once)) {
        outcomes.fill(py, first, || play_many(deals.iter().map(|deal| (deal.a(), deal.b()))))?;
    }
    let spelt = py.detach(|| Vec::from_iter(deals.iter().map(|deal| format!("{deal:#}"))));
    columns::of_texts(py, &spelt)
}

fn deals_at_once(cards: usize) -> usize {
    (WORK_AT_ONCE / cards.saturating_pow(3)).clamp(1, MOST_AT_ONCE)
}

fn card_of(penalty: u8) -> Card {
    match penalty {
        0 => Card::Number,
        1 => Card::Jack,
        2 => Card::Queen,
        3 => Card::King,
        _ => Card::Ace,
    }
}
