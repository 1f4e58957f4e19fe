//! The built-in policies. Ties go to the first machine, which is a random one.
//!
//! A rounding can turn a decision, so the order of each policy's float operations is part of what a
//! seed gives. A faster way must keep that order, or prove that it cannot matter.

mod blind;
pub(super) mod gamma;
mod grid;
pub(super) mod kl_ucb;
mod learner;
mod likelihood;
mod moss;
mod posterior;
mod ranking;
mod thompson;
mod ucb1;
mod weighted;

pub(super) use blind::{Epsilon, EpsilonGreedy, ExploreCommit, Random};
pub(super) use kl_ucb::KlUcb;
pub(super) use learner::Learner;
pub(super) use likelihood::Likelihood;
pub(super) use moss::{Moss, MossRule};
pub(super) use posterior::Posterior;
pub(super) use ranking::{Ranking, Takings};
pub(super) use thompson::Thompson;
pub(super) use ucb1::{Ucb1, Ucb1Rule};
pub(super) use weighted::{Exp3, Softmax};
