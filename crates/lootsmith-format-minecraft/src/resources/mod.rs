//! The files that the game would load from these packs, after layering, overlays and filters.

mod filters;
mod gather;
mod item_lists;
mod listing;
mod pack_format;
mod parse;
mod path_checks;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use lootsmith_diagnostics::Span;
use lootsmith_source::File;
use lootsmith_source::json::{Document, JsonValue};
use rustc_hash::FxHashMap;

use crate::ids::{GAME_NAMESPACE, namespace};
use crate::layout::ResourceKind;
use crate::mods::Mods;
use crate::versions::Version;

#[derive(Default)]
pub(crate) struct Resources {
    pub version: Version,
    /// The ids in the item lists.
    pub items: BTreeSet<String>,
    /// The ids that the assets of mods suggest. A mod's code may have more.
    pub asset_items: BTreeSet<String>,
    /// The English texts, by their keys.
    pub language: FxHashMap<String, String>,
    pub mods: Mods,
    pub keeps_going: bool,
    /// The numbers of the files that are left out in order to keep going.
    pub refused_files: BTreeSet<u32>,
    /// Those of them that name something which does not exist.
    pub files_with_unknown_ids: BTreeSet<u32>,
    /// The author's folders that this version does not read, described for a person.
    pub skipped_folders: Vec<Arc<str>>,
    /// The definitions of each id, in the order of the packs.
    definitions: BTreeMap<ResourceKind, BTreeMap<String, Vec<Definition>>>,
    /// The namespaces whose items are all listed.
    listed_namespaces: BTreeSet<String>,
    /// The namespaces whose tables, tags and predicates are all here.
    complete_namespaces: BTreeSet<String>,
    /// In load order.
    packs: Vec<PackInfo>,
    /// By the number of the first file in a run of files, the index of their pack.
    pack_of_file: BTreeMap<u32, usize>,
}

#[derive(Default)]
struct PackInfo {
    version: Version,
    is_game: bool,
    /// By its folder, the load condition of an overlay that cannot be known.
    doubts_by_overlay: BTreeMap<String, String>,
}

/// One pack's file for an id.
pub(crate) struct Definition {
    /// The number of the pack, in load order.
    layer: usize,
    /// A function has its text here, and a structure only its path.
    pub document: Document,
    /// Only a structure has it.
    pub binary: Option<File>,
}

impl Definition {
    /// The start of the file.
    pub fn origin(&self) -> Span {
        self.document.text.span(0, 0)
    }

    /// Whether this file of a tag drops what the earlier packs gave.
    pub fn replaces_earlier(&self) -> bool {
        self.document.root().get("replace").and_then(JsonValue::bool) == Some(true)
    }
}

impl Resources {
    /// Whether one of the packs is the game itself.
    pub fn has_game(&self) -> bool {
        self.listed_namespaces.contains(GAME_NAMESPACE)
    }

    /// Whether an item of this id would have to be in `items`, if it existed.
    pub fn has_item_list_for(&self, id: &str) -> bool {
        self.listed_namespaces.contains(namespace(id))
    }

    /// Whether a file of this id would have to be here, if it existed.
    pub fn has_all_files_for(&self, id: &str) -> bool {
        self.complete_namespaces.contains(namespace(id))
    }

    /// Whether any file of this kind has the namespace of this id.
    pub fn has_files_like(&self, kind: ResourceKind, id: &str) -> bool {
        self.ids_starting_with(kind, format!("{}:", namespace(id))).next().is_some()
    }

    pub fn ids_starting_with(&self, kind: ResourceKind, prefix: String) -> impl Iterator<Item = &str> {
        let later = self.definitions.get(&kind).map(|by_id| by_id.range(prefix.clone()..));
        later.into_iter().flatten().map(|(id, _)| id.as_str()).take_while(move |id| id.starts_with(&prefix))
    }

    pub fn ids(&self, kind: ResourceKind) -> impl Iterator<Item = &str> + Clone {
        self.definitions.get(&kind).into_iter().flat_map(BTreeMap::keys).map(String::as_str)
    }

    /// In the order of the packs, so the last one is the one in effect.
    pub fn definitions(&self, kind: ResourceKind, id: &str) -> &[Definition] {
        self.definitions.get(&kind).and_then(|by_id| by_id.get(id)).map_or(&[], Vec::as_slice)
    }

    /// Whether any pack has a file for this id, even one that cannot be used.
    pub fn has_file(&self, kind: ResourceKind, id: &str) -> bool {
        !self.definitions(kind, id).is_empty()
    }

    /// `None` also if the last pack's file cannot be used. An earlier one does not come back then.
    pub fn in_effect(&self, kind: ResourceKind, id: &str) -> Option<&Definition> {
        self.definitions(kind, id).last().filter(|definition| self.is_usable(definition))
    }

    pub fn is_usable(&self, definition: &Definition) -> bool {
        !definition.document.broken && !self.refused_files.contains(&definition.document.text.number)
    }

    pub fn version_at(&self, span: Span) -> Version {
        self.pack_at(span).map_or(self.version, |pack| self.packs[pack].version)
    }

    pub fn is_in_game(&self, span: Span) -> bool {
        self.pack_at(span).is_some_and(|pack| self.packs[pack].is_game)
    }

    /// Whether the place is in a pack under the last one.
    pub fn is_in_base(&self, span: Span) -> bool {
        self.pack_at(span).is_some_and(|pack| pack + 1 < self.packs.len())
    }

    fn pack_at(&self, span: Span) -> Option<usize> {
        self.pack_of_file.range(..=span.file).next_back().map(|(_, pack)| *pack)
    }
}
