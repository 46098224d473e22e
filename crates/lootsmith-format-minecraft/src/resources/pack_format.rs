//! The pack formats that a manifest states, and the overlays that they select.

use lootsmith_source::json::JsonValue;

use super::{Definition, Resources};
use crate::load_conditions::Place;
use crate::versions::{V1_20_2, V1_21_9, Version};

/// The format in the game's `version.json`.
pub(super) fn of_game(version_file: JsonValue<'_>) -> Option<u32> {
    let formats = version_file.get("pack_version")?;
    major_format(formats.get("data").or(formats.get("data_major")).unwrap_or(formats))
}

/// The lowest format that a `pack.mcmeta` supports.
pub(super) fn of_manifest(manifest: JsonValue<'_>) -> Option<u32> {
    let pack = manifest.get("pack")?;
    major_format(pack.get("min_format").or(pack.get("pack_format"))?)
}

impl Resources {
    /// The folders of the overlays that apply in this version. A later one wins over an earlier one.
    pub(super) fn active_overlays<'a>(&mut self, layer: usize, manifest: JsonValue<'a>) -> Vec<&'a str> {
        let version = self.version;
        let Some(format) = version.format.filter(|_| !version.is_before(V1_20_2)) else { return Vec::new() };
        let lists = ["overlays", "neoforge:overlays"].into_iter().filter_map(|key| manifest.get(key));
        let mut folders = Vec::new();
        for overlay in lists.flat_map(|overlays| overlays.list("entries")) {
            let Some(folder) = overlay.text_of("directory") else { continue };
            if !overlay_formats(overlay, version).is_some_and(|formats| formats.contains(&format)) {
                continue;
            }
            match self.is_loaded(overlay, Place::Overlay) {
                Ok(false) => continue,
                Ok(true) => {}
                Err(what) => {
                    self.packs[layer].doubts_by_overlay.insert(folder.to_owned(), what);
                }
            }
            folders.push(folder);
        }
        folders
    }

    /// What is not known about whether the file's overlay applies.
    pub fn doubt_about_overlay(&self, file: &Definition) -> Option<&str> {
        let folder = file.document.text.path.split('/').next()?;
        self.packs[file.layer].doubts_by_overlay.get(folder).map(String::as_str)
    }
}

fn overlay_formats(overlay: JsonValue<'_>, version: Version) -> Option<std::ops::RangeInclusive<u32>> {
    let newer_end = |key| overlay.get(key).filter(|_| !version.is_before(V1_21_9));
    // The older key `formats` holds an object, a list of the two ends, or one number.
    let older_end = |key: &str, position: usize| {
        let formats = overlay.get("formats")?;
        Some(formats.get(key).or(formats.elements().nth(position)).unwrap_or(formats))
    };
    let min = newer_end("min_format").or_else(|| older_end("min_inclusive", 0))?;
    let max = newer_end("max_format").or_else(|| older_end("max_inclusive", 1))?;
    Some(major_format(min)?..=major_format(max)?)
}

/// A format is a number, or a list of a major and a minor number.
fn major_format(format: JsonValue<'_>) -> Option<u32> {
    let major = format.number().or_else(|| format.elements().next()?.number())?;
    Some(major as u32)
}
