//! The variates against the exact distributions. The ignored test gives the manual's figures:
//!
//! ```sh
//! cargo test --release --lib every_roll -- --ignored --nocapture
//! ```

use super::*;
use crate::engine::Stream;
use crate::slots::normal::{exponential_of, normals_of};

/// The chance that a gamma variate is below `x`, by the series of the incomplete gamma function.
fn gamma_below(shape: f64, x: f64) -> f64 {
    let mut term = libm::exp(shape * libm::log(x) - x - libm::lgamma(shape + 1.0));
    let mut sum = 0.0;
    let mut divisor = shape;
    while term > 1e-18 || divisor < x {
        sum += term;
        divisor += 1.0;
        term *= x / divisor;
    }
    sum
}

fn normal_below(z: f64) -> f64 {
    libm::erfc(-z * std::f64::consts::FRAC_1_SQRT_2) / 2.0
}

/// The variates of a shape that match sixteen normal ones.
fn variates_at(shape: f32, normals: Sixteen<f32>) -> Sixteen<f32> {
    let mut gammas = LaneGammas::new(1, Backend::chosen());
    (0..MAX_LANES).for_each(|lane| gammas.quantiles[0].set_shape(lane, shape));
    fit(&mut gammas.quantiles[0], gammas.backend);
    gammas.variates[0] = normals;
    // With no rolls, the normal variates stay as they are.
    gammas.draw(&[])[0]
}

/// The greatest error of the distribution function, at so many times sixteen points.
fn greatest_error(shape: f32, vectors: usize) -> f64 {
    let points = (vectors * MAX_LANES) as f32;
    let mut greatest = 0.0_f64;
    for vector in 0..vectors {
        let mut normals = Sixteen::default();
        for (lane, z) in normals.iter_mut().enumerate() {
            *z = 13.4 * ((vector * MAX_LANES + lane) as f32 / (points - 1.0) - 0.5);
        }
        for (&z, &x) in normals.iter().zip(variates_at(shape, normals).iter()) {
            let error = gamma_below(shape.into(), x.into()) - normal_below(z.into());
            assert!(x > 0.0 && error.is_finite(), "shape {shape} at {z}: {x}");
            greatest = greatest.max(error.abs());
        }
    }
    greatest
}

#[test]
fn the_polynomials_give_the_gamma_quantiles() {
    for shape in [1.0, 1.05, 1.5, 2.0, 3.0, 4.0, 7.25, 20.0, 100.0, 1000.0, 10_000.0] {
        assert!(greatest_error(shape, 16) < 4e-5, "shape {shape}");
    }
    assert!(greatest_error(1e6, 4) < 1.5e-4);
}

#[test]
fn the_tails_are_right_to_a_few_per_cent() {
    for shape in [1.0, 2.0, 3.0, 10.0, 1000.0] {
        for z in [-4.0, 4.0, 5.0] {
            let below = gamma_below(shape.into(), variates_at(shape, Sixteen::all(z))[0].into());
            let ratio = below.min(1.0 - below) / normal_below(-f64::from(z).abs());
            assert!((ratio - 1.0).abs() < 0.03, "shape {shape} at {z}: {ratio}");
        }
    }
}

#[test]
fn drawn_variates_follow_their_distributions_independently() {
    const DRAWS: usize = 40_000;
    let shapes = [1.0, 1.0, 2.0, 2.5, 5.0, 50.0, 500.0].repeat(5);
    let mut gammas = SingleGammas::new(shapes.len(), Backend::chosen());
    gammas.set_shapes(shapes.iter().copied());
    let mut dice = Dice::seeded_by(&mut Stream::new(1));
    let draws: Vec<_> = (0..DRAWS).map(|_| gammas.draw(&mut dice).to_vec()).collect();
    for deviations in [-0.9, 0.2, 1.5] {
        let limit = |nth: usize| shapes[nth] + deviations * shapes[nth].sqrt();
        let chance = |nth: usize| gamma_below(shapes[nth].into(), limit(nth).into());
        for nth in 1..shapes.len() {
            let (earlier, later) = (limit(nth - 1), limit(nth));
            let both = draws.iter().filter(|it| it[nth - 1] < earlier && it[nth] < later).count();
            let expected = chance(nth - 1) * chance(nth) * DRAWS as f64;
            assert!((both as f64 - expected).abs() < 4.0 * expected.sqrt(), "variate {nth}");
        }
    }
}

#[test]
#[ignore = "goes through all 2^32 rolls"]
fn every_roll_together_gives_the_normal_distribution() {
    const BINS: usize = 1 << 14;
    const WIDTH: f64 = 16.0 / BINS as f64;
    let mut counts = vec![[0u32; 2]; BINS];
    for roll in 0..=u32::MAX {
        for (side, z) in normals_of(roll, exponential_of(roll)).into_iter().enumerate() {
            counts[((f64::from(z) + 8.0) / WIDTH) as usize][side] += 1;
        }
    }
    let mut below = [0.0; 2];
    let mut greatest = 0.0_f64;
    for (bin, counts) in (1..).zip(counts) {
        for (below, count) in below.iter_mut().zip(counts) {
            *below += f64::from(count) / 2f64.powi(32);
            greatest = greatest.max((*below - normal_below(f64::from(bin) * WIDTH - 8.0)).abs());
        }
    }
    println!("normal variates: {greatest:.1e}");
    assert!(greatest < 5e-6);
    for shape in [1.0, 2.0, 3.0, 10.0, 100.0, 1e3, 1e4, 1e5, 1e6] {
        println!("polynomial of shape {shape}: {:.1e}", greatest_error(shape, 1000));
    }
}
