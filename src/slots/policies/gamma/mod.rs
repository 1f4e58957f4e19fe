//! Gamma variates in bulk, with the same bits on every CPU.
//!
//! A roll gives a pair of [normal](crate::slots::normal) variates, and a polynomial turns each into the gamma variate at
//! the same [quantile](quantiles). Nothing is rejected, so every lane does the same work.

mod quantiles;
#[cfg(test)]
mod tests;

use crate::engine::simd::{Backend, MAX_LANES, vectorize};
use crate::slots::dice::Dice;
use crate::slots::lanes::{ByDay, Sixteen};
use crate::slots::normal::draw_normals;
use fearless_simd::prelude::*;
use quantiles::Quantiles;

/// Independent gamma variates for each of sixteen days, each with a shape of its own.
pub(super) struct LaneGammas {
    backend: Backend,
    /// An even number of them.
    quantiles: Vec<Quantiles>,
    variates: Vec<Sixteen<f32>>,
    /// Of the shape 1.
    fresh: Quantiles,
    /// Where each day's new shape is fitted.
    changed: Quantiles,
}

impl LaneGammas {
    pub const DAYS: usize = MAX_LANES;

    /// For each day, at least `len` variates of shape 1.
    pub fn new(len: usize, backend: Backend) -> Self {
        let mut fresh = Quantiles::default();
        (0..Self::DAYS).for_each(|day| fresh.set_shape(day, 1.0));
        fit(&mut fresh, backend);
        let len = len.next_multiple_of(2);
        Self {
            backend,
            quantiles: vec![fresh.clone(); len],
            variates: vec![Sixteen::default(); len],
            changed: fresh.clone(),
            fresh,
        }
    }

    /// The rolls that a day needs for a draw.
    pub fn rolls(&self) -> usize {
        self.quantiles.len() / 2
    }

    /// Sets every shape to 1.
    pub fn reset(&mut self) {
        self.quantiles.fill(self.fresh.clone());
    }

    /// Gives one of the `variates` of each day one of the `shapes`.
    pub fn set_shapes(&mut self, variates: [usize; Self::DAYS], shapes: [f32; Self::DAYS]) {
        for (day, shape) in shapes.into_iter().enumerate() {
            self.changed.set_shape(day, shape);
        }
        fit(&mut self.changed, self.backend);
        for (day, &variate) in variates.iter().enumerate() {
            self.quantiles[variate].copy_fitted(day, &self.changed);
        }
    }

    /// Draws every variate afresh.
    #[inline(never)]
    pub fn draw(&mut self, rolls: &[ByDay<u32>]) -> &[Sixteen<f32>] {
        vectorize!(self.backend, simd => {
            draw_normals(rolls, &mut self.variates);
            self.turn_into_gammas(simd);
        });
        &self.variates
    }

    /// Two short loops, whose turns a CPU can overlap.
    #[inline(always)]
    fn turn_into_gammas<S: Simd>(&mut self, simd: S) {
        for (quantiles, variates) in self.quantiles.iter().zip(&mut self.variates) {
            for first in (0..Self::DAYS).step_by(S::f32s::LEN) {
                variates.store(quantiles.q::<S>(variates.load(simd, first), first), first);
            }
        }
        for (quantiles, variates) in self.quantiles.iter().zip(&mut self.variates) {
            for first in (0..Self::DAYS).step_by(S::f32s::LEN) {
                variates.store(quantiles.variates::<S>(variates.load(simd, first), first), first);
            }
        }
    }
}

#[inline(never)]
fn fit(quantiles: &mut Quantiles, backend: Backend) {
    vectorize!(backend, simd => quantiles.fit(simd));
}

/// The variates of a single day. Here the lanes hold sixteen of its pairs, not sixteen days.
pub(super) struct SingleGammas {
    lanes: LaneGammas,
    rolls: Vec<ByDay<u32>>,
    variates: Vec<f32>,
}

impl SingleGammas {
    /// `len` variates of shape 1.
    pub fn new(len: usize, backend: Backend) -> Self {
        let vectors = len.div_ceil(2 * MAX_LANES);
        Self {
            lanes: LaneGammas::new(2 * vectors, backend),
            rolls: vec![ByDay::default(); vectors],
            variates: vec![0.0; len],
        }
    }

    /// The vector and the lane of a variate.
    fn place(variate: usize) -> (usize, usize) {
        let pair = variate / 2;
        (pair / MAX_LANES * 2 + variate % 2, pair % MAX_LANES)
    }

    /// Sets every shape to 1.
    pub fn reset(&mut self) {
        self.lanes.reset();
    }

    /// Each of `shapes` is at least 1.
    pub fn set_shapes(&mut self, shapes: impl Iterator<Item = f32>) {
        for (variate, shape) in shapes.enumerate() {
            let (vector, lane) = Self::place(variate);
            self.lanes.quantiles[vector].set_shape(lane, shape);
        }
        for quantiles in &mut self.lanes.quantiles {
            fit(quantiles, self.lanes.backend);
        }
    }

    /// Sets one of them.
    pub fn set_shape(&mut self, variate: usize, shape: f32) {
        let (vector, lane) = Self::place(variate);
        self.lanes.quantiles[vector].set_shape(lane, shape);
        fit(&mut self.lanes.quantiles[vector], self.lanes.backend);
    }

    /// Draws every variate afresh.
    pub fn draw(&mut self, dice: &mut Dice) -> &[f32] {
        for pair in 0..self.variates.len().div_ceil(2) {
            self.rolls[pair / MAX_LANES][pair % MAX_LANES] = dice.roll();
        }
        let drawn = self.lanes.draw(&self.rolls);
        for (nth, variate) in self.variates.iter_mut().enumerate() {
            let (vector, lane) = Self::place(nth);
            *variate = drawn[vector][lane];
        }
        &self.variates
    }
}
