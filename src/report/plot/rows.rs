//! Charts with a row for each name. Row `i` is at height `-i`, so that the first is on top.

use super::axes::{
    Area, Axes, COLOURS, Drawn, FONT, GRID, Legend, WIDTH, axes, clipped, width_of, with_ends,
    write,
};
use crate::engine::Estimate;
use crate::engine::stats::digits::{decimals_for, fixed};
use crate::report::chart::{Chart, Scale, Series};
use plotters::prelude::*;
use plotters::style::text_anchor::HPos;
use std::ops::Range;

const ROW: u32 = 32;
/// The room for the horizontal axis and the margins.
const FRAME: u32 = 88;
/// Bars look alike if the shortest is this much of the longest.
const ALIKE: f64 = 2.0 / 3.0;

pub(super) fn height(rows: usize, series: usize) -> u32 {
    FRAME + ROW * (rows as u32 + u32::from(series > 1))
}

fn named_axes<'a, 'b>(
    area: &'a Area<'b>,
    chart: &Chart,
    names: &[String],
    x: Range<f64>,
    x_scale: Scale,
) -> Drawn<Axes<'a, 'b>> {
    /// The room for a number on the horizontal axis.
    const TICK: u32 = 90;

    let label_width = width_of(names) + if chart.y_label.is_empty() { 20 } else { 50 };
    let mut axes = axes(area, label_width, x, 0.5 - names.len() as f64..0.5)?;
    let ticks = (axes.plotting_area().dim_in_pixel().0 / TICK).max(3);
    let name_at = |&y: &f64| match names.get(-y.round() as usize) {
        Some(name) if (y - y.round()).abs() < 1e-6 => clipped(name),
        _ => String::new(),
    };
    axes.configure_mesh()
        .x_desc(&chart.x_label)
        .y_desc(&chart.y_label)
        .x_label_formatter(&|&x| x_scale.label(x))
        .y_label_formatter(&name_at)
        .x_labels(ticks as usize)
        .y_labels(names.len() + 1)
        .label_style(FONT)
        .max_light_lines(0)
        .bold_line_style(GRID)
        .draw()?;
    Ok(axes)
}

/// A later series is a ring round the first, so that both show where they agree.
fn marker(nth: usize, at: (i32, i32)) -> Circle<(i32, i32), i32> {
    let colour = COLOURS[nth % COLOURS.len()];
    match nth {
        0 => Circle::new(at, 6, colour.filled()),
        _ => Circle::new(at, 10, colour.stroke_width(2)),
    }
}

pub(super) fn draw_points(
    area: &Area,
    chart: &Chart,
    names: &[String],
    series: &[Series],
    scale: Scale,
) -> Drawn {
    let legend = Legend::new(series.iter().map(|series| &series.name));
    let area = legend
        .draw(area, |area, nth, (x, y)| Ok(area.draw(&marker(nth, (x + Legend::KEY / 2, y)))?))?;
    let estimates = series.iter().flat_map(|series| series.values.iter().flatten());
    let x = scale.range(estimates.flat_map(with_ends))?;
    let mut axes = named_axes(&area, chart, names, x.clone(), scale)?;
    for (nth, series) in series.iter().enumerate() {
        let line = COLOURS[nth % COLOURS.len()].stroke_width(2);
        for (row, estimate) in series.values.iter().enumerate() {
            let Some(estimate) = estimate else { continue };
            let y = -(row as f64);
            let [value, low, high] = with_ends(estimate).map(|end| scale.place(end).max(x.start));
            axes.draw_series([PathElement::new([(low, y), (high, y)], line)])?;
            axes.draw_series([EmptyElement::at((value, y)) + marker(nth, (0, 0))])?;
        }
    }
    Ok(())
}

/// Each value is written out to the right of its row. A bar's length must be its value, so close
/// values get no bars that start above zero, but points.
pub(super) fn draw_bars(area: &Area, chart: &Chart, bars: &[(String, Estimate)]) -> Drawn {
    const HALF_BAR: f64 = 0.35;

    let (names, estimates): (Vec<_>, Vec<_>) = bars.iter().cloned().unzip();
    let values = || estimates.iter().map(|estimate| estimate.value);
    let least = values().reduce(f64::min).ok_or("nothing to show")?;
    let greatest = values().fold(least, f64::max);
    // Two points would stand at the two ends of the axis, however close they were.
    let are_close = bars.len() > 2 && least < greatest && least > ALIKE * greatest;

    let zero = if are_close { None } else { Some(0.0) };
    let x = Scale::Linear.range(estimates.iter().flat_map(with_ends).chain(zero))?;
    let decimals = decimals_for(greatest - least, 3).max(decimals_for(greatest, 4));
    let in_digits = |estimate: &Estimate| match estimate.interval {
        Some(_) => estimate.to_string(),
        None => fixed(estimate.value, decimals.max(decimals_for(estimate.value, 2))),
    };
    let texts: Vec<_> = estimates.iter().map(in_digits).collect();
    let (left, _) = area.split_horizontally(WIDTH - width_of(&texts));
    let mut axes = named_axes(&left, chart, &names, x, Scale::Linear)?;
    for (row, (estimate, text)) in estimates.iter().zip(&texts).enumerate() {
        let y = -(row as f64);
        if are_close {
            axes.draw_series([EmptyElement::at((estimate.value, y)) + marker(0, (0, 0))])?;
        } else {
            let corners = [(0.0, y - HALF_BAR), (estimate.value, y + HALF_BAR)];
            axes.draw_series([Rectangle::new(corners, COLOURS[0].mix(0.6).filled())])?;
        }
        if let Some((low, high)) = estimate.interval {
            axes.draw_series([PathElement::new([(low, y), (high, y)], BLACK.stroke_width(2))])?;
        }
        let (_, height) = axes.backend_coord(&(estimate.value, y));
        write(area, text, (WIDTH as i32 - 8, height), HPos::Right, BLACK)?;
    }
    Ok(())
}
