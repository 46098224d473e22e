//! Compares one computed figure with what a test expects.

use lootsmith_diagnostics::Code;
use lootsmith_diagnostics::wording::significant;

use super::figures::Figure;
use crate::model::{Expected, Fault, Target};
use crate::odds::{Answer, Method};

/// The relative difference that a single expected number allows.
const TOLERANCE: f64 = 1e-6;
/// A range includes its ends, even if rounding puts the figure just outside.
const ROUNDING: f64 = 1e-12;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Chance,
    Mean,
    /// Only this can be below 0.
    Value,
}

#[derive(Clone, Copy)]
pub(super) struct Range {
    pub min: f64,
    pub max: f64,
}

impl Range {
    pub fn contains(self, other: Self) -> bool {
        self.min <= other.min && other.max <= self.max
    }

    pub fn overlaps(self, other: Self) -> bool {
        other.min <= self.max && self.min <= other.max
    }
}

/// Returns the fault if the test fails. It passes only if every value that the figure may really have would pass.
pub(super) fn check<T>(
    test_name: &str,
    kind: Kind,
    expected: Expected,
    figure: Figure,
    answer: &Answer<T>,
) -> Option<Fault> {
    let Figure { actual, error } = figure;
    let allowed = allowed_range(expected.target);
    let possible = possible_range(kind, figure, answer);
    // A chance cannot be above 1, whatever its error is.
    let is_low_enough = possible.max <= allowed.max || (kind == Kind::Chance && allowed.max >= 1.0);
    if allowed.min <= possible.min && is_low_enough {
        return None;
    }

    let noun = match kind {
        Kind::Chance => "chance",
        Kind::Mean => "mean",
        Kind::Value => "value",
    };
    let method = match answer.method {
        Method::Sampled => format!(" (sampled, ± {})", significant(error, 2)),
        Method::Bounded => format!(" (a lower bound, with {} unexplored)", significant(answer.error, 2)),
        Method::Exact | Method::Partial => String::new(),
    };
    let target = describe_target(expected.target);
    let message = format!("{test_name}: expected a {noun} of {target}, but it is {}{method}", show(actual));
    let help = help(allowed.overlaps(possible), answer.is_complete(), actual);
    Some(*Fault::new(Code::FailedTest, expected.origin, message).help(help))
}

/// For a failed test. `may_be_right` says that the true figure may be one that passes.
pub(super) fn help(may_be_right: bool, is_exact: bool, actual: f64) -> String {
    if may_be_right {
        r#"these odds are too large to compute exactly, so test them with a wider {"min", "max"}"#.to_owned()
    } else if is_exact {
        format!("if the change is meant, write {}", show(actual))
    } else {
        format!(r#"if the change is meant, write a {{"min", "max"}} around {}"#, show(actual))
    }
}

pub(super) fn allowed_range(target: Target) -> Range {
    match target {
        Target::About(value) => widened(value, value, TOLERANCE),
        Target::Between { min, max } => widened(min.unwrap_or(f64::MIN), max.unwrap_or(f64::MAX), ROUNDING),
    }
}

fn widened(min: f64, max: f64, share: f64) -> Range {
    Range { min: min - share * min.abs(), max: max + share * max.abs() }
}

fn possible_range<T>(kind: Kind, figure: Figure, answer: &Answer<T>) -> Range {
    let Figure { actual, error } = figure;
    let least = if kind == Kind::Value { f64::MIN } else { 0.0 };
    if answer.method == Method::Sampled {
        // The true value is outside a 95% interval once in 20 times, so this is twice as wide.
        Range { min: (actual - 2.0 * error).max(least), max: actual + 2.0 * error }
    } else if answer.is_complete() {
        Range { min: actual, max: actual }
    } else {
        Range { min: actual, max: actual + error }
    }
}

pub(super) fn describe_target(target: Target) -> String {
    match target {
        Target::About(value) => show(value),
        Target::Between { min, max } => {
            let mut parts = Vec::new();
            if let Some(min) = min {
                parts.push(format!("at least {}", show(min)));
            }
            if let Some(max) = max {
                parts.push(format!("at most {}", show(max)));
            }
            parts.join(" and ")
        }
    }
}

pub(super) fn show(value: f64) -> String {
    significant(value, 9)
}
