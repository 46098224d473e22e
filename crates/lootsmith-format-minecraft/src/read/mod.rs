//! From the files of data packs to the model.
//!
//! There is one [`Reader`], and each module adds the methods for one part of the syntax. Items and inputs are numbered
//! in the order in which they are first met, so the order of reading shows in the answers.

mod conditions;
pub(crate) mod expected;
mod functions;
mod inputs;
mod json;
mod numbers;
mod reader;
mod recipes;
mod references;
mod tables;

use lootsmith_core::model::Item;
use lootsmith_format::{Checked, References};

use self::reader::Reader;
use crate::resources::Resources;

pub(crate) fn read(resources: &Resources, checked: &mut Checked) {
    let earlier_diagnostics = std::mem::take(&mut checked.diagnostics);
    let mut reader = Reader::new(resources, &checked.sources, earlier_diagnostics);
    reader.declare_common_inputs();
    for id in &resources.items {
        reader.model.items.insert(id, Item::default());
    }
    reader.read_item_tags();
    // The function `furnace_smelt` needs the recipes.
    reader.read_recipes();
    reader.read_shared_files();
    reader.read_tables();

    let Reader { model, diagnostics, references, .. } = reader;
    checked.model = model.into();
    checked.diagnostics = diagnostics;
    checked.references = References { groups: vec![references.into()] };
}
