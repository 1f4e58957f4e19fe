use crate::assert_agrees;
use tahur::engine::{Block, Estimate, Experiment, Run, Stream};
use tahur::{camicia, poker, slots};

/// Throws darts at a square, and counts those that hit the quarter circle in it.
struct Darts;

impl Experiment for Darts {
    type Tally = u64;

    fn run(&self, block: &Block, hits: &mut u64) {
        let mut stream = block.stream();
        for _ in block.trials() {
            *hits += u64::from(stream.fraction().hypot(stream.fraction()) < 1.0);
        }
    }

    fn merge(&self, total: &mut u64, part: u64) {
        *total += part;
    }
}

#[test]
fn a_users_experiment_runs_on_the_engine() {
    let darts = 1_000_003;
    let hits = Run::new(1).threads(1).trials(&Darts, darts);
    assert_eq!(hits, Run::new(1).threads(7).trials(&Darts, darts));
    assert_agrees(Estimate::proportion(hits, darts).unwrap(), std::f64::consts::FRAC_PI_4, 0.0);
}

/// Asked for a third of the margin that one block gives, it goes on until it has that.
#[track_caller]
fn assert_runs_until_precise(experiment: &impl Experiment) {
    let run = Run::new(1);
    let one_block = run.trials(experiment, experiment.block_size());
    let precision = experiment.margin(&one_block).unwrap() / 3.0;
    assert!(experiment.margin(&run.until(experiment, precision)).unwrap() <= precision);
}

#[test]
fn every_experiment_that_estimates_runs_until_it_is_precise() {
    assert_runs_until_precise(&camicia::Stats::random(camicia::Deck::STANDARD));
    assert_runs_until_precise(&poker::Stats::new(2, poker::Rules::Standard).unwrap());
    let days = slots::Stats::new(slots::Machines::stand_in(), 100, 50).unwrap();
    assert_runs_until_precise(&days.strategy("ucb1".parse().unwrap()).unwrap());
}

/// Policies choose by these functions, so a version of `libm` that rounds otherwise would change
/// what a seed gives.
#[test]
fn libm_gives_the_pinned_bits() {
    let mut stream = Stream::new(1);
    let mut fingerprint = 0u64;
    for _ in 0..10_000 {
        let x = 1000.0 * stream.fraction() * stream.fraction();
        for y in [libm::log(x), libm::exp(-x), libm::lgamma(x), libm::pow(x, 0.3)] {
            fingerprint = fingerprint.rotate_left(5).wrapping_add(y.to_bits());
        }
    }
    assert_eq!(fingerprint, 15_071_766_472_248_834_704);
}
