//! Which files of a folder make up a pack.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Manifest,
    Data,
    Script,
    Combat,
}

/// `path` is relative to the pack, with `/`.
pub fn role(path: &str, has_data_folder: bool) -> Option<Role> {
    // Windows hides extensions and keeps their case.
    let has_extension =
        |wanted: &str| path.rsplit_once('.').is_some_and(|(_, found)| found.eq_ignore_ascii_case(wanted));
    match path.split_once('/') {
        _ if path.split('/').any(is_ignored) => None,
        None if path == "pack.json" => Some(Role::Manifest),
        None if path == "combat.json" => Some(Role::Combat),
        None if !has_data_folder && has_extension("json") && !path.ends_with(".schema.json") => {
            Some(Role::Data)
        }
        Some(("data", _)) if has_extension("json") => Some(Role::Data),
        Some(("scripts", _)) if has_extension("rhai") => Some(Role::Script),
        _ => None,
    }
}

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
