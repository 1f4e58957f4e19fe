//! The chart of how rare long games are.

use crate::camicia::Measure;
use crate::camicia::tail::Tail;
use crate::engine::Histogram;
use crate::report::Chart;
use crate::report::chart::{Curve, Curves, Plot, Scale, Stroke};

/// About the most points on a curve of lengths.
const MOST_POINTS: u64 = 400;

/// The share of so many `deals` that reaches each length.
pub(super) fn survival(name: &str, lengths: &Histogram, deals: u64) -> Curve {
    let step = lengths.max().unwrap_or(0) / MOST_POINTS;
    let mut points = Vec::new();
    let mut reaching = 0;
    let mut next = u64::MAX;
    for (length, count) in lengths.iter().rev() {
        reaching += count;
        if length <= next {
            next = length.saturating_sub(step);
            points.push((length as f64, reaching as f64 / deals as f64));
        }
    }
    Curve::exact(name, points.into_iter().rev())
}

/// The tail that is fitted to `lengths`, as far as they go.
pub(super) fn fitted_tail(lengths: &Histogram, by: Measure) -> Option<Curve> {
    let tail = Tail::of_far_end(lengths)?;
    let ends = [tail.start, lengths.max()?];
    let points = ends.map(|length| (length as f64, tail.share_reaching(length)));
    let name = format!("fitted tail: halves every {:.1} {by}", tail.halving().value);
    Some(Curve { stroke: Stroke::Dashes, ..Curve::exact(name, points) })
}

/// Such curves on a logarithmic scale, where a geometric tail is straight.
pub(super) fn tail_chart(curves: impl IntoIterator<Item = Curve>, by: Measure) -> Chart {
    let curves = Vec::from_iter(curves);
    let plot = Curves { curves, y_scale: Scale::Logarithmic, ..Curves::default() };
    Chart::new("tail", "How rare long games are", Plot::Curves(plot))
        .axes(by.name(), "games this long or longer, per deal")
}
