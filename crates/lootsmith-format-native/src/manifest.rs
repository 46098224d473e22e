//! What a loader needs from `pack.json` before the pack is checked.

use std::sync::Arc;

use lootsmith_format::is_ignored;
use lootsmith_source::json::Document;
use lootsmith_source::{File, Layer, Text};

use crate::layout::{MANIFEST, has_sheet_extension};

/// Why an entry of `sheets` cannot name a sheet.
pub(crate) enum WrongSheetPath {
    OutsideThePack,
    Hidden,
    OtherKindOfFile,
}

/// The `depends` of the manifest among these files, as far as it can be read.
pub(crate) fn dependencies(files: &[File]) -> Vec<String> {
    entries(files, "depends")
}

/// The paths in the pack of the sheets that the manifest among these files lists. They may not exist.
pub(crate) fn sheets(files: &[File]) -> Vec<String> {
    entries(files, "sheets").iter().filter_map(|entry| sheet_path(entry).ok()).collect()
}

/// An entry of `sheets`, as a container writes that path.
pub(crate) fn sheet_path(entry: &str) -> Result<String, WrongSheetPath> {
    let has_drive = entry.get(1..2) == Some(":");
    if entry.starts_with(['/', '\\']) || has_drive {
        return Err(WrongSheetPath::OutsideThePack);
    }
    let mut parts = Vec::new();
    for part in entry.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." => {
                parts.pop().ok_or(WrongSheetPath::OutsideThePack)?;
            }
            _ if is_ignored(part) => return Err(WrongSheetPath::Hidden),
            _ => parts.push(part),
        }
    }
    let path = parts.join("/");
    if has_sheet_extension(&path) { Ok(path) } else { Err(WrongSheetPath::OtherKindOfFile) }
}

fn entries(files: &[File], key: &str) -> Vec<String> {
    let Some(manifest) = files.iter().find(|file| file.path == MANIFEST) else { return Vec::new() };
    let text = Text::new(0, &Layer::default(), manifest);
    let document = Document::parse(Arc::new(text), &mut Vec::new());
    document.root().list(key).filter_map(|entry| Some(entry.str()?.to_owned())).collect()
}
