//! The key `minecraft` of items and tables.

use lootsmith_core::model::minecraft::GameItem;
use lootsmith_diagnostics::Spanned;
use lootsmith_source::json::JsonValue;

use super::Reader;
use super::definitions::Definitions;

impl Reader<'_> {
    pub(super) fn counterparts(&mut self, definitions: &Definitions<'_>) {
        for (item, definition) in self.model.items.ids().zip(definitions.items.values()) {
            if let Some(game_item) = definition.json.get("minecraft").and_then(game_item) {
                self.model.counterparts.items.insert(item, game_item);
            }
        }
        for (table, definition) in self.model.tables.ids().zip(definitions.tables.values()) {
            if let Some(table_type) = definition.json.get("minecraft").and_then(|json| text(json, "type")) {
                self.model.counterparts.table_types.insert(table, table_type);
            }
        }
    }
}

fn game_item(json: JsonValue<'_>) -> Option<GameItem> {
    Some(GameItem {
        origin: json.span(),
        id: text(json, "id")?,
        components: json.get("components").map(JsonValue::to_json),
    })
}

fn text(object: JsonValue<'_>, key: &str) -> Option<Spanned<String>> {
    let json = object.get(key)?;
    Some(Spanned { value: json.str()?.to_owned(), span: json.span() })
}
