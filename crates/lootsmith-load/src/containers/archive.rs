//! A pack in a zip archive, read without unpacking it to disk.

use std::cell::{Cell, RefCell};
use std::fs;
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};

use lootsmith_format::{Container, ContainerKind, Entry, Listing, ReadError};
use lootsmith_source::File;
use zip::ZipArchive;

use super::is_inside;
use crate::formats::kinds_of_container;

const MOST_ENTRIES: usize = 500_000;
/// In bytes, once unpacked.
const LARGEST_FILE: u64 = 32 << 20;
/// For all the files that are read, once unpacked.
const LARGEST_TOTAL: u64 = 256 << 20;

pub(super) struct Archive {
    /// As the user wrote it.
    path: PathBuf,
    extension: String,
    zip: RefCell<ZipArchive<BufReader<fs::File>>>,
    /// In the archive's order, with `/` also where a Windows tool wrote `\`.
    names: Vec<String>,
    unpacked_bytes: Cell<u64>,
}

impl Archive {
    pub fn open(path: &Path, canonical: &Path) -> Result<Self, ReadError> {
        let file = fs::File::open(path).map_err(|cause| ReadError::new(path, cause))?;
        let zip = ZipArchive::new(BufReader::new(file)).map_err(|error| {
            ReadError::other(
                path,
                format!("a pack is {}, and this is none of them ({error})", kinds_of_container()),
            )
        })?;
        if zip.len() > MOST_ENTRIES {
            return Err(ReadError::other(path, format!("the archive has more than {MOST_ENTRIES} entries")));
        }
        let names: Vec<_> =
            zip.file_names().map(|name| name.unwrap_or_default().replace('\\', "/")).collect();
        Ok(Self {
            path: path.to_owned(),
            zip: RefCell::new(zip),
            extension: canonical.extension().unwrap_or_default().to_string_lossy().into_owned(),
            names,
            unpacked_bytes: Cell::new(0),
        })
    }

    fn unpack(&self, index: usize) -> io::Result<Vec<u8>> {
        let mut zip = self.zip.borrow_mut();
        let entry = zip.by_index(index).map_err(io::Error::other)?;
        // The size that an archive states may be false, so the bytes themselves are counted.
        let mut bytes = Vec::with_capacity(entry.size().min(1 << 20) as usize + 1);
        let size = entry.take(LARGEST_FILE + 1).read_to_end(&mut bytes)? as u64;
        self.unpacked_bytes.set(self.unpacked_bytes.get() + size);
        if size > LARGEST_FILE || self.unpacked_bytes.get() > LARGEST_TOTAL {
            return Err(io::Error::other(format!(
                "unpacked, a file may have {} MiB and all of them {} MiB",
                LARGEST_FILE >> 20,
                LARGEST_TOTAL >> 20
            )));
        }
        Ok(bytes)
    }
}

impl Container for Archive {
    fn kind(&self) -> ContainerKind<'_> {
        ContainerKind::Archive { extension: &self.extension }
    }

    fn has_file(&self, path: &str) -> bool {
        self.names.iter().any(|name| name == path)
    }

    fn has_folder(&self, path: &str) -> bool {
        self.names.iter().any(|name| is_inside(name, path))
    }

    fn list(&self, _wanted: &mut dyn FnMut(&str) -> bool) -> Listing {
        let entries = self.names.iter().enumerate().map(|(number, name)| Entry {
            path: name.clone(),
            number,
            is_linked: false,
        });
        Listing { files: entries.collect(), unreadable: Vec::new() }
    }

    fn read(&self, entry: &Entry) -> Result<File, ReadError> {
        match self.unpack(entry.number) {
            Ok(bytes) => Ok(File::new(&entry.path, bytes)),
            Err(error) => Err(ReadError::other(&self.path, format!("{}: {error}", entry.path))),
        }
    }
}
