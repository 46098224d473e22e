//! Reports files and folders that the author meant to be loaded, and that are not.

mod no_data;
mod sheet_list;
mod stray_file;

use lootsmith_format::Checked;
use lootsmith_source::Layer;
use lootsmith_source::json::Document;

pub(crate) fn check(layer: &Layer, manifest: Option<&Document>, checked: &mut Checked) {
    sheet_list::check(layer, manifest, checked);
    // A listed sheet is either data or an error.
    let lists_sheets = manifest.is_some_and(|manifest| manifest.root().list("sheets").next().is_some());
    let reported_path = if lists_sheets { None } else { no_data::check(layer, checked) };
    stray_file::check(layer, reported_path, checked);
}
