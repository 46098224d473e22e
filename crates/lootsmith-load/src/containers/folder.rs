//! A pack in a folder on disk.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{fs, io};

use lootsmith_format::{Container, ContainerKind, Entry, Listing, ReadError, Unreadable, is_ignored};
use lootsmith_source::{Bytes, File};
use walkdir::{DirEntry, WalkDir};

use crate::paths::relative;

/// Text that is used in place of files on disk, such as an editor's unsaved changes. The keys are canonical paths.
pub type Overlay = BTreeMap<PathBuf, String>;

pub(super) struct Folder<'a> {
    root: &'a Path,
    overlay: &'a Overlay,
    /// The real path of each entry that was listed, by its number.
    listed: RefCell<Vec<PathBuf>>,
}

impl<'a> Folder<'a> {
    /// `root` must be canonical.
    pub fn new(root: &'a Path, overlay: &'a Overlay) -> Self {
        Self { root, overlay, listed: RefCell::default() }
    }

    fn entry(&self, on_disk: PathBuf, is_linked: bool) -> Entry {
        let mut listed = self.listed.borrow_mut();
        let entry = Entry { path: self.path_of(&on_disk), number: listed.len(), is_linked };
        listed.push(on_disk);
        entry
    }

    fn on_disk(&self, path: &str) -> PathBuf {
        path.split('/').fold(self.root.to_owned(), |folder, part| folder.join(part))
    }

    fn path_of(&self, on_disk: &Path) -> String {
        relative(on_disk, self.root).unwrap_or_default()
    }

    fn unreadable(&self, error: walkdir::Error) -> Unreadable {
        let on_disk = error.path().unwrap_or(self.root).to_owned();
        let cause = error.into_io_error().unwrap_or_else(|| io::ErrorKind::Other.into());
        Unreadable {
            path: self.path_of(&on_disk),
            is_folder: on_disk.is_dir(),
            error: ReadError::new(&on_disk, cause),
        }
    }
}

impl Container for Folder<'_> {
    fn kind(&self) -> ContainerKind<'_> {
        ContainerKind::Folder
    }

    fn has_file(&self, path: &str) -> bool {
        self.on_disk(path).is_file()
    }

    fn has_folder(&self, path: &str) -> bool {
        self.on_disk(path).is_dir()
    }

    fn list(&self, wanted: &mut dyn FnMut(&str) -> bool) -> Listing {
        let is_listed = |entry: &DirEntry| {
            entry.depth() == 0
                || (!is_ignored(&entry.file_name().to_string_lossy()) && wanted(&self.path_of(entry.path())))
        };
        let mut listing = Listing::default();
        let walk = WalkDir::new(self.root).follow_links(true).sort_by_file_name();
        let mut last_link: Option<PathBuf> = None;
        for entry in walk.into_iter().filter_entry(is_listed) {
            match entry {
                Ok(entry) => {
                    let mut is_linked = last_link.as_ref().is_some_and(|link| entry.path().starts_with(link));
                    if !is_linked && entry.depth() > 1 && entry.path_is_symlink() {
                        last_link = Some(entry.path().to_owned());
                        is_linked = true;
                    }
                    if entry.file_type().is_file() {
                        listing.files.push(self.entry(entry.into_path(), is_linked));
                    }
                }
                // A link to a folder above it leads to nothing new.
                Err(error) if error.loop_ancestor().is_some() => {}
                Err(error) => listing.unreadable.push(self.unreadable(error)),
            }
        }
        for on_disk in self.overlay.keys() {
            if let Some(never_saved) = relative(on_disk, self.root)
                && !on_disk.exists()
                && !never_saved.split('/').any(is_ignored)
            {
                listing.files.push(self.entry(on_disk.clone(), false));
            }
        }
        listing
    }

    fn read(&self, entry: &Entry) -> Result<File, ReadError> {
        let on_disk = &self.listed.borrow()[entry.number];
        match self.overlay.get(on_disk) {
            Some(text) => Ok(File::new(&entry.path, text.as_str())),
            None => read_file(on_disk, &entry.path),
        }
    }
}

/// `path` is the name that the file has in its pack.
pub(crate) fn read_file(on_disk: &Path, path: &str) -> Result<File, ReadError> {
    let to_read_error = |cause| ReadError::new(on_disk, cause);
    let size = fs::metadata(on_disk).map_err(to_read_error)?.len();
    if size > File::SIZE_LIMIT {
        return Ok(File { path: path.to_owned(), bytes: Bytes::TooLarge(size) });
    }
    Ok(File::new(path, fs::read(on_disk).map_err(to_read_error)?))
}
