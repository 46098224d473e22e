//! The places that a pack's files can be in: a folder, an archive, memory, and a game's own file system.

#[cfg(feature = "archives")]
mod archive;
mod folder;
mod game_folder;
mod memory;
#[cfg(feature = "archives")]
mod top_folder;

use std::path::Path;

#[cfg(feature = "archives")]
pub(crate) use archive::Archive;
use folder::Folder;
pub use folder::Overlay;
pub(crate) use folder::read_file;
pub use game_folder::GameFiles;
pub(crate) use game_folder::GameFolder;
use lootsmith_format::{Container, ReadError};
pub(crate) use memory::Memory;

/// Opens a folder or an archive. `path` is for messages, as the user wrote it.
pub(crate) fn open<'a>(
    path: &Path,
    canonical: &'a Path,
    overlay: &'a Overlay,
) -> Result<Box<dyn Container + 'a>, ReadError> {
    #[cfg(feature = "archives")]
    if canonical.is_file() {
        return Ok(Box::new(Archive::open(path, canonical)?));
    }
    if !canonical.is_dir() {
        let hint = if cfg!(feature = "archives") { "" } else { "; a zip needs the Cargo feature \"zip\"" };
        return Err(ReadError::other(path, format!("a pack is a folder, and this is a file{hint}")));
    }
    Ok(Box::new(Folder::new(canonical, overlay)))
}

/// Whether the path lies under the folder.
fn is_inside(path: &str, folder: &str) -> bool {
    path.strip_prefix(folder).is_some_and(|rest| rest.starts_with('/'))
}
