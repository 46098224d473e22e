//! Names in a script or a formula.

use lootsmith_format_native::fits_id;
use lootsmith_script::HOST_FUNCTIONS;

use super::names::{Candidate, Kind, Names, words};
use super::scan::string_length;
use super::{Offer, word_end};

const ARITHMETIC: [&str; 6] = ["min", "max", "floor", "ceiling", "round", "abs"];
/// A formula may not call these.
const ACTIONS: [&str; 4] = ["drop", "roll", "grant", "print"];

pub(super) fn in_script(names: &Names<'_>, content: &str, line_start: usize, offset: usize) -> Offer {
    offer(names, content, &content[line_start..offset], offset, false)
}

pub(super) fn in_formula(names: &Names<'_>, content: &str, start: usize, offset: usize) -> Offer {
    // The space keeps the offsets as they are.
    offer(names, content, &content[start..offset].replace("\\\"", " \""), offset, true)
}

fn fits_name(found: char) -> bool {
    found.is_ascii_alphanumeric() || found == '_'
}

/// `typed` is the code that leads up to the cursor.
fn offer(names: &Names<'_>, content: &str, typed: &str, offset: usize, is_formula: bool) -> Offer {
    let offer = |candidates, word: &str, fits| Offer {
        candidates,
        start: offset - word.len(),
        end: word_end(content, offset, fits),
        around: ["", ""],
    };
    let mut code = typed;
    while let Some((before, string)) = code.split_once('"').filter(|(before, _)| !before.contains("//")) {
        match string_length(string) {
            Some(length) => code = &string[length + 1..],
            None => return offer(ids(names, before), string, fits_id),
        }
    }
    let before = code.trim_end_matches(fits_name);
    let candidates = match before.strip_suffix('.') {
        _ if code.contains("//") => Vec::new(),
        Some(owner) if owner.ends_with("ctx") => {
            names.variables().into_iter().chain(words(["event"])).collect()
        }
        Some(_) => words(["item", "count"]),
        None => {
            let host = HOST_FUNCTIONS
                .iter()
                .filter_map(|call| Some(Candidate::new(call.split_once('(')?.0, Kind::Function, Some(call))));
            let host = host.filter(|function| !is_formula || !ACTIONS.contains(&&*function.name));
            let arithmetic = ARITHMETIC.map(|name| Candidate::new(name, Kind::Function, None));
            let variables = if is_formula {
                names.variables()
            } else {
                locals(&content[..offset - code.len() + before.len()])
            };
            variables.into_iter().chain(names.functions(None)).chain(host).chain(arithmetic).collect()
        }
    };
    offer(candidates, &code[before.len()..], fits_name)
}

/// The parameters and variables of the last function in this text.
fn locals(text: &str) -> Vec<Candidate> {
    let function = text.rsplit_once("fn ").map_or("", |(_, function)| function);
    let (parameters, body) =
        function.split_once('(').and_then(|(_, rest)| rest.split_once(')')).unwrap_or_default();
    let declared = ["let ", "const ", "for "].into_iter().flat_map(|keyword| body.split(keyword).skip(1));
    let names = parameters
        .split(',')
        .chain(declared)
        .filter_map(|rest| rest.trim_start().split(|found| !fits_name(found)).next());
    let names: std::collections::BTreeSet<_> = names.filter(|name| !name.is_empty()).collect();
    names.into_iter().map(|name| Candidate::new(name, Kind::Variable, None)).collect()
}

/// What a string may hold, by the code before it.
fn ids(names: &Names<'_>, before: &str) -> Vec<Candidate> {
    let subject = before.trim_end_matches(|found| " \t(=!".contains(found));
    match &subject[subject.trim_end_matches(fits_name).len()..] {
        "roll" | "event" => names.tables(),
        "grant" | "has_status" => names.statuses(),
        "print" | "throw" => Vec::new(),
        name => match names.0.model.inputs.get(name) {
            Some(input) => {
                let text = |value: &lootsmith_core::Value| value.to_string().trim_matches('"').to_owned();
                input.allowed.iter().map(|value| Candidate::new(&text(value), Kind::Value, None)).collect()
            }
            None => names.items(),
        },
    }
}
