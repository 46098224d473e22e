//! A sheet that is listed and not there, or that is there and not listed.

use lootsmith_diagnostics::{Code, Diagnostic, Help, Suggester, quoted};
use lootsmith_format::{Checked, is_ignored};
use lootsmith_source::Layer;
use lootsmith_source::json::Document;

use crate::layout::{has_extension, has_sheet_extension};
use crate::manifest::{WrongSheetPath, sheet_path};

const MOST_UNLISTED: usize = 100;

pub(super) fn check(layer: &Layer, manifest: Option<&Document>, checked: &mut Checked) {
    let suggester = Suggester::default();
    let mut suggested = Vec::new();
    for entry in manifest.into_iter().flat_map(|manifest| manifest.root().list("sheets")) {
        let Some(written) = entry.str() else { continue };
        let (reason, help) = match sheet_path(written) {
            Ok(path) if layer.files.iter().any(|file| file.path == path) => continue,
            Ok(path) => {
                let meant = likely_meant(&path, layer, &suggester);
                suggested.extend(meant);
                ("does not exist", Help::suggest_or(meant, "its path starts at the folder of pack.json"))
            }
            Err(WrongSheetPath::OutsideThePack) => (
                "is not a path inside the pack",
                "move it into the pack, and start its path at pack.json".into(),
            ),
            Err(WrongSheetPath::Hidden) => ("has the name of a hidden file or a backup", "rename it".into()),
            Err(WrongSheetPath::OtherKindOfFile) => (
                "is not a .csv, .tsv or .txt file",
                "save each page of a workbook as CSV in UTF-8, and list each of those files".into(),
            ),
        };
        let message = format!("the sheet {} {reason}", quoted(written));
        checked.diagnostics.push(Diagnostic::error(Code::MissingSheet, entry.span(), message).help(help));
    }

    let unlisted =
        layer.others.iter().filter(|path| is_sheet_in_data(path) && !suggested.contains(&path.as_str()));
    for path in unlisted.take(MOST_UNLISTED) {
        let place = checked.sources.add_path(layer, path);
        let message = format!("{} is not loaded, since pack.json does not list it", quoted(path));
        let help = format!("to load it, add {} to \"sheets\" in pack.json", quoted(path));
        checked.diagnostics.push(Diagnostic::advice(Code::UnlistedSheet, place, message).help(help));
    }
}

/// A sheet of this name in another folder, or one with nearly this path.
fn likely_meant<'a>(path: &str, layer: &'a Layer, suggester: &Suggester) -> Option<&'a str> {
    let name = |path: &str| path.rsplit('/').next().unwrap_or_default().to_lowercase();
    let sheets = || layer.others.iter().map(String::as_str).filter(|other| has_sheet_extension(other));
    sheets().find(|other| name(other) == name(path)).or_else(|| suggester.closest(path, sheets()))
}

fn is_sheet_in_data(path: &str) -> bool {
    path.starts_with("data/")
        && (has_extension(path, "csv") || has_extension(path, "tsv"))
        && !path.split('/').any(is_ignored)
}
