//! The main figures against the variables: lines for numbers, bars for names, and a heat map for
//! two variables. Many cases also get a histogram, and bars for only the highest and the lowest.

use super::main_figures::MainFigure;
use super::rows::CaseLine;
use super::variables::{Grid, number};
use crate::engine::Estimate;
use crate::engine::stats::digits::{decimals_for, fixed};
use crate::engine::stats::thousands;
use crate::report::Chart;
use crate::report::chart::{Curve, Curves, HeatMap, Plot, Scale, Square, Stroke};
use std::collections::BTreeMap;

/// The most bars, the most points on a line, and the most squares along a side of a heat map.
pub(super) const MOST_BARS: usize = 40;
const MOST_POINTS: usize = 1000;
const MOST_SQUARES: usize = 340;
/// The most figures that get bars or a heat map, which hold one each.
const MOST_CHARTS: usize = 6;
/// How many of the highest of many cases get bars, and how many of the lowest.
const EXTREMES: usize = 10;

/// A variable that changes the result, and its different values.
struct Axis<'a> {
    variable: usize,
    name: &'a str,
    values: Vec<&'a str>,
}

impl<'a> Axis<'a> {
    /// Of too many values for a heat map, one in so many gets a square.
    fn step(&self) -> usize {
        self.values.len().div_ceil(MOST_SQUARES)
    }

    fn on_a_map(&self) -> impl Iterator<Item = &'a str> {
        self.values.iter().copied().step_by(self.step())
    }

    fn name_on_a_map(&self) -> String {
        match self.step() {
            1 => self.name.into(),
            step => format!("{}, one value in {step}", self.name),
        }
    }
}

pub(super) fn charts(grid: &Grid, lines: &[CaseLine], figures: &[MainFigure]) -> Vec<Chart> {
    let used = grid.variables.iter().enumerate().filter(|(_, variable)| !variable.is_carried);
    let axes: Vec<_> = used
        .map(|(variable, own)| Axis { variable, name: &own.name, values: grid.distinct(variable) })
        .filter(|axis| axis.values.len() > 1)
        .collect();
    if let [x] = &axes[..]
        && x.values.iter().all(|value| number(value).is_some())
    {
        let by_metric = figures.chunk_by(|a, b| a.metric == b.metric);
        return by_metric.map(|alike| line_chart(grid, lines, x, alike)).collect();
    }

    let sides = match &axes[..] {
        [y, x] if form_a_grid(grid, x, y) => Some((x, y)),
        _ => None,
    };
    let mut charts = Vec::new();
    for (nth, figure) in (1..=MOST_CHARTS).zip(figures) {
        let name = format!("sweep-{nth}");
        let title = capitalised(&figure.heading(figures));
        if let Some((x, y)) = sides {
            let title = format!("{title}{}", if figure.is_share { " (%)" } else { "" });
            let chart = Chart::new(&name, &title, heat_map(grid, lines, x, y, figure));
            charts.push(chart.axes(&x.name_on_a_map(), &y.name_on_a_map()));
        }
        let estimate = |&line: &CaseLine| Some((line.case, figure.plotted(line)?));
        let cases: Vec<_> = lines.iter().filter_map(estimate).collect();
        if cases.len() > MOST_BARS {
            charts.push(histogram(&name, &title, &cases).axes(&figure.axis(), "cases"));
            charts.push(extremes(&name, &title, grid, cases).axes(&figure.axis(), ""));
        } else if sides.is_none() {
            charts.push(bars(&name, &title, grid, &cases).axes(&figure.axis(), ""));
        }
    }
    charts
}

/// Whether the cases fill most of the squares, as they do not where two variables go hand in hand,
/// and are not a few with long values, which bars name better.
fn form_a_grid(grid: &Grid, x: &Axis, y: &Axis) -> bool {
    let cases = grid.column(0).count();
    let squares = x.values.len() * y.values.len();
    let are_named = cases > MOST_BARS || !grid.is_long(x.variable) && !grid.is_long(y.variable);
    2 * cases > squares && cases <= squares && are_named
}

