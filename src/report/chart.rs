//! Charts as plain data.

use crate::engine::stats::thousands;
use crate::engine::{Estimate, Histogram};
use std::ops::Range;

/// The most bars of a histogram.
const MOST_BUCKETS: u64 = 60;

/// A plot in a report, which a run's folder also gets as an SVG file.
#[derive(Clone, Debug)]
pub struct Chart {
    /// The stem of its file.
    pub(crate) name: String,
    pub(crate) title: String,
    pub(crate) x_label: String,
    pub(crate) y_label: String,
    pub(crate) plot: Plot,
}

impl Chart {
    /// The shape of a histogram, in the file `NAME.svg`. The last of its bars holds about the
    /// greatest hundredth of the samples.
    pub fn histogram(name: &str, title: &str, histogram: &Histogram) -> Self {
        let bins = Bin::cover(histogram, MOST_BUCKETS);
        Self::new(name, title, Plot::Histogram(bins.iter().map(Bin::bucket).collect()))
    }

    /// How some `values` are spread, in buckets of a round width.
    pub(crate) fn spread(name: &str, title: &str, values: &[f64]) -> Self {
        let counted = Vec::from_iter(values.iter().map(|&value| (value, 1.0)));
        Self::new(name, title, Plot::Histogram(Bucket::cover(&counted, MOST_BUCKETS)))
    }

    /// A bar with its interval for each of some named values, in the file `NAME.svg`. Values so
    /// close that their bars would look alike are drawn as points, on an axis that leaves out zero.
    pub fn bars(
        name: &str,
        title: &str,
        bars: impl IntoIterator<Item = (String, Estimate)>,
    ) -> Self {
        Self::new(name, title, Plot::Bars(bars.into_iter().collect()))
    }

    /// With these words along the horizontal axis and the vertical one.
    #[must_use]
    pub fn axes(self, x_label: &str, y_label: &str) -> Self {
        Self { x_label: x_label.into(), y_label: y_label.into(), ..self }
    }

