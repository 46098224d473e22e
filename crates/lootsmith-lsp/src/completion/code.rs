//! Completion in a script or a formula.

use std::collections::BTreeSet;

use gen_lsp_types::CompletionItemKind as Kind;
use lootsmith_format_native::fits_id;
use lootsmith_script::{HOST_FUNCTIONS, ITEM_FIELDS};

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
            None => {
                let before = &typed[..typed.len() - string.len() - 1];
                return offer(string_values(names, before), string, fits_id);
            }
        }
    }

    let before = typed.trim_end_matches(fits_name);
    let word = &typed[before.len()..];
    let candidates = if code.contains("//") {
        Vec::new()
    } else if let Some(object) = before.strip_suffix('.') {
        fields(names, object)
    } else if expects_property(before) {
        names.properties()
    } else {
        let mut all = match kind {
            CodeKind::Formula => names.variables(),
            CodeKind::Script => locals(&content[..offset - word.len()]),
        };
        all.extend(names.functions(None));
        all.extend(built_in_functions(names, kind));
        all
    };
    offer(candidates, word, fits_name)
}

/// `object` is the code before the dot. What is not known to be anything else is taken to be a stack of items.
fn fields(names: &Names<'_>, object: &str) -> Vec<Candidate> {
    if object.ends_with("ctx") {
        let mut all = names.variables();
        all.push(Candidate::keyword("event"));
        all
    } else if object.ends_with(".properties") {
        names.properties()
    } else if object.strip_suffix(')').and_then(open_call) == Some("item") && !names.defines("item") {
        keywords(ITEM_FIELDS)
    } else {
        let properties = (!names.properties().is_empty()).then_some("properties");
        keywords(["item", "count"].into_iter().chain(properties))
    }
}

/// The function whose bracket is still open at the end of this code.
fn open_call(code: &str) -> Option<&str> {
    let mut depth = 0;
    for (offset, bracket) in code.rmatch_indices(['(', ')']) {
        match bracket {
            "(" if depth == 0 => return Some(last_name(&code[..offset])),
            "(" => depth -= 1,
            _ => depth += 1,
        }
    }
    None
}

/// Whether a key comes next, in a map that is given to `drop` or that stands for a stack's properties.
fn expects_property(code: &str) -> bool {
    let Some((outside, inside)) = code.rsplit_once("#{") else { return false };
    let is_at_key = inside.trim().is_empty() || inside.trim_end().ends_with(',');
    let is_for_properties = outside.trim_end_matches([' ', ':', '=', '+']).ends_with("properties")
        || open_call(outside) == Some("drop");
    is_at_key && is_for_properties && !inside.contains('}') && open_call(inside).is_none()
}

fn built_in_functions(names: &Names<'_>, kind: CodeKind) -> Vec<Candidate> {
    let own = names.functions(None);
    let mut all = Vec::new();
    for function in HOST_FUNCTIONS {
        let name = function.name();
        let is_allowed = kind == CodeKind::Script || !ACTIONS.contains(&name);
        if is_allowed && own.iter().all(|candidate| candidate.name != name) {
            all.push(Candidate::new(name, Kind::Function, Some(function.usage)));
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
    let before = before.trim_end_matches([' ', '\t', '(', '[', '=', '!', ':']);
    let name = last_name(before);
    let object = &before[..before.len() - name.len()];
    match name {
        "properties" => names.properties(),
        "get" | "contains" | "remove" | "set" if object.ends_with("properties.") => names.properties(),
        "contains" if object.ends_with("tags.") => names.tags(),
        "rarity" | "type" if object.ends_with(").") => names.texts_of(name),
        _ if object.ends_with("properties.") || expects_property(object) => names.texts_of_property(name),
        "roll" | "event" => names.tables(),
        "grant" | "has_status" => names.statuses(),
        "print" | "throw" => Vec::new(),
        _ => {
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
