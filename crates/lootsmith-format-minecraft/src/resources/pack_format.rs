//! The pack formats that a manifest states, and the overlays that they select.

use lootsmith_source::json::JsonValue;

use super::Resources;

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
    pub(super) fn active_overlays<'a>(&self, manifest: JsonValue<'a>) -> Vec<&'a str> {
        let Some(format) = self.version.format else { return Vec::new() };
        let lists = ["overlays", "neoforge:overlays"].into_iter().filter_map(|key| manifest.get(key));
        lists
            .flat_map(|overlays| overlays.list("entries"))
            .filter(|overlay| overlay_formats(*overlay).is_some_and(|formats| formats.contains(&format)))
            .filter(|overlay| self.is_loaded(*overlay, None) != Ok(false))
            .filter_map(|overlay| overlay.text_of("directory"))
            .collect()
    }
}

fn overlay_formats(overlay: JsonValue<'_>) -> Option<std::ops::RangeInclusive<u32>> {
    // The older key `formats` holds an object, a list of the two ends, or one number.
    let older_end = |key: &str, position: usize| {
        let formats = overlay.get("formats")?;
        Some(formats.get(key).or(formats.elements().nth(position)).unwrap_or(formats))
    };
    let min = overlay.get("min_format").or_else(|| older_end("min_inclusive", 0))?;
    let max = overlay.get("max_format").or_else(|| older_end("max_inclusive", 1))?;
    Some(major_format(min)?..=major_format(max)?)
}

/// A format is a number, or a list of a major and a minor number.
fn major_format(format: JsonValue<'_>) -> Option<u32> {
    let major = format.number().or_else(|| format.elements().next()?.number())?;
    Some(major as u32)
}
