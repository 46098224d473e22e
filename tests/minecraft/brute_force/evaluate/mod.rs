//! Interprets the JSON of a loot table, and follows every draw that the game could make.

mod conditions;
mod context;
mod counts;
mod enchanting;
mod functions;
mod json;
mod numbers;
mod span;
mod stack;
mod tables;

use std::cell::Cell;
use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

use self::context::Context;
pub use self::counts::Counts;
use self::json::{list, text};
pub use self::stack::Stack;
use super::case::{Case, Files, Layer, ROOT_TABLE, Version};
use super::pattern::Pattern;

/// For each pattern, how many matching items one use of the root table drops.
///
/// There is no answer if the case is too large, or if it depends on a detail of the game that is not known.
pub fn evaluate(case: &Case, patterns: &[Pattern]) -> Option<Vec<Counts>> {
    let root = case.files.find("loot_table", ROOT_TABLE).expect("the root table exists");
    let enchantments = case.files.all("enchantment");
    let interpreter = Interpreter {
        version: case.files.version,
        files: &case.files,
        enchantments: &enchantments,
        context: Context::of(root, &case.inputs),
        patterns,
        has_given_up: Cell::new(false),
    };
    let drops = interpreter.roll_root();
    if interpreter.has_given_up.get() { None } else { Some(drops.by_pattern) }
}

struct Interpreter<'a> {
    version: Version,
    files: &'a Files,
    enchantments: &'a BTreeMap<String, &'a Value>,
    context: Context,
    patterns: &'a [Pattern],
    has_given_up: Cell<bool>,
}

impl<'a> Interpreter<'a> {
    /// The result is discarded after this, so the caller may go on with any value.
    fn give_up(&self) {
        self.has_given_up.set(true);
    }

    /// The ids in a list of ids, a `#tag` or a lone id.
    fn members(&self, tag_folder: &str, set: &'a Value) -> BTreeSet<&'a str> {
        if let Some(ids) = set.as_array() {
            return ids.iter().map(text).collect();
        }
        match text(set).strip_prefix('#') {
            Some(tag) => self.tag(tag_folder, tag),
            None => BTreeSet::from([text(set)]),
        }
    }

    fn tag(&self, folder: &str, id: &str) -> BTreeSet<&'a str> {
        let mut members = BTreeSet::new();
        for layer in [Layer::Game, Layer::Pack] {
            let Some(file) = self.files.in_layer(layer, folder, id) else { continue };
            if file["replace"] == true {
                members.clear();
            }
            for value in list(&file["values"]) {
                members.extend(self.members(folder, value));
            }
        }
        members
    }
}
