//! A folder, an archive or files in memory, as a format sees them.

use std::path::{Path, PathBuf};
use std::{fmt, io};

use lootsmith_source::File;

/// Holds the files of one pack. Every path is relative to the container, with `/`.
pub trait Container {
    fn kind(&self) -> ContainerKind<'_>;

    /// The folder in an archive that holds the pack, with its `/`. Paths are relative to it.
    fn inner_folder(&self) -> &str {
        ""
    }

    fn has_file(&self, path: &str) -> bool;

    fn has_folder(&self, path: &str) -> bool;

    /// Lists the files. A folder on disk can be huge, so it asks `wanted` about each entry, and leaves out an
    /// unwanted one with all that is under it. Other containers may list everything.
    fn list(&self, wanted: &mut dyn FnMut(&str) -> bool) -> Listing;

    /// The entry must come from this container's [`Container::list`].
    fn read(&self, entry: &Entry) -> Result<File, ReadError>;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ContainerKind<'a> {
    Folder,
    Archive { extension: &'a str },
    Memory,
}

#[derive(Default)]
pub struct Listing {
    pub files: Vec<Entry>,
    /// The format decides whether one of these is an error.
    pub unreadable: Vec<Unreadable>,
}

/// A file that can be read.
pub struct Entry {
    pub path: String,
    /// How the container finds the file. The path is not enough: a name that is not valid UTF-8 loses bytes in it.
    pub number: usize,
    /// Whether the way to it goes through a symbolic link. A link at the top of the folder does not count.
    pub is_linked: bool,
}

/// An entry that cannot be opened, such as a broken link or a folder without permission.
pub struct Unreadable {
    /// Empty for the container itself.
    pub path: String,
    pub is_folder: bool,
    pub error: ReadError,
}

#[derive(Debug)]
pub struct ReadError {
    pub path: PathBuf,
    pub cause: io::Error,
}

impl ReadError {
    pub fn new(path: &Path, cause: io::Error) -> Self {
        Self { path: path.to_owned(), cause }
    }

    pub fn other(path: &Path, reason: impl Into<String>) -> Self {
        Self::new(path, io::Error::other(reason.into()))
    }

    pub fn reason(&self) -> String {
        if self.cause.kind() == io::ErrorKind::NotFound {
            "it does not exist".to_owned()
        } else {
            self.cause.to_string()
        }
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "cannot read {}: {}", self.path.display(), self.reason())
    }
}

impl std::error::Error for ReadError {}
