//! A pack without a data file, which would otherwise pass every check.

use lootsmith_diagnostics::{Code, Diagnostic, closest};
use lootsmith_format::Checked;
use lootsmith_source::Layer;

use crate::layout::{Role, role};

/// Gives the folder or file that it blames.
pub(super) fn check<'a>(layer: &'a Layer, checked: &mut Checked) -> Option<&'a str> {
    let has = |wanted: Role| layer.files.iter().any(|file| role(&file.path, false) == Some(wanted));
    let builds_on_another = layer
        .files
        .iter()
        .any(|file| file.path == "pack.json" && !crate::files::dependencies(file).is_empty());
    if has(Role::Data) || has(Role::Combat) || builds_on_another {
        return None;
    }
    let with_json = layer.others.iter().filter(|path| path.to_lowercase().contains(".js"));
    let tops: Vec<_> = with_json
        .map(|path| {
            path.split_once('/').filter(|(top, _)| *top != "data").map_or(path.as_str(), |(top, _)| top)
        })
        .collect();
    let blamed = closest("data", tops.iter().copied()).or(tops.first().copied());
    let (message, help) = match blamed {
        Some(file) if file.contains('.') => (
            format!("this pack has no data, since \"{file}\" is not loaded"),
            "a data file ends in .json and lies under data/".to_owned(),
        ),
        Some(folder)
            if layer.others.iter().any(|path| {
                path.strip_prefix(folder)
                    .is_some_and(|rest| rest == "/pack.json" || rest.starts_with("/data/"))
            }) =>
        {
            (
                format!("this folder has no data, but \"{folder}\" looks like a pack"),
                format!("name that folder instead: {folder}"),
            )
        }
        Some(folder) => (
            format!("this pack has no data, since the folder \"{folder}\" is not loaded"),
            format!("rename \"{folder}\" to \"data\""),
        ),
        None => (
            "this pack has no data".to_owned(),
            "put .json files under data/, or start one with lootsmith init".to_owned(),
        ),
    };
    let place = checked.sources.add_path(layer, blamed.unwrap_or("data"));
    checked.diagnostics.push(Diagnostic::error(Code::NoData, place, message).help(help));
    blamed
}
