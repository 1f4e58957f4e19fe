//! The permanent of a square matrix and all its minors, by sums over the subsets of its columns.
//!
//! Each line of the matrix is a machine, and each column a row of the table. For a set of `j`
//! columns, `head` is the weight of giving them to the first `j` machines, and `tail` that of giving
//! them to the last `j`:
//!
//! ```text
//!   head[set]   = Σ head[set − k] × matrix[j − 1][k]       over the k in set
//!   tail[set]   = Σ tail[set − k] × matrix[n − j][k]
//!   minor[j][k] = Σ head[set] × tail[all − set − k]        over the sets of j columns without k
//! ```
//!
//! Every sum runs in increasing order. Machines that are alike tie but for rounding, so that order
//! decides which is pulled.
//!
//! For speed, a head and its tail share a vector, and the eight sets that differ only in the last
//! three columns are worked out together, as a *bundle*. Sets of one size go together too, so that
//! the loops over their members have a length that the CPU can foresee.

use crate::engine::combinations::members;
use fearless_simd::f64x2;
use fearless_simd::prelude::*;
use std::array;

/// The lines and columns that a [`Square`] has room for.
pub(super) const SIDE: usize = 16;
/// The columns in which the sets of a bundle differ.
const BUNDLED: usize = 3;
const BUNDLE: usize = 1 << BUNDLED;
/// The minors that are summed side by side, to hide the latency of an addition.
const ABREAST: usize = 3;

pub(super) type Square = [[f64; SIDE]; SIDE];

/// A head and a tail, or their factors.
type Pair = [f64; 2];

pub(super) struct Subsets {
    side: usize,
    /// The columns that tell the bundles apart.
    leading: usize,
    /// The sets of the leading columns, by size.
    layers: Vec<Vec<u16>>,
    bundles: Vec<[Pair; BUNDLE]>,
    sums: Vec<MinorSums>,
}

/// The terms of a few minors of one line.
struct MinorSums {
    line: usize,
    columns: [usize; ABREAST],
    /// In the order of adding.
    terms: Vec<[Term; ABREAST]>,
}

/// The places of a head and a tail among all the numbers of the bundles.
#[derive(Clone, Copy)]
struct Term {
    head: u16,
    tail: u16,
}

/// The subsets of so many columns, by size and then in increasing order.
fn layers(columns: usize) -> Vec<Vec<u16>> {
    let mut layers = vec![Vec::new(); columns + 1];
    for set in 0..1u16 << columns {
        layers[set.count_ones() as usize].push(set);
    }
    layers
}

/// Where a set is among the pairs of all the bundles.
fn place(set: u16, leading: usize) -> u16 {
    (set & ((1 << leading) - 1)) << BUNDLED | set >> leading
}

impl Subsets {
    /// For matrices of `side` lines and columns, from 1 to one less than [`SIDE`].
    pub fn new(side: usize) -> Self {
        let leading = side.saturating_sub(BUNDLED);
        let all = (1 << side) - 1;
        // Moves the members from `column` on up by one, which leaves that column out.
        let skip = |set: u16, column: usize| set + (set >> column << column);
        let mut sums = Vec::new();
        for (line, sets) in layers(side - 1).iter().enumerate() {
            for first in (0..side).step_by(ABREAST) {
                let columns = array::from_fn(|nth| (first + nth).min(side - 1));
                let term = |set: u16, column: usize| Term {
                    head: 2 * place(set, leading),
                    tail: 2 * place(all ^ set ^ 1 << column, leading) + 1,
                };
                let terms = |&set| columns.map(|column| term(skip(set, column), column));
                sums.push(MinorSums { line, columns, terms: sets.iter().map(terms).collect() });
            }
        }
        let bundles = vec![[[0.0; 2]; BUNDLE]; 1 << leading];
        Self { side, leading, layers: layers(leading), bundles, sums }
    }

