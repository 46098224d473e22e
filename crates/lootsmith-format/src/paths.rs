//! Rules for file names that hold in every format.

/// Hidden files, and what editors and archivers leave beside the real ones.
pub fn is_ignored(name: &str) -> bool {
    let lower = name.to_lowercase();
    let leftover =
        ["~", ".bak", ".swp", ".swo", ".tmp", ".orig", ".rej", ".old", "___jb_tmp___", "___jb_old___"];
    name.starts_with(['.', '#', '~'])
        || name == "__MACOSX"
        || leftover.iter().any(|ending| lower.ends_with(ending))
}

/// The order in which files load: by folder and name, so that `a/z.json` comes before `a-b.json`.
pub fn path_order(first: &str, second: &str) -> std::cmp::Ordering {
    first.split('/').cmp(second.split('/'))
}
