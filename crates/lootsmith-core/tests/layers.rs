//! The top-level modules of this crate form layers: each may use only those before it.

use std::fs;
use std::path::{Path, PathBuf};

/// From the bottom up.
const LAYERS: [&str; 11] = [
    "support", "dice", "model", "player", "script", "plan", "roll", "actions", "simulate", "odds", "analysis",
];

#[test]
fn no_module_uses_a_later_one() {
    let mut faults = Vec::new();
    for layer in LAYERS {
        let files = files_under(&source_folder().join(layer));
        assert!(!files.is_empty(), "{layer} has no files");
        for file in files {
            let source = fs::read_to_string(&file).expect("the file is text");
            let relative = file.strip_prefix(source_folder()).expect("the file is in src");
            for name in forbidden_names(relative, &source) {
                faults.push(format!("{} uses crate::{name}", relative.display()));
            }
        }
    }
    assert!(faults.is_empty(), "use only earlier modules, and by their real paths:\n{}", faults.join("\n"));
}

#[test]
fn every_module_is_listed() {
    for path in entries(&source_folder()) {
        let name = path.file_name().and_then(|name| name.to_str()).expect("the name is text");
        assert!(name == "lib.rs" || LAYERS.contains(&name), "add {name} to LAYERS");
    }
}

#[test]
fn the_check_finds_each_way_of_naming_a_later_module() {
    let check = |file: &str, source: &str| forbidden_names(Path::new(file), source);
    assert_eq!(check("plan/node.rs", "use crate::roll::Roller;"), ["roll"]);
    assert_eq!(check("plan/node.rs", "let rate = crate::odds::Rate::default();"), ["odds"]);
    assert_eq!(
        check("plan/node.rs", "use crate::{\n model::{Row, Table},\n odds, roll::Event };"),
        ["odds", "roll"]
    );
    assert_eq!(check("plan/node.rs", "use crate::Fault;"), ["Fault"]);
    assert_eq!(check("plan/node.rs", "use crate::*;"), ["*"]);
    assert_eq!(check("plan/node.rs", "use super::super::roll::Roller;"), ["roll"]);
    assert_eq!(check("plan/mod.rs", "use super::roll::Roller;"), ["roll"]);
    assert!(check("plan/node.rs", "use crate::model::Row; use super::slot::Slot; // crate::roll").is_empty());
}

/// The names at the crate's root that a file uses, and that are not its own layer or an earlier one.
fn forbidden_names(file: &Path, source: &str) -> Vec<String> {
    let layer = LAYERS.iter().position(|layer| file.starts_with(layer)).expect("the file is in a layer");
    let code = without_comments(source);
    let mut names = names_after(&code, "crate::");

    // Enough `super`s also lead to the root. A module of unit tests lies one level deeper than its file.
    let depth = file.components().count() - usize::from(file.ends_with("mod.rs"));
    let outside_tests = code.split("#[cfg(test)]").next().unwrap_or_default();
    names.extend(names_after(outside_tests, &"super::".repeat(depth)));

    names.retain(|name| !LAYERS[..=layer].contains(&name.as_str()));
    names
}

fn without_comments(source: &str) -> String {
    let lines: Vec<_> = source.lines().map(|line| line.split("//").next().unwrap_or_default()).collect();
    lines.join("\n")
}

/// The name that follows each `prefix`. For `prefix{a::b, c}` the names are `a` and `c`.
fn names_after(code: &str, prefix: &str) -> Vec<String> {
    let mut names = Vec::new();
    for rest in code.split(prefix).skip(1) {
        names.push(first_name(rest.trim_start_matches('{')));
        if !rest.starts_with('{') {
            continue;
        }
        let mut depth = 0;
        for (index, character) in rest.char_indices() {
            match character {
                '{' => depth += 1,
                '}' if depth == 1 => break,
                '}' => depth -= 1,
                ',' if depth == 1 => names.push(first_name(&rest[index + 1..])),
                _ => {}
            }
        }
    }
    // A trailing comma is followed by no name.
    names.retain(|name| !name.is_empty());
    names
}

fn first_name(code: &str) -> String {
    let is_in_name = |character: &char| character.is_alphanumeric() || matches!(character, '_' | '*');
    code.trim_start().chars().take_while(is_in_name).collect()
}

fn source_folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src")
}

fn files_under(folder: &Path) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for path in entries(folder) {
        if path.is_dir() {
            files.extend(files_under(&path));
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            files.push(path);
        }
    }
    files
}

fn entries(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).expect("the folder exists");
    entries.map(|entry| entry.expect("the folder is readable").path()).collect()
}