    pub(crate) fn new(name: &str, title: &str, plot: Plot) -> Self {
        let (x_label, y_label) = Default::default();
        Self { name: name.into(), title: title.into(), x_label, y_label, plot }
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Plot {
    Curves(Curves),
    /// Curves with no axes, within the square from -1 to 1.
    Diagram(Vec<Curve>),
    /// A row for each name, in which each series has a point with its interval.
    Points {
        names: Vec<String>,
        series: Vec<Series>,
        x_scale: Scale,
    },
    /// A row for each name, with a bar from zero and its interval.
    Bars(Vec<(String, Estimate)>),
    Histogram(Vec<Bucket>),
    HeatMap(HeatMap),
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Scale {
    #[default]
    Linear,
    Logarithmic,
}

/// Curves over a numeric axis.
#[derive(Clone, Debug, Default)]
pub(crate) struct Curves {
    pub curves: Vec<Curve>,
    pub x_scale: Scale,
    pub y_scale: Scale,
    /// Named vertical lines.
    pub marks: Vec<(String, f64)>,
}

#[derive(Clone, Debug)]
pub(crate) struct Curve {
    pub name: String,
    pub points: Vec<(f64, Estimate)>,
    pub stroke: Stroke,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Stroke {
    /// A measurement, with its intervals as a band.
    Line,
    /// A model.
    Dashes,
    /// Points with nothing between them, each with its interval.
    Dots,
}

impl Curve {
    /// A line through points that have no intervals.
    pub fn exact(name: impl Into<String>, points: impl IntoIterator<Item = (f64, f64)>) -> Self {
        let points = points.into_iter().map(|(x, y)| (x, Estimate::exact(y))).collect();
        Self { name: name.into(), points, stroke: Stroke::Line }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Series {
    pub name: String,
    /// One for each row.
    pub values: Vec<Option<Estimate>>,
}

/// A grid of values, each shown by its shade.
#[derive(Clone, Debug)]
pub(crate) struct HeatMap {
    pub columns: Vec<String>,
    /// From the top down.
    pub rows: Vec<String>,
    /// By row, and then by column.
    pub squares: Vec<Vec<Option<Square>>>,
}

#[derive(Clone, Debug)]
pub(crate) struct Square {
    pub value: f64,
    /// One or two short lines, which are written in the square if they fit.
    pub text: String,
}

/// A bar of a histogram.
#[derive(Clone, Debug)]
pub(crate) struct Bucket {
    pub span: Range<f64>,
    pub height: f64,
    /// Its name, if it also holds all that lies beyond its span.
    pub overflow: Option<String>,
}

impl Bucket {
    /// Buckets for some values, each with its weight: about as many as the root of their number, and
    /// about `most` at most.
    pub fn cover(weighted: &[(f64, f64)], most: u64) -> Vec<Self> {
        let values = || weighted.iter().map(|&(value, _)| value);
        let Some(least) = values().reduce(f64::min) else { return Vec::new() };
        let greatest = values().fold(least, f64::max);
        let most = (2 * weighted.len().isqrt() as u64).min(most);
        let width = if greatest > least { round_up((greatest - least) / most as f64) } else { 1.0 };
        let start = (least / width).floor();
        let place = |value: f64| ((value / width).floor() - start) as usize;

        let edge = |nth: usize| (start + nth as f64) * width;
        let empty = |nth| Self { span: edge(nth)..edge(nth + 1), height: 0.0, overflow: None };
        let mut buckets: Vec<_> = (0..=place(greatest)).map(empty).collect();
        for &(value, weight) in weighted {
            buckets[place(value)].height += weight;
        }
        buckets
    }
}

/// The next number that is 1, 2 or 5 times a power of ten.
fn round_up(number: f64) -> f64 {
    let power = libm::exp10(libm::log10(number).floor());
    let digit = [1.0, 2.0, 5.0].into_iter().find(|digit| digit * power >= number);
    digit.unwrap_or(10.0) * power
}

/// The samples of a histogram with `width` values from `first` on, or with all from there on.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bin {
    pub first: u64,
    pub width: u64,
    pub is_open: bool,
    pub count: u64,
}

impl Bin {
    /// Up to `most` bins of a round width for 99% of the samples, and an open one for any others.
    pub fn cover(histogram: &Histogram, most: u64) -> Vec<Self> {
        let Some((least, _)) = histogram.iter().next() else { return Vec::new() };
        let reach = histogram.percentile(99).map_or(least, |reach| reach.value as u64);
        let mut widths = (0..19).flat_map(|power| [1, 2, 5].map(|digit| digit * 10u64.pow(power)));
        let span = |width: u64| (reach / width).saturating_sub(least / width);
        let width = widths.find(|&width| span(width) < most).unwrap_or(u64::MAX);

        let closed = span(width) + 1;
        let mut bins: Vec<Self> = Vec::new();
        for (value, count) in histogram.iter() {
            let place = (value / width - least / width).min(closed);
            for next in bins.len() as u64..=place {
                let first = (least / width + next) * width;
                bins.push(Self { first, width, is_open: next == closed, count: 0 });
            }
            bins[place as usize].count += count;
        }
        bins
    }

    /// A whole number stands for the half unit on either side of it.
    fn bucket(&self) -> Bucket {
        let left = self.first as f64 - 0.5;
        let overflow = self.is_open.then(|| self.name());
        Bucket { span: left..left + self.width as f64, height: self.count as f64, overflow }
    }

    pub fn name(&self) -> String {
        let first = thousands(self.first);
        match self.width {
            _ if self.is_open => format!("{first}+"),
            1 => first,
            width => format!("{first}-{}", thousands(self.first.saturating_add(width - 1))),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bins_are_round_and_hold_every_sample() {
        let mut histogram = Histogram::default();
        for (value, count) in [(130, 500), (160, 300), (420, 199), (9000, 1)] {
            histogram.add(value, count);
        }
        let bins = Bin::cover(&histogram, 5);
        let names: Vec<_> = bins.iter().map(Bin::name).collect();
        assert_eq!(names, ["100-199", "200-299", "300-399", "400-499", "500+"]);
        assert!(bins.iter().map(|bin| bin.count).eq([800, 0, 0, 199, 1]));
    }

    #[test]
    fn buckets_are_round_and_hold_every_value() {
        let buckets = Bucket::cover(&[(-0.3, 1.0), (0.1, 1.0), (0.2, 0.5), (1.5, 1.0)], 60);
        assert_eq!(buckets[0].span, -0.5..0.0);
        assert!(buckets.iter().map(|bucket| bucket.height).eq([1.0, 1.5, 0.0, 0.0, 1.0]));
        assert_eq!(Bucket::cover(&[(7.0, 1.0); 3], 60)[0].height, 3.0);
    }
}
