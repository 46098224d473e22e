//! A pack whose files are already in memory.

use std::io;
use std::path::Path;

use lootsmith_format::{Container, ContainerKind, Listing, ReadError, path_order};
use lootsmith_source::File;

use super::is_inside;

pub(crate) struct Memory<'a> {
    /// In path order.
    pub files: &'a [File],
}

impl Memory<'_> {
    fn find(&self, path: &str) -> Option<&File> {
        let index = self.files.binary_search_by(|file| path_order(&file.path, path)).ok()?;
        Some(&self.files[index])
    }
}

impl Container for Memory<'_> {
    fn kind(&self) -> ContainerKind<'_> {
        ContainerKind::Memory
    }

    fn has_file(&self, path: &str) -> bool {
        self.files.iter().any(|file| file.path == path)
    }

    fn has_folder(&self, path: &str) -> bool {
        self.files.iter().any(|file| is_inside(&file.path, path))
    }

    fn list(&self, _wanted: &mut dyn FnMut(&str) -> bool) -> Listing {
        Listing { files: self.files.iter().map(|file| file.path.clone()).collect(), unreadable: Vec::new() }
    }

    fn read(&self, path: &str) -> Result<File, ReadError> {
        self.find(path)
            .cloned()
            .ok_or_else(|| ReadError::new(Path::new(path), io::ErrorKind::NotFound.into()))
    }
}
