//! Lengths of time as people type them.

use std::time::Duration;

/// Reads `90s`, `10m`, `2h`, `3d` or a sum such as `1h 30m`.
pub fn read(text: &str) -> Result<Duration, String> {
    // `humantime` panics on a sum of just 2^64 seconds, which so short a text cannot reach.
    const LONGEST_TEXT: usize = 64;
    const MOST_DIGITS: usize = 9;

    let digits: String = text.split_whitespace().collect();
    let mut numbers = digits.split(|symbol: char| !symbol.is_ascii_digit());
    if text.len() > LONGEST_TEXT || numbers.any(|number| number.len() > MOST_DIGITS) {
        return Err(format!(
            "the time is too long; expected numbers of {MOST_DIGITS} digits at most"
        ));
    }
    // A capital M would be read as months.
    match humantime::parse_duration(&text.to_ascii_lowercase()) {
        Ok(time) if !time.is_zero() => Ok(time),
        _ => Err("expected a time with its unit, such as 90s, 10m, 2h or 3d".into()),
    }
}
