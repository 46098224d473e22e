//! Which files of a data pack matter, and what each path means.

use lootsmith_diagnostics::closest;

pub(crate) const MANIFEST: &str = "pack.mcmeta";
/// Only the game's own jar has this file.
pub(crate) const GAME_VERSION: &str = "version.json";
pub(crate) const ITEM_LIST: &str = "items.json";
/// The files that may list the items: a plain list, or the game's report of its registries.
pub(crate) const ITEM_LISTS: [&str; 4] =
    [ITEM_LIST, "registries.json", "reports/registries.json", "generated/reports/registries.json"];
pub(crate) const ITEM_ASSETS: &str = "assets/minecraft/items";
pub(crate) const ITEM_MODELS: &str = "assets/minecraft/models/item";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum ResourceKind {
    Table,
    Predicate,
    Modifier,
    NumberProvider,
    Recipe,
    ItemTag,
    BlockTag,
    EntityTag,
}

struct Folder {
    /// As it is spelt from 1.21 on. Before that, it ended in `s`.
    name: &'static str,
    kind: ResourceKind,
}

const FOLDERS: [Folder; 8] = [
    Folder { name: "loot_table", kind: ResourceKind::Table },
    Folder { name: "predicate", kind: ResourceKind::Predicate },
    Folder { name: "item_modifier", kind: ResourceKind::Modifier },
    Folder { name: "number_provider", kind: ResourceKind::NumberProvider },
    Folder { name: "recipe", kind: ResourceKind::Recipe },
    Folder { name: "tags/item", kind: ResourceKind::ItemTag },
    Folder { name: "tags/block", kind: ResourceKind::BlockTag },
    Folder { name: "tags/entity_type", kind: ResourceKind::EntityTag },
];

/// A path such as `OVERLAY/data/NAMESPACE/loot_table/NAME.json`, taken apart.
pub(crate) struct ResourcePath<'a> {
    /// Empty outside an overlay.
    pub overlay: &'a str,
    /// The path up to and including the folder that tells its kind.
    pub folder: &'a str,
    /// Whether that folder has its old name, such as `loot_tables`.
    pub is_plural: bool,
    pub kind: ResourceKind,
    pub namespace: &'a str,
    pub name: &'a str,
}

impl<'a> ResourcePath<'a> {
    pub fn parse(path: &'a str) -> Option<Self> {
        let DataPath { overlay, namespace, rest } = DataPath::parse(path)?;
        FOLDERS.iter().find_map(|known| {
            let after_folder = rest.strip_prefix(known.name)?;
            let file = after_folder.strip_prefix("s/").or(after_folder.strip_prefix('/'))?;
            Some(Self {
                overlay,
                folder: &path[..path.len() - file.len() - 1],
                is_plural: after_folder.starts_with('s'),
                kind: known.kind,
                namespace,
                name: file.strip_suffix(".json")?,
            })
        })
    }

    pub fn id(&self) -> String {
        format!("{}:{}", self.namespace, self.name)
    }
}

/// A folder whose name is close to one that the game reads.
pub(crate) struct MisspeltFolder<'a> {
    pub written: &'a str,
    pub meant: &'static str,
}

/// `path` is that of a file that is not a resource.
pub(crate) fn misspelt_folder(path: &str) -> Option<MisspeltFolder<'_>> {
    let (written, _) = DataPath::parse(path)?.rest.split_once('/')?;
    if !path.ends_with(".json") || written == "tags" {
        return None;
    }
    let known = FOLDERS.iter().filter_map(|folder| folder.name.split('/').next());
    let meant = closest(written.trim_end_matches('s'), known)?;
    Some(MisspeltFolder { written, meant })
}

pub(crate) fn is_read(path: &str) -> bool {
    matches!(path, MANIFEST | GAME_VERSION)
        || ITEM_LISTS.contains(&path)
        || ResourcePath::parse(path).is_some()
        || misspelt_folder(path).is_some()
}

/// Whether a walk through a folder should go on at this path.
pub(crate) fn is_worth_listing(path: &str) -> bool {
    let is_at_top = !path.contains('/');
    let is_in_data = path.split('/').take(2).any(|part| part == "data");
    let is_on_way_to = |target: &&str| target.starts_with(path) || path.starts_with(target);
    let mut other_targets =
        ITEM_LISTS.iter().filter(|list| list.contains('/')).chain(&[ITEM_ASSETS, ITEM_MODELS]);
    is_at_top || is_in_data || other_targets.any(is_on_way_to)
}

/// A path `OVERLAY/data/NAMESPACE/REST`.
struct DataPath<'a> {
    overlay: &'a str,
    namespace: &'a str,
    rest: &'a str,
}

impl<'a> DataPath<'a> {
    fn parse(path: &'a str) -> Option<Self> {
        let (overlay, inside) = match path.strip_prefix("data/") {
            Some(inside) => ("", inside),
            None => path.split_once("/data/")?,
        };
        if overlay.contains('/') {
            return None;
        }
        let (namespace, rest) = inside.split_once('/')?;
        Some(Self { overlay, namespace, rest })
    }
}
