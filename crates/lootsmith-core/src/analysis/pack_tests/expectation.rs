//! Compares one computed figure with what a test expects.

use lootsmith_diagnostics::Code;
use lootsmith_diagnostics::wording::significant;

use crate::model::{Expected, Fault, Target};
use crate::odds::{Answer, Method, Rate, Summary};

/// The relative difference that a single expected number allows.
const TOLERANCE: f64 = 1e-6;
/// A range includes its ends, even if rounding puts the figure just outside.
const ROUNDING: f64 = 1e-12;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Figure {
    Chance,
    Mean,
}

struct Range {
    min: f64,
    max: f64,
}

/// Returns the fault if the test fails. It passes only if every value that the figure may really have would pass.
pub(super) fn check(
    test_name: &str,
    figure: Figure,
    expected: Expected,
    rate: Rate,
    answer: &Answer<Summary>,
) -> Option<Fault> {
    let actual = match figure {
        Figure::Chance => rate.chance,
        Figure::Mean => rate.mean,
    };
    let error = match figure {
        // mean = chance × the mean count when it drops, so a rare large stack magnifies the error of the chance.
        Figure::Mean if rate.chance > 0.0 => answer.error * rate.mean / rate.chance,
        Figure::Chance | Figure::Mean => answer.error,
    };
    let allowed = allowed_range(expected.target);
    let possible = possible_range(actual, error, answer);
    // A chance cannot be above 1, whatever its error is.
    let is_low_enough = possible.max <= allowed.max || (figure == Figure::Chance && allowed.max >= 1.0);
    if allowed.min <= possible.min && is_low_enough {
        return None;
    }

    let noun = match figure {
        Figure::Chance => "chance",
        Figure::Mean => "mean",
    };
    let method = match answer.method {
        Method::Sampled => format!(" (sampled, ± {})", significant(error, 2)),
        Method::Bounded => format!(" (a lower bound, with {} unexplored)", significant(answer.error, 2)),
        Method::Exact | Method::Partial => String::new(),
    };
    let target = describe_target(expected.target);
    let message = format!("{test_name}: expected a {noun} of {target}, but it is {}{method}", show(actual));
    let ranges_overlap = possible.min <= allowed.max && allowed.min <= possible.max;
    let help = if ranges_overlap {
        r#"these odds are too large to compute exactly, so test them with a wider {"min", "max"}"#.to_owned()
    } else if answer.is_complete() {
        format!("if the change is meant, write {}", show(actual))
    } else {
        format!(r#"if the change is meant, write a {{"min", "max"}} around {}"#, show(actual))
    };
    Some(*Fault::new(Code::FailedTest, expected.origin, message).help(help))
}

fn allowed_range(target: Target) -> Range {
    match target {
        Target::About(value) => Range { min: value * (1.0 - TOLERANCE), max: value * (1.0 + TOLERANCE) },
        Target::Between { min, max } => Range {
            min: min.unwrap_or(0.0) * (1.0 - ROUNDING),
            max: max.unwrap_or(f64::INFINITY) * (1.0 + ROUNDING),
        },
    }
}

fn possible_range(actual: f64, error: f64, answer: &Answer<Summary>) -> Range {
    if answer.method == Method::Sampled {
        // The true value is outside a 95% interval once in 20 times, so this is twice as wide.
        Range { min: (actual - 2.0 * error).max(0.0), max: actual + 2.0 * error }
    } else if answer.is_complete() {
        Range { min: actual, max: actual }
    } else {
        Range { min: actual, max: actual + error }
    }
}

fn describe_target(target: Target) -> String {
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

fn show(value: f64) -> String {
    significant(value, 9)
}
