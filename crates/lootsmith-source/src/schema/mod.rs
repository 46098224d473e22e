//! Runs a JSON Schema over a document. The library finds the faults; the words are ours.

mod adapter;
mod messages;

use std::collections::{HashMap, HashSet};

use jsonschema::Validator;
use lootsmith_diagnostics::Diagnostic;
use serde_json::Value;

use crate::json::{Document, JsonValue, Kind};
use adapter::{Instance, Spanned};
use messages::SchemaFault;

pub struct Schema {
    json: Value,
    validator: Validator<Spanned>,
}

impl Schema {
    /// # Panics
    /// If the text is not a valid schema. Ours are compiled in, and tested.
    pub fn new(text: &str) -> Self {
        let json: Value = serde_json::from_str(text).expect("a built-in schema is JSON");
        let validator =
            jsonschema::options_for::<Spanned>().build(&json).expect("a built-in schema is valid");
        Self { json, validator }
    }

    pub fn json(&self) -> &Value {
        &self.json
    }

    pub fn check(&self, document: &Document, diagnostics: &mut Vec<Diagnostic>) {
        let root = Instance::Node(document.root());
        if document.broken || self.validator.is_valid(root) {
            return;
        }
        let mut finder = Finder::default();
        let mut reported = HashSet::new();
        for error in self.validator.iter_errors(root) {
            let (node, key) = finder.find(document.root(), error.instance_path().as_str());
            let keyword = error.schema_path().as_str();
            let rule = self.json.pointer(keyword.rsplit_once('/').map_or("", |(parent, _)| parent));
            // A value of the wrong type breaks its other keywords too.
            if node.kind() != Kind::Invalid && (node.is_object() || reported.insert(node.index())) {
                let fault = SchemaFault {
                    value: node,
                    key: &key,
                    rule: rule.unwrap_or(&Value::Null),
                    root: &self.json,
                };
                fault.explain(error.kind(), diagnostics);
            }
        }
    }
}

/// Follows JSON pointers. It indexes each container once, since thousands of errors may be in the same one.
#[derive(Default)]
struct Finder<'a> {
    children: HashMap<u32, HashMap<String, JsonValue<'a>>>,
}

impl<'a> Finder<'a> {
    /// The value, and how a message names it.
    fn find(&mut self, mut node: JsonValue<'a>, pointer: &str) -> (JsonValue<'a>, String) {
        let mut name = "this file".to_owned();
        for step in pointer.split('/').skip(1).map(|step| step.replace("~1", "/").replace("~0", "~")) {
            let children = self.children.entry(node.index()).or_insert_with(|| {
                let elements =
                    node.elements().enumerate().map(|(index, element)| (index.to_string(), element));
                node.members().map(|member| (member.name.to_owned(), member.value)).chain(elements).collect()
            });
            name = if node.is_array() {
                format!("each entry of {name}")
            } else {
                lootsmith_diagnostics::quoted(&step)
            };
            node = children.get(&step).copied().unwrap_or(node);
        }
        (node, name)
    }
}
