//! Diagnostics for files that the game would not find.

use std::collections::BTreeSet;

use lootsmith_diagnostics::{Code, Diagnostic, Help, quoted};
use lootsmith_format::Checked;
use lootsmith_source::{File, Layer};

use crate::ids::is_valid_id;
use crate::layout::{self, MANIFEST, ResourcePath};

/// Reports a layer that has nothing but the empty manifest that every layer is given.
pub(super) fn check_has_files(layer: &Layer, checked: &mut Checked) {
    if layer.files.iter().all(|file| file.path == MANIFEST && file.content() == b"{}") {
        let span = checked.sources.add_path(layer, "data");
        checked.diagnostics.push(
            Diagnostic::error(Code::NoData, span, "this is not a data pack")
                .help("a data pack has pack.mcmeta and data/ at its top"),
        );
    }
}

pub(super) fn check_stray_files(layer: &Layer, checked: &mut Checked) {
    let mut reported_folders = BTreeSet::new();
    for file in &layer.files {
        let mut report = |message: &str, help: Help| {
            let span = checked.sources.add_path(layer, &file.path);
            checked.diagnostics.push(Diagnostic::warning(Code::StrayFile, span, message).help(help));
        };
        if let Some(path) = ResourcePath::parse(&file.path) {
            if !is_valid_id(&path.id()) {
                report(
                    "the game skips a file whose path is not a valid id",
                    "use only lower-case letters, digits, \"_\", \"-\" and \".\"".into(),
                );
            }
        } else if let Some(folder) = layout::misspelt_folder(&file.path)
            && reported_folders.insert(folder.written)
        {
            let message = format!("the game reads no folder called {}", quoted(folder.written));
            report(&message, Help::suggest(folder.meant));
        }
    }
}

/// Reports a folder that is singular where this version wants the plural, or the other way round.
pub(super) fn report_folder_of_other_version(
    layer: &Layer,
    file: &File,
    path: &ResourcePath<'_>,
    checked: &mut Checked,
) {
    let folder = quoted(path.folder);
    let message = if path.is_plural {
        format!(
            "the folder name {folder} is from before Minecraft 1.21, and later versions ignore all that is in it"
        )
    } else {
        format!(
            "the folder name {folder} is from Minecraft 1.21 on, and earlier versions ignore all that is in it"
        )
    };
    let meant = match path.folder.strip_suffix('s') {
        Some(singular) => singular.to_owned(),
        None => format!("{}s", path.folder),
    };
    let span = checked.sources.add_path(layer, &file.path);
    checked
        .diagnostics
        .push(Diagnostic::warning(Code::VersionMismatch, span, message).help(Help::suggest(meant)));
}
