//! Thompson sampling.

use super::first_greatest;
use crate::engine::Stream;
use crate::slots::gamma::Gammas;
use crate::slots::{Policy, Prize, Setting};

/// Draws each machine's chances from their Dirichlet posterior under a uniform prior, and pulls the
/// machine whose draw has the highest mean. A Dirichlet draw is a gamma variate for each prize,
/// divided by their sum.
pub(crate) struct Thompson {
    prizes: Vec<f32>,
    /// For each prize, a variate for each machine, of shape one more than the times that it paid that.
    gammas: Gammas,
    /// For each machine, the sum of its variates times their prizes, and their plain sum.
    sums: Vec<(f32, f32)>,
}

impl Thompson {
    pub fn new(setting: &Setting) -> Self {
        let len = setting.machines() * setting.prizes().len();
        let prizes = setting.prizes().iter().map(|&prize| prize as f32).collect();
        Self { prizes, gammas: Gammas::new(len), sums: vec![(0.0, 0.0); setting.machines()] }
    }
}

impl Policy for Thompson {
    fn start_day(&mut self) {
        self.gammas.reset();
    }

    fn choose(&mut self, stream: &mut Stream) -> usize {
        let (losses, wins) = self.gammas.draw(stream).split_at(self.sums.len());
        if self.prizes.len() == 2 {
            return first_greatest(
                wins.iter().zip(losses).map(|(win, loss)| (win / loss).to_bits()),
            );
        }
        self.sums.iter_mut().zip(losses).for_each(|(sums, &loss)| *sums = (0.0, loss));
        for (variates, prize) in wins.chunks_exact(losses.len()).zip(&self.prizes[1..]) {
            self.sums
                .iter_mut()
                .zip(variates)
                .for_each(|(sums, variate)| *sums = (sums.0 + prize * variate, sums.1 + variate));
        }
        // Positive floats compare as their bits do, and those need no branch.
        first_greatest(self.sums.iter().map(|(coins, total)| (coins / total).to_bits()))
    }

    fn observe(&mut self, machine: usize, prize: Prize) {
        self.gammas.raise_shape(prize.index() * self.sums.len() + machine);
    }
}
