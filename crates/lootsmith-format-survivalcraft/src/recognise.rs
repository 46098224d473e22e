//! Tells whether a folder or an archive is a mod or the game's data.

use lootsmith_format::settings::SETTINGS_FILE;
use lootsmith_format::{Container, ContainerKind, Entry};
use lootsmith_source::json::Document;

use crate::files::{ARCHIVE_NOTE, Kind, MANIFEST, MOD_EXTENSION, extension};

/// The keys at the top of a data file in Lootsmith's own format.
const LOOTSMITH_SECTIONS: [&str; 10] = [
    "items",
    "recipes",
    "loot_tables",
    "inputs",
    "values",
    "properties",
    "statuses",
    "achievements",
    "patches",
    "tests",
];

pub(crate) fn is_mod(container: &dyn Container) -> bool {
    if let ContainerKind::Archive { extension } = container.kind()
        && !extension.eq_ignore_ascii_case("zip")
    {
        return [MOD_EXTENSION, "apk"].iter().any(|known| known.eq_ignore_ascii_case(extension));
    }
    if container.has_file("pack.json") || container.has_file("pack.mcmeta") {
        return false;
    }
    if container.has_file(MANIFEST)
        || (container.kind() == ContainerKind::Memory && container.has_file(ARCHIVE_NOTE))
    {
        return !has_lootsmith_data(container);
    }
    if container.has_folder("data") {
        return false;
    }
    // The game's data may have no manifest, and a mod may have none yet.
    let paths = paths_near_top(container);
    let is_data = |path: &String| {
        matches!(extension(path), "xdb" | "cr") || Kind::ALL.iter().any(|kind| kind.base_path() == path)
    };
    let is_lootsmiths = |path: &String| {
        let is_json_at_top = !path.contains('/') && extension(path).eq_ignore_ascii_case("json");
        is_json_at_top && path != SETTINGS_FILE && !path.eq_ignore_ascii_case(MANIFEST)
    };
    paths.iter().any(is_data) && !paths.iter().any(is_lootsmiths)
}

/// Lootsmith's own packs need no manifest, and one may lie beside the mod that it describes.
fn has_lootsmith_data(container: &dyn Container) -> bool {
    let is_inside = |path: &str| path.split('/').next() == Some("data");
    let is_data_file = |entry: &Entry| {
        let is_json = is_inside(&entry.path) && extension(&entry.path).eq_ignore_ascii_case("json");
        let has_section = |file| {
            let document = Document::parse_quietly(&file);
            LOOTSMITH_SECTIONS.iter().any(|section| document.root().get(section).is_some())
        };
        is_json && container.read(entry).is_ok_and(has_section)
    };
    container.list(&mut |path| is_inside(path)).files.iter().any(is_data_file)
}

/// The files at the top, and those directly in `Assets`.
fn paths_near_top(container: &dyn Container) -> Vec<String> {
    let is_near_top = |path: &str| !path.strip_prefix("Assets/").unwrap_or(path).contains('/');
    let entries =
        container.list(&mut |path| path == "Assets" || (is_near_top(path) && path.contains('.'))).files;
    entries.into_iter().map(|entry| entry.path).filter(|path| is_near_top(path)).collect()
}
