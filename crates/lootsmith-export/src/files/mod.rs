//! The files of the data pack, in memory.
//!
//! - `weights` turns choices and luck into pools of whole numbers.
//! - `loot_tables` writes the pools, with the entries of `stacks` and the conditions of `conditions`.
//! - `recipes` writes the recipes.

mod conditions;
mod loot_tables;
mod recipes;
mod stacks;
mod weights;

use std::collections::BTreeMap;

use serde_json::Value;

pub(crate) use loot_tables::add_tables;
pub(crate) use recipes::{Recipes, add_recipes};
pub(crate) use stacks::stack_entry;

pub(crate) const MANIFEST: &str = "pack.mcmeta";
pub(crate) const TABLE_FOLDER: &str = "loot_table";

/// The text of each file, by its path in the pack.
#[derive(Default)]
pub(crate) struct Files(pub BTreeMap<String, String>);

impl Files {
    pub fn add(&mut self, path: impl Into<String>, json: &Value) {
        self.0.insert(path.into(), format!("{json:#}\n"));
    }
}
