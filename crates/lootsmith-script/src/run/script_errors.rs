//! Says in our own words what went wrong in a running script. None of Rhai's sentences is shown.
//!
//! Some of Rhai's errors carry only a sentence. The names and numbers are then read out of it.

use lootsmith_diagnostics::quoted;
use rhai::EvalAltResult;

use crate::check::changed_context;
use crate::read::functions::is_closure_name;

/// In bytes. Rhai writes a huge float with all of its digits.
const LONGEST_CALCULATION: usize = 60;
/// Rhai's name for the type of a missing value.
const NOTHING: &str = "()";
const WHY_NOTHING: &str =
    "roll, drop and methods such as replace or sort return nothing, and so does an if without an else";

pub(super) struct Explanation {
    pub message: String,
    pub help: String,
}

pub(super) fn explain(error: &EvalAltResult) -> Explanation {
    use EvalAltResult as Error;

    match error {
        Error::ErrorVariableNotFound(name, _) => say(
            format!("no variable is called {} here", quoted(name)),
            "declare it with let before this line; a variable ends with the block that declares it",
        ),
        Error::ErrorPropertyNotFound(name, _) => say(
            format!("this map has no {}", quoted(name)),
            "a stack has \"item\" and \"count\"; in a map of your own, test first with \"key\" in map",
        ),
        Error::ErrorFunctionNotFound(signature, _) => wrong_types(signature),
        Error::ErrorModuleNotFound(name, _) => say(
            format!("there is no module {}", quoted(name)),
            "remove the part before :: since all of a pack's scripts share one namespace",
        ),
        Error::ErrorUnboundThis(_) => say(
            "\"this\" has no value here",
            "pass the value as an argument, or call the function as value.name()",
        ),
        Error::ErrorMismatchDataType(wanted, given, _) | Error::ErrorMismatchOutputType(wanted, given, _) => {
            wrong_type(wanted, given)
        }
        Error::ErrorIndexingType(types, _) => wrong_index(types),
        Error::ErrorArrayBounds(length, index, _) => out_of_bounds("array", *length, *index),
        Error::ErrorStringBounds(length, index, _) => out_of_bounds("text", *length, *index),
        Error::ErrorBitFieldBounds(_, index, _) => say(
            format!("a whole number has no bit {index}"),
            "[ ] on a number reads one of its bits; check that this value is an array",
        ),
        Error::ErrorFor(_) => say(
            "a loop cannot go through this value",
            "write for i in 0..count for whole numbers, or for key in map.keys() for a map",
        ),
        Error::ErrorDataRace(..) => say(
            "a closure uses the variable that its method is working on",
            "give the closure a copy, which you make with let before the call",
        ),
        Error::ErrorNonPureMethodCallOnConstant(..) | Error::ErrorAssignmentToConstant(..) => {
            say("this would change a constant", "change a copy, which you make with let")
        }
        Error::ErrorDotExpr(sentence, _) => wrong_property(sentence),
        Error::ErrorArithmetic(sentence, _) => arithmetic(sentence),
        Error::LoopBreak(..) => say(
            "break and continue work only inside a loop",
            "to leave a function or a closure, write return",
        ),
        // The others need features of Rhai that the sandbox does not turn on.
        _ => say("this code cannot run", "write it in a simpler way"),
    }
}

fn say(message: impl Into<String>, help: impl Into<String>) -> Explanation {
    Explanation { message: message.into(), help: help.into() }
}

/// `signature` has the form `name (i64, array)`.
fn wrong_types(signature: &str) -> Explanation {
    if signature.ends_with("cannot be sorted") {
        return say(
            "this array can be sorted only if it has all whole numbers, all floats or all texts",
            "say how to compare, as in drops.sort(|a, b| a.count - b.count)",
        );
    }
    let (name, types) = signature.split_once(" (").unwrap_or((signature, ")"));
    let types: Vec<_> =
        types.strip_suffix(')').unwrap_or(types).split(", ").filter(|name| !name.is_empty()).collect();
    if is_closure_name(name) {
        return say(
            "a closure is called with the wrong number of arguments",
            "change its parameters: filter and map give it one entry, and sort gives it two",
        );
    }
    if types.is_empty() {
        return say(
            format!("{} cannot be called without arguments", quoted(name)),
            "check the function's name and parameters",
        );
    }
    let help = match name {
        _ if types.contains(&NOTHING) => WHY_NOTHING,
        ".." | "..=" => "a range needs two whole numbers, so use to_int(x); texts are joined with +",
        "append" if types[0] == "array" => {
            "append joins two arrays; to add one entry, write list.push(entry)"
        }
        "!" => "compare it with something, as in count == 0",
        _ => "check the types: to_int(x) and to_float(x) convert numbers",
    };
    let nouns: Vec<_> = types.into_iter().map(noun).collect();
    say(format!("{} cannot be used on {}", quoted(name), nouns.join(" and ")), help)
}

