//! The bytes of one pack, wherever they came from.

use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;

/// One pack among those that load together.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Layer {
    /// The folder or archive, as a person would write it. Empty for the current folder or for memory.
    pub label: String,
    /// The folder on disk, if the files can be edited there.
    pub folder: Option<PathBuf>,
    pub is_archive: bool,
    /// The folder in the archive that holds the pack, with its `/`. Empty if the pack is at the top.
    pub inner_folder: String,
    /// Whether to leave out the files that the game refuses, in place of refusing the whole pack.
    pub keeps_going: bool,
    /// In path order.
    pub files: Vec<File>,
    /// Paths in the pack that are not loaded, in case one was meant to be.
    pub others: Vec<String>,
    pub missing: Vec<MissingDependency>,
    /// Set if the pack is too large to read. It then has no files.
    pub exceeded_limit: Option<ExceededLimit>,
}

impl Layer {
    pub fn file(&self, path: &str) -> Option<&File> {
        self.files.iter().find(|file| file.path == path)
    }
}

/// A limit on the size of an archive.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ExceededLimit {
    /// The file in the pack that is too large. Empty if the pack as a whole is.
    pub path: String,
    pub message: String,
    pub help: &'static str,
}

impl fmt::Display for ExceededLimit {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.message)
    }
}

impl std::error::Error for ExceededLimit {}

/// A pack that this one depends on, and that could not be loaded.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MissingDependency {
    /// As the manifest writes it.
    pub entry: String,
    pub reason: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct File {
    /// Relative to the pack, with `/`.
    pub path: String,
    pub bytes: Bytes,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Bytes {
    /// A [`Text`](crate::Text) can share these, so that a large file is in memory only once.
    Utf8(Arc<String>),
    Other(Arc<Vec<u8>>),
    /// The file is too large to read. This is its size.
    TooLarge(u64),
}

impl File {
    pub const SIZE_LIMIT: u64 = 256 << 20;

    pub fn new(path: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Self {
        let bytes = bytes.into();
        let size = bytes.len() as u64;
        let bytes = match String::from_utf8(bytes) {
            _ if size > Self::SIZE_LIMIT => Bytes::TooLarge(size),
            Ok(text) => Bytes::Utf8(Arc::new(text)),
            Err(error) => Bytes::Other(Arc::new(error.into_bytes())),
        };
        Self { path: path.into(), bytes }
    }

    pub fn content(&self) -> &[u8] {
        match &self.bytes {
            Bytes::Utf8(text) => text.as_bytes(),
            Bytes::Other(bytes) => bytes,
            Bytes::TooLarge(_) => &[],
        }
    }
}
