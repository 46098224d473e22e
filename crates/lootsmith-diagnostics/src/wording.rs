//! Numbers and names as messages show them.

/// At most `digits` significant digits, without trailing zeros.
pub fn significant(value: f64, digits: i32) -> String {
    if value == 0.0 {
        return "0".to_owned();
    }
    if !value.is_finite() {
        return value.to_string();
    }
    let magnitude = value.abs().log10().floor() as i32;
    if !(-6..15).contains(&magnitude) {
        let text = format!("{value:.*e}", (digits - 1).max(0) as usize);
        let (mantissa, exponent) = text.split_once('e').unwrap_or((&text, "0"));
        return format!("{}e{exponent}", trim_zeros(mantissa));
    }
    trim_zeros(&format!("{value:.*}", (digits - 1 - magnitude).max(0) as usize)).to_owned()
}

pub fn number(value: f64) -> String {
    significant(value, 6)
}

/// Never rounds a chance below 1 up to 100%.
pub fn percent(chance: f64) -> String {
    let text = significant(chance * 100.0, 5);
    if text == "100" && chance < 1.0 - 1e-12 { ">99.99%".to_owned() } else { text + "%" }
}

/// The N of "1 in N".
pub fn one_in(chance: f64) -> String {
    if chance <= 0.0 {
        return "never".to_owned();
    }
    let times = 1.0 / chance;
    if (999.5..1e15).contains(&times) { grouped(times.round() as u128) } else { significant(times, 3) }
}

/// With commas between the thousands.
pub fn grouped(value: impl Into<u128>) -> String {
    let digits = value.into().to_string();
    let mut text = String::new();
    for (index, digit) in digits.chars().enumerate() {
        if index > 0 && (digits.len() - index).is_multiple_of(3) {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

/// "1 row", "2 rows". The noun must take a plain "s".
pub fn plural(count: impl TryInto<u128>, noun: &str) -> String {
    let count = count.try_into().unwrap_or(0);
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}

/// In quotes, and cut short if it is long.
pub fn quoted(text: &str) -> String {
    match text.char_indices().nth(80) {
        Some((end, _)) => format!("\"{}…\"", &text[..end]),
        None => format!("\"{text}\""),
    }
}

/// "a, b or c"
pub fn alternatives<'a>(words: impl IntoIterator<Item = &'a str>) -> String {
    let words: Vec<_> = words.into_iter().collect();
    match words.split_last() {
        Some((last, others)) if !others.is_empty() => format!("{} or {last}", others.join(", ")),
        _ => words.concat(),
    }
}

fn trim_zeros(text: &str) -> &str {
    if text.contains('.') { text.trim_end_matches('0').trim_end_matches('.') } else { text }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn figures_keep_their_digits_at_every_size() {
        assert_eq!(percent(0.01), "1%");
        assert_eq!(percent(2.0 / 101.0), "1.9802%");
        assert_eq!(percent(6.33e-9), "6.33e-7%");
        assert_eq!(percent(0.999_999_9), ">99.99%");
        assert_eq!(one_in(2.0 / 101.0), "50.5");
        assert_eq!(one_in(1e-6), "1,000,000");
    }
}
