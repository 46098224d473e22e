//! Calls of a function that does not exist, or with the wrong number of arguments.

use std::collections::BTreeSet;

use lootsmith_diagnostics::wording::plural;
use lootsmith_diagnostics::{Code, Diagnostic, Help, Suggester, quoted};
use lootsmith_source::Text;

use super::foreign_names;
use crate::read::functions::FunctionTable;
use crate::read::uses::{Call, Uses};
use crate::sandbox::{built_ins, host_functions};

/// Rhai's keywords that are written like functions.
const KEYWORD_FUNCTIONS: [&str; 8] =
    ["print", "debug", "type_of", "call", "curry", "is_shared", "is_def_var", "is_def_fn"];

/// `text` is the script that has the calls, and `None` for a formula.
pub(crate) fn check(
    uses: &Uses,
    text: Option<&Text>,
    functions: &FunctionTable,
    suggester: &Suggester,
    diagnostics: &mut Vec<Diagnostic>,
) {
    for call in &uses.calls {
        if let Some(diagnostic) = check_call(call, text, functions, suggester)
            && !(diagnostic.code == Code::WrongArguments && is_on_foreign_module(call, uses))
        {
            diagnostics.push(diagnostic);
        }
    }
}

/// In `math.floor(x)`, the one mistake is the unknown variable.
fn is_on_foreign_module(call: &Call, uses: &Uses) -> bool {
    let module = call.object.as_deref().filter(|object| foreign_names::is_module(object));
    module.is_some_and(|module| uses.free_variables.iter().any(|variable| variable.value == module))
}

fn check_call(
    call: &Call,
    text: Option<&Text>,
    functions: &FunctionTable,
    suggester: &Suggester,
) -> Option<Diagnostic> {
    let name = call.name.as_str();
    if KEYWORD_FUNCTIONS.contains(&name) || functions.unreadable.contains(name) {
        return None;
    }
    let mut built_in_arities = built_ins::arities(name);
    built_in_arities.extend(functions.replaced.arity_of_kept(name));
    let script_arities: BTreeSet<_> =
        functions.overloads(name).map(|function| function.parameters.len()).collect();
    // A script's function that is called as a method gets its object as `this`, not as an argument.
    let count_without_object = call.argument_count - usize::from(call.is_method);
    if built_in_arities.contains(&call.argument_count) || script_arities.contains(&count_without_object) {
        return None;
    }

    let arities: Vec<_> = built_in_arities.union(&script_arities).copied().collect();
    let diagnostic = if arities.is_empty() {
        let message = format!("no function is called {}", quoted(name));
        let unknown = Diagnostic::error(Code::UnknownFunction, call.span, message);
        foreign_names::explain_function(call, text, &unknown)
            .unwrap_or_else(|| unknown.help(help_for_unknown(name, functions, suggester)))
    } else if script_arities.contains(&call.argument_count) {
        Diagnostic::error(Code::WrongArguments, call.span, format!("\"{name}\" is not a method"))
            .help(format!("write {name}(object, …)"))
    } else {
        let is_rhai_method =
            call.is_method && script_arities.is_empty() && host_functions::usage(name).is_none();
        let message = wrong_count(call, &arities, is_rhai_method);
        Diagnostic::error(Code::WrongArguments, call.span, message).help(help_for_arguments(name, functions))
    };
    Some(diagnostic)
}

/// A user counts only what stands in the brackets of one of Rhai's methods.
fn wrong_count(call: &Call, arities: &[usize], is_rhai_method: bool) -> String {
    let objects = usize::from(is_rhai_method && !arities.contains(&0));
    let given = plural(call.argument_count - objects, "argument");
    let note = if call.is_method && objects == 0 { ", counting the value before the dot" } else { "" };
    let taken: Vec<_> = arities.iter().map(|arity| (arity - objects).to_string()).collect();
    format!("\"{}\" is given {given}{note}, but takes {}", call.name, taken.join(" or "))
}

fn help_for_arguments(name: &str, functions: &FunctionTable) -> String {
    if let Some(usage) = host_functions::usage(name).filter(|_| !functions.replaced.contains(name)) {
        format!("write {usage}")
    } else if let Some(function) = functions.overloads(name).next() {
        format!("write {name}({})", function.parameters.join(", "))
    } else if name == "get" {
        "write map.get(key), or map.get(key) ?? 1 for a default".to_owned()
    } else if name == "range" {
        "write 0..3 for the numbers 0, 1 and 2".to_owned()
    } else {
        "add or remove arguments".to_owned()
    }
}

fn help_for_unknown(name: &str, functions: &FunctionTable, suggester: &Suggester) -> Help {
    let script_names = functions.iter().map(|function| function.name.as_str());
    let known = host_functions::names().chain(script_names).chain(built_ins::names());
    let meant = suggester.closest(name, known).or_else(|| host_function_within(name));
    Help::suggest_or(meant, format!("define it in a script with fn {name}(…)"))
}

/// The `drop` of `drop_item`.
fn host_function_within(name: &str) -> Option<&str> {
    host_functions::names().find(|host_function| name.split('_').any(|part| part == *host_function))
}
