//! Finds the top folder of the pack that a path lies in.

use std::ffi::OsStr;
use std::fs;
use std::path::{Component, Path, PathBuf};

use lootsmith_format::Layout;
use lootsmith_format::{SettingsFile, is_ignored};

use crate::formats::{DEFAULT_FORMAT, is_mod_extension, layouts, settings_file};
use crate::layers::read_pack;
use crate::paths::tidy;
use crate::{Loaded, Overlay};

/// The pack that a user means by this path: the path itself, or the pack around it if it is only a part of one.
pub fn pack_named_by(path: &Path) -> PathBuf {
    let is_part_of_pack = if path.is_dir() {
        path == Path::new(".")
            || path.file_name().is_some_and(|name| layouts().any(|layout| is_content_folder(layout, name)))
    } else {
        path.is_file() && !has_archive_extension(path)
    };
    if is_part_of_pack { pack_around(path) } else { path.to_owned() }
}

/// Whether the path is a file of a kind that whole packs come in.
pub fn is_archive(path: &Path) -> bool {
    path.is_file() && has_archive_extension(path)
}

/// The top folder of the pack that a file or folder lies in. It is relative if the path is.
pub fn pack_around(path: &Path) -> PathBuf {
    let start = if path.is_dir() { path } else { path.parent().unwrap_or(path) };
    let start = if start.as_os_str().is_empty() { Path::new(".") } else { start };
    let Ok(canonical) = start.canonicalize() else { return start.to_owned() };
    if let Some(pack) = pack_linking_to(start, &canonical) {
        return pack;
    }
    let mut way_up = start.to_owned();
    for folder in canonical.ancestors() {
        if is_top_folder(folder, &canonical) {
            return tidy(&way_up);
        }
        way_up.push("..");
    }
    start.to_owned()
}

/// Whether `folder` is the top of the pack that holds `start`, which is that folder or one below it.
fn is_top_folder(folder: &Path, start: &Path) -> bool {
    let Some(step_down) = start.strip_prefix(folder).ok().and_then(|inner| inner.iter().next()) else {
        return has_manifest(folder) || folder.join("data").is_dir();
    };
    if has_content_in(folder, step_down) || has_loose_content_in(folder, start) {
        return true;
    }
    if is_content_folder(DEFAULT_FORMAT.layout(), step_down) {
        // These packs need no manifest. But a folder at the root of the disk, such as /data, is not in a pack.
        return has_manifest(folder) || folder.parent().is_some();
    }
    // A folder with JSON files may be a pack of its own.
    has_manifest(folder) && !has_json_file(start)
}

/// The pack above a folder, where the path to that folder goes through a link in the pack's content.
fn pack_linking_to(folder: &Path, canonical: &Path) -> Option<PathBuf> {
    let as_written = std::path::absolute(folder).ok()?;
    let pack = as_written.ancestors().find(|above| has_manifest(above))?;
    let inner = as_written.strip_prefix(pack).ok()?;
    let goes_up = inner.components().any(|part| part == Component::ParentDir);
    if goes_up || !inner.iter().next().is_some_and(|name| has_content_in(pack, name)) {
        return None;
    }
    let leaves_the_pack = !canonical.starts_with(pack.canonicalize().ok()?);
    leaves_the_pack.then(|| pack.to_owned())
}

fn has_manifest(folder: &Path) -> bool {
    layouts().any(|layout| folder.join(layout.manifest).is_file())
}

/// Whether the folder has the manifest of a format that keeps content in a folder with this name.
fn has_content_in(folder: &Path, name: &OsStr) -> bool {
    layouts().any(|layout| is_content_folder(layout, name) && folder.join(layout.manifest).is_file())
}

/// Whether the folder has the manifest of a format whose files may be anywhere, and `inner` has such a file.
fn has_loose_content_in(folder: &Path, inner: &Path) -> bool {
    let mut loose =
        layouts().filter(|layout| layout.has_content_anywhere && folder.join(layout.manifest).is_file());
    // Every format has JSON files, so they are no sign.
    loose.any(|layout| {
        has_file_with(inner, |extension| extension != "json" && layout.file_extensions.contains(&extension))
    })
}

fn is_content_folder(layout: &Layout, name: &OsStr) -> bool {
    layout.content_folders.iter().any(|folder| name == *folder)
}

fn has_archive_extension(path: &Path) -> bool {
    let Some(extension) = path.extension() else { return false };
    layouts().any(|layout| layout.has_archive_extension(&extension.to_string_lossy()))
}

fn has_json_file(folder: &Path) -> bool {
    has_file_with(folder, |extension| extension == "json")
}

fn has_file_with(folder: &Path, is_wanted_extension: impl Fn(&str) -> bool) -> bool {
    let Ok(entries) = fs::read_dir(folder) else { return false };
    entries
        .flatten()
        .any(|entry| entry.path().extension().and_then(OsStr::to_str).is_some_and(&is_wanted_extension))
}

/// The mods in a folder, by name. It is empty if the folder may be a pack itself.
pub(crate) fn mods_in(folder: &Path) -> Vec<PathBuf> {
    let Ok(entries) = fs::read_dir(folder) else { return Vec::new() };
    let is_mod = |path: &PathBuf| {
        let extension = path.extension().unwrap_or_default().to_string_lossy();
        is_mod_extension(&extension) && !is_ignored(&path.file_name().unwrap_or_default().to_string_lossy())
    };
    let mut mods: Vec<_> = entries.flatten().map(|entry| entry.path()).filter(is_mod).collect();
    if mods.is_empty()
        || has_manifest(folder)
        || folder.join("data").is_dir()
        || is_pack_of_json_files(folder)
    {
        return Vec::new();
    }
    mods.sort();
    mods
}

/// Launchers keep JSON files beside mods too, so it takes a pack that has no error.
fn is_pack_of_json_files(folder: &Path) -> bool {
    let Ok(canonical) = folder.canonicalize() else { return false };
    has_json_file(folder)
        && read_pack(folder, &canonical, &Overlay::new())
            .is_ok_and(|(_, layer)| !Loaded::new(vec![layer]).has_errors())
}

/// The settings file that the pack in this folder can have, if it is a pack of another game.
pub fn settings_file_in(folder: &Path) -> Option<SettingsFile> {
    layouts()
        .filter(|layout| folder.join(layout.manifest).is_file())
        .find_map(|layout| settings_file(layout.manifest))
}
