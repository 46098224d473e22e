//! Numbers, amounts and times as they stand in a data file.

use lootsmith_core::Time;
use lootsmith_core::model::{Amount, Formula, Number};
use lootsmith_diagnostics::wording::{grouped, significant};
use lootsmith_diagnostics::{Code, Diagnostic, quoted};
use lootsmith_script::Type;
use lootsmith_source::json::JsonValue;

use super::Reader;
use super::code::Draws;

/// A number in quotes, a percentage or a fraction, standing alone.
pub(super) fn literal(text: &str) -> Option<f64> {
    let figure = |text: &str| text.trim().parse().ok().filter(|number: &f64| number.is_finite());
    match (text.trim_end().strip_suffix('%'), text.split_once('/')) {
        // Moving the decimal point is exact, where dividing by 100 rounds twice.
        (Some(percent), _) => {
            figure(&format!("{}e-2", percent.trim())).or_else(|| Some(figure(percent)? / 100.0))
        }
        (_, Some((above, below))) => Some(figure(above)? / figure(below)?),
        _ => figure(text),
    }
}

/// `"1-3"` looks like a range and is a subtraction. With spaces and a positive result, it is taken as meant.
fn dashed_range(node: JsonValue<'_>, text: &str) -> Option<Diagnostic> {
    let (left, right) = text.trim().split_once('-')?;
    let (first, second) = (left.trim().parse::<u64>().ok()?, right.trim().parse::<u64>().ok()?);
    if first > second && left.ends_with(' ') && right.starts_with(' ') {
        return None;
    }
    let result = i128::from(first) - i128::from(second);
    let message = format!("{} is not a range but a subtraction, which gives {result}", quoted(text));
    let help = match first == second {
        true => format!("for exactly {first}, write {first}"),
        false => {
            format!("for a range, write {{\"min\": {}, \"max\": {}}}", first.min(second), first.max(second))
        }
    };
    let code = if first < second { Code::OutOfRange } else { Code::WrongType };
    Some(Diagnostic::error(code, node.span(), message).help(help))
}

impl Reader<'_> {
    /// A `weight`, `chance` or `repeat_chance`.
    pub(super) fn number(&mut self, node: JsonValue<'_>, key: &str) -> Option<Number> {
        if let Some(number) = node.number() {
            return Some(Number::fixed(node.span(), number));
        }
        let text = node.str()?;
        let Some(number) = literal(text) else {
            let formula = self.number_formula(node, key, Draws::Forbidden)?;
            return Some(Number { origin: node.span(), factor: 1.0, formula: Some(Box::new(formula)) });
        };
        let rule = match key {
            _ if !number.is_finite() => "a number",
            _ if number < 0.0 => "at least 0",
            "chance" if number > 1.0 => "at most 1",
            "repeat_chance" if number >= 1.0 => "below 1",
            _ => return Some(Number::fixed(node.span(), number)),
        };
        let help = match text.trim().parse::<f64>() {
            Ok(percent) if percent > 1.0 && percent <= 100.0 => {
                format!("for {percent} percent, write {} or \"{percent}%\"", significant(percent / 100.0, 12))
            }
            _ => "write it like 0.25, \"25%\" or \"1/4\"".to_owned(),
        };
        self.report(
            Diagnostic::error(
                Code::OutOfRange,
                node.span(),
                format!("\"{key}\" must be {rule}, not {}", quoted(text)),
            )
            .help(help),
        );
        None
    }

    /// A `rolls` or a `count`.
    pub(super) fn amount(&mut self, node: JsonValue<'_>, key: &str, most: u64) -> Option<Amount> {
        let whole = |node: JsonValue<'_>| u64::try_from(node.whole()?).ok().filter(|number| *number <= most);
        if node.is_object() {
            let (min, max) = (node.get("min")?, node.get("max")?);
            return self.ordered(node, min, max).then_some(Amount::Range(whole(min)?, whole(max)?));
        }
        let Some(text) = node.str() else { return whole(node).map(|number| Amount::Range(number, number)) };
        if let Some(diagnostic) = dashed_range(node, text) {
            self.report(diagnostic);
            return None;
        }
        let (code, rule, help): (_, String, &str) = match literal(text) {
            None => {
                let formula = self.number_formula(node, key, Draws::Allowed)?;
                return Some(Amount::Formula(Box::new(formula)));
            }
            Some(number) if number.fract() != 0.0 => (
                Code::WrongType,
                "a whole number".into(),
                "for a drop that comes only sometimes, use \"chance\"",
            ),
            Some(number) if number < 0.0 => {
                (Code::OutOfRange, "at least 0".into(), "a row can only give, not take")
            }
            Some(number) if number > most as f64 => {
                (Code::Limit, format!("at most {}", grouped(most)), "lower it")
            }
            Some(number) => return Some(Amount::Range(number as u64, number as u64)),
        };
        self.report(
            Diagnostic::error(code, node.span(), format!("\"{key}\" must be {rule}, not {}", quoted(text)))
                .help(help),
        );
        None
    }

    /// A `when`.
    pub(super) fn test_formula(&mut self, node: JsonValue<'_>) -> Option<Formula> {
        let (formula, result) = self.formula(node, "\"when\"", Draws::Forbidden)?;
        let help = match result {
            Type::Bool | Type::Unknown => return Some(formula),
            Type::Text => "compare it with something, using ==",
            Type::Int | Type::Float => "compare it with something, as by adding > 0",
        };
        self.wrong_result(node, "when", Type::Bool, result, help)
    }

    fn number_formula(&mut self, node: JsonValue<'_>, key: &str, draws: Draws) -> Option<Formula> {
        let (formula, result) = self.formula(node, &quoted(key), draws)?;
        let help = match result {
            Type::Bool => "to turn a test into a number, write \"if test { 1 } else { 0 }\"",
            Type::Text => "write a number, or a formula that gives one",
            _ => return Some(formula),
        };
        self.wrong_result(node, key, Type::Float, result, help)
    }

    fn wrong_result(
        &mut self,
        node: JsonValue<'_>,
        key: &str,
        wanted: Type,
        given: Type,
        help: &str,
    ) -> Option<Formula> {
        let message = format!("\"{key}\" must be {}, but this formula gives {}", wanted.noun(), given.noun());
        self.report(Diagnostic::error(Code::FormulaResult, node.span(), message).help(help));
        None
    }

    /// Whether `min` is not above `max`. Reports it if it is.
    pub(super) fn ordered(&mut self, range: JsonValue<'_>, min: JsonValue<'_>, max: JsonValue<'_>) -> bool {
        let reversed = min.number().zip(max.number()).is_some_and(|(min, max)| min > max);
        if reversed {
            let message = format!("\"min\" is {}, which is more than \"max\", {}", min.raw(), max.raw());
            let help = format!("did you mean \"min\": {}, \"max\": {}?", max.raw(), min.raw());
            self.report(Diagnostic::error(Code::ReversedRange, range.span(), message).help(help));
        }
        !reversed
    }

    pub(super) fn time(&mut self, node: JsonValue<'_>) -> Option<Time> {
        let text = node.str()?;
        let report = |help| {
            self.report(
                Diagnostic::error(
                    Code::InvalidTime,
                    node.span(),
                    format!("{} is not an RFC 3339 time", quoted(text)),
                )
                .help(help),
            )
        };
        lootsmith_core::model::time::parse(text).map_err(report).ok()
    }
}
