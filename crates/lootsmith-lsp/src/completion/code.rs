//! Completion in a script or a formula.

use std::collections::BTreeSet;

use gen_lsp_types::CompletionItemKind as Kind;
use lootsmith_format_native::fits_id;
use lootsmith_script::HOST_FUNCTIONS;

use super::names::Names;
use super::offer::{Candidate, Offer, keywords, word_end};
use super::scan::string_length;

const ARITHMETIC: [&str; 6] = ["min", "max", "floor", "ceiling", "round", "abs"];
/// A formula may not call these.
const ACTIONS: [&str; 4] = ["drop", "roll", "grant", "print"];

#[derive(Clone, Copy, PartialEq)]
enum CodeKind {
    Script,
    Formula,
}

pub(super) fn in_script(names: &Names<'_>, content: &str, line_start: usize, offset: usize) -> Offer {
    complete(names, content, &content[line_start..offset], offset, CodeKind::Script)
}

pub(super) fn in_formula(names: &Names<'_>, content: &str, start: usize, offset: usize) -> Offer {
    // A space replaces each backslash, so that the offsets stay the same.
    let unescaped = content[start..offset].replace("\\\"", " \"");
    complete(names, content, &unescaped, offset, CodeKind::Formula)
}

/// `typed` is the code that leads up to the cursor, which is at `offset` in `content`.
fn complete(names: &Names<'_>, content: &str, typed: &str, offset: usize, kind: CodeKind) -> Offer {
    let offer = |candidates, word: &str, fits| Offer {
        candidates,
        start: offset - word.len(),
        end: word_end(content, offset, fits),
        prefix: "",
        suffix: "",
    };

    // Skip the finished strings. If one is not finished, the cursor is inside it.
    let mut code = typed;
    while let Some((before, string)) = code.split_once('"')
        && !before.contains("//")
    {
        match string_length(string) {
            Some(length) => code = &string[length + 1..],
            None => return offer(string_values(names, before), string, fits_id),
        }
    }

    let before = code.trim_end_matches(fits_name);
    let word = &code[before.len()..];
    let candidates = if code.contains("//") {
        Vec::new()
    } else if let Some(object) = before.strip_suffix('.') {
        fields(names, object)
    } else {
        let mut all = match kind {
            CodeKind::Formula => names.variables(),
            CodeKind::Script => locals(&content[..offset - word.len()]),
        };
        all.extend(names.functions(None));
        all.extend(built_in_functions(kind));
        all
    };
    offer(candidates, word, fits_name)
}

/// `object` is the code before the dot. Anything but `ctx` is taken to be a stack of items.
fn fields(names: &Names<'_>, object: &str) -> Vec<Candidate> {
    if !object.ends_with("ctx") {
        return keywords(["item", "count"]);
    }
    let mut all = names.variables();
    all.push(Candidate::keyword("event"));
    all
}

fn built_in_functions(kind: CodeKind) -> Vec<Candidate> {
    let mut all = Vec::new();
    for signature in HOST_FUNCTIONS.iter() {
        let Some((name, _)) = signature.split_once('(') else { continue };
        if kind == CodeKind::Script || !ACTIONS.contains(&name) {
            all.push(Candidate::new(name, Kind::Function, Some(signature)));
        }
    }
    all.extend(ARITHMETIC.map(|name| Candidate::new(name, Kind::Function, None)));
    all
}

/// The parameters and variables of the last function in this text.
fn locals(text: &str) -> Vec<Candidate> {
    let Some((_, function)) = text.rsplit_once("fn ") else { return Vec::new() };
    let Some((_, after_name)) = function.split_once('(') else { return Vec::new() };
    let Some((parameters, body)) = after_name.split_once(')') else { return Vec::new() };

    let mut names: BTreeSet<_> = parameters.split(',').map(first_name).collect();
    for keyword in ["let ", "const ", "for "] {
        names.extend(body.split(keyword).skip(1).map(first_name));
    }
    names.remove("");
    names.into_iter().map(|name| Candidate::new(name, Kind::Variable, None)).collect()
}

/// What a string may hold. The function or the input that is named before it decides that.
fn string_values(names: &Names<'_>, before: &str) -> Vec<Candidate> {
    let before = before.trim_end_matches([' ', '\t', '(', '=', '!']);
    match last_name(before) {
        "roll" | "event" => names.tables(),
        "grant" | "has_status" => names.statuses(),
        "print" | "throw" => Vec::new(),
        name => {
            let Some(input) = names.pack.model.inputs.get(name) else { return names.items() };
            let values = input.allowed.iter().map(ToString::to_string);
            values.map(|value| Candidate::new(value.trim_matches('"'), Kind::Value, None)).collect()
        }
    }
}

fn first_name(code: &str) -> &str {
    let code = code.trim_start();
    &code[..word_end(code, 0, fits_name)]
}

fn last_name(code: &str) -> &str {
    &code[code.trim_end_matches(fits_name).len()..]
}

fn fits_name(character: char) -> bool {
    character.is_ascii_alphanumeric() || character == '_'
}
