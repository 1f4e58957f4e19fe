//! What all charts share: colours, axes and the legend. A logarithmic axis is a linear one of
//! exponents, labelled as powers of ten.

use crate::engine::Estimate;
use crate::engine::stats::digits::short;
use crate::report::chart::Scale;
use plotters::coord::Shift;
use plotters::coord::types::RangedCoordf64;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};
use std::ops::Range;

pub(super) type Drawn<T = ()> = Result<T, Box<dyn std::error::Error>>;
pub(super) type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
pub(super) type Axes<'a, 'b> =
    ChartContext<'a, SVGBackend<'b>, Cartesian2d<RangedCoordf64, RangedCoordf64>>;

pub(super) const WIDTH: u32 = 900;
/// Large, so that a chart can still be read at the width of a phone.
pub(super) const FONT: (&str, i32) = ("sans-serif", 20);
/// About how wide a character of [`FONT`] is.
pub(super) const CHARACTER: u32 = 10;
pub(super) const GRID: RGBColor = RGBColor(228, 228, 228);
/// Okabe and Ito's colours, which colour-blind readers can tell apart, less the yellow.
pub(super) const COLOURS: [RGBColor; 7] = [
    RGBColor(0, 114, 178),
    RGBColor(213, 94, 0),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(230, 159, 0),
    RGBColor(86, 180, 233),
    RGBColor(0, 0, 0),
];
/// The most characters of a name on an axis or in a legend.
const LONGEST_NAME: usize = 40;

impl Scale {
    /// Where `value` lies on the axis.
    pub(super) fn place(self, value: f64) -> f64 {
        match self {
            Self::Linear => value,
            Self::Logarithmic => libm::log10(value),
        }
    }

    pub(super) fn label(self, place: f64) -> String {
        match place {
            _ if self == Self::Linear && place.abs() >= 1e7 => format!("{:e}", place as f32),
            _ if self == Self::Linear => short(place),
            _ if (place - place.round()).abs() > 1e-6 => String::new(),
            -3.5..=5.5 => short(libm::exp10(place.round())),
            _ => format!("1e{}", place.round()),
        }
    }

    /// A range of places that holds `values`, with a little room.
    pub(super) fn range(self, values: impl Iterator<Item = f64>) -> Drawn<Range<f64>> {
        const ROOM: f64 = 0.04;

        let places: Vec<_> =
            values.map(|value| self.place(value)).filter(|place| place.is_finite()).collect();
        let low = places.iter().copied().reduce(f64::min).ok_or("nothing to show")?;
        let high = places.iter().copied().fold(low, f64::max);
        let is_flat = high - low <= 1e-9 * high.abs();
        let room = if is_flat { 0.5 + ROOM * high.abs() } else { ROOM * (high - low) };
        Ok(match self {
            Self::Linear if low >= 0.0 => (low - room).max(0.0)..high + room,
            Self::Linear => low - room..high + room,
            // It needs two labels.
            Self::Logarithmic => {
                let start = low.floor().min(low - room);
                start..(high + room).max(start + 1.0)
            }
        })
    }
}

/// The value, and the two ends of its interval.
pub(super) fn with_ends(estimate: &Estimate) -> [f64; 3] {
    let (low, high) = estimate.ends();
    [estimate.value, low, high]
}

/// Axes with `label_width` to their left.
pub(super) fn axes<'a, 'b>(
    area: &'a Area<'b>,
    label_width: u32,
    x: Range<f64>,
    y: Range<f64>,
) -> Drawn<Axes<'a, 'b>> {
    let mut builder = ChartBuilder::on(area);
    builder.margin(12).margin_right(36).x_label_area_size(58).y_label_area_size(label_width);
    Ok(builder.build_cartesian_2d(x, y)?)
}

/// `name`, cut short if it is long, and with nothing that XML forbids.
pub(super) fn clipped(name: &str) -> String {
    let mut text: String = name.replace(char::is_control, " ").chars().take(LONGEST_NAME).collect();
    if name.chars().count() > LONGEST_NAME {
        text.push('…');
    }
    text
}

/// About how wide the widest of `names` is.
pub(super) fn width_of<'a>(names: impl IntoIterator<Item = &'a String>) -> u32 {
    let characters = names.into_iter().map(|name| clipped(name).chars().count()).max();
    CHARACTER * characters.unwrap_or(0) as u32
}

pub(super) fn write(
    area: &Area,
    text: &str,
    at: (i32, i32),
    side: HPos,
    colour: RGBColor,
) -> Drawn {
    let style = FONT.into_font().color(&colour).pos(Pos::new(side, VPos::Center));
    Ok(area.draw(&Text::new(text, at, style))?)
}

/// The names of a chart's series, in columns under it, where they cover nothing.
pub(super) struct Legend {
    names: Vec<String>,
    columns: u32,
}

impl Legend {
    const INDENT: u32 = 90;
    const LINE: u32 = 26;
    /// The width of the sample of a series' style.
    pub const KEY: i32 = 36;

    /// A single series needs no legend.
    pub fn new<'a>(names: impl ExactSizeIterator<Item = &'a String>) -> Self {
        let names: Vec<_> = if names.len() > 1 { names.cloned().collect() } else { Vec::new() };
        let entry = width_of(&names) + Self::KEY as u32 + 30;
        Self { names, columns: ((WIDTH - Self::INDENT) / entry).max(1) }
    }

    pub fn height(&self) -> u32 {
        Self::LINE * (self.names.len() as u32).div_ceil(self.columns)
    }

    /// Draws itself at the foot of `area`, and returns the rest. `key` draws the sample of the
    /// `nth` series, from a point rightward.
    pub fn draw<'a>(
        &self,
        area: &Area<'a>,
        key: impl Fn(&Area, usize, (i32, i32)) -> Drawn,
    ) -> Drawn<Area<'a>> {
        let (rest, foot) = area.split_vertically(area.dim_in_pixel().1 - self.height());
        let column_width = (WIDTH - Self::INDENT) / self.columns;
        for (nth, name) in (0..).zip(&self.names) {
            let x = (Self::INDENT + nth % self.columns * column_width) as i32;
            let y = (nth / self.columns * Self::LINE + Self::LINE / 2) as i32;
            key(&foot, nth as usize, (x, y))?;
            write(&foot, &clipped(name), (x + Self::KEY + 8, y), HPos::Left, BLACK)?;
        }
        Ok(rest)
    }
}
