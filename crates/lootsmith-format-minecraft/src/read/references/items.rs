//! Item ids.

use lootsmith_core::ItemId;
use lootsmith_core::model::Item;
use lootsmith_diagnostics::{Code, Diagnostic, Help, Severity, Span, quoted};
use lootsmith_format::{Reference, Symbol};

use crate::ids::{AIR, full_id, is_valid_id, namespace, short_id};
use crate::read::reader::Reader;
use crate::vocabulary::items::RENAMED;

impl Reader<'_> {
    /// Checks an id that is written in a file. Any valid id is accepted if its namespace has no item list.
    pub fn item(&mut self, name: &str, span: Span) -> ItemId {
        let id = full_id(name);
        let is_unlisted =
            self.resources.has_item_list_for(&id) && !self.resources.items.contains(&id) && id != AIR;
        if is_unlisted || !is_valid_id(&id) {
            let help = self.help_for_renamed_item(short_id(&id)).unwrap_or_else(|| {
                let meant = self.suggester.closest(&id, self.resources.items.iter().map(String::as_str));
                Help::suggest_or(meant, "use the id that this game version has, in lower case")
            });
            self.error(Code::UnknownItem, span, format!("no item is called {}", quoted(&id)), help);
        } else if !self.resources.has_item_list_for(&id) && self.resources.is_missing_from_assets(&id) {
            let meant = self.suggester.closest(&id, self.resources.asset_items.iter().map(String::as_str));
            let message = format!("the assets of its mod have no item called {}", quoted(&id));
            let help =
                Help::suggest_or(meant, "if the mod's code has no such item, the game refuses this file");
            self.warning(Code::UnknownItem, span, message, help);
        } else if self.resources.has_game() && !self.resources.has_item_list_for(&id) {
            self.report_item_without_its_mod(&id, span);
        }
        let item = self.unchecked_item(&id);
        self.references.push(Reference { span, symbol: Symbol::Item(item) });
        item
    }

    /// Once for each namespace.
    fn report_item_without_its_mod(&mut self, id: &str, span: Span) {
        let resources = self.resources;
        let namespace = namespace(id);
        if resources.asset_items.contains(id) {
            return;
        }
        if resources.mods.is_loaded(namespace) == Some(false) {
            self.report_missing_pack("item", id, span);
        } else if !resources.mods.has_mod() && self.namespaces_of_mod_items.insert(namespace.to_owned()) {
            let message = format!(
                "only a mod can add an item such as {}, and no given pack says that it is a mod",
                quoted(id)
            );
            let help = "in a data pack, give one of the game's items a name and custom data instead";
            self.diagnostics
                .push(Diagnostic::new(Severity::Advice, Code::UnknownItem, span, message).help(help));
        }
    }

    /// For the name that an item has in another version.
    pub fn help_for_renamed_item(&self, name: &str) -> Option<Help> {
        let both_ways = RENAMED.iter().flat_map(|&(old, new)| [(old, new), (new, old)]);
        let id = both_ways
            .filter(|(from, _)| *from == name)
            .map(|(_, to)| full_id(to))
            .find(|id| self.resources.items.contains(id))?;
        Some(Help::suggest_because(id, "That is its name in this game version"))
    }

    /// The item with this full id. It is added to the model if it is new.
    pub fn unchecked_item(&mut self, id: &str) -> ItemId {
        match self.model.items.find(id) {
            Some(item) => item,
            None => self.model.items.insert(id, Item::default()),
        }
    }
}