    /// Returns the permanent of `matrix`, and puts in `minors[j][k]` that of the matrix without line
    /// `j` and column `k`.
    #[inline(always)]
    pub fn solve<S: Simd>(&mut self, simd: S, matrix: &Square, minors: &mut Square) -> f64 {
        self.fill_bundles(simd, matrix);
        let pairs = self.bundles.as_flattened();
        // Their count is a power of two, so masking a place changes nothing but spares a check.
        let mask = 2 * pairs.len() - 1;
        let numbers = &pairs.as_flattened()[..=mask];
        let number = |place: u16| numbers[usize::from(place) & mask];
        for sums in &self.sums {
            let mut totals = [0.0; ABREAST];
            for terms in &sums.terms {
                for (total, term) in totals.iter_mut().zip(terms) {
                    *total += number(term.head) * number(term.tail);
                }
            }
            for (column, total) in sums.columns.into_iter().zip(totals) {
                minors[sums.line][column] = total;
            }
        }
        let [_, permanent] = pairs[usize::from(place((1 << self.side) - 1, self.leading))];
        permanent
    }

    #[inline(always)]
    fn fill_bundles<S: Simd>(&mut self, simd: S, matrix: &Square) {
        // By the size of a set, and the column that joins it.
        let mut factors = [[[0.0; 2]; SIDE]; SIDE];
        for size in 1..=self.side {
            for (column, pair) in factors[size].iter_mut().enumerate() {
                *pair = [matrix[size - 1][column], matrix[self.side - size][column]];
            }
        }
        for (size, layer) in self.layers.iter().enumerate() {
            let factors = &factors[size..=size + BUNDLED];
            let factor = |last_columns: usize, column: usize| {
                f64x2::simd_from(simd, factors[last_columns.count_ones() as usize][column % SIDE])
            };
            for &set in layer {
                let mut sums = [f64x2::splat(simd, 0.0); BUNDLE];
                if set == 0 {
                    sums[0] = f64x2::splat(simd, 1.0);
                }
                for column in members(set.into()) {
                    let smaller = &self.bundles[usize::from(set) ^ 1 << column];
                    for last_columns in 0..BUNDLE {
                        let pair = f64x2::simd_from(simd, smaller[last_columns]);
                        sums[last_columns] += pair * factor(last_columns, column);
                    }
                }
                for last_columns in 1..BUNDLE {
                    for bit in 0..BUNDLED {
                        if last_columns >> bit & 1 == 1 {
                            let pair = sums[last_columns ^ 1 << bit];
                            sums[last_columns] += pair * factor(last_columns, self.leading + bit);
                        }
                    }
                }
                for (pair, sum) in self.bundles[usize::from(set)].iter_mut().zip(sums) {
                    *pair = sum.into();
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Stream;
    use crate::engine::simd::{Backend, vectorize};

    /// The plain twin: the three sums, a set at a time.
    fn solve_plainly(side: usize, matrix: &Square) -> (f64, Square) {
        let all = (1usize << side) - 1;
        let mut head = vec![1.0; all + 1];
        let mut tail = vec![1.0; all + 1];
        for set in 1..=all {
            let size = set.count_ones() as usize;
            let columns = || members(set as u64);
            head[set] = columns().map(|k| head[set ^ 1 << k] * matrix[size - 1][k]).sum();
            tail[set] = columns().map(|k| tail[set ^ 1 << k] * matrix[side - size][k]).sum();
        }
        let mut minors = Square::default();
        for set in 0..all {
            for k in members((all ^ set) as u64) {
                minors[set.count_ones() as usize][k] += head[set] * tail[all ^ set ^ 1 << k];
            }
        }
        (tail[all], minors)
    }

    #[test]
    fn bundles_give_the_bits_of_the_plain_sums() {
        let mut stream = Stream::new(1);
        for side in 1..SIDE {
            let matrix: Square = array::from_fn(|_| array::from_fn(|_| stream.fraction()));
            let expected = solve_plainly(side, &matrix);
            let mut subsets = Subsets::new(side);
            for backend in Backend::available() {
                let mut minors = Square::default();
                let permanent =
                    vectorize!(backend, simd => subsets.solve(simd, &matrix, &mut minors));
                assert_eq!((permanent, minors), expected, "side {side} on {}", backend.name());
            }
        }
    }
}
