//! Finds the pack in an archive. People zip either the content of a pack's folder, or the folder itself.

use std::collections::BTreeMap;

use lootsmith_diagnostics::quoted;
use lootsmith_format::is_ignored;

use crate::formats::{DEFAULT_FORMAT, layouts};

/// What lies directly in a folder.
#[derive(Default)]
struct Signs {
    has_manifest: bool,
    /// A manifest of another format is not enough: a Minecraft data pack is often zipped with its resource pack.
    has_data_or_own_manifest: bool,
    has_json_file: bool,
}

/// The folder that the pack is in, with its `/`. Empty if the pack is at the top. The error is a reason.
pub(super) fn top_folder(names: &[String]) -> Result<&str, String> {
    let mut top = Signs::default();
    for name in names {
        top.add(name);
    }
    if top.has_manifest || top.has_data_or_own_manifest {
        return Ok("");
    }

    let folders = folders_at_top(names);
    let packs: Vec<_> = folders.iter().filter(|(_, signs)| signs.has_data_or_own_manifest).collect();
    if let [(first, _), (second, _), ..] = packs[..] {
        let (first, second) = (quoted(first), quoted(second));
        return Err(format!("it holds several packs, such as {first} and {second}; unzip it, and name one"));
    }
    let only_folder = folders.first_key_value().filter(|_| folders.len() == 1);
    let Some((folder, signs)) = packs.first().copied().or(only_folder) else { return Ok("") };
    // JSON files without a manifest are a pack too.
    let has_content = signs.has_data_or_own_manifest || signs.has_json_file;
    let is_the_pack = signs.has_manifest || (has_content && !top.has_json_file);
    Ok(if is_the_pack { folder } else { "" })
}

fn folders_at_top(names: &[String]) -> BTreeMap<&str, Signs> {
    let mut folders = BTreeMap::<_, Signs>::new();
    for name in names {
        if let Some(slash) = name.find('/')
            && !name.starts_with('.')
            && !name.starts_with("__MACOSX/")
        {
            let (folder, inside) = name.split_at(slash + 1);
            folders.entry(folder).or_default().add(inside);
        }
    }
    folders
}

impl Signs {
    /// `path` is relative to the folder.
    fn add(&mut self, path: &str) {
        self.has_manifest |= layouts().any(|layout| path == layout.manifest);
        self.has_data_or_own_manifest |=
            path.starts_with("data/") || path == DEFAULT_FORMAT.layout().manifest;
        self.has_json_file |=
            !path.contains('/') && path.to_lowercase().ends_with(".json") && !is_ignored(path);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn top_of(names: &str) -> Result<String, String> {
        let names: Vec<_> = names.split(' ').map(str::to_owned).collect();
        top_folder(&names).map(str::to_owned)
    }

    #[test]
    fn the_pack_is_at_the_top_or_in_one_folder() {
        for (names, folder) in [
            ("data/a.json example/pack.json", ""),
            ("pack.json old/data/a.json", ""),
            ("items.json old/data/a.json", ""),
            ("items.json scripts/a.rhai", ""),
            ("mod/items.json mod/scripts/a.rhai ._mod.json", "mod/"),
            ("README.txt docs/a.png mod/data/a.json", "mod/"),
            ("manifest.json mod/pack.json", "mod/"),
            ("__MACOSX/data/._a.json mod/data/a.json", "mod/"),
            ("art/pack.mcmeta art/assets/a.png loot/pack.mcmeta loot/data/a.json", "loot/"),
            ("assets/minecraft/items/a.json", ""),
        ] {
            assert_eq!(top_of(names).as_deref(), Ok(folder), "{names}");
        }
    }

    #[test]
    fn it_does_not_choose_between_two_packs() {
        assert!(top_of("base/data/a.json mod/pack.json").unwrap_err().contains(r#""base/" and "mod/""#));
    }
}
