//! Paths as messages and packs write them.

use std::path::{Component, MAIN_SEPARATOR, Path, PathBuf};

/// What diagnostics call the pack at this path. Empty for the current folder.
pub fn label(path: &Path) -> String {
    let label = path.to_string_lossy().replace(MAIN_SEPARATOR, "/");
    if label == "." {
        return String::new();
    }
    label.strip_prefix("./").unwrap_or(&label).trim_end_matches('/').to_owned()
}

/// The part of a path below `root`, with `/`.
pub(crate) fn relative(path: &Path, root: &Path) -> Option<String> {
    let inside = path.strip_prefix(root).ok()?;
    let parts: Vec<_> = inside.iter().map(|part| part.to_string_lossy()).collect();
    Some(parts.join("/"))
}

/// As [`without_dots`], unless a link makes the result another place.
pub(crate) fn tidy(path: &Path) -> PathBuf {
    let tidied = without_dots(path);
    let is_same_place = !path.exists() || tidied.canonicalize().ok() == path.canonicalize().ok();
    if is_same_place { tidied } else { path.to_owned() }
}

/// Removes `.` and `name/..`.
pub(crate) fn without_dots(path: &Path) -> PathBuf {
    let mut parts = Vec::new();
    for part in path.components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir if matches!(parts.last(), Some(Component::Normal(_))) => {
                parts.pop();
            }
            _ => parts.push(part),
        }
    }
    if parts.is_empty() { PathBuf::from(".") } else { parts.iter().collect() }
}

/// One spelling for a path in memory: `.\data//a.json` and `/data/a.json` become `data/a.json`.
pub fn plain_path(path: &str) -> String {
    let names: Vec<_> = path.split(['/', '\\']).filter(|name| !matches!(*name, "" | ".")).collect();
    names.join("/")
}
