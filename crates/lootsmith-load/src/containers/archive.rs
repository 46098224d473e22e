//! A pack in a zip archive, read without unpacking it to disk.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::fs;
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};

use lootsmith_format::{Container, ContainerKind, Listing, ReadError};
use lootsmith_source::File;
use zip::ZipArchive;

use super::is_inside;

const MOST_ENTRIES: usize = 500_000;
/// In bytes, once unpacked.
const LARGEST_FILE: u64 = 32 << 20;
/// For all the files that are read, once unpacked.
const LARGEST_TOTAL: u64 = 256 << 20;

pub(super) struct Archive {
    path: PathBuf,
    zip: RefCell<ZipArchive<BufReader<fs::File>>>,
    /// In the archive's order, with `/` also where a Windows tool wrote `\`.
    names: Vec<String>,
    index_by_name: BTreeMap<String, usize>,
    unpacked_bytes: Cell<u64>,
}

impl Archive {
    pub fn open(path: &Path) -> Result<Self, ReadError> {
        let file = fs::File::open(path).map_err(|cause| ReadError::new(path, cause))?;
        let zip = ZipArchive::new(BufReader::new(file)).map_err(|error| {
            ReadError::other(
                path,
                format!("a pack is a folder, a .zip or a .jar, and this is none of them ({error})"),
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
            index_by_name: names.iter().cloned().zip(0..).collect(),
            names,
            unpacked_bytes: Cell::new(0),
        })
    }

    fn unpack(&self, name: &str) -> io::Result<Vec<u8>> {
        let index = *self.index_by_name.get(name).ok_or(io::ErrorKind::NotFound)?;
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
        ContainerKind::Archive {
            extension: self.path.extension().and_then(OsStr::to_str).unwrap_or_default(),
        }
    }

    fn has_file(&self, path: &str) -> bool {
        self.index_by_name.contains_key(path)
    }

    fn has_folder(&self, path: &str) -> bool {
        self.names.iter().any(|name| is_inside(name, path))
    }

    fn list(&self, _wanted: &mut dyn FnMut(&str) -> bool) -> Listing {
        Listing { files: self.names.clone(), unreadable: Vec::new() }
    }

    fn read(&self, path: &str) -> Result<File, ReadError> {
        let bytes =
            self.unpack(path).map_err(|error| ReadError::other(&self.path, format!("{path}: {error}")))?;
        Ok(File::new(path, bytes))
    }
}
