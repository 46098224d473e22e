//! The files that the game would load from these packs, after layering, overlays and filters.

mod filters;
mod gather;
mod pack_format;
mod path_checks;

use std::collections::{BTreeMap, BTreeSet};

use lootsmith_source::json::Document;

use crate::ids::{GAME_NAMESPACE, namespace};
use crate::layout::ResourceKind;
use crate::versions::Version;

#[derive(Default)]
pub(crate) struct Resources {
    pub version: Version,
    /// The ids in the item lists.
    pub items: BTreeSet<String>,
    /// The definitions of each id, in the order of the packs.
    definitions: BTreeMap<ResourceKind, BTreeMap<String, Vec<Definition>>>,
    /// The namespaces whose items are all listed.
    listed_namespaces: BTreeSet<String>,
    /// The namespaces whose tables, tags and predicates are all here.
    complete_namespaces: BTreeSet<String>,
}

/// One pack's file for an id.
pub(crate) struct Definition {
    /// The number of the pack, in load order.
    layer: usize,
    pub document: Document,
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

    pub fn ids(&self, kind: ResourceKind) -> impl Iterator<Item = &str> {
        self.definitions.get(&kind).into_iter().flat_map(BTreeMap::keys).map(String::as_str)
    }

    /// In the order of the packs, so the last one is the one in effect.
    pub fn definitions(&self, kind: ResourceKind, id: &str) -> &[Definition] {
        self.definitions.get(&kind).and_then(|by_id| by_id.get(id)).map_or(&[], Vec::as_slice)
    }
}
