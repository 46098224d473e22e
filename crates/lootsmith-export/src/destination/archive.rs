//! Replaces an export in a zip.

use std::fs::{self, File};
use std::io::{Read, Write};
use std::path::Path;

use zip::write::SimpleFileOptions;
use zip::{DateTime, ZipArchive, ZipWriter};

use super::folder::create_parent;
use super::record::{RECORD, Record};
use super::{At, WriteError};
use crate::files::Files;

/// No exported file is larger.
const MOST_BYTES: u64 = lootsmith_source::File::SIZE_LIMIT;

pub(super) fn write(path: &Path, files: &Files) -> Result<(), WriteError> {
    if path.symlink_metadata().is_ok() {
        check_is_own(path)?;
    }
    let absolute = std::path::absolute(path).at(path)?;
    create_parent(&absolute).at(path)?;
    // A file in a temporary folder gets the usual permissions, which a server may need.
    let staging = tempfile::Builder::new()
        .prefix(".lootsmith")
        .tempdir_in(absolute.parent().unwrap_or(path))
        .at(path)?;
    let staged = staging.path().join("export");
    let mut archive = ZipWriter::new(File::create(&staged).at(path)?);
    let options = SimpleFileOptions::default().last_modified_time(DateTime::DEFAULT);
    for (name, text) in &files.0 {
        archive.start_file(name, options).at(path)?;
        archive.write_all(text.as_bytes()).at(path)?;
    }
    archive.finish().at(path)?;
    fs::rename(&staged, path).at(path)
}

fn check_is_own(path: &Path) -> Result<(), WriteError> {
    let foreign =
        || WriteError::new(path, "it was not written by an export; move it, or choose another name");
    if !path.symlink_metadata().at(path)?.is_file() {
        return Err(foreign());
    }
    let mut archive = ZipArchive::new(File::open(path).at(path)?).map_err(|_| foreign())?;
    let record =
        archive.by_name(RECORD).ok().and_then(|file| Record::parse(&read(file).ok()?)).ok_or_else(foreign)?;
    for index in 0..archive.len() {
        let file = archive.by_index(index).at(path)?;
        let name = String::from_utf8_lossy(file.name_raw()).into_owned();
        if !file.is_dir()
            && let Some(objection) = record.objection(&name, &read(file).at(path)?)
        {
            return Err(WriteError::new(
                path,
                format!("its file {name} {objection}; move the zip, or choose another name"),
            ));
        }
    }
    Ok(())
}

fn read(file: impl Read) -> std::io::Result<Vec<u8>> {
    let mut content = Vec::new();
    file.take(MOST_BYTES).read_to_end(&mut content)?;
    Ok(content)
}
