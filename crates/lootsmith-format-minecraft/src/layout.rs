//! Which files of a data pack matter, and what each path means.

use lootsmith_diagnostics::closest;
use lootsmith_format::settings::SETTINGS_FILE;

use crate::{assets, mods};

pub(crate) const MANIFEST: &str = "pack.mcmeta";
/// Only the game's own jar has this file.
pub(crate) const GAME_VERSION: &str = "version.json";
pub(crate) const ITEM_LIST: &str = "items.json";
/// The files that may list the items: a plain list, or the game's report of its registries.
pub(crate) const ITEM_LISTS: [&str; 4] =
    [ITEM_LIST, "registries.json", "reports/registries.json", "generated/reports/registries.json"];
/// The manifest of a pack for Bedrock Edition.
pub(crate) const BEDROCK_MANIFEST: &str = "manifest.json";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum ResourceKind {
    Table,
    Predicate,
    Modifier,
    NumberProvider,
    WholeProvider,
    RealProvider,
    Recipe,
    Enchantment,
    GlobalModifier,
    Advancement,
    Function,
    Structure,
    ProcessorList,
    TemplatePool,
    TrialSpawner,
    ItemTag,
    BlockTag,
    EntityTag,
    EnchantmentTag,
    PotionTag,
    TableTag,
}

impl ResourceKind {
    pub fn is_tag(self) -> bool {
        self >= Self::ItemTag
    }

    pub fn noun(self) -> &'static str {
        match self {
            Self::Table => "table",
            Self::Predicate => "predicate",
            Self::Modifier => "item modifier",
            Self::NumberProvider | Self::WholeProvider | Self::RealProvider => "number provider",
            Self::Recipe => "recipe",
            Self::Enchantment => "enchantment",
            Self::GlobalModifier => "loot modifier",
            Self::Advancement => "advancement",
            Self::Function => "function",
            Self::Structure => "structure",
            Self::ProcessorList => "processor list",
            Self::TemplatePool => "template pool",
            Self::TrialSpawner => "trial spawner",
            _ => "tag",
        }
    }

    fn extension(self) -> &'static str {
        match self {
            Self::Function => ".mcfunction",
            Self::Structure => ".nbt",
            _ => ".json",
        }
    }
}

struct Folder {
    /// As it is spelt from 1.21 on.
    name: &'static str,
    kind: ResourceKind,
    /// Whether it ended in `s` before that.
    was_plural: bool,
}

const fn renamed(name: &'static str, kind: ResourceKind) -> Folder {
    Folder { name, kind, was_plural: true }
}

const fn fixed(name: &'static str, kind: ResourceKind) -> Folder {
    Folder { name, kind, was_plural: false }
}

/// The folders that hold loot itself. They mark a data pack, and a name close to one of them is a typo.
const LOOT_FOLDERS: [Folder; 8] = [
    renamed("loot_table", ResourceKind::Table),
    renamed("predicate", ResourceKind::Predicate),
    renamed("item_modifier", ResourceKind::Modifier),
    renamed("number_provider", ResourceKind::NumberProvider),
    renamed("recipe", ResourceKind::Recipe),
    renamed("tags/item", ResourceKind::ItemTag),
    renamed("tags/block", ResourceKind::BlockTag),
    renamed("tags/entity_type", ResourceKind::EntityTag),
];

const OTHER_FOLDERS: [Folder; 13] = [
    renamed("advancement", ResourceKind::Advancement),
    renamed("function", ResourceKind::Function),
    renamed("structure", ResourceKind::Structure),
    fixed("context_int_provider", ResourceKind::WholeProvider),
    fixed("context_float_provider", ResourceKind::RealProvider),
    fixed("enchantment", ResourceKind::Enchantment),
    fixed("loot_modifiers", ResourceKind::GlobalModifier),
    fixed("worldgen/processor_list", ResourceKind::ProcessorList),
    fixed("worldgen/template_pool", ResourceKind::TemplatePool),
    fixed("trial_spawner", ResourceKind::TrialSpawner),
    fixed("tags/enchantment", ResourceKind::EnchantmentTag),
    fixed("tags/potion", ResourceKind::PotionTag),
    fixed("tags/loot_table", ResourceKind::TableTag),
];

