//! Keys that the maps in scripts cannot have.
//!
//! The keys of `item(id).key` and `stack.properties.key` are known. Other types are not followed through variables. So
//! any other key is reported only if no `ctx`, stack, map or built-in type has it.

use std::collections::BTreeSet;

use lootsmith_core::model::PropertyValue;
use lootsmith_diagnostics::{Code, Diagnostic, Help, Span, Spanned, quoted};
use lootsmith_format::Symbol;
use lootsmith_script::{Function, ITEM_FIELDS, KnownKeys, Library, Property, PropertyKey};

use super::Reader;

const STACK_KEYS: [&str; 2] = ["item", "count"];
const DECLARE_PROPERTIES: &str =
    "a stack has properties only in a pack that declares some under \"properties\"";

impl Reader<'_> {
    pub(super) fn check_known_keys(&mut self, library: &Library, keys: &KnownKeys) {
        for Spanned { value: name, span } in &keys.of_items {
            if !ITEM_FIELDS.contains(&name.as_str()) {
                let near = self.suggester.closest(name, ITEM_FIELDS);
                let help = Help::suggest_or(near, "it has \"rarity\", \"type\", \"tags\" and \"value\"");
                let message = format!("item(…) has no {}", quoted(name));
                self.report(Diagnostic::error(Code::UnknownName, *span, message).help(help));
            }
        }
        if self.model.properties.is_empty() && !self.may_have_unread_properties() {
            for span in &keys.drops_with_properties {
                let message = "\"drop\" is given 3 arguments, but takes 1 or 2";
                let help = format!("write drop(item, count); {DECLARE_PROPERTIES}");
                self.report(Diagnostic::error(Code::WrongArguments, *span, message).help(help));
            }
        }
        for key in self.property_keys(library, keys) {
            self.check_property_key(key);
        }
    }

    /// The places that [`Self::check_known_keys`] checks.
    pub(super) fn places_of_known_keys(&self, library: &Library, keys: &KnownKeys) -> BTreeSet<Span> {
        let of_properties = self.property_keys(library, keys).iter().map(|key| key.span);
        of_properties.chain(keys.of_items.iter().map(|key| key.span)).collect()
    }

    /// Whether `something.key` in this function may be an item's field, or both a property and something else.
    pub(super) fn is_ambiguous_key(&self, function: &Function, key: &str) -> bool {
        let may_look_up = self.code.keeps_item || !function.uses.known_keys.of_items.is_empty();
        let may_be_other = self.is_variable(key) || matches!(key, "item" | "event");
        (may_look_up && ITEM_FIELDS.contains(&key))
            || (may_be_other && self.model.properties.find(key).is_some())
    }

    /// Needs the keys and strings of every script and formula to be known.
    pub(super) fn check_property(&mut self, library: &Library, property: &Property) {
        let name = property.name.as_str();
        if self.code.keeps_properties
            && let Some(id) = self.model.properties.find(name)
        {
            self.add_reference(property.span, Symbol::Property(id));
            return;
        }
        let may_exist = self.fixed_keys().any(|key| key == name)
            || (name == "properties" && self.may_have_unread_properties())
            || self.is_variable(name)
            || self.facts.map_keys.contains(name)
            || self.facts.script_texts.contains(name)
            || self.unread_names.contains(name)
            || !library.is_complete()
            || Library::is_built_in_property(name);
        if may_exist {
            return;
        }
        let kept_properties = self.model.properties.names().filter(|_| self.code.keeps_properties);
        let known = self.fixed_keys().chain(["event"]).chain(self.variable_names()).chain(kept_properties);
        let near = self.suggester.closest(name, known);
        // A computed key can be anything, and is most often an item's id.
        if self.code.computes_keys && (near.is_none() || self.model.items.find(name).is_some()) {
            return;
        }
        let near = near.or_else(|| {
            let keys = self.facts.map_keys.iter().map(String::as_str);
            self.suggester.closest(name, keys)
        });
        let help = self.help_for_misplaced_key(name).unwrap_or_else(|| {
            Help::suggest_or(near, "a stack has \"item\" and \"count\", and ctx has the inputs and values")
        });
        let message = format!("nothing has a property called {}", quoted(name));
        self.report(Diagnostic::error(Code::UnknownName, property.span, message).help(help));
    }

    /// None count if a script has a map of its own with the key `properties`, since that may hold anything.
    fn property_keys<'k>(&self, library: &Library, keys: &'k KnownKeys) -> &'k [PropertyKey] {
        let are_known = !self.model.properties.is_empty() && !library.has_own_properties();
        if are_known { &keys.of_properties } else { &[] }
    }

    /// The limits of a number are left to the running script, since a hook may give a sum.
    fn check_property_key(&mut self, key: &PropertyKey) {
        let Some(id) = self.property(&key.name, key.span) else { return };
        let Some(Spanned { value, span }) = &key.value else { return };
        let declaration = &self.model.properties[id];
        if let Err(problem) = PropertyValue::total(declaration, value.clone()) {
            let code =
                if declaration.kind.convert(value).is_some() { Code::OutOfRange } else { Code::WrongType };
            let message = format!("{} {problem}", quoted(&key.name));
            let help = "change this value, or the property's declaration";
            self.report(Diagnostic::error(code, *span, message).help(help));
        }
    }

    fn may_have_unread_properties(&self) -> bool {
        self.unread_names.contains("properties") || !self.unread_names.faulty_ids.is_empty()
    }

    /// The keys of a stack, and those of an item if a variable may hold one.
    fn fixed_keys<'k>(&self) -> impl Iterator<Item = &'k str> + use<'k> {
        let properties = (!self.model.properties.is_empty()).then_some("properties");
        let of_items = self.code.keeps_item.then_some(ITEM_FIELDS);
        STACK_KEYS.into_iter().chain(properties).chain(of_items.into_iter().flatten())
    }

    fn help_for_misplaced_key(&self, name: &str) -> Option<Help> {
        if self.model.properties.find(name).is_some() {
            Some(format!("for a property of a stack, write stack.properties.{name}").into())
        } else if ITEM_FIELDS.contains(&name) {
            Some(format!("a stack has only the id of its item; write item(stack.item).{name}").into())
        } else {
            (name == "properties").then(|| DECLARE_PROPERTIES.into())
        }
    }
}
