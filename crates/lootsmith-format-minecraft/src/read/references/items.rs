//! Item ids.

use lootsmith_core::ItemId;
use lootsmith_core::model::Item;
use lootsmith_diagnostics::{Code, Help, Span, quoted};
use lootsmith_format::{Reference, Symbol};

use crate::ids::{AIR, full_id, is_valid_id};
use crate::read::reader::Reader;

impl Reader<'_> {
    /// Checks an id that is written in a file. Any valid id is accepted if its namespace has no item list.
    pub fn item(&mut self, name: &str, span: Span) -> ItemId {
        let id = full_id(name);
        let is_unlisted =
            self.resources.has_item_list_for(&id) && !self.resources.items.contains(&id) && id != AIR;
        if is_unlisted || !is_valid_id(&id) {
            let meant = self.suggester.closest(&id, self.resources.items.iter().map(String::as_str));
            let help = Help::suggest_or(meant, "use the id that this game version has, in lower case");
            self.error(Code::UnknownItem, span, format!("no item is called {}", quoted(&id)), help);
        }
        let item = self.unchecked_item(&id);
        self.references.push(Reference { span, symbol: Symbol::Item(item) });
        item
    }

    /// The item with this full id. It is added to the model if it is new.
    pub fn unchecked_item(&mut self, id: &str) -> ItemId {
        match self.model.items.find(id) {
            Some(item) => item,
            None => self.model.items.insert(id, Item::default()),
        }
    }
}
