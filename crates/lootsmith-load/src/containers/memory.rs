//! A pack whose files are already in memory.

use lootsmith_format::{Container, ContainerKind, Entry, Listing, ReadError};
use lootsmith_source::File;

use super::is_inside;

pub(crate) struct Memory<'a> {
    pub files: &'a [File],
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
        let entries = self.files.iter().enumerate().map(|(number, file)| Entry {
            path: file.path.clone(),
            number,
            is_linked: false,
        });
        Listing { files: entries.collect(), unreadable: Vec::new() }
    }

    fn read(&self, entry: &Entry) -> Result<File, ReadError> {
        Ok(self.files[entry.number].clone())
    }
}
