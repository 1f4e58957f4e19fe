//! Counts as people type them.

/// Reads `1000000`, `1_000_000`, `1,000,000`, `1e6` or `2.5M`, exactly.
pub fn read(text: &str) -> Result<u64, String> {
    let expected =
        |what: &str| format!("expected {what}, such as 1000000, 1_000_000, 1,000,000, 1e6 or 2.5M");
    let plain = text.trim().to_ascii_lowercase().replace('_', "");
    let (number, scale) = plain.split_at(plain.find(char::is_alphabetic).unwrap_or(plain.len()));
    let exponent = exponent_of(scale).ok_or_else(|| expected("a count"))?;
    let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
    // Either could be meant the continental way: 2,5M as two and a half, and 1.000 as a thousand.
    let is_ambiguous = !has_only_thousands_commas(whole) || scale.is_empty() && fraction.len() == 3;
    let whole = whole.replace(',', "");
    let digits = format!("{whole}{fraction}");
    if is_ambiguous || digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(expected("a count"));
    }

    let fraction = fraction.trim_end_matches('0');
    let zeros =
        exponent.checked_sub(fraction.len() as u32).ok_or_else(|| expected("a whole number"))?;
    let significand = format!("0{whole}{fraction}").parse::<u64>().ok();
    match significand.and_then(|significand| significand.checked_mul(10u64.checked_pow(zeros)?)) {
        Some(0) => Err("expected a count of at least 1".into()),
        Some(count) => Ok(count),
        None => Err(format!("expected a count of at most {}", u64::MAX)),
    }
}

/// The power of ten that an ending such as `k` or `e6` stands for.
fn exponent_of(scale: &str) -> Option<u32> {
    match scale {
        "" => Some(0),
        "k" => Some(3),
        "m" => Some(6),
        "g" | "b" => Some(9),
        "t" => Some(12),
        _ => scale.strip_prefix('e')?.parse().ok(),
    }
}

fn has_only_thousands_commas(whole: &str) -> bool {
    let Some((first, others)) = whole.split_once(',') else { return true };
    (1..=3).contains(&first.len())
        && !first.starts_with('0')
        && others.split(',').all(|group| group.len() == 3)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_is_read_exactly() {
        for text in [
            "2500000",
            "2500000.0",
            "2_500_000",
            "2,500,000",
            "2.5e6",
            "2.5M",
            "2500k",
            "0.0025G",
            "2.50E+6",
        ] {
            assert_eq!(read(text), Ok(2_500_000), "{text}");
        }
        assert_eq!(read("9.007199254740993e15"), Ok(9_007_199_254_740_993));
        for text in [
            "",
            "0",
            "-1",
            "1.5",
            "1.000",
            "2,5M",
            "0,500M",
            "1234,567",
            "1.2345k",
            "1e20",
            "1e-3",
            "ten",
            "1e",
            "1e99999999999",
        ] {
            assert!(read(text).is_err(), "{text}");
        }
    }
}
