//! Collects the ids and the names of items.

use lootsmith_diagnostics::{Code, Diagnostic};
use lootsmith_format::Checked;
use lootsmith_source::Layer;
use lootsmith_source::json::{Document, JsonValue};

use super::{Resources, parse};
use crate::assets;
use crate::ids::{GAME_NAMESPACE, full_id, namespace};
use crate::layout::ITEM_LISTS;

impl Resources {
    /// Each is a list of ids, an object with such a list as `values`, or the game's report of its registries.
    pub(super) fn add_item_lists(&mut self, layer: &Layer, checked: &mut Checked) {
        for path in ITEM_LISTS {
            let Some(document) = parse::top_file(layer, path, checked) else { continue };
            let list = document.root();
            let listed = list.elements().chain(list.list("values")).filter_map(JsonValue::str);
            let registry =
                list.get("minecraft:item").into_iter().flat_map(|registry| registry.entries("entries"));
            for name in listed.chain(registry.map(|entry| entry.name)) {
                self.add_item(full_id(name));
            }
        }
    }

    pub(super) fn add_assets(&mut self, layer: &Layer, checked: &mut Checked) {
        for file in &layer.files {
            if file.path == assets::ITEM_IDS {
                let ids = Document::parse_quietly(file);
                self.asset_items.extend(ids.root().elements().filter_map(JsonValue::str).map(str::to_owned));
            } else if assets::is_language_file(&file.path) {
                let texts = Document::parse_quietly(file);
                if texts.broken {
                    let span = checked.sources.add_path(layer, &file.path);
                    let warning = Diagnostic::warning(
                        Code::Syntax,
                        span,
                        "this file is not JSON, so its names may be missing",
                    );
                    checked.diagnostics.push(warning.help("look for a missing quote or bracket"));
                }
                for member in texts.root().members() {
                    self.add_text(member.name, member.value.str().unwrap_or_default());
                }
            }
        }
    }

    /// Whether the assets of a mod name items, and this is not one of them.
    pub fn is_missing_from_assets(&self, id: &str) -> bool {
        let prefix = format!("{}:", namespace(id));
        let first = self.asset_items.range(prefix.clone()..).next();
        first.is_some_and(|first| first.starts_with(&prefix))
            && !self.asset_items.contains(id)
            && self.item_name(id).is_none()
    }

    /// The name that players see.
    pub fn item_name(&self, id: &str) -> Option<&String> {
        let key = id.replace([':', '/'], ".");
        self.language.get(&format!("item.{key}")).or_else(|| self.language.get(&format!("block.{key}")))
    }

    fn add_text(&mut self, key: &str, text: &str) {
        if let Some((namespace, name)) = key.strip_prefix("item.").and_then(|rest| rest.split_once('.'))
            && namespace != GAME_NAMESPACE
            && !name.contains('.')
        {
            self.asset_items.insert(format!("{namespace}:{name}"));
        }
        self.language.insert(key.to_owned(), text.to_owned());
    }

    fn add_item(&mut self, id: String) {
        if !self.has_item_list_for(&id) {
            self.listed_namespaces.insert(namespace(&id).to_owned());
            self.complete_namespaces.insert(namespace(&id).to_owned());
        }
        self.items.insert(id);
    }
}
