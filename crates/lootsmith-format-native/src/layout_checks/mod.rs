//! Reports files and folders that the author meant to be loaded, and that are not.

mod no_data;
mod stray_file;

use lootsmith_format::Checked;
use lootsmith_source::Layer;

pub(crate) fn check(layer: &Layer, checked: &mut Checked) {
    let reported_path = no_data::check(layer, checked);
    stray_file::check(layer, reported_path, checked);
}
