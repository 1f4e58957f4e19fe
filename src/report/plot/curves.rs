//! Charts over a numeric axis.

use super::axes::{Area, Axes, COLOURS, Drawn, FONT, GRID, Legend, axes, with_ends};
use crate::report::chart::{Bin, Chart, Curve, Curves, Scale, Stroke};
use plotters::element::DashedPathElement;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

pub(super) const HEIGHT: u32 = 440;
const LABEL_WIDTH: u32 = 84;
/// The length of a dash and of a gap, for each round of the colours after the first.
const DASHES: [(i32, i32); 4] = [(8, 4), (2, 3), (16, 4), (4, 8)];
/// A line has a dot at each point if it has this few, and is thin if it has this many.
const FEW_POINTS: usize = 30;
const MANY_POINTS: usize = 500;

pub(super) fn height(plot: &Curves) -> u32 {
    HEIGHT + legend(plot).height()
}

fn legend(plot: &Curves) -> Legend {
    Legend::new(plot.curves.iter().map(|curve| &curve.name))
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
    let area =
        legend(plot).draw(area, |area, nth, at| draw_key(area, nth, &plot.curves[nth], at))?;
    let points = || plot.curves.iter().flat_map(|curve| &curve.points);
    let marked = plot.marks.iter().map(|&(_, x)| x);
    let x = plot.x_scale.range(points().map(|&(x, _)| x).chain(marked))?;
    let y = plot.y_scale.range(points().flat_map(|(_, estimate)| with_ends(estimate)))?;
    let mut axes = axes(&area, LABEL_WIDTH, x, y.clone())?;
    draw_mesh(&mut axes, chart, plot.x_scale, plot.y_scale)?;
    for (nth, curve) in plot.curves.iter().enumerate() {
        draw_curve(&mut axes, plot, curve, Pen::new(nth, curve.stroke))?;
    }
    for (name, x) in &plot.marks {
        let x = plot.x_scale.place(*x);
        axes.draw_series(DashedLineSeries::new([(x, y.start), (x, y.end)], 6, 4, BLACK.into()))?;
        let style = TextStyle::from(FONT.into_font()).pos(Pos::new(HPos::Right, VPos::Top));
        axes.draw_series([EmptyElement::at((x, y.end)) + Text::new(name.clone(), (-6, 6), style)])?;
    }
    Ok(())
}

fn draw_mesh(axes: &mut Axes, chart: &Chart, x_scale: Scale, y_scale: Scale) -> Drawn {
    axes.configure_mesh()
        .x_desc(&chart.x_label)
        .y_desc(&chart.y_label)
        .x_label_formatter(&|&x| x_scale.label(x))
        .y_label_formatter(&|&y| y_scale.label(y))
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
            area.draw(&Circle::new((x + Legend::KEY / 2, y), 3, pen.colour.filled()))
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
        axes.draw_series(values.into_iter().map(|at| Circle::new(at, 3, pen.colour.filled())))?;
    }
    Ok(())
}

pub(super) fn draw_histogram(area: &Area, chart: &Chart, bins: &[Bin]) -> Drawn {
    // A whole number stands for the half unit on either side of it.
    let left = |bin: &Bin| bin.first as f64 - 0.5;
    let right = |bin: &Bin| left(bin) + bin.width as f64;
    let x = Scale::Linear.range(bins.iter().flat_map(|bin| [left(bin), right(bin)]))?;
    let y = Scale::Linear.range(bins.iter().map(|bin| bin.count as f64).chain([0.0]))?;
    let mut axes = axes(area, LABEL_WIDTH, x, y)?;
    draw_mesh(&mut axes, chart, Scale::Linear, Scale::Linear)?;
    for bin in bins {
        let top_right = (right(bin), bin.count as f64);
        let colour = COLOURS[usize::from(bin.is_open)];
        let mut bar = Rectangle::new([(left(bin), 0.0), top_right], colour.filled());
        bar.set_margin(0, 0, 1, 0);
        axes.draw_series([bar])?;
        if bin.is_open {
            let style = TextStyle::from(FONT.into_font()).pos(Pos::new(HPos::Right, VPos::Bottom));
            axes.draw_series(
                [EmptyElement::at(top_right) + Text::new(bin.name(), (8, -6), style)],
            )?;
        }
    }
    Ok(())
}
