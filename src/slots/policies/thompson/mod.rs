//! Thompson sampling: it draws a mean for each machine from its posterior, and pulls the highest.

mod dirichlet;
mod gaussian;

pub(crate) use dirichlet::{Thompson, ThompsonLanes};
pub(crate) use gaussian::{GaussianThompson, GaussianThompsonLanes};
