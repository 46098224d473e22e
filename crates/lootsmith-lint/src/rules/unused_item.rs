//! An item that nothing mentions.

use lootsmith_core::model::Id;
use lootsmith_diagnostics::{Code, Diagnostic, quoted};
use lootsmith_format::{Reference, Symbol};

use super::Pack;

pub(super) fn check(pack: &Pack<'_>, found: &mut Vec<Diagnostic>) {
    let mut used = vec![false; pack.model.items.len()];
    for Reference { symbol, .. } in pack.checked.references.iter() {
        if let Symbol::Item(item) = symbol {
            used[item.index()] = true;
        }
    }
    for (_, name, item) in pack.model.items.iter().filter(|(id, ..)| !used[id.index()]) {
        if item.while_held.is_none() && item.stats.is_empty() && !pack.may_be_computed(name) {
            let diagnostic = Diagnostic::advice(
                Code::UnusedItem,
                item.origin,
                format!("nothing drops, makes or uses the item {}", quoted(name)),
            );
            found.push(diagnostic.help("add it to a table or a recipe, or remove it"));
        }
    }
}
