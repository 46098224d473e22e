//! Properties that nothing in the scripts can have.
//!
//! Types are not followed through closures and helpers. So a name is reported only if no `ctx`, stack, map or built-in
//! type has it, and it does not matter which of those the variable holds.

use lootsmith_diagnostics::{Code, Diagnostic, Help, quoted};
use lootsmith_script::{Library, Property};

use super::Reader;

const STACK_KEYS: [&str; 2] = ["item", "count"];
const ITEM_KEYS: [&str; 4] = ["rarity", "type", "tags", "value"];

impl Reader<'_> {
    /// Needs the keys and strings of every script and formula to be known.
    pub(super) fn check_property(&mut self, library: &Library, property: &Property) {
        let name = property.name.as_str();
        let may_exist = STACK_KEYS.contains(&name)
            || ITEM_KEYS.contains(&name)
            || (!self.model.properties.is_empty() && name == "properties")
            || self.model.properties.find(name).is_some()
            || self.is_variable(name)
            || self.facts.map_keys.contains(name)
            || self.facts.script_texts.contains(name)
            || self.unread_names.contains(name)
            || !library.is_complete()
            || Library::is_built_in_property(name);
        if may_exist {
            return;
        }
        let known = STACK_KEYS.into_iter().chain(["event"]).chain(self.variable_names());
        let near = self.suggester.closest(name, known);
        // A computed key can be anything, and is most often an item's id.
        if self.code.computes_keys && (near.is_none() || self.model.items.find(name).is_some()) {
            return;
        }
        let near = near.or_else(|| {
            let keys = self.facts.map_keys.iter().map(String::as_str);
            self.suggester.closest(name, keys)
        });
        let help =
            Help::suggest_or(near, "a stack has \"item\" and \"count\", and ctx has the inputs and values");
        let message = format!("nothing has a property called {}", quoted(name));
        self.report(Diagnostic::error(Code::UnknownName, property.span, message).help(help));
    }
}
