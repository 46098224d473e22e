//! The ways to write a number. A new number keeps the way of the old one.

/// More digits than this are rounding errors.
const MOST_DIGITS: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notation {
    /// `0.25`, or `3`.
    Decimal,
    /// `3.0`, where the decimal mark matters. A script divides a whole number in another way.
    Float,
    /// `25%`
    Percent,
    /// `1/4`
    OneIn,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Punctuation {
    Point,
    /// In a sheet, with this decimal mark. There `2.564` may mean thousands, so it is written as `2.5640`.
    Sheet(char),
}

impl Notation {
    pub fn of(text: &str) -> Self {
        if text.contains(['%', '％']) {
            Self::Percent
        } else if text.contains('/') {
            Self::OneIn
        } else {
            Self::Decimal
        }
    }

    /// The nearest numbers below and above that have this many significant digits when they are written.
    pub fn roundings(self, value: f64, digits: usize) -> [f64; 2] {
        if self.is_one_in(value) {
            return Self::Decimal.roundings(1.0 / value, digits).map(f64::recip);
        }
        if value == 0.0 {
            return [0.0; 2];
        }
        let unit = 10_f64.powi(value.abs().log10().floor() as i32 + 1 - digits as i32);
        [(value / unit).floor(), (value / unit).ceil()].map(|units| without_rounding_error(units * unit))
    }

    pub(super) fn write(self, value: f64, punctuation: Punctuation) -> String {
        match self {
            Self::Percent => format!("{}%", punctuation.write(value * 100.0)),
            Self::OneIn if self.is_one_in(value) => format!("1/{}", punctuation.write(1.0 / value)),
            Self::Float if without_rounding_error(value).fract() == 0.0 => {
                format!("{}{}0", punctuation.write(value), punctuation.mark())
            }
            _ => punctuation.write(value),
        }
    }

    /// Nobody writes `1/1.25`.
    fn is_one_in(self, value: f64) -> bool {
        self == Self::OneIn && value > 0.0 && value <= 0.5
    }
}

impl Punctuation {
    fn mark(self) -> char {
        if let Self::Sheet(mark) = self { mark } else { '.' }
    }

    fn write(self, value: f64) -> String {
        let text = without_rounding_error(value).to_string();
        let (Self::Sheet(mark), Some((whole, decimals))) = (self, text.split_once('.')) else { return text };
        let padding = if decimals.len() == 3 && value.abs() >= 1.0 { "0" } else { "" };
        format!("{whole}{mark}{decimals}{padding}")
    }
}

fn without_rounding_error(value: f64) -> f64 {
    // Adding 0 turns -0 into 0.
    format!("{value:.*e}", MOST_DIGITS - 1).parse().unwrap_or(value) + 0.0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_keeps_its_notation() {
        assert_eq!(Notation::Percent.write(0.07, Punctuation::Point), "7%");
        assert_eq!(Notation::OneIn.write(1.0 / 49.0, Punctuation::Point), "1/49");
        assert_eq!(Notation::OneIn.write(0.8, Punctuation::Point), "0.8");
        assert_eq!(Notation::Float.write(3.0, Punctuation::Point), "3.0");
        assert_eq!(Notation::Decimal.write(1e-7, Punctuation::Point), "0.0000001");
        assert_eq!(Notation::Decimal.write(2.564, Punctuation::Sheet(',')), "2,5640");
    }

    #[test]
    fn a_fraction_is_rounded_in_its_denominator() {
        assert_eq!(Notation::Decimal.roundings(0.084_744, 3), [0.0847, 0.0848]);
        assert_eq!(Notation::OneIn.roundings(1.0 / 39.7, 2), [1.0 / 39.0, 1.0 / 40.0]);
    }
}
