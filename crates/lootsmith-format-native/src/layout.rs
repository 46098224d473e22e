//! Which files of a folder make up a pack.

use lootsmith_format::is_ignored;

pub(crate) const MANIFEST: &str = "pack.json";
pub(crate) const COMBAT_MODEL: &str = "combat.json";
pub(crate) const CONTENT_FOLDERS: &[&str] = &["data", "scripts"];
/// Excel saves its "Unicode text" as `.txt`.
const SHEET_EXTENSIONS: [&str; 3] = ["csv", "tsv", "txt"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Manifest,
    Data,
    Sheet,
    Script,
    Combat,
}

/// Where a pack keeps its data files.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DataPlace {
    /// The pack has a `data` folder. Data files beside the manifest are not loaded.
    DataFolder,
    /// Data files beside the manifest are loaded.
    BesideManifest,
}

/// What a file is for, if it is loaded without being listed in the manifest. `path` is relative to the pack, with `/`.
pub fn role(path: &str, data_place: DataPlace) -> Option<Role> {
    if path.split('/').any(is_ignored) {
        return None;
    }
    let has_extension = |wanted: &str| has_extension(path, wanted);
    match path.split_once('/') {
        None if path == MANIFEST => Some(Role::Manifest),
        None if path == COMBAT_MODEL => Some(Role::Combat),
        None if data_place == DataPlace::BesideManifest
            && has_extension("json")
            && !path.ends_with(".schema.json") =>
        {
            Some(Role::Data)
        }
        Some(("data", _)) if has_extension("json") => Some(Role::Data),
        Some(("scripts", _)) if has_extension("rhai") => Some(Role::Script),
        _ => None,
    }
}

/// The role of a file that was loaded. A data file beside the manifest has then already passed the test of `role`,
/// and a sheet is listed.
pub fn role_of_loaded(path: &str) -> Option<Role> {
    if has_sheet_extension(path) { Some(Role::Sheet) } else { role(path, DataPlace::BesideManifest) }
}

pub(crate) fn has_sheet_extension(path: &str) -> bool {
    SHEET_EXTENSIONS.iter().any(|extension| has_extension(path, extension))
}

/// Windows hides extensions and keeps their case.
pub(crate) fn has_extension(path: &str, wanted: &str) -> bool {
    path.rsplit_once('.').is_some_and(|(_, found)| found.eq_ignore_ascii_case(wanted))
}

pub(crate) fn is_in_content_folder(path: &str) -> bool {
    path.split('/').next().is_some_and(|top| CONTENT_FOLDERS.contains(&top))
}
