//! Charts as SVG.

mod axes;
mod curves;
mod heat_map;
mod rows;

use super::chart::{Chart, Plot};
use axes::{Drawn, WIDTH};
use plotters::prelude::*;

/// A chart that has been drawn.
pub(crate) struct Drawing {
    /// The stem of its file.
    pub name: String,
    pub title: String,
    /// An `<svg>` element.
    pub svg: String,
}

impl Drawing {
    /// `None` if the chart has nothing to show.
    pub fn of(chart: &Chart) -> Option<Self> {
        let mut svg = String::new();
        draw(chart, &mut svg).ok()?;
        let svg = svg.replace(is_forbidden_in_xml, " ");
        Some(Self { name: chart.name.clone(), title: chart.title.clone(), svg })
    }
}

/// How every plot that any version wrote begins.
pub(crate) fn opening() -> String {
    format!(r#"<svg width="{WIDTH}" height="#)
}

/// Users' text may hold these, and no escape makes them valid.
fn is_forbidden_in_xml(symbol: char) -> bool {
    symbol < ' ' && !matches!(symbol, '\t' | '\n' | '\r')
        || matches!(symbol, '\u{fffe}' | '\u{ffff}')
}

fn draw(chart: &Chart, svg: &mut String) -> Drawn {
    let height = match &chart.plot {
        Plot::Curves(curves) => curves::height(curves),
        Plot::Diagram(curves) => curves::diagram_height(curves),
        Plot::Points { names, series, .. } => rows::height(names.len(), series.len()),
        Plot::Bars(bars) => rows::height(bars.len(), 1),
        Plot::Histogram(_) => curves::HEIGHT,
        Plot::HeatMap(map) => heat_map::height(map),
    };
    let area = SVGBackend::with_string(svg, (WIDTH, height)).into_drawing_area();
    area.fill(&WHITE)?;
    match &chart.plot {
        Plot::Curves(curves) => curves::draw(&area, chart, curves),
        Plot::Diagram(curves) => curves::draw_diagram(&area, curves),
        Plot::Points { names, series, x_scale } => {
            rows::draw_points(&area, chart, names, series, *x_scale)
        }
        Plot::Bars(bars) => rows::draw_bars(&area, chart, bars),
        Plot::Histogram(buckets) => curves::draw_histogram(&area, chart, buckets),
        Plot::HeatMap(map) => heat_map::draw(&area, chart, map),
    }?;
    Ok(area.present()?)
}
