//! Pins what the JSON Schemas accept and reject. Their layout may change, and they may gain keys.

use std::collections::BTreeSet;

use serde_json::Value;

use super::folder::{Folder, answers};
use super::process::Output;
use super::steps::{text, texts};

#[test]
fn each_schema_keeps_its_keys_and_its_verdicts() {
    let folder = Folder::with_packs();
    for released in answers("schema") {
        let command = text(&released["schema"]);
        let output = Output::of_run(folder.command(command));
        assert_eq!(output.status, Some(0), "{command}: {}", output.stderr);
        let schema: Value = serde_json::from_str(&output.text).expect("the schema is JSON");

        let mut keys = BTreeSet::new();
        collect_keys(&schema, &mut keys);
        for key in texts(&released["keys"]) {
            assert!(keys.contains(key), "{command} has lost the key {key}");
        }

        let validator = jsonschema::validator_for(&schema).expect("the schema is valid");
        for file in texts(&released["accepts"]) {
            let document: Value = serde_json::from_str(&folder.read(file)).expect("the file is JSON");
            assert!(validator.is_valid(&document), "{command} rejects {file}");
        }
        for document in released["rejects"].as_array().expect("a list") {
            assert!(!validator.is_valid(document), "{command} accepts {document}");
        }
    }
}

/// Adds the names under every `properties`, at any depth.
fn collect_keys(schema: &Value, keys: &mut BTreeSet<String>) {
    if let Some(properties) = schema["properties"].as_object() {
        keys.extend(properties.keys().cloned());
    }
    match schema {
        Value::Object(fields) => {
            for field in fields.values() {
                collect_keys(field, keys);
            }
        }
        Value::Array(entries) => {
            for entry in entries {
                collect_keys(entry, keys);
            }
        }
        _ => {}
    }
}
