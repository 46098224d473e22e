//! The functions that the engine has before any script is added: Rhai's own and the host functions.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use super::engine;

/// The numbers of arguments that each function takes.
static ARITIES: LazyLock<BTreeMap<String, BTreeSet<usize>>> = LazyLock::new(|| {
    let signatures = engine::build().collect_fn_metadata(
        None,
        |function| Some((function.metadata.name.to_string(), function.metadata.num_params)),
        true,
    );
    let mut arities = BTreeMap::<_, BTreeSet<_>>::new();
    for (name, arity) in signatures {
        arities.entry(name).or_default().insert(arity);
    }
    arities
});

pub(crate) fn has_function(name: &str) -> bool {
    ARITIES.contains_key(name)
}

pub(crate) fn has_property(name: &str) -> bool {
    // Rhai registers the getter of a property `len` as the function `get$len`.
    name == "tag" || has_function(&format!("get${name}"))
}

pub(crate) fn arities(name: &str) -> BTreeSet<usize> {
    ARITIES.get(name).cloned().unwrap_or_default()
}

pub(crate) fn names<'a>() -> impl Iterator<Item = &'a str> {
    ARITIES.keys().map(String::as_str)
}
