//! Charts over a numeric axis.

use super::axes::{Area, Axes, COLOURS, Drawn, FONT, GRID, Legend, WIDTH, axes, with_ends};
use crate::report::chart::{Bucket, Chart, Curve, Curves, Scale, Stroke};
use plotters::element::DashedPathElement;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};
use std::ops::Range;

pub(super) const HEIGHT: u32 = 480;
const DIAGRAM_SIDE: u32 = 720;
const LABEL_WIDTH: u32 = 112;
/// The length of a dash and of a gap, for each round of the colours after the first.
const DASHES: [(i32, i32); 4] = [(8, 4), (2, 3), (16, 4), (4, 8)];
/// The radius of a dot.
const DOT: u32 = 4;
/// A line has a dot at each point if it has this few, and is thin if it has this many.
const FEW_POINTS: usize = 30;
const MANY_POINTS: usize = 500;
/// The share of a chart's height that is added above the curves for the names of its marks.
const ROOM_FOR_MARKS: f64 = 0.06;

pub(super) fn height(plot: &Curves) -> u32 {
    HEIGHT + legend(&plot.curves).height()
}

pub(super) fn diagram_height(curves: &[Curve]) -> u32 {
    DIAGRAM_SIDE + legend(curves).height()
}

fn legend(curves: &[Curve]) -> Legend {
    Legend::new(curves.iter().map(|curve| &curve.name))
}

/// Returns the area above it.
fn draw_legend<'a>(area: &Area<'a>, curves: &[Curve]) -> Drawn<Area<'a>> {
    legend(curves).draw(area, |area, nth, at| draw_key(area, nth, &curves[nth], at))
}

/// How the `nth` curve of a chart is told from the others.
struct Pen {
    colour: RGBColor,
    dashes: Option<(i32, i32)>,
}

impl Pen {
    fn new(nth: usize, stroke: Stroke) -> Self {
        let round = nth / COLOURS.len() + usize::from(stroke == Stroke::Dashes);
        let dashes = round.checked_sub(1).map(|pattern| DASHES[pattern % DASHES.len()]);
        Self { colour: COLOURS[nth % COLOURS.len()], dashes }
    }
}

pub(super) fn draw(area: &Area, chart: &Chart, plot: &Curves) -> Drawn {
    let area = draw_legend(area, &plot.curves)?;
    let points = || plot.curves.iter().flat_map(|curve| &curve.points);
    let marked = plot.marks.iter().map(|&(_, x)| x);
    let x = plot.x_scale.range(points().map(|&(x, _)| x).chain(marked))?;
    let mut y = plot.y_scale.range(points().flat_map(|(_, estimate)| with_ends(estimate)))?;
    if !plot.marks.is_empty() {
        y.end += ROOM_FOR_MARKS * (y.end - y.start);
    }
    let mut axes = axes(&area, LABEL_WIDTH, x, y)?;
    let x_ticks = Ticks::new(plot.x_scale, points().map(|&(x, _)| x));
    let y_ticks = Ticks::new(plot.y_scale, points().map(|(_, estimate)| estimate.value));
    draw_mesh(&mut axes, chart, x_ticks, y_ticks)?;
    for (nth, curve) in plot.curves.iter().enumerate() {
        draw_curve(&mut axes, plot, curve, Pen::new(nth, curve.stroke))?;
    }
    for (name, x) in &plot.marks {
        draw_mark(&mut axes, name, plot.x_scale.place(*x))?;
    }
    Ok(())
}

pub(super) fn draw_diagram(area: &Area, curves: &[Curve]) -> Drawn {
    const REACH: f64 = 1.04;

    let area = draw_legend(area, curves)?;
    let across = REACH * f64::from(WIDTH) / f64::from(DIAGRAM_SIDE);
    let mut axes = ChartBuilder::on(&area).build_cartesian_2d(-across..across, -REACH..REACH)?;
    for (nth, curve) in curves.iter().enumerate() {
        draw_curve(&mut axes, &Curves::default(), curve, Pen::new(nth, curve.stroke))?;
    }
    Ok(())
}

/// An upright line at `x`, with its name on the side that has more room.
fn draw_mark(axes: &mut Axes, name: &str, x: f64) -> Drawn {
    let across = axes.x_range();
    let up = axes.y_range();
    axes.draw_series(DashedLineSeries::new([(x, up.start), (x, up.end)], 6, 4, BLACK.into()))?;
    let is_left = x < across.start.midpoint(across.end);
    let (side, offset) = if is_left { (HPos::Left, 6) } else { (HPos::Right, -6) };
    let style = TextStyle::from(FONT.into_font()).pos(Pos::new(side, VPos::Top));
    let text = Text::new(name.to_owned(), (offset, 6), style);
    axes.draw_series([EmptyElement::at((x, up.end)) + text])?;
    Ok(())
}

/// How an axis is ruled.
#[derive(Clone, Copy)]
struct Ticks {
    scale: Scale,
    /// Whether only whole places mean anything, as counts and powers of ten do.
    are_whole: bool,
}

