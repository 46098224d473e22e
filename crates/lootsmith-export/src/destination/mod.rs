//! Puts an export into a `folder` or an `archive`. It replaces and deletes only what its `record` shows to be its own.

mod archive;
mod folder;
mod record;

use std::path::{Path, PathBuf};
use std::{fmt, io};

use lootsmith_load::Loaded;

use crate::Export;

pub(crate) use record::add_record;

/// Why an export was not written.
#[derive(Debug)]
pub struct WriteError {
    path: PathBuf,
    problem: String,
}

impl Export {
    /// A path that ends with `.zip` gets an archive, and any other a folder.
    pub fn write(&self, path: &Path) -> Result<(), WriteError> {
        if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip")) {
            archive::write(path, &self.files)
        } else {
            folder::write(path, &self.files)
        }
    }
}

/// Fails if the game would not see the exported files, or they would be loaded as a part of their own source.
pub fn check_destination(path: &Path, source: &Loaded) -> Result<(), WriteError> {
    if path.ends_with("datapacks") {
        return Err(WriteError::new(
            path,
            "each data pack needs a folder of its own in it, such as datapacks/mine",
        ));
    }
    let absolute = std::path::absolute(path).at(path)?;
    let Some(existing) = absolute
        .ancestors()
        .find_map(|folder| Some(folder.canonicalize().ok()?.join(absolute.strip_prefix(folder).ok()?)))
    else {
        return Ok(());
    };
    for pack in source.layers.iter().filter_map(|layer| layer.folder.as_ref()?.canonicalize().ok()) {
        if source.format.layout().content_folders.iter().any(|name| existing.starts_with(pack.join(name))) {
            return Err(WriteError::new(path, "it is among the pack's own files; choose another place"));
        }
    }
    Ok(())
}

impl WriteError {
    fn new(path: &Path, problem: impl fmt::Display) -> Self {
        Self { path: path.to_owned(), problem: problem.to_string() }
    }
}

impl fmt::Display for WriteError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "cannot write {}: {}", self.path.display(), self.problem)
    }
}

/// Adds the path to an error of the system.
trait At<T> {
    fn at(self, path: &Path) -> Result<T, WriteError>;
}

impl<T, E: Into<io::Error>> At<T> for Result<T, E> {
    fn at(self, path: &Path) -> Result<T, WriteError> {
        self.map_err(|error| WriteError::new(path, error.into()))
    }
}
