//! Which built-in policy a name stands for.

/// A built-in policy, with a parameter that has been checked.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Kind {
    Random,
    EpsilonGreedy { epsilon: f64 },
    ExploreCommit { rounds: u32 },
    Ucb1 { exploration: f64 },
    Moss,
    KlUcb,
    Thompson,
    Likelihood,
    Posterior,
    Learner,
    Softmax { temperature: f64 },
    EpsilonDecay { factor: f64 },
    Exp3 { gamma: f64 },
}

/// The policies that go by one name.
pub(super) struct Family {
    pub name: &'static str,
    /// What the name alone stands for, if anything.
    pub default: Option<Kind>,
    pub parameter: Option<Parameter>,
}

pub(super) struct Parameter {
    /// `None` if the value is out of range.
    pub kind: fn(f64) -> Option<Kind>,
    /// The range, for an error.
    pub expected: &'static str,
}

impl Family {
    const fn fixed(name: &'static str, kind: Kind) -> Self {
        Self { name, default: Some(kind), parameter: None }
    }
}

pub(super) const FAMILIES: [Family; 13] = [
    Family::fixed("random", Kind::Random),
    Family {
        name: "epsilon-greedy",
        default: Some(Kind::EpsilonGreedy { epsilon: 0.1 }),
        parameter: Some(Parameter {
            kind: |epsilon| is_chance(epsilon).then_some(Kind::EpsilonGreedy { epsilon }),
            expected: "a chance of exploring from 0 to 1, as in epsilon-greedy:0.05",
        }),
    },
    Family {
        name: "explore-commit",
        default: Some(Kind::ExploreCommit { rounds: 22 }),
        parameter: Some(Parameter {
            kind: |rounds| {
                is_count(rounds).then_some(Kind::ExploreCommit { rounds: rounds as u32 })
            },
            expected: "a whole number of pulls on each machine, as in explore-commit:22",
        }),
    },
    Family {
        name: "ucb1",
        default: Some(Kind::Ucb1 { exploration: 2.0 }),
        parameter: Some(Parameter {
            kind: |exploration| is_factor(exploration).then_some(Kind::Ucb1 { exploration }),
            expected: "a factor for ln t from 1e-6 to 1e6, as in ucb1:0.5",
        }),
    },
    Family::fixed("moss", Kind::Moss),
    Family::fixed("kl-ucb", Kind::KlUcb),
    Family::fixed("thompson", Kind::Thompson),
    Family::fixed("likelihood", Kind::Likelihood),
    Family::fixed("posterior", Kind::Posterior),
    Family::fixed("learner", Kind::Learner),
    Family {
        name: "softmax",
        default: None,
        parameter: Some(Parameter {
            kind: |temperature| is_factor(temperature).then_some(Kind::Softmax { temperature }),
            expected: "a temperature from 1e-6 to 1e6, as in softmax:0.05",
        }),
    },
    Family {
        name: "epsilon-decay",
        default: None,
        parameter: Some(Parameter {
            kind: |factor| is_factor(factor).then_some(Kind::EpsilonDecay { factor }),
            expected: "a factor for machines / t from 1e-6 to 1e6, as in epsilon-decay:5",
        }),
    },
    Family {
        name: "exp3",
        default: None,
        parameter: Some(Parameter {
            kind: |gamma| (is_chance(gamma) && gamma > 0.0).then_some(Kind::Exp3 { gamma }),
            expected: "a chance of exploring above 0 and up to 1, as in exp3:0.1",
        }),
    },
];

fn is_chance(value: f64) -> bool {
    (0.0..=1.0).contains(&value)
}

fn is_factor(value: f64) -> bool {
    (1e-6..=1e6).contains(&value)
}

fn is_count(value: f64) -> bool {
    (1.0..=1e6).contains(&value) && value.fract() == 0.0
}
