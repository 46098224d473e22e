//! The one place where an engine is built. It starts from nothing and adds only what is pure.

use std::cmp::Ordering;
use std::sync::LazyLock;

use lootsmith_diagnostics::Code;
use rhai::packages::{
    ArithmeticPackage, BasicArrayPackage, BasicFnPackage, BasicIteratorPackage, BasicMapPackage,
    BasicMathPackage, BasicStringPackage, LogicPackage, MoreStringPackage, Package,
};
use rhai::{Engine, ImmutableString, Module, NativeCallContext, OptimizationLevel, Shared};

use crate::session::Called;
use crate::{api, callbacks, lines, session};

pub(crate) const CALL_DEPTH: usize = 64;
pub(crate) const STRING_BYTES: usize = 10_000;
pub(crate) const ARRAY_LENGTH: usize = 10_000;
const MAP_ENTRIES: usize = 3 * ARRAY_LENGTH;

/// Rhai's standard library without the package that has `sleep` and `exit`, and without blobs and the clock.
static PACKAGES: LazyLock<[Shared<Module>; 9]> = LazyLock::new(|| {
    [
        ArithmeticPackage::new().as_shared_module(),
        BasicStringPackage::new().as_shared_module(),
        BasicIteratorPackage::new().as_shared_module(),
        BasicFnPackage::new().as_shared_module(),
        LogicPackage::new().as_shared_module(),
        BasicMathPackage::new().as_shared_module(),
        BasicArrayPackage::new().as_shared_module(),
        BasicMapPackage::new().as_shared_module(),
        MoreStringPackage::new().as_shared_module(),
    ]
});

pub(crate) fn build() -> Engine {
    let mut engine = Engine::new_raw();
    for package in PACKAGES.iter() {
        engine.register_global_module(package.clone());
    }
    // The optimiser would hide dead branches from the checks, and fold divisions past the guard below.
    engine.set_optimization_level(OptimizationLevel::None);
    engine.set_fast_operators(false).set_fail_on_invalid_map_property(true);
    engine.set_max_call_levels(CALL_DEPTH).set_max_expr_depths(256, 256);
    engine.set_max_string_size(STRING_BYTES).set_max_array_size(ARRAY_LENGTH).set_max_map_size(MAP_ENTRIES);
    engine.set_max_modules(0).set_max_strings_interned(0);
    for symbol in ["eval", "import", "export", "Fn", "curry"] {
        engine.disable_symbol(symbol);
    }
    // Rhai's own count of operations starts again inside each callback, so the session keeps one.
    engine.on_progress(|_| session::tick());
    guard_comparisons(&mut engine);
    guard_arithmetic(&mut engine);
    engine.register_fn("pad", pad);
    callbacks::register(&mut engine);
    api::register(&mut engine);
    engine
}

/// Rhai calls `1e-20 > 0.0` and `"5" > 3` false. Here the first is true and the second an error.
fn guard_comparisons(engine: &mut Engine) {
    let operators = [
        ("<", Ordering::is_lt as fn(Ordering) -> bool),
        ("<=", Ordering::is_le),
        (">", Ordering::is_gt),
        (">=", Ordering::is_ge),
        ("==", Ordering::is_eq),
        ("!=", Ordering::is_ne),
    ];
    for (name, holds) in operators {
        engine.register_fn(name, move |a: f64, b: f64| compare(a, b).map(holds));
        engine.register_fn(name, move |a: f64, b: i64| compare(a, b as f64).map(holds));
        engine.register_fn(name, move |a: i64, b: f64| compare(a as f64, b).map(holds));
    }
    macro_rules! refuse {
        ($name:expr, $($other:ty: $what:expr),*) => {$(
            let refusal = move || -> Called<bool> { Err(format!("{} cannot be compared with a number", $what).into()) };
            engine.register_fn($name, move |_: $other, _: i64| refusal());
            engine.register_fn($name, move |_: $other, _: f64| refusal());
            engine.register_fn($name, move |_: i64, _: $other| refusal());
            engine.register_fn($name, move |_: f64, _: $other| refusal());
        )*};
    }
    for name in ["<", "<=", ">", ">="] {
        refuse!(name, ImmutableString: "text", (): "a missing value", bool: "true or false");
    }
}

/// Numbers that differ only in their last bit are equal, so `0.1 + 0.2 == 0.3`.
fn compare(a: f64, b: f64) -> Called<Ordering> {
    let order = a.partial_cmp(&b).ok_or("this compares a value that is not a number (NaN)")?;
    let alike = (a - b).is_finite() && (a - b).abs() <= f64::EPSILON * a.abs().max(b.abs());
    Ok(if alike { Ordering::Equal } else { order })
}

fn guard_arithmetic(engine: &mut Engine) {
    // `check` finds the divisions whose types it can tell. This catches the rest.
    engine.register_fn("/", |call: NativeCallContext<'_>, a: i64, b: i64| -> Called<i64> {
        let quotient = a.checked_div(b).ok_or_else(|| format!("{a} / {b} has no result"))?;
        if quotient * b != a && lines::is_in_formula(call.call_position()) {
            let message = format!("this formula divides whole numbers, so {a} / {b} would give {quotient}");
            return session::with(&call, |_, origin| {
                Err(lootsmith_core::Fault::new(Code::IntegerDivision, origin, message)
                    .help("multiply one side by 1.0"))
            });
        }
        Ok(quotient)
    });
    for name in ["floor", "ceiling", "round"] {
        engine.register_fn(name, |whole: i64| whole);
    }
    for (name, function) in
        [("sqrt", f64::sqrt as fn(f64) -> f64), ("exp", f64::exp), ("ln", f64::ln), ("log", f64::log10)]
    {
        engine.register_fn(name, move |whole: i64| function(whole as f64));
    }
}

/// Rhai's own never returns when the padding is empty.
fn pad(text: &mut ImmutableString, length: i64, padding: &str) -> Called<()> {
    let missing = usize::try_from(length).unwrap_or(0).saturating_sub(text.chars().count());
    if missing > STRING_BYTES {
        return Err(
            rhai::EvalAltResult::ErrorDataTooLarge("Length of string".into(), rhai::Position::NONE).into()
        );
    }
    text.make_mut().extend(padding.chars().cycle().take(missing));
    Ok(())
}
