//! A pack without a data file, which would otherwise pass every check.

use lootsmith_diagnostics::{Code, Diagnostic, closest, quoted};
use lootsmith_format::Checked;
use lootsmith_source::Layer;

use crate::layout::{Role, role_of_loaded};
use crate::manifest;

/// Gives the folder or file that it reports.
pub(super) fn check<'a>(layer: &'a Layer, checked: &mut Checked) -> Option<&'a str> {
    let has_content =
        layer.files.iter().any(|file| matches!(role_of_loaded(&file.path), Some(Role::Data | Role::Combat)));
    if has_content || !manifest::dependencies(&layer.files).is_empty() {
        return None;
    }
    let path = misplaced_data(layer);
    let place = checked.sources.add_path(layer, path.unwrap_or("data"));
    let error = |message: String| Diagnostic::error(Code::NoData, place, message);
    checked.diagnostics.push(match path {
        Some(file) if file.contains('.') => {
            error(format!("this pack has no data, since \"{file}\" is not loaded"))
                .help("a data file ends in .json and lies under data/")
        }
        Some(folder) if layer.is_archive && has_pack_below(layer, folder) => {
            error(format!("this archive has no data, since the pack lies too deep in {}", quoted(folder)))
                .help("zip the pack's own folder")
        }
        Some(folder) if looks_like_a_pack(layer, folder) => {
            error(format!("this folder has no data, but \"{folder}\" looks like a pack"))
                .help(format!("name that folder instead: {folder}"))
        }
        Some(folder) => error(format!("this pack has no data, since the folder \"{folder}\" is not loaded"))
            .help(format!("rename \"{folder}\" to \"data\"")),
        None if layer.files.is_empty() => {
            error("no pack here: there is no pack.json and no data file".to_owned())
                .help("name the folder or the zip of a pack, or start one with lootsmith init")
        }
        None => error("this pack has no data".to_owned())
            .help("put .json files under data/, or start one with lootsmith init"),
    });
    path
}

/// The file or top folder in which the author most likely put the data.
fn misplaced_data(layer: &Layer) -> Option<&str> {
    let mut candidates = Vec::new();
    for path in layer.others.iter().filter(|path| path.to_lowercase().contains(".js")) {
        match path.split_once('/') {
            Some((folder, _)) if folder != "data" => candidates.push(folder),
            _ => candidates.push(path.as_str()),
        }
    }
    closest("data", candidates.iter().copied()).or(candidates.first().copied())
}

fn looks_like_a_pack(layer: &Layer, folder: &str) -> bool {
    let mut inner_paths = layer.others.iter().filter_map(|path| path.strip_prefix(folder));
    inner_paths.any(|path| path == "/pack.json" || path.starts_with("/data/"))
}

fn has_pack_below(layer: &Layer, folder: &str) -> bool {
    let mut inner_paths = layer.others.iter().filter_map(|path| path.strip_prefix(folder));
    inner_paths.any(|path| path.ends_with("/pack.json") || path.contains("/data/"))
}
