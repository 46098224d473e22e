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
    let scripts_build_ids = may_build_ids(pack);
    for (id, name, item) in pack.model.items.iter() {
        if is_mentioned[id.index()] {
            continue;
        }
        let has_an_effect = item.while_held.is_some() || !item.stats.is_empty();
        let may_be_scripted =
            || pack.script_may_name(name) || (scripts_build_ids && has_part_in_a_script(pack, name));
        if !has_an_effect && !may_be_scripted() {
            let message = format!("nothing drops, makes or uses the item {}", quoted(name));
            let help = "add it to a table or a recipe, or remove it";
            found.push(Diagnostic::advice(Code::UnusedItem, item.origin, message).help(help));
        }
    }
}

/// Whether a script can drop an id that it put together. A hook always can, by changing the item of a stack.
fn may_build_ids(pack: &Pack<'_>) -> bool {
    let has_status_hooks = pack.model.statuses.iter().any(|(_, _, status)| status.hook.is_some());
    !pack.facts.script_texts.is_empty()
        && (has_status_hooks || pack.reach().has_hooks || pack.reach().any_item)
}

/// Whether a script has whole words of this id among its strings, as `id.replace("_ore", "_bar")` has for `tin_bar`.
fn has_part_in_a_script(pack: &Pack<'_>, id: &str) -> bool {
    let is_separator = |character: char| !character.is_alphanumeric();
    let mut cuts = vec![0, id.len()];
    for (offset, separator) in id.match_indices(is_separator) {
        cuts.extend([offset, offset + separator.len()]);
    }
    let mut parts = cuts.iter().flat_map(|start| cuts.iter().filter_map(|end| id.get(*start..*end)));
    parts.any(|part| part.contains(char::is_alphanumeric) && pack.facts.script_texts.contains(part))
}