impl Ticks {
    const MOST: usize = 9;

    fn new(scale: Scale, mut values: impl Iterator<Item = f64>) -> Self {
        let are_whole = scale == Scale::Logarithmic || values.all(|value| value.fract() == 0.0);
        Self { scale, are_whole }
    }

    fn most_in(self, places: Range<f64>) -> usize {
        let whole_places = (places.end.floor() - places.start.ceil()) as usize;
        if self.are_whole { whole_places.saturating_add(1).min(Self::MOST) } else { Self::MOST }
    }
}

fn draw_mesh(axes: &mut Axes, chart: &Chart, x_ticks: Ticks, y_ticks: Ticks) -> Drawn {
    let x_labels = x_ticks.most_in(axes.x_range());
    let y_labels = y_ticks.most_in(axes.y_range());
    axes.configure_mesh()
        .x_desc(&chart.x_label)
        .y_desc(&chart.y_label)
        .x_labels(x_labels)
        .y_labels(y_labels)
        .x_label_formatter(&|&x| x_ticks.scale.label(x))
        .y_label_formatter(&|&y| y_ticks.scale.label(y))
        .label_style(FONT)
        .max_light_lines(0)
        .bold_line_style(GRID)
        .draw()?;
    Ok(())
}

fn draw_key(area: &Area, nth: usize, curve: &Curve, (x, y): (i32, i32)) -> Drawn {
    let pen = Pen::new(nth, curve.stroke);
    let ends = [(x, y), (x + Legend::KEY, y)];
    let style = pen.colour.stroke_width(2);
    match pen.dashes {
        _ if curve.stroke == Stroke::Dots => {
            area.draw(&Circle::new((x + Legend::KEY / 2, y), DOT, pen.colour.filled()))
        }
        Some((dash, gap)) => area.draw(&DashedPathElement::new(ends, dash, gap, style)),
        None => area.draw(&PathElement::new(ends, style)),
    }?;
    Ok(())
}

fn draw_curve(axes: &mut Axes, plot: &Curves, curve: &Curve, pen: Pen) -> Drawn {
    let shown = axes.y_range();
    let [values, lows, highs]: [Vec<_>; 3] = [0, 1, 2].map(|which| {
        let place = |&(x, estimate)| {
            let y = plot.y_scale.place(with_ends(&estimate)[which]);
            (plot.x_scale.place(x), y.clamp(shown.start, shown.end))
        };
        curve.points.iter().map(place).collect()
    });
    let style = pen.colour.stroke_width(if values.len() > MANY_POINTS { 1 } else { 2 });
    let has_intervals = lows != highs;

    if curve.stroke == Stroke::Dots || values.len() == 1 {
        let whiskers = lows.iter().zip(&highs).filter(|(low, high)| low != high);
        axes.draw_series(whiskers.map(|(&low, &high)| PathElement::new([low, high], style)))?;
    } else {
        if has_intervals {
            let outline: Vec<_> = lows.into_iter().chain(highs.into_iter().rev()).collect();
            axes.draw_series([Polygon::new(outline, pen.colour.mix(0.2))])?;
        }
        match pen.dashes {
            Some((dash, gap)) => {
                axes.draw_series(DashedLineSeries::new(values.clone(), dash, gap, style))?
            }
            None => axes.draw_series(LineSeries::new(values.clone(), style))?,
        };
    }
    if curve.stroke == Stroke::Dots || curve.stroke == Stroke::Line && values.len() <= FEW_POINTS {
        axes.draw_series(values.into_iter().map(|at| Circle::new(at, DOT, pen.colour.filled())))?;
    }
    Ok(())
}

pub(super) fn draw_histogram(area: &Area, chart: &Chart, buckets: &[Bucket]) -> Drawn {
    let edges = || buckets.iter().flat_map(|bucket| [bucket.span.start, bucket.span.end]);
    let x = Scale::Linear.range(edges())?;
    let heights = || buckets.iter().map(|bucket| bucket.height);
    let y = Scale::Linear.range(heights().chain([0.0]))?;
    let mut axes = axes(area, LABEL_WIDTH, x, y)?;
    let middles = buckets.iter().map(|bucket| bucket.span.start.midpoint(bucket.span.end));
    draw_mesh(
        &mut axes,
        chart,
        Ticks::new(Scale::Linear, middles),
        Ticks::new(Scale::Linear, heights()),
    )?;
    for Bucket { span, height, overflow } in buckets {
        let top_right = (span.end, *height);
        let colour = COLOURS[usize::from(overflow.is_some())];
        let mut bar = Rectangle::new([(span.start, 0.0), top_right], colour.filled());
        bar.set_margin(0, 0, 1, 0);
        axes.draw_series([bar])?;
        if let Some(name) = overflow {
            let style = TextStyle::from(FONT.into_font()).pos(Pos::new(HPos::Right, VPos::Bottom));
            let text = Text::new(name.clone(), (8, -6), style);
            axes.draw_series([EmptyElement::at(top_right) + text])?;
        }
    }
    Ok(())
}
