//! The built-in kinds of run, each under the name of its command.

use super::Storable;
use super::any::Kind;
use super::sweep::Plan;
use crate::{camicia, poker, slots};

const BUILT_IN: [Kind; 9] = [
    Kind::of::<camicia::Stats>(),
    Kind::of::<camicia::Search>(),
    Kind::of::<camicia::Loops>(),
    Kind::of::<poker::Count>(),
    Kind::of::<poker::Stats>(),
    Kind::of::<poker::Equity>(),
    Kind::of::<poker::Hits>(),
    Kind::of::<slots::Stats>(),
    Kind::of::<Plan>(),
];

pub(super) fn built_in(name: &str) -> Option<Kind> {
    BUILT_IN.into_iter().find(|kind| kind.name == name)
}

impl Storable for camicia::Stats {
    const KIND: &'static str = "camicia stats";
    const UNIT: &'static str = "deals";
}

impl Storable for camicia::Search {
    const KIND: &'static str = "camicia search";
    const UNIT: &'static str = "deals";
    const KEEPS_TIME: bool = true;

    fn pooled_with(&self, other: &Self) -> Option<Self> {
        self.pool(other)
    }
}

impl Storable for camicia::Loops {
    const KIND: &'static str = "camicia loops";
    const UNIT: &'static str = "rounds";
    const KEEPS_TIME: bool = true;
}

impl Storable for poker::Count {
    const KIND: &'static str = "poker count";
    const UNIT: &'static str = "hands";
}

impl Storable for poker::Stats {
    const KIND: &'static str = "poker stats";
    const UNIT: &'static str = "deals";
}

impl Storable for poker::Equity {
    const KIND: &'static str = "poker equity";

    /// A trial of an enumeration stands for many deals, such as all those on one board.
    fn unit(&self) -> &'static str {
        if self.is_exact() { "sets of deals" } else { Self::UNIT }
    }

    /// Another spelling of the same ranges is the same experiment.
    fn is_equivalent(&self, other: &Self) -> bool {
        self.has_the_trials_of(other)
    }
}

impl Storable for poker::Hits {
    const KIND: &'static str = "poker hits";
    const UNIT: &'static str = "boards";

    /// Another spelling of the same range is the same experiment.
    fn is_equivalent(&self, other: &Self) -> bool {
        self == other
    }
}

impl Storable for slots::Stats {
    const KIND: &'static str = "slots stats";
    const UNIT: &'static str = "days";
}
