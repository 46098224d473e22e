//! Which mods the given packs are.

use std::collections::BTreeSet;

use lootsmith_source::json::{Document, JsonValue};
use lootsmith_source::{File, Layer, Text};

use crate::ids::GAME_NAMESPACE;
use crate::layout::{ResourceKind, ResourcePath};

pub(crate) const METADATA_FILES: [&str; 4] =
    ["META-INF/mods.toml", "META-INF/neoforge.mods.toml", "fabric.mod.json", "quilt.mod.json"];

#[derive(Default)]
pub(crate) struct Mods {
    ids: BTreeSet<String>,
    /// The file names of the jars inside jars, as [`simplified`] gives them. They are not opened.
    nested_jars: Vec<String>,
    /// The namespaces of a pack that has several, and does not say which is its own.
    possible_ids: BTreeSet<String>,
    pub has_forge: bool,
    pub has_fabric: bool,
}

impl Mods {
    pub fn add(&mut self, layer: &Layer) {
        let mut stated_ids = Vec::new();
        for file in &layer.files {
            if METADATA_FILES.contains(&file.path.as_str()) {
                self.has_forge |= file.path.ends_with(".toml");
                self.has_fabric |= file.path.ends_with(".json");
                stated_ids.extend(ids_in(file));
            } else if is_nested_jar(&file.path) {
                self.nested_jars.push(simplified(&file.path));
            }
        }
        // A mod's sources have a placeholder for the id, and its data alone has no id at all.
        stated_ids.retain(|id| !id.contains('$'));
        if stated_ids.is_empty() {
            let paths = layer.files.iter().filter_map(|file| ResourcePath::parse(&file.path));
            let own = paths.filter(|path| matches!(path.kind, ResourceKind::Table | ResourceKind::Recipe));
            let mut namespaces: BTreeSet<_> = own.map(|path| path.namespace.to_owned()).collect();
            namespaces.remove(GAME_NAMESPACE);
            if namespaces.len() == 1 {
                self.ids.extend(namespaces);
            } else {
                self.possible_ids.extend(namespaces);
            }
        }
        self.ids.extend(stated_ids);
    }

    /// Whether a pack says that it is a mod, whose code may add to the game.
    pub fn has_mod(&self) -> bool {
        self.has_forge || self.has_fabric
    }

    /// `None` if the packs do not tell, as when it may be inside another mod.
    pub fn is_loaded(&self, id: &str) -> Option<bool> {
        if self.ids.contains(id) || id == GAME_NAMESPACE {
            return Some(true);
        }
        if self.possible_ids.contains(id) {
            return None;
        }
        let simple_id = simplified(id);
        (!self.nested_jars.iter().any(|jar| jar.contains(&simple_id))).then_some(false)
    }
}

pub(crate) fn is_mod(layer: &Layer) -> bool {
    layer.files.iter().any(|file| METADATA_FILES.contains(&file.path.as_str()))
}

pub(crate) fn is_nested_jar(path: &str) -> bool {
    path.starts_with("META-INF/") && path.ends_with(".jar")
}

fn simplified(name: &str) -> String {
    name.to_lowercase().replace(['_', '-'], "")
}

fn ids_in(metadata: &File) -> Vec<String> {
    if metadata.path.ends_with(".toml") {
        let table: toml::Table =
            Text::new(0, &Layer::default(), metadata).content.parse().unwrap_or_default();
        let mods = table.get("mods").and_then(toml::Value::as_array).into_iter().flatten();
        return mods.filter_map(|entry| Some(entry.get("modId")?.as_str()?.to_owned())).collect();
    }
    let document = Document::parse_quietly(metadata);
    let root = document.root().get("quilt_loader").unwrap_or(document.root());
    root.get("id")
        .into_iter()
        .chain(root.list("provides"))
        .filter_map(JsonValue::str)
        .map(str::to_owned)
        .collect()
}
