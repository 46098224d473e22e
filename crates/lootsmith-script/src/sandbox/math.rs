//! The functions of floats that would otherwise come from the platform.
//!
//! Platforms differ in the last bit, and `floor(125.0 ** (1.0 / 3.0))` turns that into a whole item. These versions give
//! the nearest float to the true result, so they are the same everywhere.

use rhai::Engine;

type Function = fn(f64) -> f64;

const OF_ANY_NUMBER: [(&str, Function); 4] =
    [("sqrt", f64::sqrt), ("exp", pxfm::f_exp), ("ln", pxfm::f_log), ("log", pxfm::f_log10)];

const OF_A_FLOAT: [(&str, Function); 12] = [
    ("sin", pxfm::f_sin),
    ("cos", pxfm::f_cos),
    ("tan", pxfm::f_tan),
    ("asin", pxfm::f_asin),
    ("acos", pxfm::f_acos),
    ("atan", pxfm::f_atan),
    ("sinh", pxfm::f_sinh),
    ("cosh", pxfm::f_cosh),
    ("tanh", pxfm::f_tanh),
    ("asinh", pxfm::f_asinh),
    ("acosh", pxfm::f_acosh),
    ("atanh", pxfm::f_atanh),
];

pub(super) fn register(engine: &mut Engine) {
    for (name, function) in OF_ANY_NUMBER {
        engine.register_fn(name, function);
        engine.register_fn(name, move |whole: i64| function(whole as f64));
    }
    for (name, function) in OF_A_FLOAT {
        engine.register_fn(name, function);
    }
    engine.register_fn("atan", pxfm::f_atan2);
    engine.register_fn("hypot", pxfm::f_hypot);
    engine.register_fn("log", |number: f64, base: f64| pxfm::f_log(number) / pxfm::f_log(base));

    engine.register_fn("**", pxfm::f_pow);
    engine.register_fn("**", |base: f64, exponent: i64| pxfm::f_pow(base, exponent as f64));
    engine.register_fn("**", |base: i64, exponent: f64| pxfm::f_pow(base as f64, exponent));
    engine.register_fn("**=", |base: &mut f64, exponent: f64| *base = pxfm::f_pow(*base, exponent));
    engine.register_fn("**=", |base: &mut f64, exponent: i64| *base = pxfm::f_pow(*base, exponent as f64));

    // Rhai has these only for floats.
    for name in ["floor", "ceiling", "round"] {
        engine.register_fn(name, |whole: i64| whole);
    }
}
