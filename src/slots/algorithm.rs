//! The forms of each built-in policy, and the quickest way to play it.

use super::arcade::Arcade;
use super::lanes::{self, Abreast, LanePolicy};
use super::player::PlainPlayer;
use super::policies::*;
use super::policy::Setting;
use super::totals::{Abandoned, PlayedDays};
use crate::engine::Block;
use crate::engine::simd::Backend;
use std::ops::Range;

/// A built-in policy, with a parameter that has been checked.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Algorithm {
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
    UcbTuned,
    Gradient { step: f64 },
}

impl Algorithm {
    /// The Gaussian divergence is half the square of the gap, so its bound has this closed form.
    const GAUSSIAN_KL_UCB: Self = Self::Ucb1 { exploration: 2.0 };

    /// Whether a pull takes a few nanoseconds, where the others' take tens or hundreds.
    pub fn is_quick(self) -> bool {
        matches!(
            self,
            Self::Random
                | Self::EpsilonGreedy { .. }
                | Self::EpsilonDecay { .. }
                | Self::ExploreCommit { .. }
                | Self::Ucb1 { .. }
                | Self::Moss
                | Self::Likelihood
        )
    }

    /// The times, at least, that it pulls every machine in turn when a day starts.
    pub fn opening_rounds(self) -> u32 {
        match self {
            Self::ExploreCommit { rounds } => rounds,
            Self::Ucb1 { .. } | Self::Moss | Self::KlUcb | Self::UcbTuned => 1,
            _ => 0,
        }
    }

    /// Whether it soon notices that it has settled on a wrong machine, as the policies whose regret
    /// grows as `ln t` do. Only Bernoulli and Gaussian arms are vouched for.
    pub fn recovers(self, setting: &Setting) -> bool {
        // Twice the most variance of a reward.
        let least_exploration = if setting.sd().is_some() { 2.0 } else { 0.5 };
        let explores_enough = match self {
            Self::Random | Self::KlUcb | Self::Thompson => true,
            Self::Ucb1 { exploration } => exploration >= least_exploration,
            _ => false,
        };
        explores_enough && setting.prizes().len() == 2
    }

    /// Plays the days with these numbers, on machines that it has been checked against.
    pub fn play(
        self,
        arcade: &Arcade,
        block: &Block,
        mut days: Range<u64>,
    ) -> Result<PlayedDays, Abandoned> {
        if self == Self::Posterior {
            return posterior::play_days(arcade, block, days);
        }
        let mut played = PlayedDays::new(arcade);
        let in_lanes = days.start..days.start + lanes::share_of(days.end - days.start);
        if !in_lanes.is_empty()
            && let Some(mut policy) = self.in_lanes(arcade, block.backend)
        {
            days.start = in_lanes.end;
            lanes::play(&mut *policy, arcade, block, in_lanes, &mut played)?;
        }
        if !days.is_empty() {
            self.plain(&arcade.setting, block.backend).play(arcade, block, days, &mut played)?;
        }
        Ok(played)
    }

    /// `setting` must have been checked.
    pub fn plain(self, setting: &Setting, backend: Backend) -> Box<dyn PlainPlayer> {
        let table = || setting.table().expect("the setting was checked");
        let greedy = |epsilon| Box::new(EpsilonGreedy::new(setting, epsilon));
        let is_gaussian = setting.sd().is_some();
        match self {
            Self::KlUcb if is_gaussian => Self::GAUSSIAN_KL_UCB.plain(setting, backend),
            Self::Thompson if is_gaussian => Box::new(GaussianThompson::new(setting)),
            Self::Random => Box::new(Random::new(setting)),
            Self::EpsilonGreedy { epsilon } => greedy(Epsilon::Fixed(epsilon)),
            Self::EpsilonDecay { factor } => greedy(Epsilon::decaying(factor, setting)),
            Self::ExploreCommit { rounds } => Box::new(ExploreCommit::new(setting, rounds)),
            Self::Ucb1 { exploration } => Box::new(Ucb1::new(setting, exploration)),
            Self::Moss => Box::new(Moss::new(setting)),
            Self::KlUcb => Box::new(KlUcb::new(setting)),
            Self::Thompson => Box::new(Thompson::new(setting, backend)),
            Self::Likelihood => Box::new(Likelihood::new(table())),
            Self::Posterior => Box::new(Posterior::new(table(), backend)),
            Self::Learner => Box::new(Learner::new(setting, backend)),
            Self::Softmax { temperature } => Box::new(Softmax::new(setting, temperature)),
            Self::Exp3 { gamma } => Box::new(Exp3::new(setting, gamma)),
            Self::UcbTuned => Box::new(UcbTuned::new(setting)),
            Self::Gradient { step } => Box::new(Gradient::new(setting, step)),
        }
    }

    /// `None` if it has no lane form that suits the machines.
    fn in_lanes(self, arcade: &Arcade, backend: Backend) -> Option<Box<dyn LanePolicy>> {
        let setting = &arcade.setting;
        let greedy = |epsilon| Box::new(GreedyLanes::new(setting, epsilon, backend));
        let is_gaussian = setting.sd().is_some();
        Some(match self {
            Self::KlUcb if is_gaussian => return Self::GAUSSIAN_KL_UCB.in_lanes(arcade, backend),
            Self::Thompson if is_gaussian => Box::new(GaussianThompsonLanes::new(setting, backend)),
            Self::Random => Box::new(RandomLanes::new(setting, backend)),
            Self::EpsilonGreedy { epsilon } => greedy(Epsilon::Fixed(epsilon)),
            Self::EpsilonDecay { factor } => greedy(Epsilon::decaying(factor, setting)),
            Self::ExploreCommit { rounds } => Box::new(ExploreCommitLanes::new(setting, rounds)),
            Self::Ucb1 { exploration } if Ucb1Lanes::suits(setting) => {
                Box::new(Ucb1Lanes::new(setting, exploration, backend))
            }
            Self::Moss if setting.machines() <= MossLanes::MOST_MACHINES => {
                Box::new(MossLanes::new(setting, backend))
            }
            Self::KlUcb => Box::new(KlUcbLanes::new(setting, backend)),
            Self::Thompson => Box::new(ThompsonLanes::new(setting, backend)),
            Self::Likelihood if LikelihoodLanes::suits(setting) => {
                Box::new(LikelihoodLanes::new(setting.table()?, backend))
            }
            Self::Softmax { temperature } => {
                Box::new(Abreast::new(Softmax::new(setting, temperature), setting))
            }
            Self::Exp3 { gamma } => Box::new(Abreast::new(Exp3::new(setting, gamma), setting)),
            Self::UcbTuned => Box::new(UcbTunedLanes::new(setting, backend)),
            Self::Gradient { step } => Box::new(GradientLanes::new(setting, step, backend)),
            Self::Ucb1 { .. } | Self::Moss | Self::Likelihood | Self::Posterior | Self::Learner => {
                return None;
            }
        })
    }
}
