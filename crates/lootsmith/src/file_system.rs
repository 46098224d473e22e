//! Files that only the game can read.

use std::collections::BTreeMap;
use std::io;

use lootsmith_load::{GameFiles, plain_path};

use crate::error::Error;

/// A game's own files, for [`Pack::load_from`](crate::Pack::load_from).
///
/// Every path has `/`, and the top folder is the empty path.
pub trait FileSystem {
    /// The names of the files and folders in a folder. The name of a folder ends with `/`.
    fn list(&self, folder: &str) -> io::Result<Vec<String>>;

    /// The content of a file.
    fn read(&self, path: &str) -> io::Result<Vec<u8>>;
}

/// From plain paths to contents.
pub(crate) struct FilesInMemory<Content>(pub BTreeMap<String, Content>);

impl<Content> FilesInMemory<Content> {
    pub fn new(files: impl IntoIterator<Item = (impl AsRef<str>, Content)>) -> Result<Self, Error> {
        let mut contents = BTreeMap::new();
        for (path, content) in files {
            let path = plain_path(path.as_ref());
            if contents.insert(path.clone(), content).is_some() {
                return Err(Error::argument(format!("two files have the path {path:?}")));
            }
        }
        Ok(Self(contents))
    }
}

impl<Content: AsRef<[u8]>> FileSystem for FilesInMemory<Content> {
    fn list(&self, folder: &str) -> io::Result<Vec<String>> {
        let prefix = if folder.is_empty() { String::new() } else { format!("{folder}/") };
        let paths_inside = self.0.range(prefix.clone()..).map_while(|(path, _)| path.strip_prefix(&prefix));
        let mut names: Vec<_> = paths_inside.filter_map(|path| path.split_inclusive('/').next()).collect();
        names.dedup();
        if names.is_empty() {
            return Err(io::ErrorKind::NotFound.into());
        }
        Ok(names.into_iter().map(str::to_owned).collect())
    }

    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        let content = self.0.get(path).ok_or(io::ErrorKind::NotFound)?;
        Ok(content.as_ref().to_vec())
    }
}

/// Keeps the loader's own trait out of the public API.
pub(crate) struct AsGameFiles<'a, F>(pub &'a F);

impl<F: FileSystem> GameFiles for AsGameFiles<'_, F> {
    fn list(&self, folder: &str) -> io::Result<Vec<String>> {
        self.0.list(folder)
    }

    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        self.0.read(path)
    }
}
