//! Finds where a document breaks the rules of a schema.

use std::fmt;

use lootsmith_diagnostics::{Diagnostic, quoted};
use serde_json::Value;

use super::Schema;
use super::messages::{SchemaFault, Violation};
use super::rule::{OtherMembers, Rule, Type};
use crate::json::{JsonValue, Kind};

pub(super) struct Validation<'a> {
    pub schema: &'a Schema,
    pub diagnostics: &'a mut Vec<Diagnostic>,
}

/// How a message names a value.
pub(super) enum Name<'a> {
    File,
    Member(&'a str),
    EntryOf(&'a Name<'a>),
}

impl Validation<'_> {
    pub fn check(&mut self, value: JsonValue<'_>, rule: &Rule, name: &Name<'_>) {
        // The parser has reported it.
        if value.kind() == Kind::Invalid {
            return;
        }
        let schema = self.schema;
        let rule = rule.reference.map_or(rule, |index| &schema.definitions[index]);
        if let Some(violation) = first_violation(value, rule) {
            self.report(value, rule, name, violation);
        }
        if value.is_object() {
            self.check_members(value, rule, name);
        } else if let Some(entry_rule) = &rule.entry {
            for entry in value.elements() {
                self.check(entry, entry_rule, &Name::EntryOf(name));
            }
        }
    }

    fn check_members(&mut self, object: JsonValue<'_>, rule: &Rule, name: &Name<'_>) {
        let mut has_unknown_keys = false;
        for member in object.members() {
            let own_rule = rule.members.iter().find(|(known, _)| is_same_key(known, member.name));
            match (own_rule, &rule.other_members) {
                (Some((_, member_rule)), _) => {
                    self.check(member.value, member_rule, &Name::Member(member.name))
                }
                (None, OtherMembers::Checked(member_rule)) => {
                    self.check(member.value, member_rule, &Name::Member(member.name))
                }
                (None, OtherMembers::Refused) => has_unknown_keys = true,
                (None, OtherMembers::Allowed) => {}
            }
        }
        if has_unknown_keys {
            self.report(object, rule, name, Violation::UnknownKeys);
        }
        for key in rule.required.iter().filter(|key| object.get(key).is_none()) {
            self.report(object, rule, name, Violation::MissingKey(key));
        }
    }

    fn report(&mut self, value: JsonValue<'_>, rule: &Rule, name: &Name<'_>, violation: Violation<'_>) {
        let root = &self.schema.json;
        let rule = root.pointer(&rule.pointer).unwrap_or(&Value::Null);
        SchemaFault { value, key: &name.to_string(), rule, root }.explain(violation, self.diagnostics);
    }
}

/// Of the value itself, and not of what is inside it. A value of the wrong type would break its other keywords too.
fn first_violation<'a>(value: JsonValue<'_>, rule: &'a Rule) -> Option<Violation<'a>> {
    if !rule.types.is_empty() && !rule.types.iter().any(|expected| has_type(value, *expected)) {
        return Some(Violation::WrongType);
    }
    if rule.choices.as_ref().is_some_and(|choices| !choices.iter().any(|choice| equals(value, choice))) {
        return Some(Violation::UnknownChoice);
    }
    let is_wrong_size = match value.kind() {
        Kind::Array => {
            value.elements().take(rule.fewest_entries).count() < rule.fewest_entries
                || rule.most_entries.is_some_and(|most| value.count() > most)
        }
        Kind::Object => value.members().take(rule.fewest_members).count() < rule.fewest_members,
        _ => false,
    };
    if is_wrong_size {
        return Some(Violation::WrongSize);
    }
    if rule.bounds.is_empty() {
        return None;
    }
    let number = value.number()?;
    let broken = rule
        .bounds
        .iter()
        .find(|bound| bound.limit.as_f64().is_some_and(|limit| !(bound.holds)(&number, &limit)))?;
    Some(Violation::OutOfRange { relation: broken.relation, limit: &broken.limit })
}

/// Most keys differ in their first byte, which is quicker to compare.
fn is_same_key(a: &str, b: &str) -> bool {
    a.bytes().next() == b.bytes().next() && a == b
}

fn has_type(value: JsonValue<'_>, expected: Type) -> bool {
    match expected {
        Type::Boolean => value.bool().is_some(),
        Type::Integer => {
            value.whole().is_some() || value.number().is_some_and(|number| number.fract() == 0.0)
        }
        Type::Number => value.kind() == Kind::Number,
        Type::String => value.kind() == Kind::String,
        Type::Array => value.is_array(),
        Type::Object => value.is_object(),
    }
}

fn equals(value: JsonValue<'_>, choice: &Value) -> bool {
    match choice {
        Value::String(text) => value.str() == Some(text),
        Value::Number(number) => value.number() == number.as_f64(),
        _ => value.to_value() == *choice,
    }
}

impl fmt::Display for Name<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::File => out.write_str("this file"),
            Self::Member(name) => out.write_str(&quoted(name)),
            Self::EntryOf(list) => write!(out, "each entry of {list}"),
        }
    }
}
