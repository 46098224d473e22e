//! Tells whether a folder or an archive is a data pack, and picks the files to read from it.

use lootsmith_format::settings::SETTINGS_FILE;
use lootsmith_format::{Container, ContainerKind, ReadError};
use lootsmith_source::File;
use lootsmith_source::json::Document;

use crate::layout::{BEDROCK_MANIFEST, GAME_VERSION, ITEM_LISTS, MANIFEST};
use crate::{assets, layout, mods};

/// A folder with this file is a Lootsmith pack, whatever else it has.
const LOOTSMITH_MANIFEST: &str = "pack.json";
/// The keys at the top of a Lootsmith data file.
const LOOTSMITH_SECTIONS: [&str; 6] = ["items", "recipes", "loot_tables", "inputs", "statuses", "patches"];

pub(crate) fn is_data_pack(container: &dyn Container) -> bool {
    match container.kind() {
        ContainerKind::Archive { extension } => is_minecrafts_archive(container, extension),
        _ if container.has_file(LOOTSMITH_MANIFEST) => false,
        _ if container.has_file(MANIFEST) => true,
        ContainerKind::Folder => {
            is_bedrock_pack(container)
                || first_resource_is_minecrafts(container)
                || is_project_for_data(container)
        }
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
    for entry in &listing.files {
        if layout::is_read(&entry.path) {
            files.push(container.read(entry)?);
        } else if mods::is_nested_jar(&entry.path) {
            files.push(File::new(&entry.path, []));
        } else if layout::misplaced_folder(&entry.path, "").is_some() {
            files.push(container.read(entry)?);
        }
    }
    files.extend(assets::item_ids_of_mods(&paths));
    if !paths.contains(&MANIFEST) && is_bedrock_pack(container) {
        files.push(File::new(BEDROCK_MANIFEST, []));
    }

    let has_item_list = paths.iter().any(|path| ITEM_LISTS.contains(path));
    if !has_item_list
        && is_the_game(container.kind(), &paths)
        && let Some(item_list) = assets::item_list_of_the_game(&paths)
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
    let Some(entry) = own_files.find(|entry| layout::is_loot_file(&entry.path)) else {
        return false;
    };
    folder.read(entry).is_ok_and(|file| !is_lootsmith_data_file(&file))
}

/// A mod's sources may have no manifest, and no loot of their own yet.
fn is_project_for_data(folder: &dyn Container) -> bool {
    folder.has_file(SETTINGS_FILE) && mods::METADATA_FILES.iter().any(|path| folder.has_file(path))
}

/// Unlike a folder, an archive without a manifest may be the game or a list of its items.
fn is_minecrafts_archive(archive: &dyn Container, extension: &str) -> bool {
    if extension.eq_ignore_ascii_case("jar") || archive.has_file(MANIFEST) {
        return true;
    }
    if archive.has_file(LOOTSMITH_MANIFEST) {
        return false;
    }
    if is_bedrock_pack(archive) {
        return true;
    }
    let may_be_minecrafts = |path: &str| {
        layout::is_loot_file(path) || ITEM_LISTS.contains(&path) || assets::is_item_of_the_game(path)
    };
    let listing = archive.list(&mut layout::is_worth_listing);
    let Some(entry) = listing.files.iter().find(|entry| may_be_minecrafts(&entry.path)) else {
        return false;
    };
    !archive.read(entry).is_ok_and(|file| is_lootsmith_data_file(&file))
}

fn is_lootsmith_data_file(file: &File) -> bool {
    let document = Document::parse_quietly(file);
    LOOTSMITH_SECTIONS.iter().any(|section| document.root().get(section).is_some())
}

/// A mod or a resource pack has some of the game's assets, but only the game has them all.
fn is_the_game(kind: ContainerKind<'_>, paths: &[&str]) -> bool {
    let has_version = paths.contains(&GAME_VERSION);
    match kind {
        ContainerKind::Archive { extension: "jar" } => {
            has_version || !paths.iter().any(|path| mods::METADATA_FILES.contains(path))
        }
        ContainerKind::Archive { .. } | ContainerKind::Folder => has_version,
        ContainerKind::Memory => false,
    }
}

fn is_bedrock_pack(container: &dyn Container) -> bool {
    if !container.has_file(BEDROCK_MANIFEST) {
        return false;
    }
    let listing = container.list(&mut |path| path == BEDROCK_MANIFEST);
    let entry = listing.files.iter().find(|entry| entry.path == BEDROCK_MANIFEST);
    entry.and_then(|entry| container.read(entry).ok()).is_some_and(|file| {
        let manifest = Document::parse_quietly(&file);
        manifest.root().get("header").is_some() && manifest.root().get("format_version").is_some()
    })
}
