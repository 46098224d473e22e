//! Comparisons and arithmetic, replaced where Rhai's own would give a surprising result without an error.

use std::cmp::Ordering;

use lootsmith_core::Fault;
use lootsmith_diagnostics::Code;
use rhai::{Engine, ImmutableString, NativeCallContext, Variant};

use super::session::{self, RhaiResult};
use crate::positions;

pub(super) fn register(engine: &mut Engine) {
    // In Rhai, `1e-20 > 0.0` is false. Here it is true.
    register_comparison(engine, "<", Ordering::is_lt);
    register_comparison(engine, "<=", Ordering::is_le);
    register_comparison(engine, ">", Ordering::is_gt);
    register_comparison(engine, ">=", Ordering::is_ge);
    register_comparison(engine, "==", Ordering::is_eq);
    register_comparison(engine, "!=", Ordering::is_ne);

    // In Rhai, `"5" > 3` is false. Here it is an error.
    for operator in ["<", "<=", ">", ">="] {
        refuse_comparison::<ImmutableString>(engine, operator, "text");
        refuse_comparison::<()>(engine, operator, "a missing value");
        refuse_comparison::<bool>(engine, operator, "true or false");
    }

    engine.register_fn("/", divide_integers);
}

fn register_comparison(engine: &mut Engine, operator: &str, holds: fn(Ordering) -> bool) {
    engine.register_fn(operator, move |a: f64, b: f64| compare(a, b).map(holds));
    engine.register_fn(operator, move |a: f64, b: i64| compare(a, b as f64).map(holds));
    engine.register_fn(operator, move |a: i64, b: f64| compare(a as f64, b).map(holds));
}

/// Makes it an error to compare a `T` with a number, on either side.
fn refuse_comparison<T: Variant + Clone>(engine: &mut Engine, operator: &str, noun: &'static str) {
    let refuse =
        move || -> RhaiResult<bool> { Err(format!("{noun} cannot be compared with a number").into()) };
    engine.register_fn(operator, move |_: T, _: i64| refuse());
    engine.register_fn(operator, move |_: T, _: f64| refuse());
    engine.register_fn(operator, move |_: i64, _: T| refuse());
    engine.register_fn(operator, move |_: f64, _: T| refuse());
}

/// Numbers that differ only in their last bit are equal, so `0.1 + 0.2 == 0.3`.
fn compare(a: f64, b: f64) -> RhaiResult<Ordering> {
    let order = a.partial_cmp(&b).ok_or("this compares a value that is not a number (NaN)")?;
    let gap = (a - b).abs();
    let is_rounding_error = gap.is_finite() && gap <= f64::EPSILON * a.abs().max(b.abs());
    Ok(if is_rounding_error { Ordering::Equal } else { order })
}

/// A formula may not drop a fraction. `check` finds the divisions whose types it can tell, and this catches the rest.
fn divide_integers(call: NativeCallContext<'_>, a: i64, b: i64) -> RhaiResult<i64> {
    let quotient = a.checked_div(b).ok_or_else(|| format!("{a} / {b} has no result"))?;
    if quotient * b != a && positions::is_in_formula(call.call_position()) {
        let message = format!("this formula divides whole numbers, so {a} / {b} would give {quotient}");
        return session::with(&call, |_, origin| {
            Err(Fault::new(Code::IntegerDivision, origin, message).help("multiply one side by 1.0"))
        });
    }
    Ok(quotient)
}