/// The folders in which the game keeps its own tables.
const TABLE_GROUPS: [&str; 5] = ["archaeology", "blocks", "chests", "entities", "gameplay"];

/// A path such as `OVERLAY/data/NAMESPACE/loot_table/NAME.json`, taken apart.
pub(crate) struct ResourcePath<'a> {
    /// Empty outside an overlay.
    pub overlay: &'a str,
    /// The path up to and including the folder that tells its kind.
    pub folder: &'a str,
    /// Whether that folder has its old name, such as `loot_tables`. `None` if it has only ever had one name.
    pub is_plural: Option<bool>,
    pub kind: ResourceKind,
    pub namespace: &'a str,
    pub name: &'a str,
}

impl<'a> ResourcePath<'a> {
    pub fn parse(path: &'a str) -> Option<Self> {
        let DataPath { overlay, namespace, rest } = DataPath::parse(path)?;
        LOOT_FOLDERS.iter().chain(&OTHER_FOLDERS).find_map(|known| {
            let after_folder = rest.strip_prefix(known.name)?;
            let in_plural = after_folder.strip_prefix("s/").filter(|_| known.was_plural);
            let file = in_plural.or(after_folder.strip_prefix('/'))?;
            Some(Self {
                overlay,
                folder: &path[..path.len() - file.len() - 1],
                is_plural: known.was_plural.then_some(in_plural.is_some()),
                kind: known.kind,
                namespace,
                name: file.strip_suffix(known.kind.extension())?,
            })
        })
    }

    pub fn id(&self) -> String {
        format!("{}:{}", self.namespace, self.name)
    }
}

pub(crate) fn is_loot_file(path: &str) -> bool {
    ResourcePath::parse(path).is_some_and(|path| LOOT_FOLDERS.iter().any(|folder| folder.kind == path.kind))
}

/// The path below `data/NAMESPACE/`.
pub(crate) fn path_in_namespace(path: &str) -> &str {
    DataPath::parse(path).map_or("", |path| path.rest)
}

/// A folder that the game does not read, and that was probably meant to be another.
pub(crate) struct MisplacedFolder {
    pub written: String,
    pub meant: String,
}

/// `path` is that of a file that is not a resource. `tables` is what this version calls the folder of tables.
pub(crate) fn misplaced_folder(path: &str, tables: &str) -> Option<MisplacedFolder> {
    let DataPath { namespace, rest, .. } = DataPath::parse(path).filter(|_| path.ends_with(".json"))?;
    if matches!(namespace, "loot_table" | "loot_tables") {
        return Some(MisplacedFolder {
            written: format!("data/{namespace}"),
            meant: format!("data/NAMESPACE/{tables}"),
        });
    }
    let (written, _) = rest.split_once('/').filter(|(written, _)| *written != "tags")?;
    let meant = if TABLE_GROUPS.contains(&written) {
        format!("{tables}/{written}")
    } else {
        let known = LOOT_FOLDERS.iter().filter_map(|folder| folder.name.split('/').next());
        closest(written.trim_end_matches('s'), known)?.replace("loot_table", tables)
    };
    Some(MisplacedFolder { written: written.to_owned(), meant })
}

pub(crate) fn is_read(path: &str) -> bool {
    matches!(path, MANIFEST | GAME_VERSION | SETTINGS_FILE | assets::ITEM_IDS)
        || ITEM_LISTS.contains(&path)
        || mods::METADATA_FILES.contains(&path)
        || assets::is_language_file(path)
        || ResourcePath::parse(path).is_some()
}

/// Whether a walk through a folder should go on at this path.
pub(crate) fn is_worth_listing(path: &str) -> bool {
    let is_at_top = !path.contains('/');
    let is_in_data = path.split('/').take(2).any(|part| part == "data");
    let is_on_way_to = |target: &&str| target.starts_with(path);
    is_at_top
        || is_in_data
        || assets::is_worth_listing(path)
        || ITEM_LISTS.iter().chain(&mods::METADATA_FILES).any(is_on_way_to)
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
