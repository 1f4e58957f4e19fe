//! Charts with a row for each name. Row `i` is at height `-i`, so that the first is on top.

use super::axes::{
    Area, Axes, COLOURS, Drawn, FONT, GRID, Legend, axes, clipped, width_of, with_ends,
};
use crate::engine::Estimate;
use crate::report::chart::{Chart, Scale, Series};
use plotters::prelude::*;
use std::ops::Range;

const ROW: u32 = 28;
/// The room for the horizontal axis and the margins.
const FRAME: u32 = 80;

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
    let mut axes = axes(area, 44 + width_of(names), x, 0.5 - names.len() as f64..0.5)?;
    let name_at = |&y: &f64| match names.get(-y.round() as usize) {
        Some(name) if (y - y.round()).abs() < 1e-6 => clipped(name),
        _ => String::new(),
    };
    axes.configure_mesh()
        .x_desc(&chart.x_label)
        .y_desc(&chart.y_label)
        .x_label_formatter(&|&x| x_scale.label(x))
        .y_label_formatter(&name_at)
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
        0 => Circle::new(at, 4, colour.filled()),
        _ => Circle::new(at, 8, colour.stroke_width(2)),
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

pub(super) fn draw_bars(area: &Area, chart: &Chart, bars: &[(String, Estimate)]) -> Drawn {
    const HALF_BAR: f64 = 0.35;

    if bars.is_empty() {
        return Err("nothing to show".into());
    }
    let names: Vec<_> = bars.iter().map(|(name, _)| name.clone()).collect();
    let ends = bars.iter().flat_map(|(_, estimate)| with_ends(estimate));
    let x = Scale::Linear.range(ends.chain([0.0]))?;
    let mut axes = named_axes(area, chart, &names, x, Scale::Linear)?;
    for (row, (_, estimate)) in bars.iter().enumerate() {
        let y = -(row as f64);
        let corners = [(0.0, y - HALF_BAR), (estimate.value, y + HALF_BAR)];
        axes.draw_series([Rectangle::new(corners, COLOURS[0].mix(0.6).filled())])?;
        if let Some((low, high)) = estimate.interval {
            axes.draw_series([PathElement::new([(low, y), (high, y)], BLACK.stroke_width(2))])?;
        }
    }
    Ok(())
}
