//! An item that nothing mentions.

use lootsmith_core::model::Id;
use lootsmith_diagnostics::{Code, Diagnostic, quoted};
use lootsmith_format::Symbol;

use crate::pack::Pack;

pub fn check(pack: &Pack<'_>, found: &mut Vec<Diagnostic>) {
    let mut is_mentioned = vec![false; pack.model.items.len()];
    for reference in pack.checked.references.iter() {
        if let Symbol::Item(item) = reference.symbol {
            is_mentioned[item.index()] = true;
        }
    }
    for (id, name, item) in pack.model.items.iter() {
        if is_mentioned[id.index()] {
            continue;
        }
        let has_an_effect = item.while_held.is_some() || !item.stats.is_empty();
        if !has_an_effect && !pack.script_may_name(name) {
            let message = format!("nothing drops, makes or uses the item {}", quoted(name));
            let help = "add it to a table or a recipe, or remove it";
            found.push(Diagnostic::advice(Code::UnusedItem, item.origin, message).help(help));
        }
    }
}
