//! A pack in a folder that only the game can read, such as one inside its own archives.

use std::io;
use std::path::Path;

use lootsmith_format::{Container, ContainerKind, Entry, Listing, ReadError, Unreadable, is_ignored};
use lootsmith_source::File;

/// Every path has `/`, and the top folder is the empty path.
pub trait GameFiles {
    /// The names in a folder. That of a folder ends with `/`.
    fn list(&self, folder: &str) -> io::Result<Vec<String>>;

    fn read(&self, path: &str) -> io::Result<Vec<u8>>;
}

pub(crate) struct GameFolder<'a> {
    files: &'a dyn GameFiles,
    root: String,
}

impl<'a> GameFolder<'a> {
    pub fn open(files: &'a dyn GameFiles, root: String) -> Result<Self, ReadError> {
        match files.list(&root) {
            Ok(_) => Ok(Self { files, root }),
            Err(cause) => Err(ReadError::new(Path::new(&root), cause)),
        }
    }

    fn has_name(&self, path: &str, ending: &str) -> bool {
        let (folder, name) = path.rsplit_once('/').unwrap_or(("", path));
        let names = self.files.list(&join(&self.root, folder)).unwrap_or_default();
        names.contains(&format!("{name}{ending}"))
    }
}

impl Container for GameFolder<'_> {
    fn kind(&self) -> ContainerKind<'_> {
        ContainerKind::Folder
    }

    fn has_file(&self, path: &str) -> bool {
        self.has_name(path, "")
    }

    fn has_folder(&self, path: &str) -> bool {
        self.has_name(path, "/")
    }

    fn list(&self, wanted: &mut dyn FnMut(&str) -> bool) -> Listing {
        let mut listing = Listing::default();
        let mut folders = vec![String::new()];
        while let Some(folder) = folders.pop() {
            let full_path = join(&self.root, &folder);
            let mut names = self.files.list(&full_path).unwrap_or_else(|cause| {
                let error = ReadError::new(Path::new(&full_path), cause);
                listing.unreadable.push(Unreadable { path: folder.clone(), is_folder: true, error });
                Vec::new()
            });
            names.sort();
            for name in &names {
                let bare_name = name.trim_end_matches('/');
                let path = join(&folder, bare_name);
                if bare_name.is_empty() || is_ignored(bare_name) || !wanted(&path) {
                    continue;
                }
                if name.ends_with('/') {
                    folders.push(path);
                } else {
                    listing.files.push(Entry { path, number: 0, is_linked: false });
                }
            }
        }
        listing
    }

    fn read(&self, entry: &Entry) -> Result<File, ReadError> {
        let path = join(&self.root, &entry.path);
        let bytes = self.files.read(&path).map_err(|cause| ReadError::new(Path::new(&path), cause))?;
        Ok(File::new(&entry.path, bytes))
    }
}

fn join(folder: &str, name: &str) -> String {
    if folder.is_empty() || name.is_empty() { format!("{folder}{name}") } else { format!("{folder}/{name}") }
}
