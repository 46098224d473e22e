//! Numbers, amounts and times as they stand in a data file.

use lootsmith_core::model::{Amount, Number};
use lootsmith_core::support::numbers::parse_ratio;
use lootsmith_core::{Time, Value};
use lootsmith_diagnostics::wording::{grouped, significant};
use lootsmith_diagnostics::{Code, Diagnostic, quoted};
use lootsmith_source::json::JsonValue;

use super::Reader;
use super::formulas::Draws;

/// `5` is a whole number and `5.0` is not, as in Rhai.
pub(super) fn scalar(json: JsonValue<'_>) -> Option<Value> {
    if let Some(text) = json.str() {
        Some(Value::Text(text.into()))
    } else if let Some(flag) = json.bool() {
        Some(Value::Bool(flag))
    } else if let Ok(whole) = json.raw().parse() {
        Some(Value::Int(whole))
    } else {
        json.number().map(Value::Float)
    }
}

pub(super) fn positive(json: JsonValue<'_>) -> Option<u64> {
    json.number().filter(|number| *number >= 1.0).map(|number| number as u64)
}

impl Reader<'_> {
    /// A `weight`, `chance` or `repeat_chance`.
    pub(super) fn number(&mut self, json: JsonValue<'_>, key: &str) -> Option<Number> {
        if let Some(number) = json.number() {
            return Some(Number::fixed(json.span(), number));
        }
        let text = json.str()?;
        let Some(number) = parse_ratio(text) else {
            let formula = self.number_formula(json, key, Draws::Forbidden)?;
            return Some(Number { origin: json.span(), factor: 1.0, formula: Some(Box::new(formula)) });
        };
        let rule = match key {
            _ if !number.is_finite() => "a number",
            _ if number < 0.0 => "at least 0",
            "chance" if number > 1.0 => "at most 1",
            "repeat_chance" if number >= 1.0 => "below 1",
            _ => return Some(Number::fixed(json.span(), number)),
        };
        let help = match text.trim().parse::<f64>() {
            Ok(percent) if percent > 1.0 && percent <= 100.0 => {
                format!("for {percent} percent, write {} or \"{percent}%\"", significant(percent / 100.0, 12))
            }
            _ => "write it like 0.25, \"25%\" or \"1/4\"".to_owned(),
        };
        let message = format!("\"{key}\" must be {rule}, not {}", quoted(text));
        self.report(Diagnostic::error(Code::OutOfRange, json.span(), message).help(help));
        None
    }

    /// A `rolls` or a `count`.
    pub(super) fn amount(&mut self, json: JsonValue<'_>, key: &str, most: u64) -> Option<Amount> {
        let whole = |json: JsonValue<'_>| u64::try_from(json.whole()?).ok().filter(|number| *number <= most);
        if json.is_object() {
            if !self.check_range(json) {
                return None;
            }
            return Some(Amount::Range(whole(json.get("min")?)?, whole(json.get("max")?)?));
        }
        let Some(text) = json.str() else {
            let number = whole(json)?;
            return Some(Amount::Range(number, number));
        };
        // An amount below 0 is a fault only if an event gets to it.
        if let Some(diagnostic) = dashed_range(json, text).filter(|_| !text.trim_start().starts_with('-')) {
            self.report(diagnostic);
            return None;
        }
        let Some(number) = parse_ratio(text) else {
            let formula = self.number_formula(json, key, Draws::Allowed)?;
            return Some(Amount::Formula(Box::new(formula)));
        };
        let must_be = |code, rule: &str| {
            Diagnostic::error(code, json.span(), format!("\"{key}\" must be {rule}, not {}", quoted(text)))
        };
        let diagnostic = if number.fract() != 0.0 {
            must_be(Code::WrongType, "a whole number")
                .help("for a drop that comes only sometimes, use \"chance\"")
        } else if number < 0.0 {
            must_be(Code::OutOfRange, "at least 0").help("a row can only give, not take")
        } else if number > most as f64 {
            must_be(Code::Limit, &format!("at most {}", grouped(most))).help("lower it")
        } else {
            return Some(Amount::Range(number as u64, number as u64));
        };
        self.report(diagnostic);
        None
    }

    /// Reports the object and gives false if its `min` is above its `max`.
    pub(super) fn check_range(&mut self, range: JsonValue<'_>) -> bool {
        let Some(min) = range.get("min") else { return true };
        let Some(max) = range.get("max") else { return true };
        let is_reversed = min.number().zip(max.number()).is_some_and(|(min, max)| min > max);
        if is_reversed {
            let message = format!("\"min\" is {}, which is more than \"max\", {}", min.raw(), max.raw());
            let help = format!("did you mean \"min\": {}, \"max\": {}?", max.raw(), min.raw());
            self.report(Diagnostic::error(Code::ReversedRange, range.span(), message).help(help));
        }
        !is_reversed
    }

    pub(super) fn time(&mut self, json: JsonValue<'_>) -> Option<Time> {
        let text = json.str()?;
        match lootsmith_core::model::time::parse(text) {
            Ok(time) => Some(time),
            Err(help) => {
                let message = format!("{} is not an RFC 3339 time", quoted(text));
                self.report(Diagnostic::error(Code::InvalidTime, json.span(), message).help(help));
                None
            }
        }
    }
}

/// `"1-3"` looks like a range and is a subtraction. With spaces and a positive result, it is taken as a subtraction.
pub(super) fn dashed_range(json: JsonValue<'_>, text: &str) -> Option<Diagnostic> {
    let (left, right) = text.trim().rsplit_once('-')?;
    let first: i128 =
        left.trim().parse().ok().filter(|first: &i128| first.unsigned_abs() <= u64::MAX.into())?;
    let second = i128::from(right.trim().parse::<u64>().ok()?);
    if first > second && left.ends_with(' ') && right.starts_with(' ') {
        return None;
    }
    let result = first - second;
    let message = format!("{} is not a range but a subtraction, which gives {result}", quoted(text));
    let help = if first == second {
        format!("for exactly {first}, write {first}")
    } else {
        format!("for a range, write {{\"min\": {}, \"max\": {}}}", first.min(second), first.max(second))
    };
    let code = if first < second { Code::OutOfRange } else { Code::WrongType };
    Some(Diagnostic::error(code, json.span(), message).help(help))
}
