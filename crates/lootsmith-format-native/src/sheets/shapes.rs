//! What kinds of value a column takes. The schema of data files says so, and the declaration of a property.

use std::collections::BTreeMap;

use lootsmith_diagnostics::similar;
use lootsmith_source::json::Document;
use serde_json::Value;

use crate::files::DATA;

#[derive(Clone, Default)]
pub(super) struct Shape {
    pub whole_number: bool,
    pub fraction: bool,
    /// A chance, for example.
    pub is_at_most_one: bool,
    pub range: bool,
    pub boolean: bool,
    pub formula: bool,
    pub list: bool,
    pub object: bool,
    /// The schema says nothing about it, as for `extra`.
    pub anything: bool,
    pub choices: Vec<&'static str>,
    /// If it takes only an object, one of its keys.
    pub example_key: Option<&'static str>,
}

impl Shape {
    pub fn of(rule: &'static Value) -> Self {
        let has_type = |name: &str| match rule["type"].as_array() {
            Some(types) => types.iter().any(|known| known == name),
            None => rule["type"] == name,
        };
        let limit = rule["maximum"].as_f64().or(rule["exclusiveMaximum"].as_f64());
        let choices = rule["enum"].as_array().into_iter().flatten();
        let first_key = keys(rule).find(|key| *key != "id").unwrap_or("NAME");
        Self {
            whole_number: has_type("integer") || has_type("number"),
            fraction: has_type("number"),
            is_at_most_one: limit.is_some_and(|limit| limit <= 1.0),
            range: rule["properties"].get("min").is_some(),
            boolean: has_type("boolean"),
            formula: rule["x-formula"] == true,
            list: has_type("array"),
            object: has_type("object"),
            anything: takes_anything(rule),
            choices: choices.filter_map(Value::as_str).collect(),
            example_key: (rule["type"] == "object").then_some(first_key),
        }
    }

    fn of_property(declared_type: &str) -> Self {
        let number = Self { whole_number: true, range: true, object: true, formula: true, ..Self::default() };
        match declared_type {
            "int" => number,
            "float" => Self { fraction: true, ..number },
            "bool" => Self { boolean: true, formula: true, ..Self::default() },
            _ => Self::default(),
        }
    }
}

/// The rule of an item or a row.
pub(super) fn definition(name: &str) -> &'static Value {
    &DATA.json()["definitions"][name]
}

/// The rule that this one refers to, or else the rule itself.
pub(super) fn resolved(rule: &'static Value) -> &'static Value {
    let reference = rule["$ref"].as_str().or(rule["allOf"][0]["$ref"].as_str());
    reference.and_then(|reference| DATA.json().pointer(reference.trim_start_matches('#'))).unwrap_or(rule)
}

pub(super) fn keys(rule: &'static Value) -> impl Iterator<Item = &'static str> {
    rule["properties"].as_object().into_iter().flat_map(|keys| keys.keys().map(String::as_str))
}

pub(super) fn takes_anything(rule: &Value) -> bool {
    rule.get("type").is_none() && rule.get("enum").is_none()
}

/// The `type` of each declared property. A cell has no quotes, so only this tells the text `007` from a number.
#[derive(Clone, Default, PartialEq, Eq)]
pub(crate) struct PropertyTypes(BTreeMap<String, String>);

impl PropertyTypes {
    pub fn declared_in<'a>(documents: impl Iterator<Item = &'a Document>) -> Self {
        let mut types = BTreeMap::new();
        let readable = documents.filter(|document| !document.broken);
        for property in readable.flat_map(|document| document.root().entries("properties")) {
            let declared_type = property.value.text_of("type").unwrap_or_default();
            types.insert(property.name.to_owned(), declared_type.to_owned());
        }
        Self(types)
    }

    pub(super) fn names(&self) -> impl Iterator<Item = &String> {
        self.0.keys()
    }

    /// The property that a header names, in any letter case if only one fits.
    pub(super) fn name_for<'a>(&'a self, written: &'a str) -> &'a str {
        if self.0.contains_key(written) {
            return written;
        }
        let mut fitting = self.0.keys().filter(|name| similar(name, written));
        match (fitting.next(), fitting.next()) {
            (Some(only), None) => only,
            _ => written,
        }
    }

    /// A property that is not declared is read as text. The reader reports it.
    pub(super) fn shape(&self, name: &str) -> Shape {
        Shape::of_property(self.0.get(name).map_or("", String::as_str))
    }
}
