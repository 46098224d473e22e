//! Numbers as the spreadsheets of different countries write them.

use lootsmith_diagnostics::from_full_width;

const DECIMAL_MARKS: [char; 2] = ['.', ','];
const THOUSANDS_SEPARATORS: [char; 8] = ['.', ',', ' ', '\u{a0}', '\u{202f}', '\u{2009}', '\'', '’'];

#[derive(Debug, PartialEq, Eq)]
pub struct WrittenNumber {
    /// As JSON writes it. A whole number has no decimal point.
    pub plain: String,
    pub decimal_mark: Option<char>,
    /// How many digits follow the mark.
    pub decimals: usize,
    pub ends_in_zero: bool,
    /// The other reading of a number such as `1,000` or `1.250`, whose mark may separate thousands.
    pub as_thousands: Option<String>,
}

impl WrittenNumber {
    /// `None` if the text is not a number in any country.
    pub fn read(written: &str) -> Option<Self> {
        let text: String =
            written.chars().map(|character| from_full_width(character).unwrap_or(character)).collect();
        let sign = if text.starts_with(['-', '−']) { "-" } else { "" };
        let unsigned = text.strip_prefix(['-', '−', '+']).unwrap_or(&text);
        let (digits, exponent) = match unsigned.split_once(['e', 'E']) {
            Some((digits, exponent)) => (digits, Some(exponent.parse::<i32>().ok()?)),
            None => (unsigned, None),
        };
        let last_mark = digits.chars().rfind(|character| DECIMAL_MARKS.contains(character));
        let decimal_mark = last_mark.filter(|mark| digits.matches(*mark).count() == 1);
        let (grouped, fraction) =
            decimal_mark.and_then(|mark| digits.split_once(mark)).unwrap_or((digits, ""));
        let whole = without_separators(grouped)?;
        if !are_digits(fraction) || (whole.is_empty() && fraction.is_empty()) {
            return None;
        }

        let value: f64 = format!("{sign}0{whole}.{fraction}e{}", exponent.unwrap_or(0)).parse().ok()?;
        if !value.is_finite() {
            return None;
        }
        // A float does not hold every digit of a large whole number.
        let exact = format!("{sign}{whole}").parse::<i64>().ok();
        let plain = match exact {
            Some(exact) if fraction.is_empty() && exponent.is_none() => exact.to_string(),
            _ => value.to_string(),
        };
        let may_be_thousands = is_first_group(grouped) && fraction.len() == 3 && exponent.is_none();
        let as_thousands = may_be_thousands.then(|| format!("{sign}{whole}{fraction}"));
        Some(Self {
            plain,
            decimal_mark,
            decimals: fraction.len(),
            ends_in_zero: digits.ends_with('0'),
            as_thousands,
        })
    }
}

/// The digits of `1 234 567`. `None` unless the groups have three digits each.
fn without_separators(grouped: &str) -> Option<String> {
    let Some(separator) = grouped.chars().find(|character| !character.is_ascii_digit()) else {
        return Some(grouped.to_owned());
    };
    let mut groups = grouped.split(separator);
    let is_valid = THOUSANDS_SEPARATORS.contains(&separator)
        && groups.next().is_some_and(is_first_group)
        && groups.all(|group| group.len() == 3 && are_digits(group));
    is_valid.then(|| grouped.replace(separator, ""))
}

fn is_first_group(text: &str) -> bool {
    (1..=3).contains(&text.len()) && are_digits(text) && !text.starts_with('0')
}

fn are_digits(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_with_one_reading_is_made_plain() {
        for (written, plain) in [
            ("3.0", "3"),
            ("0,125", "0.125"),
            (",5", "0.5"),
            ("+007", "7"),
            ("１６．５", "16.5"),
            ("−1,5", "-1.5"),
            ("1E-05", "0.00001"),
            ("2,500E+03", "2500"),
            ("1234,567", "1234.567"),
            ("1.234,5", "1234.5"),
            ("1,234.500", "1234.5"),
            ("1,000,000", "1000000"),
            ("1\u{202f}000", "1000"),
            ("1'000.25", "1000.25"),
            ("9007199254740993", "9007199254740993"),
        ] {
            let number = WrittenNumber::read(written).unwrap();
            assert_eq!((number.plain.as_str(), number.as_thousands), (plain, None), "{written}");
        }
    }

    #[test]
    fn three_digits_after_one_mark_have_two_readings() {
        for (written, decimal, thousands) in [("1,000", "1", "1000"), ("-12.345", "-12.345", "-12345")] {
            let number = WrittenNumber::read(written).unwrap();
            assert_eq!((number.plain.as_str(), number.as_thousands.as_deref()), (decimal, Some(thousands)));
        }
    }

    #[test]
    fn other_text_is_no_number() {
        for written in
            ["", "-", ".", "e5", "1e", "1e999", "1,2,3", "1.2.2030", "1 2", "1-3", "inf", "1.5,000"]
        {
            assert_eq!(WrittenNumber::read(written), None, "{written}");
        }
    }
}
