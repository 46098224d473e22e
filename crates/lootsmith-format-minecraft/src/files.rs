//! Tells whether a folder or an archive is a data pack, and picks the files to read from it.

use lootsmith_format::{Container, ContainerKind, ReadError, is_ignored};
use lootsmith_source::File;

use crate::layout::{self, MANIFEST};

/// A folder with this file is a Lootsmith pack, whatever else it has.
const LOOTSMITH_MANIFEST: &str = "pack.json";
/// Only the game's own jar has this file.
const GAME_VERSION: &str = "version.json";

pub(crate) fn is_data_pack(container: &dyn Container) -> bool {
    match container.kind() {
        ContainerKind::Archive { .. } => true,
        _ if container.has_file(LOOTSMITH_MANIFEST) => false,
        _ if container.has_file(MANIFEST) => true,
        ContainerKind::Folder => first_resource_is_minecrafts(container),
        ContainerKind::Memory => false,
    }
}

/// A Lootsmith pack may have folders with the same names, so the content of a file decides.
fn first_resource_is_minecrafts(folder: &dyn Container) -> bool {
    let listing = folder.list(&mut |path| path.split('/').next() == Some("data"));
    let Some(path) = listing.files.iter().find(|path| layout::resource(path).is_some()) else { return false };
    folder.read(path).is_ok_and(|file| !layout::has_sections(&file))
}

pub(crate) fn read(container: &dyn Container) -> Result<Vec<File>, ReadError> {
    let listing = container.list(&mut layout::may_lead_somewhere);
    if let Some(folder) = listing.unreadable.into_iter().find(|entry| entry.is_folder) {
        return Err(folder.error);
    }

    let is_archive = matches!(container.kind(), ContainerKind::Archive { .. });
    let top_folder = if is_archive { layout::common_folder(&listing.files) } else { "" };
    let mut paths = Vec::new();
    let mut files = Vec::new();
    for full_path in &listing.files {
        let Some(path) = full_path.strip_prefix(top_folder) else { continue };
        if is_archive && path.split('/').any(is_ignored) {
            continue;
        }
        paths.push(path);
        if layout::is_read(path) {
            files.push(File { path: path.to_owned(), ..container.read(full_path)? });
        }
    }

    if is_the_game(container.kind(), &paths)
        && let Some(item_list) = layout::items_from_assets(&files, paths.iter().copied())
    {
        files.push(item_list);
    }
    // Files in memory are recognised by their manifest, so every layer needs one.
    if !paths.contains(&MANIFEST) {
        files.push(File::new(MANIFEST, "{}"));
    }
    Ok(files)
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
