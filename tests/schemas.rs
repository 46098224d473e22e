//! The JSON Schemas that editors use.

use serde_json::{Value, json};

use crate::support::{entries, lootsmith, read, schemas};

fn undescribed(node: &Value, path: &str, found: &mut Vec<String>) {
    for (key, schema) in node["properties"].as_object().into_iter().flatten() {
        if schema["description"].as_str().is_none_or(str::is_empty) {
            found.push(format!("{path}/properties/{key}"));
        }
    }
    match node {
        Value::Object(members) => {
            for (key, inner) in members {
                undescribed(inner, &format!("{path}/{key}"), found);
            }
        }
        Value::Array(elements) => {
            for inner in elements {
                undescribed(inner, path, found);
            }
        }
        _ => {}
    }
}

fn parsed(path: impl AsRef<std::path::Path>) -> Value {
    serde_json::from_str(&read(path)).expect("the file is JSON")
}

#[test]
fn every_key_has_a_description() {
    for file in schemas() {
        let schema = parsed(&file);
        let mut found = Vec::new();
        assert!(jsonschema::meta::is_valid(&schema), "{file:?}");
        undescribed(&schema, "", &mut found);
        assert!(found.is_empty(), "{file:?} does not describe {found:#?}");
    }
}

#[test]
fn the_schema_command_prints_each_and_by_default_that_of_data() {
    for file in schemas() {
        let kind = file.file_prefix().unwrap().to_str().unwrap();
        assert_eq!(lootsmith(&format!("schema {kind}")).succeeds().stdout, read(&file));
    }
    assert_eq!(lootsmith("schema").stdout, lootsmith("schema data").stdout);
}

#[test]
fn a_standard_validator_accepts_the_examples_and_refuses_a_misspelt_key() {
    let data = jsonschema::validator_for(&lootsmith("schema").json()).unwrap();
    let manifest = jsonschema::validator_for(&lootsmith("schema pack").json()).unwrap();
    for example in entries("examples").iter().filter(|example| example.join("pack.json").is_file()) {
        manifest.validate(&parsed(example.join("pack.json"))).unwrap();
    }
    for folder in entries("examples").iter().map(|example| example.join("data")).filter(|data| data.is_dir())
    {
        for file in entries(folder).iter().filter(|file| file.is_file()) {
            assert!(data.is_valid(&parsed(file)), "{file:?}");
        }
    }
    assert!(!data.is_valid(&json!({"loot_tables": {"chest": {"rows": [{"item": "gem", "wieght": 2}]}}})));
}
