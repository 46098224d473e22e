//! Functions and variables that Lua, Python, JavaScript or GDScript have, and what to write in their place.

use lootsmith_diagnostics::{Diagnostic, Help, Span};
use lootsmith_source::Text;

use crate::read::tokens::tokens;
use crate::read::uses::Call;

/// These give a float from 0 to 1.
const RANDOM_FRACTIONS: [&str; 4] = ["rand", "randf", "random", "rand_float"];
const MATH_MODULES: [&str; 3] = ["math", "Math", "random"];

/// Adds a help to the report of an unknown variable, and a fix if one is certain. `None` if no language has the name.
pub fn explain_foreign_variable(name: &str, unknown: &Diagnostic) -> Option<Diagnostic> {
    let replace = |with: &str| unknown.clone().help(format!("write {with}")).fix(unknown.span, with);
    let help = match name {
        "True" | "TRUE" => return Some(replace("true")),
        "False" | "FALSE" => return Some(replace("false")),
        "None" | "undefined" => return Some(replace("()")),
        "math" | "Math" => "call the function by its name alone, as in floor(x) or max(a, b)",
        "random" | "rng" => "draw with chance(p), between(min, max) or pick(array)",
        "table" => "for table.insert(list, x), write list.push(x); declare a variable of your own with let",
        "console" => "write print(text)",
        "self" => "a script reads what it needs from ctx",
        "pass" => "remove it: a block may be empty",
        _ => return None,
    };
    Some(unknown.clone().help(help))
}

/// Whether another language calls functions through this name, as in `math.floor(x)`.
pub(super) fn is_module(name: &str) -> bool {
    MATH_MODULES.contains(&name) || matches!(name, "table" | "string" | "console")
}

/// The same for an unknown function. `text` is the script that has the call, and `None` for a formula.
pub(super) fn explain_function(call: &Call, text: Option<&Text>, unknown: &Diagnostic) -> Option<Diagnostic> {
    let name = call.name.as_str();
    if let Some(same) = same_function(call) {
        return Some(unknown.clone().help(format!("write {same}")).fix(call.span, same));
    }
    if RANDOM_FRACTIONS.contains(&name)
        && let Some(RandomTest { span, chance }) = text.and_then(|text| random_test(text, call.span))
    {
        let replacement = format!("chance({chance})");
        let help = format!("there is no raw random number: write {replacement}");
        return Some(unknown.clone().help(help).fix(span, replacement));
    }
    Some(unknown.clone().help(help_for_function(name)?))
}

/// Ours, if it does exactly the same with these arguments.
fn same_function(call: &Call) -> Option<&'static str> {
    // A method's object may be a module, as in `random.randint(1, 6)`.
    if call.is_method {
        return None;
    }
    match (call.name.as_str(), call.argument_count) {
        ("not", 1) => Some("!"),
        ("randint" | "randi_range", 2) => Some("between"),
        ("choice", 1) => Some("pick"),
        ("ceil", 1) => Some("ceiling"),
        _ => None,
    }
}

fn help_for_function(name: &str) -> Option<Help> {
    let ours = match name {
        "ceil" => "ceiling",
        "int" | "trunc" => "to_int",
        "float" => "to_float",
        "str" | "tostring" | "String" => "to_string",
        "tonumber" | "Number" => "parse_float",
        "size" | "length" => "len",
        "includes" | "has" => "contains",
        "lower" | "toLowerCase" => "to_lower",
        "upper" | "toUpperCase" => "to_upper",
        "strip" => "trim",
        "any" => "some",
        "every" => "all",
        "sorted" => "order",
        "push_back" => "push",
        _ => return advice_for_function(name).map(Help::from),
    };
    Some(Help::suggest(ours))
}

fn advice_for_function(name: &str) -> Option<&'static str> {
    Some(match name {
        "random" | "rand" | "randf" | "rand_float" | "randf_range" | "rand_range" | "uniform" => {
            "there is no raw random number: use chance(p) or between(min, max)"
        }
        "randi" | "randint" | "rand_int" | "randi_range" | "randrange" | "random_int" => {
            "there is no raw random number: use between(min, max), which includes both ends"
        }
        "choice" | "choices" | "pick_random" | "sample" | "shuffle" => {
            "use pick(array), or weighted([[\"a\", 3], [\"b\", 1]])"
        }
        "seed" | "srand" | "randomize" | "randomseed" => "remove it: the game or --seed sets the seed",
        "sleep" | "timestamp" | "now" | "time" | "exit" => {
            "a script has no clock and cannot wait or exit; pass what it needs as an input"
        }
        "not" => "write ! for \"not\"",
        "pow" => "write a ** b",
        "clamp" => "write min(max(x, low), high)",
        "pairs" | "ipairs" | "enumerate" => {
            "write for entry in list { … }, or for (entry, index) in list { … }"
        }
        _ => return None,
    })
}

/// A whole test such as `randf() < 0.25` or `math.random() < 0.25`.
struct RandomTest<'a> {
    span: Span,
    chance: &'a str,
}

/// `name` is the place of the function's name. Only a test on one line is found.
fn random_test(text: &Text, name: Span) -> Option<RandomTest<'_>> {
    let (line_start, line) = text.line(text.line_of(name.start));
    let tokens = tokens(line, line);
    let index = tokens.iter().position(|token| line_start + token.start == name.start as usize)?;
    let words: Vec<_> = tokens.iter().map(|token| token.text).collect();
    let first = match words[..index] {
        [.., module, "."] if MATH_MODULES.contains(&module) => index - 2,
        _ => index,
    };
    // With any other neighbour, the number may be part of a longer sum.
    let (
        [.., "if" | "while" | "(" | "=" | "&&" | "||"],
        [_, "(", ")", "<" | "<=", "0", ".", digits, "{" | ")" | ";" | "&&" | "||", ..],
    ) = (&words[..first], &words[index..])
    else {
        return None;
    };
    let zero = tokens[index + 4];
    let last = tokens[index + 6];
    digits.bytes().all(|digit| digit.is_ascii_digit()).then(|| RandomTest {
        span: text.span(line_start + tokens[first].start, line_start + last.end()),
        chance: &line[zero.start..last.end()],
    })
}
