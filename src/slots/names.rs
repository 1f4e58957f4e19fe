//! Which built-in policy a name stands for.

use super::algorithm::Algorithm;

/// The policies that go by one name.
pub(super) struct PolicyName {
    pub name: &'static str,
    /// What the name alone stands for, if anything.
    pub default: Option<Algorithm>,
    pub parameter: Option<PolicyParameter>,
}

pub(super) struct PolicyParameter {
    /// `None` if the value is out of range.
    pub algorithm: fn(f64) -> Option<Algorithm>,
    /// The range, for an error.
    pub expected: &'static str,
}

impl PolicyName {
    const fn fixed(name: &'static str, algorithm: Algorithm) -> Self {
        Self { name, default: Some(algorithm), parameter: None }
    }
}

/// So many of the first names are `all`. A stored run of `all` has just these, and goes on only with them.
pub(super) const NAMES_IN_ALL: usize = 10;

pub(super) const POLICY_NAMES: [PolicyName; 15] = [
    PolicyName::fixed("random", Algorithm::Random),
    PolicyName {
        name: "epsilon-greedy",
        default: Some(Algorithm::EpsilonGreedy { epsilon: 0.1 }),
        parameter: Some(PolicyParameter {
            algorithm: |epsilon| is_chance(epsilon).then_some(Algorithm::EpsilonGreedy { epsilon }),
            expected: "a chance of exploring from 0 to 1, as in epsilon-greedy:0.05",
        }),
    },
    PolicyName {
        name: "explore-commit",
        default: Some(Algorithm::ExploreCommit { rounds: 22 }),
        parameter: Some(PolicyParameter {
            algorithm: |rounds| {
                is_count(rounds).then_some(Algorithm::ExploreCommit { rounds: rounds as u32 })
            },
            expected: "a whole number of pulls on each machine, as in explore-commit:22",
        }),
    },
    PolicyName {
        name: "ucb1",
        default: Some(Algorithm::Ucb1 { exploration: 2.0 }),
        parameter: Some(PolicyParameter {
            algorithm: |exploration| {
                is_factor(exploration).then_some(Algorithm::Ucb1 { exploration })
            },
            expected: "a factor for ln t from 1e-6 to 1e6, as in ucb1:0.5",
        }),
    },
    PolicyName::fixed("moss", Algorithm::Moss),
    PolicyName::fixed("kl-ucb", Algorithm::KlUcb),
    PolicyName::fixed("thompson", Algorithm::Thompson),
    PolicyName::fixed("likelihood", Algorithm::Likelihood),
    PolicyName::fixed("posterior", Algorithm::Posterior),
    PolicyName::fixed("learner", Algorithm::Learner),
    PolicyName {
        name: "softmax",
        default: None,
        parameter: Some(PolicyParameter {
            algorithm: |temperature| {
                is_factor(temperature).then_some(Algorithm::Softmax { temperature })
            },
            expected: "a temperature from 1e-6 to 1e6, as in softmax:0.05",
        }),
    },
    PolicyName {
        name: "epsilon-decay",
        default: None,
        parameter: Some(PolicyParameter {
            algorithm: |factor| is_factor(factor).then_some(Algorithm::EpsilonDecay { factor }),
            expected: "a factor for machines / t from 1e-6 to 1e6, as in epsilon-decay:5",
        }),
    },
    PolicyName {
        name: "exp3",
        default: None,
        parameter: Some(PolicyParameter {
            algorithm: |gamma| {
                (is_chance(gamma) && gamma > 0.0).then_some(Algorithm::Exp3 { gamma })
            },
            expected: "a chance of exploring above 0 and up to 1, as in exp3:0.1",
        }),
    },
    PolicyName::fixed("ucb-tuned", Algorithm::UcbTuned),
    PolicyName {
        name: "gradient",
        default: None,
        parameter: Some(PolicyParameter {
            algorithm: |step| is_factor(step).then_some(Algorithm::Gradient { step }),
            expected: "a step from 1e-6 to 1e6, as in gradient:0.1",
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
