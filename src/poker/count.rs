//! The number of hands of each category, by evaluating every one.

use super::eval::tables::Key;
use super::{Card, CardSet, Category, Error, Rules, Strength};
use crate::engine::combinations::{binomial, members, next_subset, nth_subset};
use crate::engine::findings::{Cell, Chart, Findings, Plot, Table, thousands};
use crate::engine::stats::Histogram;
use crate::engine::study::{Study, ensure};
use crate::engine::{Block, Estimate, Experiment};
use serde::{Deserialize, Serialize};

/// The experiment behind `tahur poker count`. A trial is a hand.
///
/// ```
/// use tahur::engine::Run;
/// use tahur::poker::{Category, Count, Rules};
///
/// let tally = Run::new(0).all(&Count::new(5, Rules::Standard)?);
/// assert_eq!((tally.hands(Category::Quads), tally.distinct_strengths()), (624, 7462));
/// # Ok::<(), tahur::poker::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Count {
    cards: usize,
    rules: Rules,
}

impl Count {
    /// Every hand of 5, 6 or 7 cards.
    pub fn new(cards: usize, rules: Rules) -> Result<Self, Error> {
        if (5..=7).contains(&cards) {
            Ok(Self { cards, rules })
        } else {
            Err(Error::Size(format!("a hand has 5, 6 or 7 cards, not {cards}")))
        }
    }
}

/// What a run of [`Count`] found.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct CountTally {
    strengths: Histogram,
}

impl CountTally {
    /// The hands of a category.
    pub fn hands(&self, category: Category) -> u64 {
        self.strengths
            .iter()
            .filter(|&(strength, _)| Strength(strength as u16).category() == category)
            .map(|(_, hands)| hands)
            .sum()
    }

    /// How many different strengths the hands have.
    pub fn distinct_strengths(&self) -> usize {
        self.strengths.iter().count()
    }

    pub(crate) fn frequency(&self, category: Category) -> Option<Estimate> {
        Estimate::proportion(self.hands(category), self.strengths.total())
            .map(|share| share.exact_if(true))
    }
}

impl Experiment for Count {
    type Tally = CountTally;

    fn block_size(&self) -> u64 {
        1 << 19
    }

    fn population(&self) -> Option<u64> {
        Some(binomial(52, self.cards))
    }

    fn run(&self, block: &Block, tally: &mut CountTally) {
        let (mut hand, mut left) = (nth_subset(self.cards, block.trials().start), block.len());
        while left > 0 {
            // The lowest card runs up to the next one, and the others stay.
            let others = hand & (hand - 1);
            let cards = || members(others).map(|card| Card(card as u8));
            let (key, set, lowest) =
                (Key::of(cards()), cards().collect::<CardSet>(), hand.trailing_zeros() as usize);
            let end = (others.trailing_zeros() as usize).min(lowest + left);
            for card in (lowest..end).map(|card| Card(card as u8)) {
                let strength =
                    (key + Key::of([card])).strength(self.cards, self.rules, || set | card.into());
                tally.strengths.add(strength.0.into(), 1);
            }
            (hand, left) = (next_subset(others | 1 << (end - 1)), left - (end - lowest));
        }
    }

    fn merge(&self, total: &mut CountTally, part: CountTally) {
        total.strengths.merge(&part.strengths);
    }
}

impl Study for Count {
    const KIND: &'static str = "poker count";
    const UNIT: &'static str = "hands";
    type Parameters = Self;

    fn parameters(&self) -> Self {
        self.clone()
    }

    fn from_parameters(count: Self) -> Result<Self, String> {
        Self::new(count.cards, count.rules).map_err(|error| error.to_string())
    }

    fn verify(&self, tally: &CountTally, trials: u64) -> Result<(), String> {
        ensure(tally.strengths.total() == trials, "its counts do not add up")
    }

    fn findings<'a>(&'a self, tally: &'a CountTally) -> Findings<'a> {
        let title = format!("Poker: hands of {} cards", self.cards);
        let mut findings = Findings::new(title, [("rules", self.rules.to_string())]);
        let distinct = Some(tally.distinct_strengths()).filter(|&distinct| distinct > 0);
        findings.labels.extend(distinct.map(|distinct| ("distinct values", thousands(distinct))));
        let rows = Category::ALL.map(|category| {
            vec![
                category.name().into(),
                tally.hands(category).into(),
                Cell::share(tally.frequency(category)),
            ]
        });
        for (category, row) in Category::ALL.iter().zip(&rows) {
            findings.measure(
                category.name(),
                [("hands", row[1].clone()), ("frequency", row[2].clone())],
            );
        }
        findings.files.push(Table::new(
            "categories",
            ["category", "hands"],
            rows.iter().map(|row| row[..2].to_vec()),
        ));
        findings.views.push(Table::new("Categories", ["category", "hands", "frequency"], rows));
        findings.charts = Box::new(|| {
            vec![category_chart(
                "Frequency of each category",
                "share of hands",
                true,
                [("exact", &|category| tally.frequency(category))],
            )]
        });
        findings
    }
}

type PerCategory<'a> = &'a dyn Fn(Category) -> Option<Estimate>;

/// A chart with a row for each category.
pub(super) fn category_chart<const N: usize>(
    title: &str,
    x_label: &'static str,
    log_x: bool,
    series: [(&str, PerCategory); N],
) -> Chart {
    let series =
        series.map(|(name, value)| (name.to_owned(), Category::ALL.map(value).to_vec())).to_vec();
    let names = Category::ALL.map(|category| category.to_string()).to_vec();
    Chart {
        title: title.into(),
        x_label,
        y_label: "category",
        plot: Plot::Points { names, series, log_x },
    }
}
