//! Charts as SVG. A logarithmic axis is a linear one of exponents, labelled as powers of ten.

use super::numbers::short;
use crate::engine::Estimate;
use crate::engine::findings::{Chart, Curve, Plot};
use plotters::coord::Shift;
use plotters::coord::types::RangedCoordf64;
use plotters::element::DashedPathElement;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};
use std::ops::Range;

type Drawn = Result<(), Box<dyn std::error::Error>>;
type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
type Axes<'a, 'b> = ChartContext<'a, SVGBackend<'b>, Cartesian2d<RangedCoordf64, RangedCoordf64>>;

const WIDTH: u32 = 900;
const FONT: (&str, i32) = ("sans-serif", 16);
const GRID: RGBColor = RGBColor(228, 228, 228);
/// Okabe and Ito's colours, which colour-blind readers can tell apart, less the yellow. Further
/// series take them again, dashed.
const COLOURS: [RGBColor; 7] = [
    RGBColor(0, 114, 178),
    RGBColor(213, 94, 0),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(230, 159, 0),
    RGBColor(86, 180, 233),
    RGBColor(0, 0, 0),
];

/// The chart as an `<svg>` element, or `None` if it has nothing to show.
pub(super) fn draw(chart: &Chart) -> Option<String> {
    let mut svg = String::new();
    let height = if let Plot::Points { names, .. } = &chart.plot {
        100 + 30 * names.len() as u32
    } else {
        440
    };
    {
        let area = SVGBackend::with_string(&mut svg, (WIDTH, height)).into_drawing_area();
        area.fill(&WHITE).ok()?;
        match &chart.plot {
            Plot::Curves { curves, log_y, marks } => {
                draw_curves(&area, chart, curves, Scale(*log_y), marks)
            }
            Plot::Points { names, series, log_x } => {
                draw_points(&area, chart, names, series, Scale(*log_x))
            }
        }
        .ok()?;
        area.present().ok()?;
    }
    Some(svg)
}

/// Whether an axis is logarithmic.
#[derive(Clone, Copy)]
struct Scale(bool);

impl Scale {
    fn place(self, value: f64) -> f64 {
        if self.0 { libm::log10(value) } else { value }
    }

    fn label(self, place: f64) -> String {
        match place {
            _ if !self.0 => short(place),
            _ if (place - place.round()).abs() > 1e-6 => String::new(),
            -3.5..=5.5 => short(libm::exp10(place.round())),
            _ => format!("1e{}", place.round()),
        }
    }

    /// A range that holds `values`, with a little room.
    fn range(self, values: impl Iterator<Item = f64>) -> Result<Range<f64>, &'static str> {
        let places = values.map(|value| self.place(value)).filter(|place| place.is_finite());
        let (low, high) = places
            .map(|place| (place, place))
            .reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
            .ok_or("nothing to show")?;
        let room = if high - low > 1e-9 * high.abs() {
            (high - low) * 0.04
        } else {
            0.5 + 0.04 * high.abs()
        };
        let start = match low - room {
            start if self.0 => start.floor(),
            start if low >= 0.0 => start.max(0.0),
            start => start,
        };
        // A logarithmic axis needs two labels.
        Ok(start..if self.0 { (high + room).max(start + 1.0) } else { high + room })
    }
}

fn with_ends(estimate: &Estimate) -> [f64; 3] {
    [estimate.value, estimate.ends().0, estimate.ends().1]
}

fn axes<'a, 'b>(
    area: &'a Area<'b>,
    label_width: u32,
    x: Range<f64>,
    y: Range<f64>,
) -> Result<Axes<'a, 'b>, Box<dyn std::error::Error>> {
    Ok(ChartBuilder::on(area)
        .margin(12)
        .margin_right(28)
        .x_label_area_size(48)
        .y_label_area_size(label_width)
        .build_cartesian_2d(x, y)?)
}

fn draw_legend<'a, 'b: 'a>(axes: &mut Axes<'a, 'b>, position: SeriesLabelPosition) -> Drawn {
    Ok(axes
        .configure_series_labels()
        .position(position)
        .label_font(FONT)
        .legend_area_size(36)
        .background_style(WHITE.mix(0.9))
        .border_style(GRID)
        .draw()?)
}

