//! Writes fixed files to the disk, or shows them as a diff.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::time::Duration;

use lootsmith_answers::check::{FixedFile, Fixes};
use lootsmith_diagnostics::wording::plural;
use lootsmith_load::{Loaded, is_archive, label};
use lootsmith_source::printable;
use similar::TextDiff;

use crate::edited_files::write_file;
use crate::failure::{Failure, Outcome};

/// After this time a file's diff is still correct, but may be longer than it needs to be.
const DIFF_TIMEOUT: Duration = Duration::from_secs(2);

pub fn write(fixes: &Fixes) -> Outcome {
    for (files_written, (path, file)) in fixes.files.iter().enumerate() {
        if let Err(error) = write_file(path, file) {
            return Err(Failure::Usage(format!(
                "cannot fix {}: {error}; it is unchanged, and {} fixed before it",
                path.display(),
                plural(files_written, "file")
            )));
        }
    }
    Ok(())
}

/// The archives among the named packs that the user will expect to be fixed: the last pack, and any that has a
/// fault with a fix. A base such as the game's jar is not meant.
pub fn unfixable_archives<'a>(paths: &'a [PathBuf], pack: &Loaded) -> Vec<&'a PathBuf> {
    let fixable = pack.diagnostics.iter().filter(|diagnostic| !diagnostic.fix.is_empty());
    let labels: BTreeSet<_> = fixable.map(|diagnostic| &pack.sources.text(diagnostic.span).pack).collect();
    let is_meant = |path: &PathBuf| paths.last() == Some(path) || labels.contains(&label(path));
    paths.iter().filter(|path| is_archive(path) && is_meant(path)).collect()
}

/// A unified diff of all files.
pub fn diff(fixes: &Fixes) -> String {
    fixes.files.values().map(diff_file).collect()
}

fn diff_file(file: &FixedFile) -> String {
    let name = printable(&file.original.full_path()).into_owned();
    let diff =
        TextDiff::configure().timeout(DIFF_TIMEOUT).diff_lines(file.original.content.as_str(), &file.fixed);
    diff.unified_diff().context_radius(1).header(&name, &name).to_string()
}
