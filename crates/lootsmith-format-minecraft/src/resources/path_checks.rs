//! Diagnostics for files that the game would not find.

use std::collections::BTreeSet;

use lootsmith_diagnostics::{Code, Diagnostic, Help, quoted};
use lootsmith_format::Checked;
use lootsmith_source::{File, Layer};

use crate::ids::is_valid_id;
use crate::layout::{self, ResourcePath};

pub(super) fn check_stray_files(layer: &Layer, wants_plural: bool, checked: &mut Checked) {
    let tables = if wants_plural { "loot_tables" } else { "loot_table" };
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
        } else if let Some(folder) = layout::misplaced_folder(&file.path, tables)
            && reported_folders.insert(folder.written.clone())
        {
            let message = format!("the game reads no folder called {}", quoted(&folder.written));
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
    let message = if path.is_plural == Some(true) {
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
