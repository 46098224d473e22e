//! The part of JSON Schema that our schemas use, in a form that is quick to check.

use serde_json::{Map, Value};

/// Keys that describe a rule and check nothing. So does every key that starts with `x-`.
const ANNOTATIONS: [&str; 4] = ["$schema", "definitions", "description", "title"];

#[derive(Default)]
pub(super) struct Rule {
    /// Where it is in its schema, as a JSON pointer.
    pub pointer: String,
    /// The index of a definition that takes its place.
    pub reference: Option<usize>,
    /// Empty if any type is allowed.
    pub types: Vec<Type>,
    pub choices: Option<Vec<Value>>,
    pub bounds: Vec<Bound>,
    pub entry: Option<Box<Rule>>,
    pub fewest_entries: usize,
    pub most_entries: Option<usize>,
    pub members: Vec<(String, Rule)>,
    pub other_members: OtherMembers,
    pub required: Vec<String>,
    pub fewest_members: usize,
}

#[derive(Clone, Copy)]
pub(super) enum Type {
    Boolean,
    Integer,
    Number,
    String,
    Array,
    Object,
}

pub(super) struct Bound {
    /// How a message says it, such as "at least".
    pub relation: &'static str,
    pub holds: fn(&f64, &f64) -> bool,
    pub limit: Value,
}

#[derive(Default)]
pub(super) enum OtherMembers {
    #[default]
    Allowed,
    Refused,
    Checked(Box<Rule>),
}

impl Rule {
    /// # Panics
    /// On a keyword that is not implemented, so that none is ever ignored.
    pub fn new(json: &Value, pointer: String, schema: &Value) -> Self {
        let mut rule = Self { pointer, ..Self::default() };
        for (keyword, value) in json.as_object().expect("a rule is an object") {
            rule.add(keyword, value, schema);
        }
        rule
    }

    /// The rules of a schema that `$ref` can name.
    pub fn definitions(schema: &Value) -> Vec<Self> {
        let definitions = schema["definitions"].as_object().into_iter().flatten();
        definitions.map(|(name, json)| Self::new(json, format!("/definitions/{name}"), schema)).collect()
    }

    fn add(&mut self, keyword: &str, value: &Value, schema: &Value) {
        let pointer = format!("{}/{keyword}", self.pointer);
        let bound = |relation, holds| Bound { relation, holds, limit: value.clone() };
        let size = || value.as_u64().expect("a size is a whole number") as usize;
        match (keyword, value) {
            ("$ref", Value::String(target)) => {
                let mut names = schema["definitions"].as_object().into_iter().flat_map(Map::keys);
                let index = names.position(|name| target.strip_prefix("#/definitions/") == Some(name));
                self.reference = Some(index.expect("a reference names a definition"));
            }
            // Draft 7 ignores the keys beside a `$ref`, so one with a description is written inside `allOf`.
            ("allOf", Value::Array(parts)) if parts.len() == 1 => self.add("$ref", &parts[0]["$ref"], schema),
            ("type", Value::Array(names)) => self.types = names.iter().map(Type::new).collect(),
            ("type", name) => self.types = vec![Type::new(name)],
            ("enum", Value::Array(choices)) => self.choices = Some(choices.clone()),
            ("minimum", _) => self.bounds.push(bound("at least", f64::ge)),
            ("maximum", _) => self.bounds.push(bound("at most", f64::le)),
            ("exclusiveMinimum", _) => self.bounds.push(bound("above", f64::gt)),
            ("exclusiveMaximum", _) => self.bounds.push(bound("below", f64::lt)),
            ("items", _) => self.entry = Some(Box::new(Self::new(value, pointer, schema))),
            ("minItems", _) => self.fewest_entries = size(),
            ("maxItems", _) => self.most_entries = Some(size()),
            ("properties", Value::Object(members)) => {
                for (name, json) in members {
                    self.members.push((name.clone(), Self::new(json, format!("{pointer}/{name}"), schema)));
                }
            }
            ("additionalProperties", Value::Bool(false)) => self.other_members = OtherMembers::Refused,
            ("additionalProperties", _) => {
                self.other_members = OtherMembers::Checked(Box::new(Self::new(value, pointer, schema)))
            }
            ("required", Value::Array(names)) => {
                self.required = names.iter().filter_map(Value::as_str).map(str::to_owned).collect()
            }
            ("minProperties", _) => self.fewest_members = size(),
            _ => assert!(
                ANNOTATIONS.contains(&keyword) || keyword.starts_with("x-"),
                "{pointer} is not implemented"
            ),
        }
    }
}

impl Type {
    fn new(name: &Value) -> Self {
        match name.as_str() {
            Some("boolean") => Self::Boolean,
            Some("integer") => Self::Integer,
            Some("number") => Self::Number,
            Some("string") => Self::String,
            Some("array") => Self::Array,
            Some("object") => Self::Object,
            _ => panic!("the type {name} is not implemented"),
        }
    }
}
