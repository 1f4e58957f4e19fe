//! A family's tree, cut into limbs and laid out for drawing.
//!
//! The *trunk* is the longest game. Each other *limb* is the longest way into a limb that is there
//! already, from its *tip* to the *fork* where it joins. The *crown* is the limbs with the highest
//! tips.
//!
//! ```text
//!                          ┌────●
//!              ┌───●     ┌─┴───────●
//!   last ──────┴─────────┴────────────●  trunk
//!   trick      fork                  tip
//! ```
//!
//! The limbs of a loop's tree stand on its cycle, in the order of play, and are drawn round a ring.

use crate::camicia::position::Position;
use crate::camicia::{Deal, Member};
use rustc_hash::FxHashMap;
use std::cmp::Reverse;
use std::f64::consts::TAU;

/// The straight lines that make up a whole circle.
const CIRCLE_STEPS: u32 = 120;
/// The radius of a cycle, where that of its highest tip is 1.
const RING: f64 = 0.4;

struct Limb {
    /// The limb that it joins, unless it goes all the way down.
    parent: Option<usize>,
    /// The cards to play at its two ends.
    fork: u64,
    tip: u64,
    /// The same at its longest even deal.
    even_deal: Option<u64>,
    /// For one that stands on a cycle, the tricks from a fixed position of it to there.
    place_on_cycle: Option<usize>,
}

/// The limbs of a tree, the highest tip first, so that each comes after its parent.
pub(super) struct Limbs(Vec<Limb>);

/// Some limbs, as points of cards to play and row.
#[derive(Default)]
pub(super) struct Sketch {
    /// One line that runs out along every limb and back.
    pub outline: Vec<(f64, f64)>,
    pub even_deals: Vec<(f64, f64)>,
    rows: f64,
}

impl Limbs {
    /// The limbs of `members`, which come longest first.
    pub fn of(members: &[Member]) -> Self {
        let mut limbs: Vec<Limb> = Vec::new();
        // For each position that is still to come, the limbs that lead to it, the highest first.
        let mut arriving = FxHashMap::<Deal, Vec<usize>>::default();
        let ground = members.last().map_or(0, |lowest| lowest.cards);
        let cycle = members.last().and_then(|lowest| lowest.position.cycle()).unwrap_or_default();
        let places: FxHashMap<&Deal, usize> = cycle.iter().zip(0..).collect();
        for member in members {
            let mut joining = arriving.remove(&member.position).unwrap_or_default();
            joining.sort_unstable();
            let own = joining.first().copied().unwrap_or_else(|| {
                limbs.push(Limb {
                    parent: None,
                    fork: ground,
                    tip: member.cards,
                    even_deal: None,
                    place_on_cycle: None,
                });
                limbs.len() - 1
            });
            for &other in joining.iter().skip(1) {
                limbs[other].parent = Some(own);
                limbs[other].fork = member.cards;
            }
            limbs[own].place_on_cycle = places.get(&member.position).copied();
            if member.position.is_even() {
                limbs[own].even_deal.get_or_insert(member.cards);
            }
            if let Some(next) = member.next().filter(|_| member.cards > ground) {
                arriving.entry(next).or_default().push(own);
            }
        }
        Self(limbs)
    }

    /// The `count` limbs with the highest tips.
    pub fn highest(&self, count: usize) -> Vec<usize> {
        (0..self.0.len().min(count)).collect()
    }

    /// The `count` longest limbs. None is longer than its parent, so they hang together.
    pub fn longest(&self, count: usize) -> Vec<usize> {
        let mut all = Vec::from_iter(0..self.0.len());
        all.sort_by_key(|&limb| Reverse(self.0[limb].tip - self.0[limb].fork));
        all.truncate(count);
        all
    }

    /// The cards to play where the `chosen` limbs have all joined.
    pub fn lowest_fork(&self, chosen: &[usize]) -> u64 {
        chosen.iter().skip(1).map(|&limb| self.0[limb].fork).min().unwrap_or(0)
    }

    /// Gives each of the `chosen` limbs a row, and draws it down to `lowest` cards at most.
    pub fn sketch(&self, chosen: &[usize], lowest: u64) -> Sketch {
        let mut chosen = chosen.to_vec();
        // A limb that forks lower takes a later row, and so crosses none.
        chosen.sort_by_key(|&limb| (Reverse(self.0[limb].fork), self.0[limb].place_on_cycle, limb));
        let mut sketch = Sketch::default();
        for &limb in chosen.iter().filter(|&&limb| self.0[limb].parent.is_none()) {
            self.trace(limb, &chosen, lowest, &mut sketch);
        }
        sketch
    }

