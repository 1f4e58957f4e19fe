//! The learner's way to play a day while the table is in doubt.

use super::first_greatest;
use super::gibbs::Grid;
use crate::engine::Stream;
use crate::slots::{Policy, Prize};

/// The tables in a mixture: a whole number of sixteen lanes.
pub(super) const TABLES: usize = 32;

/// [`Likelihood`](super::Likelihood) against many tables at once: the odds that a machine is the best
/// row of one of them, against its being any other row.
pub(super) struct Mixture {
    /// For each prize, its chance under the best row of each table, and then under the other rows.
    chances: Vec<Vec<f32>>,
    /// For each machine, the likelihoods in the same order, scaled to add up to about 1.
    likelihoods: Vec<Vec<f32>>,
    /// For each machine, its two sums of likelihoods.
    sums: Vec<[f32; 2]>,
}

impl Mixture {
    /// Each table has its best row first.
    pub fn new(tables: &[Grid]) -> Self {
        let (machines, prizes) = (tables[0].len(), tables[0][0].len());
        let chances = |prize: usize| {
            (0..machines)
                .flat_map(|row| tables.iter().map(move |table| table[row][prize] as f32))
                .collect()
        };
        let sums = vec![[TABLES as f32, (TABLES * (machines - 1)) as f32]; machines];
        Self {
            chances: (0..prizes).map(chances).collect(),
            likelihoods: vec![vec![1.0; TABLES * machines]; machines],
            sums,
        }
    }
}

impl Policy for Mixture {
    fn start_day(&mut self) {}

    fn choose(&mut self, _: &mut Stream) -> usize {
        first_greatest(self.sums.iter().map(|[best, others]| best / others))
    }

    fn observe(&mut self, machine: usize, prize: Prize) {
        let scale = 1.0 / (self.sums[machine][0] + self.sums[machine][1]);
        let update = |likelihoods: &mut [f32], chances: &[f32]| {
            let mut totals = [0.0; 16];
            for (likelihoods, chances) in
                likelihoods.as_chunks_mut::<16>().0.iter_mut().zip(chances.as_chunks::<16>().0)
            {
                for lane in 0..16 {
                    // The added term keeps clear of the subnormal numbers, which are slow.
                    likelihoods[lane] = likelihoods[lane] * scale * chances[lane] + 1e-24;
                    totals[lane] += likelihoods[lane];
                }
            }
            sum(totals)
        };
        let ((best, others), chances) = (
            self.likelihoods[machine].split_at_mut(TABLES),
            self.chances[prize.index()].split_at(TABLES),
        );
        self.sums[machine] = [update(best, chances.0), update(others, chances.1)];
    }
}

/// Adds lanes by halves, as vectors do.
#[inline(always)]
fn sum(lanes: [f32; 16]) -> f32 {
    let eight: [f32; 8] = std::array::from_fn(|lane| lanes[lane] + lanes[lane + 8]);
    let four: [f32; 4] = std::array::from_fn(|lane| eight[lane] + eight[lane + 4]);
    (four[0] + four[2]) + (four[1] + four[3])
}
