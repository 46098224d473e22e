//! The list of the files that an export wrote, which is itself one of the files.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Component, Path};

use serde::{Deserialize, Serialize};

use crate::files::Files;

pub(super) const RECORD: &str = "lootsmith-export.json";

#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Record {
    /// The hashes of each file. While an export is replaced, a file has its old one and its new one.
    files: BTreeMap<String, BTreeSet<String>>,
}

pub(crate) fn add_record(files: &mut Files) {
    let mut record = Record::default();
    record.add(files);
    files.0.insert(RECORD.to_owned(), record.to_text());
}

impl Record {
    /// `None` unless an export could have written it.
    pub fn parse(content: &[u8]) -> Option<Self> {
        let record: Self = serde_json::from_slice(content).ok()?;
        let stays_inside =
            |path: &str| Path::new(path).components().all(|part| matches!(part, Component::Normal(_)));
        let is_valid = record.paths().all(stays_inside);
        is_valid.then_some(record)
    }

    pub fn add(&mut self, files: &Files) {
        for (path, text) in files.0.iter().filter(|(path, _)| *path != RECORD) {
            self.files.entry(path.clone()).or_default().insert(hash(text.as_bytes()));
        }
    }

    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.files.keys().map(String::as_str)
    }

    /// Why this file must not be replaced or deleted, if an export did not write it as it is.
    pub fn objection(&self, path: &str, content: &[u8]) -> Option<&'static str> {
        match self.files.get(path) {
            _ if path == RECORD => None,
            Some(hashes) if hashes.contains(&hash(content)) => None,
            Some(_) => Some("was edited after the last export"),
            None => Some("was not written by an export"),
        }
    }

    pub fn to_text(&self) -> String {
        format!("{:#}\n", serde_json::json!(self))
    }
}

/// Git may change the line breaks, and that is no edit.
fn hash(content: &[u8]) -> String {
    let content: Vec<_> = content.iter().copied().filter(|byte| *byte != b'\r').collect();
    blake3::hash(&content).to_hex()[..16].to_owned()
}
