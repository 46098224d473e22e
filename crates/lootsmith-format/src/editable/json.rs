//! Finds the numbers of a row in JSON.

use lootsmith_diagnostics::Span;
use lootsmith_source::json::{Document, JsonValue};

use super::Place;

/// A value that is neither an object nor a list.
pub struct Leaf<'a> {
    /// The keys that lead to it, with dots between. The entries of a list count from 1.
    pub path: String,
    pub json: JsonValue<'a>,
}

pub fn find_at(document: &Document, span: Span) -> Option<JsonValue<'_>> {
    document.root().descendants().find(|json| json.span() == span)
}

/// It does not look under the keys in `skipped`, at any depth.
pub fn leaves<'a>(object: JsonValue<'a>, skipped: &[&str]) -> Vec<Leaf<'a>> {
    let mut leaves = Vec::new();
    let mut pending = vec![Leaf { path: String::new(), json: object }];
    while let Some(Leaf { path, json }) = pending.pop() {
        let under = |key: &str| if path.is_empty() { key.to_owned() } else { format!("{path}.{key}") };
        let mut inner = Vec::new();
        for member in json.members().filter(|member| !skipped.contains(&member.name)) {
            inner.push(Leaf { path: under(member.name), json: member.value });
        }
        for (index, json) in json.elements().enumerate() {
            inner.push(Leaf { path: under(&(index + 1).to_string()), json });
        }
        pending.extend(inner.into_iter().rev());
        if !json.is_object() && !json.is_array() {
            leaves.push(Leaf { path, json });
        }
    }
    leaves
}

impl Place {
    /// Of a key that the object lacks. It goes after the first keys that have plain values, and is spaced like them.
    pub fn of_new_key(object: JsonValue<'_>, key: &str) -> Option<Self> {
        let content = &object.document().text.content;
        let between = |start: u32, end: u32| &content[start as usize..end as usize];
        let first = object.members().next()?;
        let plain =
            object.members().take_while(|member| !member.value.is_object() && !member.value.is_array());
        let end = plain.last().unwrap_or(first).value.span().end;

        let colon = if between(first.key.span().end, first.value.span().start) == ":" { ":" } else { ": " };
        let opening = between(object.span().start, first.key.span().start);
        let indentation = &opening[opening.trim_end_matches([' ', '\t']).len()..];
        let space = match opening.trim_end_matches([' ', '\t']) {
            line if line.ends_with("\r\n") => format!("\r\n{indentation}"),
            line if line.ends_with('\n') => format!("\n{indentation}"),
            _ => colon[1..].to_owned(),
        };
        let place = Self::new(Span { start: end, end, ..object.span() });
        Some(Self { prefix: format!(",{space}\"{key}\"{colon}"), ..place })
    }
}
