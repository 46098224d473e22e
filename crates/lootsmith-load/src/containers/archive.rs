//! A pack in a zip archive, read without unpacking it to disk.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io::{self, BufRead, BufReader, Cursor, Read, Seek};
use std::path::{Path, PathBuf};

use lootsmith_diagnostics::wording::grouped;
use lootsmith_format::{Container, ContainerKind, Entry, Listing, ReadError, is_ignored};
use lootsmith_source::{ExceededLimit, File, mebibytes};
use zip::ZipArchive;

use super::is_inside;
use super::top_folder::top_folder;
use crate::formats::{inner_archive, is_mod_extension, kinds_of_container, refuse_archive};

const MOST_ENTRIES: usize = 500_000;
/// In bytes, once unpacked.
const LARGEST_FILE: u64 = 32 << 20;
/// For all the files that are read, once unpacked.
const LARGEST_TOTAL: u64 = 256 << 20;

trait Bytes: BufRead + Seek {}

impl<T: BufRead + Seek> Bytes for T {}

type Zip = ZipArchive<Box<dyn Bytes>>;

pub(crate) struct Archive {
    /// As the user wrote it.
    path: PathBuf,
    extension: String,
    inner_folder: String,
    zip: RefCell<Zip>,
    /// The number of each entry, by its path in the pack. The path of a folder ends in `/`.
    numbers: BTreeMap<String, usize>,
    unpacked: RefCell<Unpacked>,
}

/// A file that is read twice counts once.
#[derive(Default)]
struct Unpacked {
    numbers: BTreeSet<usize>,
    bytes: u64,
}

impl Archive {
    pub fn open(path: &Path, canonical: &Path) -> Result<Self, ReadError> {
        let file = fs::File::open(path).map_err(|cause| ReadError::new(path, cause))?;
        Self::new(Box::new(BufReader::new(file)), path, canonical)
    }

    pub fn in_memory(name: &Path, bytes: Vec<u8>) -> Result<Self, ReadError> {
        Self::new(Box::new(Cursor::new(bytes)), name, name)
    }

    fn new(bytes: Box<dyn Bytes>, path: &Path, canonical: &Path) -> Result<Self, ReadError> {
        let extension = canonical.extension().unwrap_or_default().to_string_lossy().into_owned();
        let mut zip = open_zip(bytes, path)?;
        if let Some(inner) = inner_archive(&extension) {
            zip = open_zip(Box::new(Cursor::new(unpack_archive(&mut zip, inner, path)?)), path)?;
        }

        let names: Vec<_> = zip.file_names().map(|name| tidy_name(&name.unwrap_or_default())).collect();
        // A build tool makes a mod, and its code may have folders with any names.
        let top_folder = if is_mod_extension(&extension) {
            ""
        } else {
            top_folder(&names).map_err(|reason| ReadError::other(path, reason))?
        };
        let mut numbers = BTreeMap::new();
        for (number, name) in names.iter().enumerate() {
            if let Some(inside) = name.strip_prefix(top_folder)
                && !inside.is_empty()
                && !inside.split('/').any(is_ignored)
            {
                numbers.insert(inside.to_owned(), number);
            }
        }
        Ok(Self {
            path: path.to_owned(),
            zip: RefCell::new(zip),
            extension,
            inner_folder: top_folder.to_owned(),
            numbers,
            unpacked: RefCell::default(),
        })
    }

