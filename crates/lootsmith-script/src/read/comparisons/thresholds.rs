//! Finds the values at which code changes what it does, such as the 40 of `level >= 40`.

use lootsmith_core::Value;
use lootsmith_core::model::{Limit, Threshold};
use rhai::{Expr, FnCallExpr, RangeCase, SwitchCasesCollection};

use crate::read::tree::{is_comparison, last_property, number_literal, variable_name};

pub(in crate::read) fn of_call(call: &FnCallExpr) -> Vec<Threshold> {
    match (call.name.as_str(), &call.args[..]) {
        ("min" | "max", [left, right]) => where_equal(left, right),
        (operator, [left, right]) if is_comparison(operator) => where_equal(left, right),
        ("/" | "%", [_, divisor]) => Vec::from_iter(where_zero(divisor)),
        // Rhai turns `subject in [a, b]` and `subject in a..b` into calls of `contains`.
        ("contains", [Expr::Array(options, _), subject]) => {
            options.iter().flat_map(|option| where_equal(subject, option)).collect()
        }
        ("contains", [Expr::FnCall(range, _), subject]) if matches!(range.name.as_str(), ".." | "..=") => {
            range.args.iter().flat_map(|end| where_equal(subject, end)).collect()
        }
        _ => Vec::new(),
    }
}

/// The ends of the ranges. Rhai keeps only a hash of the other cases.
pub(in crate::read) fn of_switch(subject: &Expr, cases: &SwitchCasesCollection) -> Vec<Threshold> {
    let mut thresholds = Vec::new();
    for range in &cases.ranges {
        let ends = match range {
            RangeCase::ExclusiveInt(range, _) => [range.start, range.end],
            RangeCase::InclusiveInt(range, _) => [*range.start(), *range.end()],
        };
        thresholds.extend(ends.map(|end| solve(subject, end as f64)));
    }
    thresholds
}

fn where_equal(left: &Expr, right: &Expr) -> Vec<Threshold> {
    [threshold(left, right), threshold(right, left)].into_iter().flatten().collect()
}

fn where_zero(divisor: &Expr) -> Option<Threshold> {
    Some(solve(divisor, 0.0)).filter(|threshold| threshold.subject.is_some())
}

fn threshold(subject: &Expr, other: &Expr) -> Option<Threshold> {
    if constant(subject).is_some() {
        return None;
    }
    if let Some(number) = constant(other) {
        return Some(solve(subject, number));
    }
    let limit = match other {
        Expr::StringConstant(text, _) => Limit::Literal(Value::Text(text.as_str().into())),
        _ => Limit::Named(name(other)?.into()),
    };
    Some(Threshold { subject: Some(name(subject)?.into()), limit })
}

/// Undoes arithmetic with constants: `2 * level + 10` is 90 where `level` is 40.
fn solve(subject: &Expr, target: f64) -> Threshold {
    if let Expr::FnCall(call, _) = subject {
        match (call.name.as_str(), &call.args[..]) {
            ("floor" | "ceiling" | "round" | "to_float" | "to_int", [inner]) => return solve(inner, target),
            ("-", [inner]) => return solve(inner, -target),
            (operator, [left, right]) => match (operator, constant(left), constant(right)) {
                ("+", Some(term), None) => return solve(right, target - term),
                ("+", None, Some(term)) => return solve(left, target - term),
                ("-", Some(term), None) => return solve(right, term - target),
                ("-", None, Some(term)) => return solve(left, target + term),
                ("*", Some(factor), None) => return solve(right, target / factor),
                ("*", None, Some(factor)) => return solve(left, target / factor),
                ("/", None, Some(divisor)) => return solve(left, target * divisor),
                _ => {}
            },
            _ => {}
        }
    }
    // Rounding turns 0.3 / 0.1 into 3.
    let rounded = if target.abs() < 1e6 { (target * 1e9).round() / 1e9 } else { target };
    Threshold { subject: name(subject).map(Into::into), limit: Limit::Literal(Value::Float(rounded)) }
}

/// The value of arithmetic on literals.
fn constant(expression: &Expr) -> Option<f64> {
    let Expr::FnCall(call, _) = expression else { return number_literal(expression) };
    match (call.name.as_str(), &call.args[..]) {
        ("+", [left, right]) => Some(constant(left)? + constant(right)?),
        ("-", [left, right]) => Some(constant(left)? - constant(right)?),
        ("*", [left, right]) => Some(constant(left)? * constant(right)?),
        _ => None,
    }
}

fn name(expression: &Expr) -> Option<&str> {
    variable_name(expression).or_else(|| last_property(expression))
}
