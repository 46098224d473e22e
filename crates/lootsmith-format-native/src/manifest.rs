//! What a loader needs from `pack.json` before the pack is checked.

use std::sync::Arc;

use lootsmith_source::json::Document;
use lootsmith_source::{File, Layer, Text};

use crate::layout::MANIFEST;

/// The `depends` of the manifest among these files, as far as it can be read.
pub(crate) fn dependencies(files: &[File]) -> Vec<String> {
    let Some(manifest) = files.iter().find(|file| file.path == MANIFEST) else { return Vec::new() };
    let text = Text::new(0, &Layer::default(), manifest);
    let document = Document::parse(Arc::new(text), &mut Vec::new());
    document.root().list("depends").filter_map(|entry| Some(entry.str()?.to_owned())).collect()
}