fn wrong_type(wanted: &str, given: &str) -> Explanation {
    let help = match (wanted, given) {
        (_, NOTHING) => WHY_NOTHING,
        ("bool", _) => "compare it with something, as in count > 0",
        ("i64", "f64") => "convert it with to_int(x)",
        _ => "check what the value holds: print(x) shows it in roll --trace",
    };
    say(format!("this needs {}, not {}", noun(wanted), noun(given)), help)
}

/// `types` has the form `array [string]` for reading, and `array [string] = i64` for writing.
fn wrong_index(types: &str) -> Explanation {
    let (object, rest) = types.split_once(" [").unwrap_or((types, ""));
    let (index, assignment) = rest.split_once(']').unwrap_or_default();
    let help = match object {
        "ctx" if !assignment.is_empty() => return changed_context("luck"),
        NOTHING => WHY_NOTHING,
        _ => "an array takes a whole number, as in list[0], and a map takes a text, as in map[\"key\"]",
    };
    say(format!("{} cannot have {} as an index", noun(object), noun(index)), help)
}

fn out_of_bounds(container: &str, length: usize, index: i64) -> Explanation {
    match length {
        0 => say(format!("this {container} is empty, so it has no index {index}"), "test is_empty() first"),
        _ => say(
            format!("this {container} has no index {index}, since its length is {length}"),
            format!("the first index is 0, and the last is {}", length - 1),
        ),
    }
}

/// The sentence has the property and then the object's type in single quotes.
fn wrong_property(sentence: &str) -> Explanation {
    let mut names = sentence.split('\'').skip(1).step_by(2);
    let property = names.next().unwrap_or_default();
    let object = names.next().unwrap_or_default();
    let is_assignment = sentence.contains("setter");
    let help = match object {
        "ctx" if is_assignment => return changed_context(property),
        NOTHING => WHY_NOTHING,
        "array" => "take one entry first, as in drops[0].count, or go through them with for",
        _ => "a stack has \"item\" and \"count\", and its item is only the id",
    };
    let ending = if is_assignment { " that can be changed" } else { "" };
    say(format!("{} has no property {}{ending}", noun(object), quoted(property)), help)
}

fn changed_context(property: &str) -> Explanation {
    say("a script can read ctx, but cannot change it", changed_context::help("ctx", property))
}

/// Most of these sentences end with a colon and the calculation, such as `: 5 % 0`.
fn arithmetic(sentence: &str) -> Explanation {
    let calculation = match sentence.split_once(": ") {
        Some((_, calculation)) if calculation.len() <= LONGEST_CALCULATION => calculation,
        _ => "this calculation",
    };
    let has = |words: &str| sentence.contains(words);
    if sentence.starts_with("Error parsing") {
        let text =
            sentence.split_once('\'').and_then(|(_, rest)| rest.rsplit_once("': ")).unwrap_or_default().0;
        say(
            format!("the text {} cannot be read as a number of this kind", quoted(text)),
            "parse_int reads \"12\", and parse_float also reads \"1.5\"",
        )
    } else if has("by zero") {
        say(format!("{calculation} has no result"), "test for 0 before you divide")
    } else if has("negative power") {
        say(format!("{calculation} is not a whole number"), "make the base a float, as in 2.0 ** -1")
    } else if has("overflow") || has("too large") {
        say(
            format!("{calculation} does not fit in a whole number"),
            "cap it with min(…), or calculate with floats",
        )
    } else if has("step") {
        say("this range has a step of 0", "give it a step that leads to its end")
    } else if has("radix") {
        say("the base of a number must lie between 2 and 36", "leave it out to read a decimal number")
    } else {
        say("this calculation has no result", "look for a division by zero")
    }
}

/// What a message calls one of Rhai's types.
fn noun(type_name: &str) -> &'static str {
    match type_name {
        "i64" | "INT" | "integer" => "a whole number",
        "f64" | "FLOAT" => "a float",
        "bool" => "true or false",
        "char" => "a character",
        "array" => "an array",
        "map" => "a map",
        "Fn" => "a function",
        "ctx" => "ctx",
        NOTHING => "a missing value",
        _ if type_name.to_lowercase().contains("string") => "a text",
        _ if type_name.to_lowercase().contains("range") => "a range",
        _ => "a value of another type",
    }
}
