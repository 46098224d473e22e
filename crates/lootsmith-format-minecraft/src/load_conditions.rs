//! The conditions under which a mod loader loads a file, or a part of one.

use lootsmith_diagnostics::quoted;
use lootsmith_source::json::JsonValue;

use crate::ids::{GAME_NAMESPACE, full_id, namespace};
use crate::layout::ResourceKind;
use crate::resources::Resources;

/// The keys that hold such conditions. Forge for 1.20.1 uses plain `conditions`, but not on loot.
pub(crate) const KEYS: [&str; 3] = ["neoforge:conditions", "forge:condition", "fabric:load_conditions"];
/// NeoForge's key for the content, where it cannot stand beside the conditions.
pub(crate) const CONTENT_KEY: &str = "neoforge:value";

/// Whether conditions pass. The error describes what the given packs do not tell.
pub(crate) type Verdict = Result<bool, String>;

impl Resources {
    /// `other_key` is a further key that holds conditions in this kind of file.
    pub fn is_loaded(&self, object: JsonValue<'_>, other_key: Option<&str>) -> Verdict {
        let lists = KEYS.into_iter().chain(other_key).filter_map(|key| object.get(key));
        all(lists.map(|list| self.load_condition(list)))
    }

    fn load_condition(&self, condition: JsonValue<'_>) -> Verdict {
        if condition.is_array() {
            return all(condition.elements().map(|term| self.load_condition(term)));
        }
        let id = condition.text_of("type").or(condition.text_of("condition")).unwrap_or_default();
        let unknown = || Err(format!("whether the load condition {} passes", quoted(id)));
        let Some(("forge" | "neoforge" | "fabric", name)) = id.split_once(':') else { return unknown() };
        let text = |key| condition.text_of(key).unwrap_or_default();
        let values = || condition.list("values").filter_map(JsonValue::str);
        let is_about_items =
            condition.text_of("registry").is_none_or(|registry| full_id(registry) == "minecraft:item");
        match name {
            "true" | "always" => Ok(true),
            "false" | "never" => Ok(false),
            "not" => condition.get("value").map_or_else(unknown, |inner| Ok(!self.load_condition(inner)?)),
            "and" => all(condition.list("values").map(|term| self.load_condition(term))),
            "or" => any(condition.list("values").map(|term| self.load_condition(term))),
            "mod_loaded" => self.has_mod(text("modid")),
            "all_mods_loaded" => all(values().map(|id| self.has_mod(id))),
            "any_mods_loaded" | "any_mod_loaded" => any(values().map(|id| self.has_mod(id))),
            "item_exists" => self.has_item(text("item")),
            "registered" if is_about_items => self.has_item(text("value")),
            "registry_contains" if is_about_items => all(values().map(|id| self.has_item(id))),
            "tag_empty" => Ok(!self.has_filled_tag(text("tag"))?),
            "tags_populated" | "item_tags_populated" if is_about_items => {
                all(values().map(|id| self.has_filled_tag(id)))
            }
            _ => unknown(),
        }
    }

    fn has_mod(&self, id: &str) -> Verdict {
        self.mods.is_loaded(id).ok_or_else(|| format!("whether the mod {id} is inside another mod"))
    }

    pub fn has_item(&self, name: &str) -> Verdict {
        let id = full_id(name);
        if self.items.contains(&id) || self.asset_items.contains(&id) {
            return Ok(true);
        }
        let lacks_its_mod =
            namespace(&id) != GAME_NAMESPACE && self.mods.is_loaded(namespace(&id)) == Some(false);
        if self.has_item_list_for(&id) || lacks_its_mod {
            Ok(false)
        } else {
            Err(format!("whether the item {id} exists"))
        }
    }

    /// Only a tag that names an item itself is known to be filled.
    fn has_filled_tag(&self, name: &str) -> Verdict {
        let id = full_id(name);
        let mut entries = Vec::new();
        for definition in self.definitions(ResourceKind::ItemTag, &id) {
            let root = definition.document.root();
            if root.get("replace").and_then(JsonValue::bool) == Some(true) {
                entries.clear();
            }
            entries.extend(root.list("values"));
        }
        let unknown = || Err(format!("whether the tag {id} has items"));
        let is_item = |entry: &JsonValue<'_>| match (entry.str(), entry.text_of("id")) {
            (Some(name), _) | (_, Some(name)) if name.starts_with('#') => unknown(),
            (_, Some(optional)) => self.has_item(optional),
            _ => Ok(true),
        };
        let is_complete = self.has_all_files_for(&id) || self.mods.is_loaded(namespace(&id)) == Some(false);
        let from_elsewhere =
            if is_complete && !crate::ids::is_shared_namespace(&id) { Ok(false) } else { unknown() };
        any(entries.iter().map(is_item).chain([from_elsewhere]))
    }
}

/// One that fails decides, whatever is unknown about the others.
fn all(verdicts: impl Iterator<Item = Verdict>) -> Verdict {
    let mut result = Ok(true);
    for verdict in verdicts {
        match verdict {
            Ok(false) => return verdict,
            Ok(true) => {}
            Err(_) => result = result.and(verdict),
        }
    }
    result
}

fn any(verdicts: impl Iterator<Item = Verdict>) -> Verdict {
    let not = |verdict: Verdict| verdict.map(|passes| !passes);
    not(all(verdicts.map(not)))
}
