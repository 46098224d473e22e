//! Values, as .NET reads them, and what the author meant by one that it misreads.

use lootsmith_diagnostics::wording::number;
use lootsmith_diagnostics::{Code, Diagnostic};

use super::Piece;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum ValueType {
    Text,
    Int,
    Float,
    Bool,
    /// This many numbers, with commas between.
    Vector(usize),
    Long,
    /// This many whole numbers, with commas between.
    Point(usize),
    Color,
    /// One of the names, or a whole number.
    Choice(&'static [&'static str]),
}

pub(crate) fn int(text: &str) -> Option<i32> {
    text.trim_ascii().parse().ok()
}

/// A comma in the whole part groups thousands, wherever it stands after the first digit.
pub(crate) fn float(text: &str) -> Option<f64> {
    let text = text.trim_ascii();
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
    if unsigned.starts_with(',') || unsigned.eq_ignore_ascii_case("inf") {
        return None;
    }
    if !text.contains(',') {
        return text.parse().ok();
    }
    let (whole, rest) = text.split_at(text.find(['.', 'e', 'E']).unwrap_or(text.len()));
    (whole.replace(',', "") + rest).parse().ok()
}

impl ValueType {
    pub fn accepts(self, text: &str) -> bool {
        match self {
            Self::Text => true,
            Self::Int => int(text).is_some(),
            Self::Float => float(text).is_some(),
            Self::Bool => text.eq_ignore_ascii_case("true") || text.eq_ignore_ascii_case("false"),
            Self::Vector(length) => {
                text.split(',').count() == length && text.split(',').all(|part| float(part).is_some())
            }
            Self::Long => text.trim_ascii().parse::<i64>().is_ok(),
            Self::Point(length) => {
                text.split(',').count() == length && text.split(',').all(|part| int(part).is_some())
            }
            Self::Color => {
                text.starts_with('#') || Self::Point(3).accepts(text) || Self::Point(4).accepts(text)
            }
            Self::Choice(names) => names.contains(&text.trim_ascii()) || int(text).is_some(),
        }
    }

    pub fn describe(self) -> String {
        match self {
            Self::Text => "a text".to_owned(),
            Self::Int | Self::Long => "a whole number".to_owned(),
            Self::Point(length) => format!("{length} whole numbers with commas between"),
            Self::Color => "red, green and blue, such as 255,128,0".to_owned(),
            Self::Float => "a number".to_owned(),
            Self::Bool => "true or false".to_owned(),
            Self::Vector(length) => format!("{length} numbers with commas between"),
            Self::Choice(names) => format!("one of {}", names.join(", ")),
        }
    }

    /// Adds the help for a value that is not accepted, and a fix if there is no doubt what was meant.
    pub fn advise(self, value: Piece<'_>, diagnostic: Diagnostic) -> Diagnostic {
        match self.meant_by(value) {
            Some(meant) => value.replace_with(&meant, diagnostic),
            None => diagnostic.help(format!("write {}", self.describe())),
        }
    }

    fn meant_by(self, value: Piece<'_>) -> Option<String> {
        let narrowed = value.narrowed();
        // A spreadsheet may put a cell in quotes.
        let text = narrowed.trim().trim_matches('"');
        let meant = match self {
            Self::Float => match text.strip_suffix('%') {
                // Moving the point in the text adds no rounding error.
                Some(percent) => format!("{}e-2", percent.trim()).parse::<f64>().ok()?.to_string(),
                None => text.strip_suffix(['f', 'F']).unwrap_or(text).to_owned(),
            },
            Self::Int => text.strip_suffix(".0").unwrap_or(text).to_owned(),
            Self::Choice(names) => (*names.iter().find(|name| name.eq_ignore_ascii_case(text))?).to_owned(),
            _ => text.to_owned(),
        };
        self.accepts(&meant).then_some(meant)
    }
}

/// The warning for a number such as `0,5`.
pub(crate) fn decimal_comma(value: Piece<'_>) -> Option<Diagnostic> {
    let value = value.trim();
    let (whole, decimals) = value.text.split_once(',')?;
    let may_be_thousands = !whole.starts_with('0')
        && value.text.split('.').next()?.split(',').skip(1).all(|group| group.len() == 3);
    if may_be_thousands {
        return None;
    }
    let message =
        format!("a comma groups thousands, so the game reads this as {}", number(float(value.text)?));
    let warning = Diagnostic::warning(Code::MisreadValue, value.span, message);
    Some(if decimals.contains([',', '.']) {
        warning.help("write one number, with a point before its decimals")
    } else {
        value.replace_with(&format!("{whole}.{decimals}"), warning)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn floats_are_read_as_in_dot_net() {
        for (text, value) in
            [(" 0.5 ", 0.5), ("0,5", 5.0), ("1,000.5", 1000.5), (".5", 0.5), ("-1E2", -100.0), ("+3.", 3.0)]
        {
            assert_eq!(float(text), Some(value), "{text}");
        }
        assert_eq!(float("Infinity"), Some(f64::INFINITY));
        for text in ["", "50%", "0.5f", ",5", "0.1,5", "inf", "1 000", "０.５"] {
            assert_eq!(float(text), None, "{text}");
        }
    }
}
