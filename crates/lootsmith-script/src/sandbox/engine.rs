//! The one place where a Rhai engine is built. It starts empty, and gets nothing that can reach outside the script.

use std::sync::LazyLock;

use rhai::packages::{
    ArithmeticPackage, BasicArrayPackage, BasicFnPackage, BasicIteratorPackage, BasicMapPackage,
    BasicMathPackage, BasicStringPackage, LogicPackage, MoreStringPackage, Package,
};
use rhai::{Engine, EvalAltResult, ImmutableString, Module, OptimizationLevel, Position, Shared};

use super::session::{self, RhaiResult};
use super::shareable::Shareable;
use super::{callbacks, host_functions, limits, math, operators};

/// With these, a script could run code that the checks cannot see.
pub(crate) const DISABLED_KEYWORDS: [&str; 5] = ["eval", "import", "export", "Fn", "curry"];

/// Rhai's standard library without the package that has `sleep` and `exit`, and without blobs and the clock.
static PACKAGES: LazyLock<Shareable<[Shared<Module>; 9]>> = LazyLock::new(|| {
    Shareable::new([
        ArithmeticPackage::new().as_shared_module(),
        BasicStringPackage::new().as_shared_module(),
        BasicIteratorPackage::new().as_shared_module(),
        BasicFnPackage::new().as_shared_module(),
        LogicPackage::new().as_shared_module(),
        BasicMathPackage::new().as_shared_module(),
        BasicArrayPackage::new().as_shared_module(),
        BasicMapPackage::new().as_shared_module(),
        MoreStringPackage::new().as_shared_module(),
    ])
});

pub(crate) fn build() -> Engine {
    let mut engine = Engine::new_raw();
    for package in PACKAGES.iter() {
        engine.register_global_module(package.clone());
    }
    for keyword in DISABLED_KEYWORDS {
        engine.disable_symbol(keyword);
    }
    // The optimiser would hide dead branches from the checks. It and the fast operators would also bypass the
    // operators that are registered below.
    engine.set_optimization_level(OptimizationLevel::None);
    engine.set_fast_operators(false);
    engine.set_fail_on_invalid_map_property(true);
    set_limits(&mut engine);

    operators::register(&mut engine);
    math::register(&mut engine);
    engine.register_fn("pad", pad);
    callbacks::register(&mut engine);
    host_functions::register(&mut engine);
    engine
}

fn set_limits(engine: &mut Engine) {
    engine.set_max_call_levels(limits::CALL_DEPTH);
    engine.set_max_expr_depths(limits::EXPRESSION_DEPTH, limits::EXPRESSION_DEPTH);
    engine.set_max_string_size(limits::STRING_BYTES);
    engine.set_max_array_size(limits::ARRAY_LENGTH);
    engine.set_max_map_size(limits::MAP_ENTRIES);
    engine.set_max_modules(0);
    engine.set_max_strings_interned(0);
    // Rhai's own count of operations starts again inside each callback, so the session keeps one.
    engine.on_progress(|_| session::count_operation());
}

/// Replaces Rhai's own `pad`, which never returns when the padding is empty.
fn pad(text: &mut ImmutableString, length: i64, padding: &str) -> RhaiResult<()> {
    let missing = usize::try_from(length).unwrap_or(0).saturating_sub(text.chars().count());
    if missing > limits::STRING_BYTES {
        return Err(EvalAltResult::ErrorDataTooLarge("Length of string".into(), Position::NONE).into());
    }
    text.make_mut().extend(padding.chars().cycle().take(missing));
    Ok(())
}
