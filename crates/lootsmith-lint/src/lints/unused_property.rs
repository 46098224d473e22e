//! A property that no row or script mentions.

use lootsmith_core::model::Id;
use lootsmith_diagnostics::{Code, Diagnostic, quoted};
use lootsmith_format::Symbol;

use crate::pack::Pack;

pub fn check(pack: &Pack<'_>, found: &mut Vec<Diagnostic>) {
    let properties = &pack.model.properties;
    if properties.is_empty() {
        return;
    }
    let mut is_mentioned = vec![false; properties.len()];
    for reference in pack.checked.references.iter() {
        if let Symbol::Property(property) = reference.symbol {
            is_mentioned[property.index()] = true;
        }
    }
    for (id, name, property) in properties.iter() {
        let may_be_scripted = pack.facts.map_keys.contains(name) || pack.facts.script_texts.contains(name);
        if !is_mentioned[id.index()]
            && !may_be_scripted
            && let Some(origin) = property.origin
        {
            let message = format!("nothing gives the property {}", quoted(name));
            let help = "set it in the \"properties\" of a row, or remove it";
            found.push(Diagnostic::advice(Code::UnusedProperty, origin, message).help(help));
        }
    }
}
