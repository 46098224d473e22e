//! Which files of a folder make up a pack.

mod no_data;
mod stray_file;

use lootsmith_format::{Checked, is_ignored};
use lootsmith_source::Layer;

pub(crate) const MANIFEST: &str = "pack.json";
pub(crate) const CONTENT_FOLDERS: &[&str] = &["data", "scripts"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Manifest,
    Data,
    Script,
    Combat,
}

/// `path` is relative to the pack, with `/`.
pub fn role(path: &str, has_data_folder: bool) -> Option<Role> {
    // Windows hides extensions and keeps their case.
    let has_extension =
        |wanted: &str| path.rsplit_once('.').is_some_and(|(_, found)| found.eq_ignore_ascii_case(wanted));
    match path.split_once('/') {
        _ if path.split('/').any(is_ignored) => None,
        None if path == MANIFEST => Some(Role::Manifest),
        None if path == "combat.json" => Some(Role::Combat),
        None if !has_data_folder && has_extension("json") && !path.ends_with(".schema.json") => {
            Some(Role::Data)
        }
        Some(("data", _)) if has_extension("json") => Some(Role::Data),
        Some(("scripts", _)) if has_extension("rhai") => Some(Role::Script),
        _ => None,
    }
}

pub(crate) fn check_layout(layer: &Layer, checked: &mut Checked) {
    let blamed = no_data::check(layer, checked);
    stray_file::check(layer, blamed, checked);
}
