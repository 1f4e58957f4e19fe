//! Numbers as people read them.

/// A whole number with its thousands separated.
pub fn thousands(number: impl ToString) -> String {
    let digits = number.to_string();
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    groups.join(",")
}

/// `value` to so many decimals, with its thousands separated.
pub(crate) fn fixed(value: f64, decimals: usize) -> String {
    let digits = format!("{:.decimals$}", value.abs());
    let (whole, fraction) = digits.split_at(digits.find('.').unwrap_or(digits.len()));
    let rounds_to_zero = digits.chars().all(|digit| digit == '0' || digit == '.');
    let sign = if value < 0.0 && !rounds_to_zero { "-" } else { "" };
    format!("{sign}{}{fraction}", thousands(whole))
}

/// The decimals that show `digits` significant digits of `value`.
pub(crate) fn decimals_for(value: f64, digits: i32) -> usize {
    if value == 0.0 {
        return 0;
    }
    let magnitude = libm::log10(value.abs()).floor() as i32;
    (digits - 1).saturating_sub(magnitude).clamp(0, 12) as usize
}

/// `value` to six significant digits, without trailing zeros.
pub(crate) fn short(value: f64) -> String {
    let text = fixed(value, decimals_for(value, 6));
    if text.contains('.') { text.trim_end_matches('0').trim_end_matches('.').into() } else { text }
}
