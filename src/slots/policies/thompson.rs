//! Thompson sampling.

use super::gamma::Gammas;
use super::ranking::first_greatest;
use crate::engine::Stream;
use crate::slots::policy::{Policy, Prize, Setting};

/// Draws each machine's chances from their Dirichlet posterior under a uniform prior, and pulls the
/// machine whose draw has the highest mean. A Dirichlet draw is a gamma variate for each prize,
/// divided by their sum.
pub(crate) struct Thompson {
    worths: Vec<f32>,
    /// For each machine, a variate for each prize, of shape one more than the times that it paid that.
    gammas: Gammas,
}

impl Thompson {
    pub fn new(setting: &Setting) -> Self {
        let worths: Vec<f32> = setting.all_prizes().map(|prize| prize.worth as f32).collect();
        Self { gammas: Gammas::new(setting.machines() * worths.len(), 1), worths }
    }
}

impl Policy for Thompson {
    fn start_day(&mut self) {
        self.gammas.reset();
    }

    fn choose(&mut self, stream: &mut Stream) -> usize {
        let mean = |variates: &[f32]| {
            let mut coins = 0.0;
            let mut total = 0.0;
            for (variate, worth) in variates.iter().zip(&self.worths) {
                coins += variate * worth;
                total += variate;
            }
            coins / total
        };
        let variates = self.gammas.draw(stream);
        let means = variates.chunks_exact(self.worths.len()).map(mean);
        // Positive floats compare as their bits do, and those need no branch.
        first_greatest(means.map(f32::to_bits))
    }

    fn observe(&mut self, machine: usize, prize: Prize) {
        self.gammas.raise_shape(machine * self.worths.len() + prize.index());
    }
}
