//! Numbers as people type them.

/// A number, a percentage or a fraction, standing alone: `0.25`, `25%` or `1/4`. `1/0` is infinite.
pub fn parse_ratio(text: &str) -> Option<f64> {
    let parse = |text: &str| text.trim().parse().ok().filter(|number: &f64| number.is_finite());
    if let Some(percent) = text.trim_end().strip_suffix('%') {
        // Moving the decimal point rounds once, and dividing by 100 rounds twice.
        parse(&format!("{}e-2", percent.trim())).or_else(|| Some(parse(percent)? / 100.0))
    } else if let Some((numerator, denominator)) = text.split_once('/') {
        Some(parse(numerator)? / parse(denominator)?)
    } else {
        parse(text)
    }
}

/// A count such as 1000, 1_000, 1,000 or 1e3.
pub fn parse_count(text: &str) -> Result<u64, String> {
    // A decimal comma, as in 1,5, must not be read as a separator of thousands.
    let commas_separate_thousands = text.split(',').skip(1).all(|group| group.len() == 3);
    if commas_separate_thousands
        && let Ok(number) = text.replace(['_', ','], "").parse::<f64>()
        && number.fract() == 0.0
        && (1.0..=1e15).contains(&number)
    {
        return Ok(number as u64);
    }
    Err("expected a whole number from 1 to 1e15".to_owned())
}
