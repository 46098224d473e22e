//! Replaces a file by renaming a new one over it, so that the file is never half written.

use std::io::{self, Write};
use std::path::Path;

use tempfile::NamedTempFile;

/// Writes a temporary file next to `target`, with the same permissions. Persist it to replace `target`.
pub fn write_temporary(target: &Path, content: &[u8]) -> io::Result<NamedTempFile> {
    let mut temporary = NamedTempFile::new_in(target.parent().unwrap_or(Path::new(".")))?;
    temporary.write_all(content)?;
    temporary.as_file().set_permissions(target.metadata()?.permissions())?;
    Ok(temporary)
}