fn line_chart(grid: &Grid, lines: &[CaseLine], x: &Axis, alike: &[MainFigure]) -> Chart {
    /// Values that span this factor, and are not evenly spaced, get a logarithmic axis.
    const WIDE_SPAN: f64 = 100.0;

    let curve = |figure: &MainFigure| {
        let point = |&line: &CaseLine| {
            Some((number(&grid.case(line.case)[x.variable])?, figure.plotted(line)?))
        };
        let mut points: Vec<_> = lines.iter().filter_map(point).collect();
        points.sort_by(|a, b| a.0.total_cmp(&b.0));
        let step = points.len().div_ceil(MOST_POINTS).max(1);
        let points = points.into_iter().step_by(step).collect();
        Curve { name: figure.heading(alike), points, stroke: Stroke::Line }
    };
    let [least, middle, greatest] = [0, (x.values.len() - 1) / 2, x.values.len() - 1]
        .map(|nth| number(x.values[nth]).unwrap_or(0.0));
    let is_geometric = least > 0.0 && greatest >= WIDE_SPAN * least && greatest >= 5.0 * middle;
    let x_scale = if is_geometric { Scale::Logarithmic } else { Scale::Linear };
    let curves = Curves { curves: alike.iter().map(curve).collect(), x_scale, ..Curves::default() };

    let metric = alike[0].metric;
    let title = capitalised(&format!("{} against {}", metric.replace('_', " "), x.name));
    Chart::new(&format!("sweep-{metric}"), &title, Plot::Curves(curves))
        .axes(x.name, &alike[0].axis())
}

fn heat_map(grid: &Grid, lines: &[CaseLine], x: &Axis, y: &Axis, figure: &MainFigure) -> Plot {
    let mut by_values = BTreeMap::new();
    for &line in lines {
        let values = grid.case(line.case);
        by_values.insert((&*values[x.variable], &*values[y.variable]), line);
    }
    let square = |column, row| {
        let estimate = figure.plotted(*by_values.get(&(column, row))?)?;
        let decimals = match estimate.margin() {
            0.0 => decimals_for(estimate.value, 3),
            margin => decimals_for(margin, 2),
        };
        let rounded = |number| fixed(number, decimals);
        let mut text = rounded(estimate.value);
        if estimate.interval.is_some() {
            text += &format!("\n± {}", rounded(estimate.margin()));
        }
        Some(Square { value: estimate.value, text })
    };
    let names = |axis: &Axis| axis.on_a_map().map(String::from).collect();
    let row_of_squares = |row| x.on_a_map().map(|column| square(column, row)).collect();
    let squares = y.on_a_map().map(row_of_squares).collect();
    Plot::HeatMap(HeatMap { columns: names(x), rows: names(y), squares })
}

/// The number of a case, and its figure.
type CaseFigure = (usize, Estimate);

fn histogram(name: &str, title: &str, cases: &[CaseFigure]) -> Chart {
    let values: Vec<_> = cases.iter().map(|(_, estimate)| estimate.value).collect();
    let title = format!("{title}, over {} cases", thousands(cases.len()));
    Chart::spread(&format!("{name}-histogram"), &title, &values)
}

fn extremes(name: &str, title: &str, grid: &Grid, mut cases: Vec<CaseFigure>) -> Chart {
    cases.sort_by(|(_, one), (_, other)| other.value.total_cmp(&one.value));
    cases.drain(EXTREMES..cases.len() - EXTREMES);
    let title = format!("{title}, in the {EXTREMES} highest cases and the {EXTREMES} lowest");
    bars(&format!("{name}-extremes"), &title, grid, &cases)
}

fn bars(name: &str, title: &str, grid: &Grid, cases: &[CaseFigure]) -> Chart {
    let is_numbered = grid.is_numbered();
    let bar = |&(case, estimate): &CaseFigure| {
        let values = grid.case(case).join(", ");
        (if is_numbered { format!("case {}: {values}", case + 1) } else { values }, estimate)
    };
    Chart::bars(name, title, cases.iter().map(bar))
}

fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
