//! A second front end: from Minecraft Java Edition data packs to the same model. docs/minecraft.md says what is read.
//!
//! This crate is internal to Lootsmith and may change in any release. Games use the `lootsmith` crate.

pub mod layout;
mod read;
mod resources;
mod versions;

use lootsmith_check::{Checked, rules};
use lootsmith_source::Layer;
pub use read::expected::{Expected, Spot};

pub fn is_data_pack(layer: &Layer) -> bool {
    layer.files.iter().any(|file| file.path == layout::MANIFEST)
}

/// Reads the layers in order, as the game would.
pub fn check(layers: &[Layer]) -> Checked {
    let mut checked = Checked::default();
    let resources = resources::Resources::gather(layers, &mut checked);
    read::read(&resources, &mut checked);
    rules::table_cycle::check(&checked.model, &[], &mut checked.diagnostics);
    rules::shadowed_recipe::check(&checked.model, &mut checked.diagnostics);
    rules::crafting_loop::check(&checked.model, &mut checked.diagnostics);
    lootsmith_source::sort(&mut checked.diagnostics);
    checked
}