fn draw_curves(
    area: &Area,
    chart: &Chart,
    curves: &[Curve],
    scale: Scale,
    marks: &[(String, f64)],
) -> Drawn {
    let points = || curves.iter().flat_map(|curve| &curve.points);
    let y = scale.range(points().flat_map(|(_, estimate)| with_ends(estimate)))?;
    let x = Scale(false).range(points().map(|&(x, _)| x).chain(marks.iter().map(|&(_, x)| x)))?;
    let mut axes = axes(area, 78, x, y.clone())?;
    let (x_labels, y_labels) = (|&x: &f64| short(x), |&y: &f64| scale.label(y));
    let mut mesh = axes.configure_mesh();
    mesh.x_desc(chart.x_label)
        .y_desc(chart.y_label)
        .x_label_formatter(&x_labels)
        .y_label_formatter(&y_labels);
    mesh.label_style(FONT).max_light_lines(0).bold_line_style(GRID).draw()?;
    for (index, curve) in curves.iter().enumerate().filter(|(_, curve)| !curve.points.is_empty()) {
        let (colour, is_dashed) =
            (COLOURS[index % COLOURS.len()], curve.is_fitted || index >= COLOURS.len());
        let edge = |end: usize| {
            curve.points.iter().map(move |(x, estimate)| {
                (*x, scale.place(with_ends(estimate)[end]).clamp(y.start, y.end))
            })
        };
        if curve.points.iter().any(|(_, estimate)| estimate.interval.is_some()) {
            axes.draw_series([Polygon::new(
                edge(1).chain(edge(2).rev()).collect::<Vec<_>>(),
                colour.mix(0.2),
            )])?;
        }
        if curve.points.len() == 1 {
            axes.draw_series(edge(0).map(|point| Circle::new(point, 4, colour.filled())))?;
        }
        let (style, dash) = (
            colour.stroke_width(if curve.points.len() > 500 { 1 } else { 2 }),
            if is_dashed { 7 } else { 28 },
        );
        let series = if is_dashed {
            axes.draw_series(DashedLineSeries::new(edge(0), dash, 4, style))?
        } else {
            axes.draw_series(LineSeries::new(edge(0), style))?
        };
        series.label(&curve.name).legend(move |(x, y)| {
            DashedPathElement::new([(x, y), (x + 28, y)], dash, 4, colour.stroke_width(2))
        });
    }
    for (name, x) in marks {
        axes.draw_series(DashedLineSeries::new([(*x, y.start), (*x, y.end)], 6, 4, BLACK.into()))?;
        let style = TextStyle::from(FONT.into_font()).pos(Pos::new(HPos::Right, VPos::Top));
        axes.draw_series(
            [EmptyElement::at((*x, y.end)) + Text::new(name.clone(), (-6, 6), style)],
        )?;
    }
    if curves.len() > 1 {
        draw_legend(
            &mut axes,
            if scale.0 { SeriesLabelPosition::LowerLeft } else { SeriesLabelPosition::UpperLeft },
        )?;
    }
    Ok(())
}

fn draw_points(
    area: &Area,
    chart: &Chart,
    names: &[String],
    series: &[(String, Vec<Option<Estimate>>)],
    scale: Scale,
) -> Drawn {
    let x = scale.range(
        series.iter().flat_map(|(_, estimates)| estimates.iter().flatten().flat_map(with_ends)),
    )?;
    let label_width =
        44 + 8 * names.iter().map(|name| name.len().min(40) as u32).max().unwrap_or(0);
    // Row `i` is at height `-i`, so that the first is on top.
    let mut axes = axes(area, label_width, x.clone(), 0.5 - names.len() as f64..0.5)?;
    let name_at = |&y: &f64| {
        names
            .get(-y.round() as usize)
            .filter(|_| (y - y.round()).abs() < 1e-6)
            .map_or(String::new(), |name| name.replace('_', " "))
    };
    let x_labels = |&x: &f64| scale.label(x);
    let mut mesh = axes.configure_mesh();
    mesh.x_desc(chart.x_label)
        .y_desc(chart.y_label)
        .x_label_formatter(&x_labels)
        .y_label_formatter(&name_at)
        .y_labels(names.len() + 1);
    mesh.label_style(FONT).max_light_lines(0).bold_line_style(GRID).draw()?;
    for (index, (name, estimates)) in series.iter().enumerate() {
        // A later series is a ring round the first, so that both show where they agree.
        let colour = COLOURS[index % COLOURS.len()];
        let marker = move |at| {
            if index == 0 {
                Circle::new(at, 4, colour.filled())
            } else {
                Circle::new(at, 8, colour.stroke_width(2))
            }
        };
        let rows = (0..).zip(estimates).filter_map(|(row, estimate)| {
            Some((
                -f64::from(row),
                with_ends(estimate.as_ref()?).map(|end| scale.place(end).max(x.start)),
            ))
        });
        axes.draw_series(rows.clone().map(|(y, [_, low, high])| {
            PathElement::new([(low, y), (high, y)], colour.stroke_width(2))
        }))?;
        let points = axes.draw_series(
            rows.map(|(y, [value, ..])| EmptyElement::at((value, y)) + marker((0, 0))),
        )?;
        points.label(name).legend(move |(x, y)| marker((x + 14, y)));
    }
    if series.len() > 1 {
        draw_legend(&mut axes, SeriesLabelPosition::UpperRight)?;
    }
    Ok(())
}
