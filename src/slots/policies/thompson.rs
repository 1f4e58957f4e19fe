//! Thompson sampling.

use super::first_greatest;
use crate::engine::Stream;
use crate::slots::gamma::Gammas;
use crate::slots::{Policy, Prize, Setting};

/// Draws each machine's chances from their Dirichlet posterior under a uniform prior, and pulls the
/// machine whose draw has the highest mean. A Dirichlet draw is a gamma variate for each prize,
/// divided by their sum.
pub(crate) struct Thompson {
    pub prizes: Vec<f32>,
    /// For each machine, a variate for each prize, of shape one more than the times that it paid that.
    gammas: Gammas,
}

impl Thompson {
    pub fn new(setting: &Setting) -> Self {
        Self {
            prizes: setting.prizes().iter().map(|&prize| prize as f32).collect(),
            gammas: Gammas::new(setting.machines() * setting.prizes().len(), 1),
        }
    }
}

impl Policy for Thompson {
    fn start_day(&mut self) {
        self.gammas.reset();
    }

    fn choose(&mut self, stream: &mut Stream) -> usize {
        let variates = self.gammas.draw(std::slice::from_mut(stream));
        first_greatest(variates.chunks_exact(self.prizes.len()).map(|variates| {
            let (mut coins, mut total) = (0.0, 0.0);
            for (variate, prize) in variates.iter().zip(&self.prizes) {
                (coins, total) = (coins + variate * prize, total + variate);
            }
            // Positive floats compare as their bits do, and those need no branch.
            f32::to_bits(coins / total)
        }))
    }

    fn observe(&mut self, machine: usize, prize: Prize) {
        self.gammas.raise_shape(machine * self.prizes.len() + prize.index());
    }
}