    /// It stops one byte past the limit. The size that an archive states may be false, so the bytes are counted.
    fn unpack(&self, number: usize) -> io::Result<Vec<u8>> {
        let mut zip = self.zip.borrow_mut();
        let entry = zip.by_index(number).map_err(io::Error::other)?;
        let mut bytes = Vec::with_capacity(entry.size().min(1 << 20) as usize + 1);
        entry.take(LARGEST_FILE + 1).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    fn check_size(&self, entry: &Entry, size: u64) -> Result<(), ReadError> {
        if size > LARGEST_FILE {
            let limit = mebibytes(LARGEST_FILE);
            let message =
                format!("this file unpacks to more than {limit}, the limit for a file in an archive");
            return Err(too_large(&self.path, &entry.path, message));
        }
        let mut unpacked = self.unpacked.borrow_mut();
        if unpacked.numbers.insert(entry.number) {
            unpacked.bytes += size;
        }
        if unpacked.bytes > LARGEST_TOTAL {
            let limit = mebibytes(LARGEST_TOTAL);
            let message =
                format!("the files of this pack unpack to more than {limit}, the limit for an archive");
            return Err(too_large(&self.path, "", message));
        }
        Ok(())
    }
}

impl Container for Archive {
    fn kind(&self) -> ContainerKind<'_> {
        ContainerKind::Archive { extension: &self.extension }
    }

    fn inner_folder(&self) -> &str {
        &self.inner_folder
    }

    fn has_file(&self, path: &str) -> bool {
        self.numbers.contains_key(path)
    }

    fn has_folder(&self, path: &str) -> bool {
        self.numbers.keys().any(|name| is_inside(name, path))
    }

    fn list(&self, _wanted: &mut dyn FnMut(&str) -> bool) -> Listing {
        let files = self.numbers.iter().filter(|(path, _)| !path.ends_with('/'));
        let entries = files.map(|(path, &number)| Entry { path: path.clone(), number, is_linked: false });
        Listing { files: entries.collect(), unreadable: Vec::new() }
    }

    fn read(&self, entry: &Entry) -> Result<File, ReadError> {
        let bytes = self
            .unpack(entry.number)
            .map_err(|error| ReadError::other(&self.path, format!("{}: {error}", entry.path)))?;
        self.check_size(entry, bytes.len() as u64)?;
        Ok(File::new(&entry.path, bytes))
    }
}

fn open_zip(mut bytes: Box<dyn Bytes>, path: &Path) -> Result<Zip, ReadError> {
    if let Some(reason) = refuse_archive(bytes.fill_buf().map_err(|cause| ReadError::new(path, cause))?) {
        return Err(ReadError::other(path, reason));
    }
    let zip = ZipArchive::new(bytes).map_err(|error| {
        ReadError::other(
            path,
            format!("a pack is {}, and this is none of them ({error})", kinds_of_container()),
        )
    })?;
    if zip.len() > MOST_ENTRIES {
        let count = grouped(zip.len() as u64);
        let limit = grouped(MOST_ENTRIES as u64);
        let message = format!("this archive has {count} entries, and the limit is {limit}");
        return Err(too_large(path, "", message));
    }
    Ok(zip)
}

/// An archive inside another, such as a game's data in its app.
fn unpack_archive(outer: &mut Zip, name: &str, path: &Path) -> Result<Vec<u8>, ReadError> {
    let unreadable = |error: &dyn std::fmt::Display| ReadError::other(path, format!("{name}: {error}"));
    let entry = outer.by_name(name).map_err(|error| unreadable(&error))?;
    let mut bytes = Vec::new();
    entry.take(LARGEST_TOTAL + 1).read_to_end(&mut bytes).map_err(|error| unreadable(&error))?;
    if bytes.len() as u64 > LARGEST_TOTAL {
        let message =
            format!("this file unpacks to more than {}, the limit for an archive", mebibytes(LARGEST_TOTAL));
        return Err(too_large(path, name, message));
    }
    Ok(bytes)
}

/// Some Windows tools write `\`, and some others start each name with `./` or `/`.
fn tidy_name(name: &str) -> String {
    name.replace('\\', "/").trim_start_matches("./").trim_start_matches('/').to_owned()
}

fn too_large(archive: &Path, file: &str, message: String) -> ReadError {
    let help = "unzip it, and use the folder";
    ReadError::new(archive, io::Error::other(ExceededLimit { path: file.to_owned(), message, help }))
}
