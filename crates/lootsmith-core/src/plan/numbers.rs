//! What a formula's result must be, for each key that takes one.

use lootsmith_diagnostics::wording::grouped;
use lootsmith_diagnostics::{Code, Span};

use crate::model::{Fault, Value};

pub(super) fn finite_number(value: &Value, key: &str, origin: Span) -> Result<f64, Box<Fault>> {
    let fault = || {
        Fault::new(
            Code::FormulaResult,
            origin,
            format!("\"{key}\" must be a number, but this formula gives {value}"),
        )
    };
    match value.number() {
        Some(number) if number.is_finite() => Ok(number),
        Some(_) => {
            Err(fault().help("look for a division by zero, or the root or logarithm of a negative number"))
        }
        None => Err(fault().help("to turn a test into a number, write \"if test { 1 } else { 0 }\"")),
    }
}

/// Rounding or clamping here would change the odds silently, so the author has to say which is meant.
pub(super) fn whole_number(value: &Value, key: &str, most: u64, origin: Span) -> Result<u64, Box<Fault>> {
    let number = finite_number(value, key, origin)?;
    let fault = |code, rule: &str| {
        Fault::new(code, origin, format!("\"{key}\" {rule}, but this formula gives {value}"))
    };
    if (number - number.round()).abs() > 1e-9 {
        Err(fault(Code::FormulaResult, "must be a whole number")
            .help("wrap it in floor(…), ceiling(…) or round(…)"))
    } else if number.round() < 0.0 {
        Err(fault(Code::FormulaResult, "cannot be negative").help("wrap it in max(0, …)"))
    } else if number > most as f64 {
        Err(fault(Code::Limit, &format!("may be at most {}", grouped(most)))
            .help("wrap it in min(…) with a cap"))
    } else {
        Ok(number.round() as u64)
    }
}
