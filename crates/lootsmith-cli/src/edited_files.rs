//! Writes an edited file of a pack to the disk.

use std::path::Path;
use std::{fs, io};

use lootsmith_answers::check::FixedFile;

use crate::replacement;

pub fn write_file(path: &Path, file: &FixedFile) -> io::Result<()> {
    let encode = |text: &str| file.original.encoding.encode(text).unwrap_or_default();
    let target = path.canonicalize()?;
    if fs::metadata(&target)?.permissions().readonly() {
        return Err(io::Error::other("it is read-only"));
    }
    let temporary = replacement::write_temporary(&target, &encode(&file.fixed))?;
    temporary.as_file().sync_all()?;
    if fs::read(&target)? != encode(&file.original.content) {
        return Err(io::Error::other("it was saved again meanwhile"));
    }
    temporary.persist(&target)?;
    Ok(())
}
