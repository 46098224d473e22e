//! Tells whether a folder or an archive is a data pack, and picks the files to read from it.

use lootsmith_format::{Container, ContainerKind, ReadError};
use lootsmith_source::json::Document;
use lootsmith_source::{File, Layer, Text};

use crate::layout;
use crate::layout::{GAME_VERSION, ITEM_ASSETS, ITEM_LIST, ITEM_LISTS, ITEM_MODELS, MANIFEST, ResourcePath};

/// A folder with this file is a Lootsmith pack, whatever else it has.
const LOOTSMITH_MANIFEST: &str = "pack.json";
/// The keys at the top of a Lootsmith data file.
const LOOTSMITH_SECTIONS: [&str; 6] = ["items", "recipes", "loot_tables", "inputs", "statuses", "patches"];

pub(crate) fn is_data_pack(container: &dyn Container) -> bool {
    match container.kind() {
        ContainerKind::Archive { extension } => is_minecrafts_archive(container, extension),
        _ if container.has_file(LOOTSMITH_MANIFEST) => false,
        _ if container.has_file(MANIFEST) => true,
        ContainerKind::Folder => first_resource_is_minecrafts(container),
        ContainerKind::Memory => false,
    }
}

pub(crate) fn read(container: &dyn Container) -> Result<Vec<File>, ReadError> {
    let listing = container.list(&mut layout::is_worth_listing);
    if let Some(folder) = listing.unreadable.into_iter().find(|entry| entry.is_folder) {
        return Err(folder.error);
    }

    let paths: Vec<_> = listing.files.iter().map(|entry| entry.path.as_str()).collect();
    let mut files = Vec::new();
    for entry in listing.files.iter().filter(|entry| layout::is_read(&entry.path)) {
        files.push(container.read(entry)?);
    }

    let has_item_list = paths.iter().any(|path| ITEM_LISTS.contains(path));
    if !has_item_list
        && is_the_game(container.kind(), &paths)
        && let Some(item_list) = item_list_from_assets(&paths)
    {
        files.push(item_list);
    }
    // Files in memory are recognised by their manifest, so every layer needs one.
    if !paths.contains(&MANIFEST) {
        files.push(File::new(MANIFEST, "{}"));
    }
    Ok(files)
}

/// A Lootsmith pack may have folders with the same names, so the content of a file decides.
fn first_resource_is_minecrafts(folder: &dyn Container) -> bool {
    let listing = folder.list(&mut |path| path.split('/').next() == Some("data"));
    // A linked file may belong to another pack, so it does not decide.
    let mut own_files = listing.files.iter().filter(|entry| !entry.is_linked);
    let Some(entry) = own_files.find(|entry| ResourcePath::parse(&entry.path).is_some()) else {
        return false;
    };
    folder.read(entry).is_ok_and(|file| !is_lootsmith_data_file(&file))
}

/// Unlike a folder, an archive without a manifest may be the game or a list of its items.
fn is_minecrafts_archive(archive: &dyn Container, extension: &str) -> bool {
    if extension.eq_ignore_ascii_case("jar") || archive.has_file(MANIFEST) {
        return true;
    }
    if archive.has_file(LOOTSMITH_MANIFEST) {
        return false;
    }
    let may_be_minecrafts = |path: &str| {
        ResourcePath::parse(path).is_some()
            || ITEM_LISTS.contains(&path)
            || [ITEM_ASSETS, ITEM_MODELS].iter().any(|folder| path.starts_with(folder))
    };
    let listing = archive.list(&mut layout::is_worth_listing);
    let Some(entry) = listing.files.iter().find(|entry| may_be_minecrafts(&entry.path)) else {
        return false;
    };
    !archive.read(entry).is_ok_and(|file| is_lootsmith_data_file(&file))
}

fn is_lootsmith_data_file(file: &File) -> bool {
    let text = Text::new(0, &Layer::default(), file);
    let document = Document::parse(text.into(), &mut Vec::new());
    LOOTSMITH_SECTIONS.iter().any(|section| document.root().get(section).is_some())
}

/// A mod or a resource pack has some of the game's assets, but only the game has them all.
fn is_the_game(kind: ContainerKind<'_>, paths: &[&str]) -> bool {
    let has_version = paths.contains(&GAME_VERSION);
    match kind {
        ContainerKind::Archive { extension: "jar" } => {
            has_version || !paths.iter().any(|path| marks_a_mod(path))
        }
        ContainerKind::Archive { .. } | ContainerKind::Folder => has_version,
        ContainerKind::Memory => false,
    }
}

fn marks_a_mod(path: &str) -> bool {
    matches!(path, "fabric.mod.json" | "quilt.mod.json") || path.ends_with("mods.toml")
}

/// Older jars have only models, and there are a few more models than items.
fn item_list_from_assets(paths: &[&str]) -> Option<File> {
    let mut ids = quoted_ids_in(ITEM_ASSETS, paths);
    if ids.is_empty() {
        ids = quoted_ids_in(ITEM_MODELS, paths);
    }
    if ids.is_empty() {
        return None;
    }
    ids.sort();
    Some(File::new(ITEM_LIST, format!("[{}]", ids.join(","))))
}

/// A JSON string with the id of each file that is directly in this folder.
fn quoted_ids_in(folder: &str, paths: &[&str]) -> Vec<String> {
    paths
        .iter()
        .filter_map(|path| path.strip_prefix(folder)?.strip_prefix('/')?.strip_suffix(".json"))
        .filter(|name| !name.contains(['"', '/', '\\']))
        .map(|name| format!("\"minecraft:{name}\""))
        .collect()
}
