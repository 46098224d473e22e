//! What the tests share: packs in temporary folders, runs of the binary, and assertions on what it prints.

// Which helpers are used depends on the platform and on the topics.
#![allow(dead_code, unused_imports)]

pub mod markdown;
mod pack;
mod run;
mod session;

use std::fs;
use std::path::{Path, PathBuf};

pub use pack::Pack;
pub use run::{Run, command};
use serde_json::Value;
pub use session::{PATIENCE, Session};

/// The repository's root.
pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).expect("the crate lies in crates/")
}

/// Runs the binary in the repository's root. See [`command`] for how `arguments` is split.
pub fn lootsmith(arguments: &str) -> Run {
    Run::of(command(root(), arguments))
}

/// What a run in the repository's root prints with `--format json`. It must succeed.
#[track_caller]
pub fn lootsmith_json(arguments: &str) -> Value {
    lootsmith(&format!("{arguments} --format json")).succeeds().json()
}

/// The entries of a folder, sorted. A relative path starts at the repository's root.
///
/// The folder must not be empty, because a loop over it would then test nothing.
#[track_caller]
pub fn entries(folder: impl AsRef<Path>) -> Vec<PathBuf> {
    entries_where(folder, |_| true)
}

/// The [`entries`] that pass a filter. At least one must pass.
#[track_caller]
pub fn entries_where(folder: impl AsRef<Path>, filter: impl Fn(&Path) -> bool) -> Vec<PathBuf> {
    let folder = root().join(folder);
    let listing = fs::read_dir(&folder).expect("the folder exists");
    let mut paths: Vec<_> = listing.map(|entry| entry.expect("the folder is readable").path()).collect();
    paths.retain(|path| filter(path));
    paths.sort();
    assert!(!paths.is_empty(), "nothing was found in {}", folder.display());
    paths
}

/// The JSON Schemas, where their crates keep them.
pub fn schemas() -> Vec<PathBuf> {
    let crates = entries_where("crates", |member| member.join("schemas").is_dir());
    crates.iter().flat_map(|member| entries(member.join("schemas"))).collect()
}

/// A text file. A relative path starts at the repository's root.
#[track_caller]
pub fn read(path: impl AsRef<Path>) -> String {
    let path = root().join(path);
    fs::read_to_string(&path).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
}

/// Text as Notepad's "Unicode" saves it: little-endian, with a byte order mark.
pub fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}

/// The value of a key that must be there. Indexing gives null for a mistyped key, and two nulls are equal.
#[track_caller]
pub fn field<'a>(object: &'a Value, key: &str) -> &'a Value {
    let Some(value) = object.get(key) else { panic!("no key {key:?} in {object}") };
    value
}

/// A list that a test loops over. An empty one would pass every check.
#[track_caller]
pub fn nonempty_list(value: &Value) -> &[Value] {
    let elements = list(value);
    assert!(!elements.is_empty(), "the list is empty");
    elements
}

#[track_caller]
pub fn whole_number(value: &Value) -> u64 {
    value.as_u64().unwrap_or_else(|| panic!("not a whole number: {value}"))
}

#[track_caller]
pub fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap_or_else(|| panic!("not a list: {value}"))
}

#[track_caller]
pub fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_else(|| panic!("not a string: {value}"))
}

#[track_caller]
pub fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or_else(|| panic!("not a number: {value}"))
}

/// The codes of a report's errors and warnings, in order. Advice is left out.
#[track_caller]
pub fn codes(report: &Value) -> Vec<&str> {
    let faults = list(&report["diagnostics"]).iter().filter(|found| text(&found["severity"]) != "advice");
    faults.map(|found| text(&found["code"])).collect()
}

/// A diagnostic as `code file:line`.
#[track_caller]
pub fn place(diagnostic: &Value) -> String {
    let line = whole_number(&diagnostic["line"]);
    format!("{} {}:{line}", text(&diagnostic["code"]), text(&diagnostic["file"]))
}

/// The numbers are equal, apart from floating-point rounding.
#[track_caller]
pub fn assert_exact(actual: &Value, expected: f64) {
    assert_within(actual, expected, 1e-9 * expected.abs());
}

#[track_caller]
pub fn assert_within(actual: &Value, expected: f64, tolerance: f64) {
    assert!((number(actual) - expected).abs() <= tolerance, "{actual} is not {expected} ± {tolerance}");
}

/// An observed rate lies within four standard errors of its chance.
#[track_caller]
pub fn assert_observed(rate: &Value, chance: f64, tries: u32) {
    assert_within(rate, chance, 4.0 * (chance * (1.0 - chance) / f64::from(tries)).sqrt());
}

/// The errors and warnings of `check`.
pub fn faults(pack: &Pack) -> Vec<Value> {
    let report = pack.run("check --format json").json();
    list(&report["diagnostics"]).iter().filter(|found| found["severity"] != "advice").cloned().collect()
}

/// The pack has one error or warning. It has this code, and these words in its message or its help.
#[track_caller]
pub fn only_fault(pack: &Pack, code: &str, words: &str) -> Value {
    let mut found = faults(pack);
    assert!(found.len() == 1 && found[0]["code"] == code, "expected {code} with {words:?}: {found:#?}");
    let said = format!("{} {}", text(&found[0]["message"]), text(&found[0]["help"]));
    assert!(said.contains(words), "expected {words:?} in {said:?}");
    found.remove(0)
}

#[track_caller]
pub fn assert_no_faults(pack: &Pack) {
    let found = faults(pack);
    assert!(found.is_empty(), "{found:#?}");
}
