//! Which files of a data pack matter, and what each path means.

use lootsmith_diagnostics::closest;
use lootsmith_source::json::Document;
use lootsmith_source::{File, Layer, Text};

pub const MANIFEST: &str = "pack.mcmeta";
pub(crate) const ITEM_LIST: &str = "items.json";
pub(crate) const REGISTRY_REPORTS: [&str; 3] =
    ["registries.json", "reports/registries.json", "generated/reports/registries.json"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Kind {
    Table,
    Predicate,
    Modifier,
    Number,
    Recipe,
    ItemTag,
    BlockTag,
    EntityTag,
}

/// As they are spelt from 1.21 on. Before, each had an `s`.
const FOLDERS: [(&str, Kind); 8] = [
    ("loot_table", Kind::Table),
    ("predicate", Kind::Predicate),
    ("item_modifier", Kind::Modifier),
    ("number_provider", Kind::Number),
    ("recipe", Kind::Recipe),
    ("tags/item", Kind::ItemTag),
    ("tags/block", Kind::BlockTag),
    ("tags/entity_type", Kind::EntityTag),
];

pub struct Resource<'a> {
    /// Empty outside an overlay.
    pub overlay: &'a str,
    /// The path up to and including the folder that tells its kind.
    pub folder: &'a str,
    pub plural: bool,
    pub kind: Kind,
    pub namespace: &'a str,
    pub name: &'a str,
}

/// A path's overlay, its namespace, and the rest of it.
fn split(path: &str) -> Option<(&str, &str, &str)> {
    let (overlay, inside) =
        path.strip_prefix("data/").map(|inside| ("", inside)).or_else(|| path.split_once("/data/"))?;
    let (namespace, rest) = inside.split_once('/').filter(|_| !overlay.contains('/'))?;
    Some((overlay, namespace, rest))
}

pub fn resource(path: &str) -> Option<Resource<'_>> {
    let (overlay, namespace, rest) = split(path)?;
    FOLDERS.into_iter().find_map(|(folder, kind)| {
        let after = rest.strip_prefix(folder)?;
        let file = after.strip_prefix("s/").or(after.strip_prefix('/'))?;
        let (folder, name) = (&path[..path.len() - file.len() - 1], file.strip_suffix(".json")?);
        Some(Resource { overlay, folder, plural: after.starts_with('s'), kind, namespace, name })
    })
}

/// For a file that is no resource: its folder, if that is nearly one that the game reads, and the one meant.
pub(crate) fn misspelt_folder(path: &str) -> Option<(&str, &'static str)> {
    let (folder, _) = split(path).filter(|_| path.ends_with(".json"))?.2.split_once('/')?;
    let known = FOLDERS.iter().filter_map(|(known, _)| known.split('/').next());
    Some((folder, closest(folder.trim_end_matches('s'), known).filter(|_| folder != "tags")?))
}

pub fn is_read(path: &str) -> bool {
    matches!(path, MANIFEST | ITEM_LIST | "version.json")
        || REGISTRY_REPORTS.contains(&path)
        || resource(path).is_some()
        || misspelt_folder(path).is_some()
}

/// Whether a walk through a folder should go on at this path.
pub fn may_lead_somewhere(path: &str) -> bool {
    let on_way_to = |target: &&str| target.starts_with(path) || path.starts_with(target);
    let assets = ["assets/minecraft/items", "assets/minecraft/models/item"];
    !path.contains('/')
        || path.split('/').take(2).any(|part| part == "data")
        || REGISTRY_REPORTS.iter().chain(&assets).any(on_way_to)
}

/// The one folder that an archive's pack lies in, with its `/`, if it was zipped with that folder.
pub fn common_folder(names: &[String]) -> &str {
    let is_top = |name: &str| name == MANIFEST || name.starts_with("data/");
    let below = names
        .iter()
        .filter_map(|name| Some(name.split_at(name.find('/')? + 1)))
        .find(|(top, rest)| is_top(rest) && *top != "__MACOSX/");
    below.filter(|_| !names.iter().any(|name| is_top(name))).map_or("", |(top, _)| top)
}

/// An item list made from the game's assets, unless the pack has a better one. Older jars have only models, of
/// which there are a few more than items.
pub fn items_from_assets<'a>(files: &[File], paths: impl Iterator<Item = &'a str> + Clone) -> Option<File> {
    let ids = |folder: &str| -> Vec<_> {
        let names = paths.clone().filter_map(|path| path.strip_prefix(folder)?.strip_suffix(".json"));
        names
            .filter(|name| !name.contains(['"', '/', '\\']))
            .map(|name| format!("\"minecraft:{name}\""))
            .collect()
    };
    let mut ids = Some(ids("assets/minecraft/items/"))
        .filter(|ids| !ids.is_empty())
        .unwrap_or_else(|| ids("assets/minecraft/models/item/"));
    ids.sort();
    let has_list = files.iter().any(|file| file.path == ITEM_LIST || REGISTRY_REPORTS.contains(&&*file.path));
    (!ids.is_empty() && !has_list).then(|| File::new(ITEM_LIST, format!("[{}]", ids.join(","))))
}

/// Whether this is a Lootsmith data file.
pub fn has_sections(file: &File) -> bool {
    let document = Document::parse(Text::new(0, &Layer::default(), file).into(), &mut Vec::new());
    ["items", "recipes", "loot_tables", "inputs", "statuses", "patches"]
        .iter()
        .any(|section| document.root().get(section).is_some())
}

pub(crate) fn is_valid_id(id: &str) -> bool {
    id.matches(':').count() == 1
        && !id.ends_with(':')
        && id.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'_' | b'-' | b'.' | b'/' | b':'))
}

/// With `minecraft:` where it has no namespace.
pub(crate) fn full_id(id: &str) -> String {
    if id.contains(':') { id.to_owned() } else { format!("minecraft:{id}") }
}
