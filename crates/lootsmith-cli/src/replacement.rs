//! Replacing a file through a new one and a rename, so that the old content or the new is there at every moment.

use std::io::{self, Write};
use std::path::Path;

use tempfile::NamedTempFile;

/// The new content beside `target` and with its permissions, ready to be renamed over it.
pub fn stage(target: &Path, content: &[u8]) -> io::Result<NamedTempFile> {
    let mut temporary = NamedTempFile::new_in(target.parent().unwrap_or(Path::new(".")))?;
    temporary.write_all(content)?;
    temporary.as_file().set_permissions(target.metadata()?.permissions())?;
    Ok(temporary)
}
