//! The built-in policies, each with its plain form and any lane form beside it. Ties go to the first
//! machine, which is a random one.
//!
//! A rounding can turn a decision, so the two forms of a policy keep the same order of float
//! operations, unless that provably cannot matter.

mod explore_commit;
mod exploring;
mod gamma;
mod gradient;
mod greedy;
mod grid;
mod kl_ucb;
mod learner;
mod likelihood;
mod moss;
pub(super) mod posterior;
mod random;
mod ranking;
mod tabled;
mod thompson;
mod ucb1;
mod ucb_tuned;
mod weighted;

pub(super) use explore_commit::{ExploreCommit, ExploreCommitLanes};
pub(super) use gradient::{Gradient, GradientLanes};
pub(super) use greedy::{Epsilon, EpsilonGreedy, GreedyLanes};
pub(super) use kl_ucb::{KlUcb, KlUcbLanes};
pub(super) use learner::Learner;
pub(super) use likelihood::{Likelihood, LikelihoodLanes};
pub(super) use moss::{Moss, MossLanes};
pub(super) use posterior::Posterior;
pub(super) use random::{Random, RandomLanes};
pub(super) use thompson::{GaussianThompson, GaussianThompsonLanes, Thompson, ThompsonLanes};
pub(super) use ucb_tuned::{UcbTuned, UcbTunedLanes};
pub(super) use ucb1::{Ucb1, Ucb1Lanes};
pub(super) use weighted::{Exp3, Softmax};
