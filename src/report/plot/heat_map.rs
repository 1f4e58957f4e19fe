//! A grid of shaded squares, with the scale of the shades to its right.

use super::axes::{Area, CHARACTER, Drawn, FONT, WIDTH, clipped, width_of, write};
use crate::engine::stats::digits::{decimals_for, fixed};
use crate::report::chart::{Chart, HeatMap, Square};
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

/// The room above the grid, below it, and to its right.
const TOP: i32 = 12;
const BOTTOM: i32 = 64;
const RIGHT: i32 = 120;
const LINE: i32 = 20;
const TALLEST_SQUARE: i32 = 52;
const TALLEST_GRID: i32 = 720;
const PALEST: [f64; 3] = [247.0, 251.0, 255.0];
const DARKEST: [f64; 3] = [8.0, 69.0, 148.0];

pub(super) fn height(map: &HeatMap) -> u32 {
    (TOP + square_height(map) * map.rows.len() as i32 + BOTTOM) as u32
}

fn square_height(map: &HeatMap) -> i32 {
    (TALLEST_GRID / map.rows.len().max(1) as i32).clamp(1, TALLEST_SQUARE)
}

/// The colour of a `depth` from 0 to 1.
fn shade(depth: f64) -> RGBColor {
    let [red, green, blue] =
        [0, 1, 2].map(|i| (PALEST[i] + depth * (DARKEST[i] - PALEST[i])) as u8);
    RGBColor(red, green, blue)
}

/// Where the squares lie, in pixels.
struct Placement {
    left: i32,
    bottom: i32,
    square_width: i32,
    square_height: i32,
}

pub(super) fn draw(area: &Area, chart: &Chart, map: &HeatMap) -> Drawn {
    let values = || map.squares.iter().flatten().flatten().map(|square| square.value);
    let least = values().reduce(f64::min).ok_or("nothing to show")?;
    let greatest = values().fold(least, f64::max);
    let left = 44 + width_of(&map.rows) as i32;
    let grid = Placement {
        left,
        bottom: height(map) as i32 - BOTTOM,
        square_width: ((WIDTH as i32 - RIGHT - left) / map.columns.len() as i32).max(1),
        square_height: square_height(map),
    };
    for (row, squares) in (0..).zip(&map.squares) {
        for (column, square) in (0..).zip(squares) {
            let Some(square) = square else { continue };
            let depth =
                if greatest > least { (square.value - least) / (greatest - least) } else { 0.5 };
            grid.draw_square(area, (column, row), square, depth)?;
        }
    }
    grid.draw_names(area, chart, map)?;
    grid.draw_scale(area, least, greatest)
}

impl Placement {
    fn centre(&self, column: i32, row: i32) -> (i32, i32) {
        let x = self.left + column * self.square_width + self.square_width / 2;
        (x, TOP + row * self.square_height + self.square_height / 2)
    }

    fn draw_square(
        &self,
        area: &Area,
        (column, row): (i32, i32),
        square: &Square,
        depth: f64,
    ) -> Drawn {
        let left = self.left + column * self.square_width;
        let top = TOP + row * self.square_height;
        let corners = [(left, top), (left + self.square_width, top + self.square_height)];
        area.draw(&Rectangle::new(corners, shade(depth).filled()))?;

        let lines: Vec<_> = square.text.lines().collect();
        let widest = lines.iter().map(|line| line.chars().count()).max().unwrap_or(0) as i32;
        let text_height = LINE * lines.len() as i32;
        if widest * (CHARACTER as i32) < self.square_width && text_height <= self.square_height {
            let (x, y) = self.centre(column, row);
            let ink = if depth > 0.55 { WHITE } else { BLACK };
            for (nth, line) in (0..).zip(lines) {
                let y = y - text_height / 2 + nth * LINE + LINE / 2;
                write(area, line, (x, y), HPos::Center, ink)?;
            }
        }
        Ok(())
    }

    /// Names as many rows and columns as there is room for, and the two axes.
    fn draw_names(&self, area: &Area, chart: &Chart, map: &HeatMap) -> Drawn {
        let row_step = (LINE as u32).div_ceil(self.square_height as u32) as usize;
        for (row, name) in (0..).zip(&map.rows).step_by(row_step) {
            let (_, y) = self.centre(0, row);
            write(area, &clipped(name), (self.left - 8, y), HPos::Right, BLACK)?;
        }
        let column_step =
            (width_of(&map.columns) + CHARACTER).div_ceil(self.square_width as u32) as usize;
        for (column, name) in (0..).zip(&map.columns).step_by(column_step) {
            let (x, _) = self.centre(column, 0);
            write(area, &clipped(name), (x, self.bottom + 16), HPos::Center, BLACK)?;
        }
        let middle = self.left + self.square_width * map.columns.len() as i32 / 2;
        write(area, &chart.x_label, (middle, self.bottom + 46), HPos::Center, BLACK)?;
        let upright = FONT.into_font().transform(FontTransform::Rotate270);
        let style = TextStyle::from(upright).pos(Pos::new(HPos::Center, VPos::Center));
        Ok(area.draw(&Text::new(&*chart.y_label, (16, (TOP + self.bottom) / 2), style))?)
    }

    fn draw_scale(&self, area: &Area, least: f64, greatest: f64) -> Drawn {
        const STEPS: i32 = 20;

        let left = WIDTH as i32 - RIGHT + 16;
        let y = |step| self.bottom - (self.bottom - TOP) * step / STEPS;
        for step in 0..STEPS {
            let colour = shade(f64::from(step) / f64::from(STEPS - 1));
            area.draw(&Rectangle::new(
                [(left, y(step + 1)), (left + 16, y(step))],
                colour.filled(),
            ))?;
        }
        let decimals = decimals_for(if greatest > least { greatest - least } else { greatest }, 3);
        write(area, &fixed(greatest, decimals), (left + 22, TOP + LINE / 2), HPos::Left, BLACK)?;
        write(area, &fixed(least, decimals), (left + 22, self.bottom - LINE / 2), HPos::Left, BLACK)
    }
}
