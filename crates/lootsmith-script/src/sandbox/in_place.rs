//! Rhai's functions that change their first argument and return nothing.
//!
//! Rhai tells return types only with its `metadata` feature, which would also refuse a `///` comment inside a
//! function. So the names are listed here, and a test compares the list with what the functions really return.

const ALWAYS: [&str; 22] = [
    "append",
    "chop",
    "clear",
    "crop",
    "dedup",
    "fill_with",
    "for_each",
    "insert",
    "make_lower",
    "make_upper",
    "mixin",
    "pad",
    "push",
    "replace",
    "reverse",
    "set",
    "sort",
    "sort_by",
    "sort_desc",
    "splice",
    "trim",
    "truncate",
];
/// On an array or a map, these do return something.
const ON_TEXT: [&str; 1] = ["remove"];

pub(crate) fn always(name: &str) -> bool {
    ALWAYS.contains(&name)
}

pub(crate) fn on_text(name: &str) -> bool {
    ON_TEXT.contains(&name)
}

/// The function that does the same to a copy, and returns it.
pub(crate) fn copying_form(name: &str) -> Option<&'static str> {
    match name {
        "make_lower" => Some("to_lower"),
        "make_upper" => Some("to_upper"),
        "sort" => Some("order"),
        "sort_by" => Some("order_by"),
        "sort_desc" => Some("order_desc"),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use std::any::TypeId;
    use std::collections::BTreeSet;
    use std::ops::{Range, RangeInclusive};

    use rhai::{Array, Dynamic, FnPtr, ImmutableString, Map};

    use super::*;
    use crate::sandbox::{built_ins, engine, host_functions};

    /// Arguments with which a function that has a result finds one.
    fn samples(parameter: TypeId) -> &'static [&'static str] {
        let by_type: [(TypeId, &[&str]); 11] = [
            (TypeId::of::<Array>(), &["[1, 2]"]),
            (TypeId::of::<Map>(), &["#{ a: 1 }"]),
            (TypeId::of::<ImmutableString>(), &["\"a\""]),
            (TypeId::of::<char>(), &["'a'"]),
            (TypeId::of::<bool>(), &["true"]),
            (TypeId::of::<i64>(), &["0"]),
            (TypeId::of::<f64>(), &["0.5"]),
            (TypeId::of::<Dynamic>(), &["1"]),
            (TypeId::of::<Range<i64>>(), &["0..1"]),
            (TypeId::of::<RangeInclusive<i64>>(), &["0..=1"]),
            (TypeId::of::<FnPtr>(), &["|| true", "|x| true", "|x, y| true"]),
        ];
        by_type.iter().find(|(id, _)| *id == parameter).map_or(&[], |(_, samples)| samples)
    }

    #[test]
    fn the_lists_have_every_function_that_returns_nothing() {
        let engine = engine::build();
        let signatures = engine.collect_fn_metadata(
            None,
            |function| Some((function.metadata.name.to_string(), function.metadata.param_types.to_vec())),
            true,
        );
        let mut return_nothing = BTreeSet::new();
        let mut return_something = BTreeSet::new();
        for (name, parameters) in &signatures {
            if !rhai::is_valid_function_name(name) || host_functions::usage(name).is_some() || name == "debug"
            {
                continue;
            }
            for variant in 0..3 {
                let sample = |parameter: &TypeId| samples(*parameter).iter().cycle().nth(variant).copied();
                let Some(arguments) = parameters.iter().map(sample).collect::<Option<Vec<_>>>() else {
                    continue;
                };
                match engine.eval::<Dynamic>(&format!("{name}({})", arguments.join(", "))) {
                    Ok(result) if result.is_unit() => return_nothing.insert(name.as_str()),
                    Ok(_) => return_something.insert(name.as_str()),
                    Err(_) => continue,
                };
            }
        }
        assert_eq!(&return_nothing - &return_something, BTreeSet::from(ALWAYS));
        assert_eq!(&return_nothing & &return_something, BTreeSet::from(ON_TEXT));
        assert!(ALWAYS.into_iter().filter_map(copying_form).all(built_ins::has_function));
    }
}
