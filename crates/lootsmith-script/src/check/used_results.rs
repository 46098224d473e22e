//! Finds the functions and closures whose result something uses.

use std::collections::{BTreeMap, BTreeSet};

use rhai::Expr;

use crate::read::closures::Closure;
use crate::read::fate::{Fate, fate};
use crate::read::functions::{Function, FunctionTable};
use crate::read::tree::{NamedCall, variable_name, walk};

/// These act on what their callback answers.
const USE_ANSWERS: [&str; 12] = [
    "all", "dedup", "drain", "filter", "find", "index_of", "order", "order_by", "retain", "some", "sort",
    "sort_by",
];
/// These make their own result of what their callback returns.
const PASS_RESULTS_ON: [&str; 6] = ["call", "find_map", "map", "reduce", "reduce_rev", "zip"];

/// Their names. The result of a hook is always used.
pub(crate) fn find(functions: &FunctionTable, is_hook: &dyn Fn(&Function) -> bool) -> BTreeSet<String> {
    let mut pending = Vec::new();
    // For each function, those whose result it returns.
    let mut returned_by = BTreeMap::<&str, Vec<String>>::new();
    for function in functions.iter() {
        if is_hook(function) {
            pending.push(function.name.clone());
        }
        walk(&function.body, &mut |path| {
            let Some(call) = NamedCall::at(path) else { return };
            let callbacks = call.arguments.iter().filter_map(|argument| callback_name(argument, functions));
            let mut sources = vec![call.name.to_owned()];
            if USE_ANSWERS.contains(&call.name) {
                pending.extend(callbacks);
            } else if PASS_RESULTS_ON.contains(&call.name) {
                sources.extend(callbacks);
            }
            match fate(path, &function.body) {
                Fate::Used => pending.extend(sources),
                Fate::Returned => returned_by.entry(&function.name).or_default().extend(sources),
                Fate::Discarded => {}
            }
        });
    }

    let mut used = BTreeSet::new();
    while let Some(name) = pending.pop() {
        pending.extend(returned_by.remove(name.as_str()).unwrap_or_default());
        used.insert(name);
    }
    used
}

/// A closure, or a function that is passed by its name.
fn callback_name(argument: &Expr, functions: &FunctionTable) -> Option<String> {
    match Closure::read(argument, functions) {
        Some(closure) => Some(closure.function.name.clone()),
        None => {
            // A variable may share its name with a script or a hook. Those are never callbacks.
            let function = functions.overloads(variable_name(argument)?).next()?;
            let takes_context = function.parameters.first().is_some_and(|first| first == "ctx");
            (!takes_context).then(|| function.name.clone())
        }
    }
}
