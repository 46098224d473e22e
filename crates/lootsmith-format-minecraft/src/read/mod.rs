//! From the files of data packs to the model.
//!
//! There is one [`Reader`], and each module adds the methods for one part of the syntax. Items and inputs are numbered
//! in the order in which they are first met, so the order of reading shows in the answers.

mod components;
mod conditions;
mod enchantments;
pub(crate) mod expected;
mod functions;
mod game_data;
mod inputs;
mod json;
mod numbers;
mod reader;
mod recipes;
mod references;
mod tables;
mod uses;

use lootsmith_core::Model;
use lootsmith_core::model::Item;
use lootsmith_diagnostics::Diagnostic;
use lootsmith_format::Reference;
use lootsmith_source::Sources;

use self::reader::Reader;
use crate::resources::Resources;

pub(crate) struct Content {
    pub model: Model,
    pub diagnostics: Vec<Diagnostic>,
    pub references: Vec<Reference>,
}

pub(crate) fn read(resources: &Resources, sources: &Sources) -> Content {
    let mut reader = Reader::new(resources, sources);
    reader.declare_common_inputs();
    reader.declare_properties();
    for id in &resources.items {
        reader.model.items.insert(id, Item::default());
    }
    reader.declare_tables();
    reader.read_item_tags();
    // The function `furnace_smelt` needs the recipes.
    reader.read_recipes();
    reader.read_shared_files();
    reader.read_tables();
    reader.unroll_cycles();
    reader.add_global_modifiers();
    reader.read_enchantments();
    reader.read_uses();
    reader.report_missed_overrides();
    reader.add_game_data();

    let Reader { model, diagnostics, references, .. } = reader;
    Content { model, diagnostics, references }
}
