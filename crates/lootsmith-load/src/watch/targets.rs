//! Which folders to watch for some packs, and which changes in them matter.

use std::fs;
use std::path::{Path, PathBuf};

use lootsmith_format::is_ignored;
use walkdir::WalkDir;

use crate::formats::layouts;

/// Every path is written as the system's events write it.
#[derive(Clone)]
pub(super) struct Targets {
    packs: Vec<PathBuf>,
    content_folders: Vec<PathBuf>,
    /// Where the links in the content folders lead. A save there causes no event in the pack.
    linked: Vec<PathBuf>,
}

impl Targets {
    pub fn of(roots: &[PathBuf]) -> Self {
        let packs: Vec<_> = roots.iter().map(|root| resolve(root)).collect();
        let folders: Vec<_> = packs.iter().flat_map(|pack| content_folders(pack)).collect();
        let linked = folders.iter().flat_map(|folder| link_targets(folder)).collect();
        let content_folders = folders.iter().map(|folder| resolve(folder)).collect();
        Self { packs, content_folders, linked }
    }

    /// Folders to watch without what is below them. The folder above a pack shows when a deleted pack comes back.
    pub fn shallow_folders(&self) -> impl Iterator<Item = &Path> {
        let above = self.roots().filter_map(|root| root.ancestors().skip(1).find(|folder| folder.is_dir()));
        above.chain(existing_folders(&self.packs))
    }

    /// Folders to watch with everything below them.
    pub fn deep_folders(&self) -> impl Iterator<Item = &Path> {
        existing_folders(&self.content_folders).chain(existing_folders(&self.linked))
    }

    pub fn are_affected_by(&self, changed: &Path) -> bool {
        self.roots().any(|root| is_affected(root, changed))
    }

    fn roots(&self) -> impl Iterator<Item = &PathBuf> {
        self.packs.iter().chain(&self.linked)
    }
}

fn existing_folders(paths: &[PathBuf]) -> impl Iterator<Item = &Path> {
    paths.iter().map(PathBuf::as_path).filter(|path| path.is_dir())
}

/// Those of every format, since a pack's format can change with its files.
pub(super) fn content_folders(pack: &Path) -> Vec<PathBuf> {
    let mut folders = Vec::new();
    for layout in layouts() {
        folders.extend(layout.content_folders.iter().map(|name| pack.join(name)));
        if layout.has_content_anywhere && pack.join(layout.manifest).is_file() {
            folders.push(pack.to_owned());
        }
        if layout.has_overlays
            && pack.join(layout.manifest).is_file()
            && let Ok(entries) = pack.read_dir()
        {
            let has_content =
                |folder: &PathBuf| layout.content_folders.iter().any(|name| folder.join(name).is_dir());
            folders.extend(entries.flatten().map(|entry| entry.path()).filter(has_content));
        }
    }
    folders.sort();
    folders.dedup();
    folders
}

/// It includes the links inside linked folders, and broken links, whose targets may come back.
fn link_targets(folder: &Path) -> Vec<PathBuf> {
    let mut targets = Vec::new();
    let walk = WalkDir::new(folder).follow_links(true).into_iter();
    for entry in walk.filter_entry(|entry| !is_ignored(&entry.file_name().to_string_lossy())) {
        let link = match &entry {
            Ok(entry) if entry.path_is_symlink() => Some(entry.path()),
            Err(error) if error.loop_ancestor().is_none() => error.path(),
            _ => None,
        };
        if let Some(link) = link
            && let Ok(target) = fs::read_link(link)
            && let Some(parent) = link.parent()
        {
            targets.push(resolve(&parent.join(target)));
        }
    }
    targets
}

/// The canonical form of a path, even if its last parts do not exist now.
fn resolve(path: &Path) -> PathBuf {
    let absolute = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    for base in absolute.ancestors() {
        if let Ok(canonical) = base.canonicalize()
            && let Ok(rest) = absolute.strip_prefix(base)
        {
            return canonical.components().chain(rest.components()).collect();
        }
    }
    absolute
}

/// A world file or a log at the top of a pack changes all the time, and is no reason to load.
pub(super) fn is_affected(root: &Path, changed: &Path) -> bool {
    let Ok(inside) = changed.strip_prefix(root) else { return root.starts_with(changed) };
    if inside.iter().any(|part| is_ignored(&part.to_string_lossy())) {
        return false;
    }
    let name = inside.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let is_in_a_folder = inside.components().count() > 1;
    let may_be_a_folder = !name.contains('.');
    let mut extensions = layouts().flat_map(|layout| layout.file_extensions);
    is_in_a_folder || may_be_a_folder || extensions.any(|extension| name.contains(&format!(".{extension}")))
}
