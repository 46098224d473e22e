//! Replaces an export in a folder. Files that somebody else added stay.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use super::record::{RECORD, Record};
use super::{At, WriteError};
use crate::files::Files;

const BOTH_RECORDS: &str = "both-records";

/// Every check and every write that can run out of space comes before the first change.
pub(super) fn write(folder: &Path, files: &Files) -> Result<(), WriteError> {
    let mut record = earlier_record(folder)?;
    let mut changed = Vec::new();
    for (path, text) in files.0.iter().filter(|(path, _)| *path != RECORD) {
        if own_content(folder, path, &record)?.is_none_or(|content| content != text.as_bytes()) {
            changed.push(path);
        }
    }
    let mut stale = Vec::new();
    for path in record.paths().filter(|path| !files.0.contains_key(*path)) {
        if own_content(folder, path, &record)?.is_some() {
            stale.push(folder.join(path));
        }
    }

    // With both records in one, the next export can finish this one if it is interrupted.
    record.add(files);
    fs::create_dir_all(folder).at(folder)?;
    let staging = tempfile::Builder::new().prefix(".lootsmith").tempdir_in(folder).at(folder)?;
    let stage = |path: &str, text: &str| {
        let staged = staging.path().join(path);
        create_parent(&staged).and_then(|()| fs::write(&staged, text)).at(&folder.join(path))
    };
    let commit = |staged_path: &str, path: &str| {
        let target = folder.join(path);
        create_parent(&target)
            .and_then(|()| fs::rename(staging.path().join(staged_path), &target))
            .at(&target)
    };
    stage(BOTH_RECORDS, &record.to_text())?;
    stage(RECORD, &files.0[RECORD])?;
    for path in &changed {
        stage(path, &files.0[*path])?;
    }

    commit(BOTH_RECORDS, RECORD)?;
    for path in &changed {
        commit(path, path)?;
    }
    remove(&stale, folder)?;
    commit(RECORD, RECORD)
}

/// It is empty for a folder that does not exist, or that has only hidden files.
fn earlier_record(folder: &Path) -> Result<Record, WriteError> {
    let entries = match fs::read_dir(folder) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Record::default()),
        entries => entries.at(folder)?,
    };
    let path = folder.join(RECORD);
    if path.exists() {
        let problem = "an export did not write it as it is; delete the folder, or choose another one";
        return Record::parse(&fs::read(&path).at(&path)?).ok_or_else(|| WriteError::new(&path, problem));
    }
    if entries.flatten().any(|entry| !entry.file_name().as_encoded_bytes().starts_with(b".")) {
        return Err(WriteError::new(
            folder,
            "it has files that no export wrote; choose a new or empty folder",
        ));
    }
    Ok(Record::default())
}

/// `None` if nothing is there. It fails if something is there that is not the export's own.
fn own_content(folder: &Path, path: &str, record: &Record) -> Result<Option<Vec<u8>>, WriteError> {
    let file = folder.join(path);
    let metadata = match file.symlink_metadata() {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
        metadata => metadata.at(&file)?,
    };
    let content = if metadata.is_file() { fs::read(&file).at(&file)? } else { Vec::new() };
    match record.objection(path, &content) {
        Some(objection) => Err(WriteError::new(&file, format!("it {objection}; move it or delete it"))),
        None => Ok(Some(content)),
    }
}

fn remove(files: &[PathBuf], root: &Path) -> Result<(), WriteError> {
    for file in files {
        fs::remove_file(file).at(file)?;
        for folder in file.ancestors().skip(1).take_while(|folder| *folder != root) {
            // It fails for a folder that is not empty.
            if fs::remove_dir(folder).is_err() {
                break;
            }
        }
    }
    Ok(())
}

pub(super) fn create_parent(file: &Path) -> std::io::Result<()> {
    file.parent().map_or(Ok(()), fs::create_dir_all)
}
