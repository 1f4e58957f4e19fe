//! Cells as text.

use crate::engine::Estimate;
use crate::engine::findings::{Cell, thousands};

/// For a file: the value alone, with no exponent and at most the 15 digits that a spreadsheet keeps.
pub(super) fn for_programs(cell: &Cell) -> String {
    match cell {
        Cell::Empty => String::new(),
        Cell::Text(text) | Cell::Code { file: text, .. } => text.clone(),
        Cell::Count(count) | Cell::Events(count, _) => count.to_string(),
        Cell::Share(share) => format!("{:.12}", share.value.abs()),
        Cell::Real(Estimate { value, .. }) => {
            let whole_digits = format!("{:.0}", value.abs()).len();
            let text = format!("{value:.*}", 15usize.saturating_sub(whole_digits).clamp(1, 12));
            let text = text.trim_end_matches('0').trim_end_matches('.');
            if text == "-0" { "0" } else { text }.into()
        }
    }
}

/// For people: with separators, and with as many digits as the interval justifies.
pub(super) fn for_people(cell: &Cell) -> String {
    match *cell {
        Cell::Code { ref shown, .. } => shown.clone(),
        Cell::Count(count) | Cell::Events(count, None) => thousands(count),
        Cell::Events(count, Some((low, high))) if low == high => thousands(count),
        Cell::Events(count, Some((low, high))) => {
            format!("{} ({} to {})", thousands(count), rounded(low), rounded(high))
        }
        Cell::Real(estimate) => with_interval(estimate, ""),
        Cell::Share(share) => with_interval(share.map(|share| 100.0 * share), "%"),
        Cell::Empty | Cell::Text(_) => for_programs(cell),
    }
}

/// Whether a column of such cells is set flush right.
pub(super) fn is_number(cell: &Cell) -> bool {
    matches!(cell, Cell::Count(_) | Cell::Events(..) | Cell::Real(_) | Cell::Share(_))
}

fn fixed(value: f64, decimals: usize) -> String {
    let digits = format!("{:.decimals$}", value.abs());
    let (whole, fraction) = digits.split_at(digits.find('.').unwrap_or(digits.len()));
    let sign =
        if value < 0.0 && digits.contains(|digit| ('1'..='9').contains(&digit)) { "-" } else { "" };
    format!("{sign}{}{fraction}", thousands(whole))
}

/// The decimals that show `digits` significant digits of `value`.
fn decimals_for(value: f64, digits: i32) -> usize {
    if value == 0.0 {
        0
    } else {
        (digits - 1).saturating_sub(libm::log10(value.abs()).floor() as i32).clamp(0, 12) as usize
    }
}

fn rounded(value: f64) -> String {
    fixed(value, if value.fract() == 0.0 { 0 } else { decimals_for(value, 2) })
}

/// A number on an axis.
pub(super) fn short(value: f64) -> String {
    let text = fixed(value, decimals_for(value, 6));
    if text.contains('.') { text.trim_end_matches('0').trim_end_matches('.').into() } else { text }
}

fn with_interval(estimate: Estimate, unit: &str) -> String {
    let (value, margin, (low, high)) = (estimate.value, estimate.margin(), estimate.ends());
    if margin == 0.0 {
        return if unit.is_empty() {
            short(value)
        } else {
            format!("{}{unit}", fixed(value, decimals_for(value, 3).max(4)))
        };
    }
    let [value, margin_text, low_text, high_text] =
        [value, margin, low, high].map(|number| fixed(number, decimals_for(margin, 2)));
    let is_lopsided = high - low < 1.7 * margin;
    if is_lopsided {
        format!("{value}{unit} ({low_text} to {high_text})")
    } else {
        format!("{value}{unit} ± {margin_text}")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn people_see_the_digits_that_matter() {
        assert_eq!(
            for_people(&Cell::Real(Estimate::within(1254.7312, 0.0404))),
            "1,254.731 ± 0.040"
        );
        assert_eq!(for_people(&Cell::share(Estimate::proportion(0, 1000))), "0.00% (0.00 to 0.38)");
        assert_eq!(for_people(&Cell::Share(Estimate::exact(40.0 / 2_598_960.0))), "0.00154%");
    }

    #[test]
    fn programs_get_plain_decimals() {
        let real = |value| for_programs(&Cell::Real(Estimate::exact(value)));
        assert_eq!(
            [real(100.0), real(-1e-20), real(1e-7), real(12345.0 + 1.0 / 3.0)],
            ["100", "0", "0.0000001", "12345.3333333333"]
        );
        assert_eq!(for_programs(&Cell::Share(Estimate::exact(0.5))), "0.500000000000");
    }
}
