//! The JSON Schemas that editors use.

use std::path::Path;

use lootsmith_source::json::Document;
use lootsmith_source::schema::Schema;
use lootsmith_source::{File, Layer, Sources};
use serde_json::{Value, json};

use crate::support::{entries_where, lootsmith, read, root, schemas};

/// A key that a schema defines.
struct Property<'a> {
    path: String,
    description: &'a Value,
}

fn collect_properties<'a>(schema: &'a Value, path: &str, found: &mut Vec<Property<'a>>) {
    if let Some(properties) = schema["properties"].as_object() {
        for (key, property) in properties {
            found.push(Property {
                path: format!("{path}/properties/{key}"),
                description: &property["description"],
            });
            collect_properties(property, &format!("{path}/properties/{key}"), found);
        }
    }
    match schema {
        Value::Object(members) => {
            // A key of the format may itself be called "properties", so that map is not read as a schema.
            for (key, inner) in members.iter().filter(|(key, _)| *key != "properties") {
                collect_properties(inner, &format!("{path}/{key}"), found);
            }
        }
        Value::Array(elements) => {
            for inner in elements {
                collect_properties(inner, path, found);
            }
        }
        _ => {}
    }
}

fn parsed(path: impl AsRef<Path>) -> Value {
    serde_json::from_str(&read(path)).expect("the file is JSON")
}

#[test]
fn every_key_has_a_description() {
    for file in schemas() {
        let schema = parsed(&file);
        assert!(jsonschema::meta::is_valid(&schema), "{file:?}");
        let mut properties = Vec::new();
        collect_properties(&schema, "", &mut properties);
        assert!(!properties.is_empty(), "{file:?} defines no key");
        for Property { path, description } in properties {
            let description = description.as_str().unwrap_or_default();
            assert!(!description.is_empty(), "{file:?} does not describe {path}");
        }
    }
}

#[test]
fn the_schema_command_prints_each_schema_and_defaults_to_data() {
    for file in schemas() {
        let kind = file.file_prefix().unwrap().to_str().unwrap();
        assert_eq!(lootsmith(&format!("schema {kind}")).succeeds().stdout, read(&file));
    }
    assert_eq!(lootsmith("schema").succeeds().stdout, lootsmith("schema data").succeeds().stdout);
}

#[test]
fn a_standard_validator_accepts_the_examples_and_refuses_a_misspelt_key() {
    let data = jsonschema::validator_for(&lootsmith("schema").json()).unwrap();
    let manifest = jsonschema::validator_for(&lootsmith("schema pack").json()).unwrap();
    for example in entries_where("examples", |example| example.join("pack.json").is_file()) {
        manifest.validate(&parsed(example.join("pack.json"))).unwrap();
    }
    for example in entries_where("examples", |example| example.join("data").is_dir()) {
        // The data folder of a Minecraft pack holds namespaces, and its files have another format.
        if example.join("pack.mcmeta").is_file() {
            continue;
        }
        for file in entries_where(example.join("data"), Path::is_file) {
            assert!(data.is_valid(&parsed(&file)), "{file:?}");
        }
    }
    assert!(!data.is_valid(&json!({"loot_tables": {"chest": {"rows": [{"item": "gem", "wieght": 2}]}}})));
}

/// Every document that differs from this one in one place.
fn mutations(value: &Value) -> Vec<Value> {
    let mut found = vec![json!(-1), json!(0), json!(0.5), json!(1e20), json!("x"), json!(true), json!(null)];
    found.extend([json!([]), json!({}), json!([value]), json!({"unknown": value})]);
    if let Value::Object(members) = value {
        for (key, member) in members {
            let mut changed = members.clone();
            changed.remove(key);
            found.push(changed.clone().into());
            for mutation in mutations(member) {
                changed.insert(key.clone(), mutation);
                found.push(changed.clone().into());
            }
        }
    }
    // The first entries of a list are enough, since all have one rule.
    if let Value::Array(entries) = value {
        found.extend(entries.iter().take(2).flat_map(mutations).map(|mutation| json!([mutation])));
    }
    found
}

#[test]
fn our_validator_accepts_what_a_standard_one_does() {
    let mut files = vec![("pack", "examples/lucky_clover/pack.json".into())];
    files.push(("combat", "examples/combat/combat.json".into()));
    for example in ["lucky_clover", "gacha", "action_rpg"] {
        let data = entries_where(format!("examples/{example}/data"), Path::is_file);
        files.extend(data.into_iter().map(|file| ("data", file)));
    }
    let mut verdicts = [0, 0];
    for (kind, file) in files {
        let schema = read(root().join(format!("schemas/{kind}.schema.json")));
        let ours = Schema::new(&schema);
        let standard = jsonschema::validator_for(ours.json()).unwrap();
        for document in mutations(&parsed(root().join(file))) {
            let text = Sources::default().add(&Layer::default(), &File::new("a.json", document.to_string()));
            let mut diagnostics = Vec::new();
            ours.check(&Document::parse(text, &mut diagnostics), &mut diagnostics);
            let is_valid = standard.is_valid(&document);
            assert_eq!(diagnostics.is_empty(), is_valid, "{document}");
            verdicts[usize::from(is_valid)] += 1;
        }
    }
    assert!(verdicts.iter().all(|count| *count > 100), "{verdicts:?}");
}
