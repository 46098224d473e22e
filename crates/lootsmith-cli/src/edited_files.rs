//! Writes an edited file of a pack to the disk, or shows it as a diff.

use std::path::Path;
use std::time::Duration;
use std::{fs, io};

use lootsmith_answers::check::FixedFile;
use lootsmith_source::printable;
use similar::TextDiff;

use crate::replacement;

/// After this time a file's diff is still correct, but may be longer than it needs to be.
const DIFF_TIMEOUT: Duration = Duration::from_secs(2);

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

pub fn diff_file(file: &FixedFile) -> String {
    let name = printable(&file.original.full_path()).into_owned();
    let diff = TextDiff::configure().timeout(DIFF_TIMEOUT).diff_lines(&file.original.content, &file.fixed);
    diff.unified_diff().context_radius(1).header(&name, &name).to_string()
}