    /// Goes from the fork of `limb` to its tip and back, and on the way round each of its own limbs.
    fn trace(&self, limb: usize, chosen: &[usize], lowest: u64, sketch: &mut Sketch) {
        let Limb { fork, tip, even_deal, .. } = self.0[limb];
        sketch.rows += 1.0;
        let row = sketch.rows;
        let at = |cards: u64| (cards.max(lowest) as f64, row);
        sketch.outline.extend([at(fork), at(tip)]);
        sketch.even_deals.extend(even_deal.filter(|&cards| cards >= lowest).map(at));
        for &child in chosen.iter().filter(|&&child| self.0[child].parent == Some(limb)) {
            sketch.outline.push(at(self.0[child].fork));
            self.trace(child, chosen, lowest, sketch);
            sketch.outline.push(at(self.0[child].fork));
        }
        sketch.outline.push(at(fork));
    }
}

/// Bends a [`Sketch`] round a cycle: its rows become spokes, clockwise from the top.
pub(super) struct Wheel {
    /// The cards to play on the cycle, and at the highest tip.
    period: f64,
    highest: f64,
    rows: f64,
}

impl Wheel {
    pub fn new(sketch: &Sketch, period: u64) -> Self {
        let period = period as f64;
        let highest = sketch.outline.iter().map(|&(cards, _)| cards).fold(period + 1.0, f64::max);
        Self { period, highest, rows: sketch.rows }
    }

    pub fn point(&self, (cards, row): (f64, f64)) -> (f64, f64) {
        let radius = RING + (1.0 - RING) * (cards - self.period) / (self.highest - self.period);
        let (sine, cosine) = libm::sincos(TAU * row / self.rows);
        (radius * sine, radius * cosine)
    }

    /// A line of the sketch, in which each stroke from row to row becomes an arc.
    pub fn line(&self, corners: &[(f64, f64)]) -> Vec<(f64, f64)> {
        let mut points = Vec::from_iter(corners.first().map(|&first| self.point(first)));
        for (&(_, from), &(cards, to)) in corners.iter().zip(corners.iter().skip(1)) {
            let turns = (to - from).abs() / self.rows;
            let steps = 1 + (turns * f64::from(CIRCLE_STEPS)) as u32;
            for step in 1..=steps {
                let row = from + (to - from) * f64::from(step) / f64::from(steps);
                points.push(self.point((cards, row)));
            }
        }
        points
    }

    /// The circle on which there are so many `cards` to play.
    pub fn circle(&self, cards: u64) -> Vec<(f64, f64)> {
        self.line(&[(cards as f64, 0.0), (cards as f64, self.rows)])
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::camicia::FamilyTree;

    #[test]
    fn each_limb_starts_where_nothing_leads_and_is_drawn_with_level_and_upright_strokes() {
        for deal in ["--Q-J---/-J--K---", "J--/-J-"] {
            let tree = FamilyTree::of(&deal.parse().unwrap());
            let limbs = Limbs::of(tree.members());
            let tips =
                tree.members().iter().filter(|member| member.position.predecessors().is_empty());
            let above_ground = limbs.0.iter().filter(|limb| limb.tip > limb.fork);
            assert!(above_ground.map(|limb| limb.tip).eq(tips.map(|member| member.cards)));

            let chosen = limbs.longest(5);
            let sketch = limbs.sketch(&chosen, 0);
            assert_eq!(sketch.rows, chosen.len() as f64);
            assert!(
                sketch
                    .outline
                    .windows(2)
                    .all(|ends| ends[0].0 == ends[1].0 || ends[0].1 == ends[1].1)
            );
        }
    }

    #[test]
    fn the_limbs_of_a_loop_reach_from_its_ring_to_the_edge() {
        let tree = FamilyTree::of(&"J--/-J-".parse().unwrap());
        let limbs = Limbs::of(tree.members());
        let sketch = limbs.sketch(&limbs.longest(5), 0);
        let outline = Wheel::new(&sketch, 6).line(&sketch.outline);
        let radii = || outline.iter().map(|&(x, y)| x.hypot(y));
        assert!((radii().fold(1.0, f64::min) - RING).abs() < 1e-9);
        assert!((radii().fold(0.0, f64::max) - 1.0).abs() < 1e-9);
    }
}
