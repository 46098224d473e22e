//! Goes through the packs in load order, and collects their files.

use std::collections::BTreeSet;

use lootsmith_format::Checked;
use lootsmith_source::json::{Document, JsonValue};
use lootsmith_source::{File, Layer};

use super::{Definition, Resources, pack_format, path_checks};
use crate::ids::{GAME_NAMESPACE, full_id, namespace};
use crate::layout::{GAME_VERSION, ITEM_LISTS, MANIFEST, ResourceKind, ResourcePath};
use crate::versions::{V1_21, Version};

/// The snapshot of 1.21 that renamed `loot_tables` to `loot_table`, and the other folders likewise.
const FIRST_FORMAT_WITH_SINGULAR_FOLDERS: u32 = 45;

struct ResourceFile<'a> {
    file: &'a File,
    path: ResourcePath<'a>,
}

impl Resources {
    pub fn gather(layers: &[Layer], checked: &mut Checked) -> Self {
        let mut resources = Self::default();

        // The version decides which overlays and folders count, so it is found first.
        let mut manifests = Vec::new();
        for layer in layers {
            let manifest = parse_if_present(layer, MANIFEST, checked);
            resources.read_version_and_items(layer, manifest.as_ref(), checked);
            manifests.push(manifest);
        }

        for (index, layer) in layers.iter().enumerate() {
            let mut overlays = Vec::new();
            if let Some(manifest) = &manifests[index] {
                if let Some(filter) = manifest.root().get("filter") {
                    resources.apply_filter(filter, &mut checked.diagnostics);
                }
                overlays = pack_format::active_overlays(manifest.root(), resources.version);
            }
            path_checks::check_has_files(layer, checked);
            resources.add_layer(index, layer, &overlays, checked);
            path_checks::check_stray_files(layer, checked);
        }
        resources
    }

    /// The first pack that lists the game's items is the game, and it fixes the version. Without one, the highest
    /// format of any pack is taken.
    fn read_version_and_items(&mut self, layer: &Layer, manifest: Option<&Document>, checked: &mut Checked) {
        let version_file = parse_if_present(layer, GAME_VERSION, checked);
        let had_game = self.has_game();
        for path in ITEM_LISTS {
            if let Some(list) = parse_if_present(layer, path, checked) {
                self.add_item_list(list.root());
            }
        }
        if had_game {
            return;
        }

        let game_format = version_file.and_then(|file| pack_format::of_game(file.root()));
        let format = game_format.or_else(|| pack_format::of_manifest(manifest?.root()));
        self.version = if self.has_game() {
            version_of_game(layer, format)
        } else {
            Version { format: format.max(self.version.format), is_certain: false }
        };
    }

    /// The file is a list of ids, an object with such a list as `values`, or the game's report of its registries.
    fn add_item_list(&mut self, list: JsonValue<'_>) {
        for name in list.elements().chain(list.list("values")).filter_map(JsonValue::str) {
            self.add_item(full_id(name));
        }
        if let Some(registry) = list.get("minecraft:item") {
            for entry in registry.entries("entries") {
                self.add_item(full_id(entry.name));
            }
        }
    }

    fn add_item(&mut self, id: String) {
        if !self.has_item_list_for(&id) {
            self.listed_namespaces.insert(namespace(&id).to_owned());
            self.complete_namespaces.insert(namespace(&id).to_owned());
        }
        self.items.insert(id);
    }

    fn add_layer(&mut self, index: usize, layer: &Layer, overlays: &[&str], checked: &mut Checked) {
        let files = files_in_load_order(layer, overlays);
        let wants_plural = self.wants_plural_folders(&files);
        let correctly_spelt: BTreeSet<_> = files
            .iter()
            .filter(|file| file.path.is_plural == wants_plural)
            .map(|file| (file.path.kind, file.path.namespace, file.path.name))
            .collect();

        let mut reported_folders = BTreeSet::new();
        for ResourceFile { file, path } in &files {
            if path.is_plural != wants_plural {
                // A pack for several versions has each file under both spellings.
                if correctly_spelt.contains(&(path.kind, path.namespace, path.name)) {
                    continue;
                }
                if reported_folders.insert(path.folder) {
                    path_checks::report_folder_of_other_version(layer, file, path, checked);
                }
                if self.version.is_certain {
                    continue;
                }
            }
            let definition = Definition { layer: index, document: parse(layer, file, checked) };
            self.add_definition(path, definition);
        }
    }

    /// Where the version does not tell, the pack's own folders do.
    fn wants_plural_folders(&self, files: &[ResourceFile<'_>]) -> bool {
        if self.version.is_at_least(V1_21) {
            return false;
        }
        self.version.is_before(V1_21) || files.iter().all(|file| file.path.is_plural)
    }

    fn add_definition(&mut self, path: &ResourcePath<'_>, definition: Definition) {
        // Any pack may add to the game's namespace, or to another pack's tags, without having all of it.
        if matches!(path.kind, ResourceKind::Table | ResourceKind::Recipe) && path.namespace != GAME_NAMESPACE
        {
            self.complete_namespaces.insert(path.namespace.to_owned());
        }
        let definitions = self.definitions.entry(path.kind).or_default().entry(path.id()).or_default();
        // An overlay's file replaces the pack's own, even if it is a tag.
        definitions.pop_if(|earlier| earlier.layer == definition.layer);
        definitions.push(definition);
    }
}

/// If the game's stated format is missing or contradicts its folders, only the folders are believed.
fn version_of_game(game: &Layer, format: Option<u32>) -> Version {
    let stated = Version { format, is_certain: true };
    let Some(path) = game.files.iter().find_map(|file| ResourcePath::parse(&file.path)) else {
        return stated;
    };
    if format.is_some_and(|format| path.is_plural == (format < FIRST_FORMAT_WITH_SINGULAR_FOLDERS)) {
        return stated;
    }
    let lower_bound = if path.is_plural { None } else { Some(V1_21.format) };
    Version { format: lower_bound, is_certain: false }
}

/// The pack's own resources, and then those of each of these overlays.
fn files_in_load_order<'a>(layer: &'a Layer, overlays: &[&str]) -> Vec<ResourceFile<'a>> {
    let folders = [&[""], overlays].concat();
    let rank = |path: &ResourcePath<'_>| folders.iter().rposition(|folder| *folder == path.overlay);
    let mut files = Vec::new();
    for file in &layer.files {
        if let Some(path) = ResourcePath::parse(&file.path)
            && rank(&path).is_some()
        {
            files.push(ResourceFile { file, path });
        }
    }
    files.sort_by_key(|file| rank(&file.path));
    files
}

fn parse_if_present(layer: &Layer, path: &str, checked: &mut Checked) -> Option<Document> {
    let file = layer.files.iter().find(|file| file.path == path)?;
    Some(parse(layer, file, checked))
}

fn parse(layer: &Layer, file: &File, checked: &mut Checked) -> Document {
    let text = checked.sources.add(layer, file);
    Document::parse(text, &mut checked.diagnostics)
}
