//! Runs one of our JSON Schemas over a document. `tests/schemas.rs` compares it with the crate `jsonschema`.

mod messages;
mod rule;
mod validate;

use lootsmith_diagnostics::Diagnostic;
use serde_json::Value;

use crate::json::Document;
use rule::Rule;
use validate::{Name, Validation};

pub struct Schema {
    json: Value,
    root: Rule,
    definitions: Vec<Rule>,
}

impl Schema {
    /// # Panics
    /// If the text is not a schema, or has a keyword that is not implemented. Ours are compiled in, and tested.
    pub fn new(text: &str) -> Self {
        let json: Value = serde_json::from_str(text).expect("a built-in schema is JSON");
        Self { root: Rule::new(&json, String::new(), &json), definitions: Rule::definitions(&json), json }
    }

    pub fn json(&self) -> &Value {
        &self.json
    }

    pub fn check(&self, document: &Document, diagnostics: &mut Vec<Diagnostic>) {
        if !document.broken {
            Validation { schema: self, diagnostics }.check(document.root(), &self.root, &Name::File);
        }
    }
}
