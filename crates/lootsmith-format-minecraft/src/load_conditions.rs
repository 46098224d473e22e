//! The conditions under which a mod loader loads a file, or a part of one.

use std::collections::BTreeSet;

use lootsmith_diagnostics::quoted;
use lootsmith_source::json::JsonValue;

use crate::ids::{GAME_NAMESPACE, full_id, namespace};
use crate::layout::ResourceKind;
use crate::resources::Resources;
use crate::versions::{V1_20_2, V1_20_5, Version};

const NEOFORGE_KEY: &str = "neoforge:conditions";
const FORGE_KEY: &str = "forge:condition";
const FABRIC_KEY: &str = "fabric:load_conditions";
/// Up to 1.20.4.
const OLD_FORGE_KEY: &str = "conditions";
/// The keys that hold such conditions, and nothing else.
pub(crate) const KEYS: [&str; 3] = [NEOFORGE_KEY, FORGE_KEY, FABRIC_KEY];
/// NeoForge's key for the content, where it cannot stand beside the conditions.
pub(crate) const CONTENT_KEY: &str = "neoforge:value";

/// Whether conditions pass. The error describes what the given packs do not tell.
pub(crate) type Verdict = Result<bool, String>;

/// A search for the items of a tag follows no more inner tags than this.
const MOST_INNER_TAGS: usize = 100;

/// What the conditions stand on.
#[derive(Clone, Copy)]
pub(crate) enum Place {
    RecipeOrAdvancement,
    OtherFile,
    Pool,
    FunctionOfTable,
    Overlay,
}

impl Place {
    /// The keys that some mod loader reads there.
    pub fn keys(self, version: Version) -> &'static [&'static str] {
        match self {
            Self::RecipeOrAdvancement if version.is_at_least(V1_20_5) && version.is_certain => &KEYS,
            Self::RecipeOrAdvancement => &[NEOFORGE_KEY, FORGE_KEY, FABRIC_KEY, OLD_FORGE_KEY],
            Self::OtherFile => &[NEOFORGE_KEY, FABRIC_KEY],
            Self::Pool if version.is_before(V1_20_2) => &[NEOFORGE_KEY],
            Self::Pool => &[NEOFORGE_KEY, FORGE_KEY],
            Self::FunctionOfTable | Self::Overlay => &[NEOFORGE_KEY],
        }
    }
}

impl Resources {
    /// If no pack names its mod loader, a file is taken to run on the loader that it was written for.
    pub fn is_loaded(&self, object: JsonValue<'_>, place: Place) -> Verdict {
        let has_loader = |key: &&&str| match **key {
            _ if !self.mods.has_mod() => true,
            FABRIC_KEY => self.mods.has_fabric,
            _ => self.mods.has_forge,
        };
        let lists = place.keys(self.version).iter().filter(has_loader).filter_map(|key| object.get(key));
        all(lists.map(|list| self.load_condition(list)))
    }

    fn load_condition(&self, condition: JsonValue<'_>) -> Verdict {
        if condition.is_array() {
            return all(condition.elements().map(|term| self.load_condition(term)));
        }
        let id = condition.text_of("type").or(condition.text_of("condition")).unwrap_or_default();
        let unknown = || Err(format!("whether the load condition {} passes", quoted(id)));
        let Some((loader @ ("forge" | "neoforge" | "fabric"), name)) = id.split_once(':') else {
            return unknown();
        };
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
            "mod_loaded" => self.has_mod(text("modid"), loader),
            "all_mods_loaded" => all(values().map(|id| self.has_mod(id, loader))),
            "any_mods_loaded" | "any_mod_loaded" => any(values().map(|id| self.has_mod(id, loader))),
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

    /// `loader` is the one that asks.
    fn has_mod(&self, id: &str, loader: &str) -> Verdict {
        let is_part_of_fabric = matches!(id, "java" | "fabricloader" | "fabric-api");
        if id == loader || (loader == "fabric" && is_part_of_fabric) {
            return Ok(true);
        }
        self.mods
            .is_loaded(id)
            .ok_or_else(|| format!("whether the mod {id} is among the packs, or inside one"))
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

    fn has_filled_tag(&self, name: &str) -> Verdict {
        self.is_filled(name, &mut BTreeSet::new())
    }

    /// `seen` has the tags that were already searched.
    fn is_filled(&self, name: &str, seen: &mut BTreeSet<String>) -> Verdict {
        let id = full_id(name.trim_start_matches('#'));
        let unknown = || Err(format!("whether the tag {id} has items"));
        if seen.len() > MOST_INNER_TAGS {
            return unknown();
        }
        if !seen.insert(id.clone()) {
            return Ok(false);
        }
        let mut entries = Vec::new();
        for definition in self.definitions(ResourceKind::ItemTag, &id) {
            if definition.replaces_earlier() {
                entries.clear();
            }
            entries.extend(definition.document.root().list("values"));
        }
        let is_item = |entry: &JsonValue<'_>| match (entry.str(), entry.text_of("id")) {
            (Some(name), _) | (_, Some(name)) if name.starts_with('#') => self.is_filled(name, seen),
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
