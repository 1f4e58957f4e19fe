//! Cells as text.

use super::long_text::abridged;
use super::table::{Cell, Content, Figure};
use crate::engine::stats::digits::{decimals_for, fixed, thousands};
use std::borrow::Cow;

/// The digits that a spreadsheet keeps.
const MOST_DIGITS: usize = 15;
const MOST_DECIMALS: usize = 12;

impl Cell {
    /// For a file.
    pub(crate) fn for_programs(&self) -> Cow<'_, str> {
        match &self.0 {
            Content::Empty => "".into(),
            Content::Text(text) | Content::Digits(text) | Content::Code { in_file: text, .. } => {
                text.into()
            }
            Content::Figure(figure) => figure.for_programs().into(),
        }
    }

    /// For a terminal or a page.
    pub(crate) fn for_people(&self) -> Cow<'_, str> {
        match &self.0 {
            Content::Text(text) => abridged(text),
            Content::Code { shown, .. } => shown.into(),
            Content::Figure(figure) => figure.for_people().into(),
            _ => self.for_programs(),
        }
    }
}

impl Figure {
    /// The value alone, with no exponent.
    pub(crate) fn for_programs(self) -> String {
        match self {
            Self::Count(count) | Self::Observed(count, _) => count.to_string(),
            Self::Share(share) => format!("{:.MOST_DECIMALS$}", share.value.abs()),
            Self::Real(real) => {
                let whole_digits = format!("{:.0}", real.value.abs()).len();
                let decimals = MOST_DIGITS.saturating_sub(whole_digits).clamp(1, MOST_DECIMALS);
                let text = format!("{:.decimals$}", real.value);
                let text = text.trim_end_matches('0').trim_end_matches('.');
                if text == "-0" { "0" } else { text }.into()
            }
        }
    }

    /// With separators, and with as many digits as the interval justifies.
    pub(crate) fn for_people(self) -> String {
        match self {
            Self::Observed(count, Some((low, high))) if low != high => {
                format!("{} ({} to {})", thousands(count), rounded(low), rounded(high))
            }
            Self::Count(count) | Self::Observed(count, _) => thousands(count),
            Self::Real(real) => real.to_string(),
            Self::Share(share) if share.margin() == 0.0 => {
                let percent = 100.0 * share.value;
                format!("{}%", fixed(percent, decimals_for(percent, 3).max(4)))
            }
            Self::Share(share) => share.map(|share| 100.0 * share).with_unit("%"),
        }
    }
}

fn rounded(value: f64) -> String {
    fixed(value, if value.fract() == 0.0 { 0 } else { decimals_for(value, 2) })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Estimate;

    #[test]
    fn people_see_the_digits_that_matter() {
        let never_seen = Estimate::proportion(0, 1000).unwrap();
        let figures = [
            (Figure::Real(Estimate::within(1254.7312, 0.0404)), "1,254.731 ± 0.040"),
            (Figure::Share(never_seen), "0.00% (0.00 to 0.38)"),
            (Figure::Share(Estimate::exact(40.0 / 2_598_960.0)), "0.00154%"),
        ];
        for (figure, text) in figures {
            assert_eq!(figure.for_people(), text);
        }
    }

    #[test]
    fn programs_get_plain_decimals() {
        let real = |value| Figure::Real(Estimate::exact(value)).for_programs();
        assert_eq!(
            [real(100.0), real(-1e-20), real(1e-7), real(12345.0 + 1.0 / 3.0)],
            ["100", "0", "0.0000001", "12345.3333333333"]
        );
        assert_eq!(Figure::Share(Estimate::exact(0.5)).for_programs(), "0.500000000000");
    }
}
