//! The table of crates in docs/architecture.md matches the workspace.

use std::collections::BTreeSet;

use crate::support::{entries, read, root};

/// From the bottom up.
fn listed_crates() -> Vec<String> {
    let page = read(root().join("docs/architecture.md"));
    let first_cells = page.lines().filter_map(|line| line.strip_prefix("| `")?.split_once("` |"));
    first_cells.map(|(name, _)| name.to_owned()).filter(|name| name.starts_with("lootsmith")).collect()
}

/// The crates of this workspace that a crate uses directly, not counting its tests.
fn dependencies(name: &str) -> BTreeSet<String> {
    let manifest = read(root().join("crates").join(name).join("Cargo.toml"));
    let (_, after_heading) = manifest.split_once("[dependencies]").expect("every crate has dependencies");
    let section = after_heading.lines().take_while(|line| !line.starts_with('['));
    let names = section.filter_map(|line| line.split([' ', '.']).next());
    names.filter(|name| name.starts_with("lootsmith")).map(str::to_owned).collect()
}

fn all_dependencies(name: &str) -> BTreeSet<String> {
    let mut all = dependencies(name);
    for direct in all.clone() {
        all.extend(all_dependencies(&direct));
    }
    all
}

#[test]
fn the_table_lists_every_crate() {
    let folders = entries("crates");
    let on_disk: BTreeSet<_> =
        folders.iter().map(|folder| folder.file_name().unwrap().to_str().unwrap()).collect();
    let listed = listed_crates();
    assert_eq!(on_disk, listed.iter().map(String::as_str).collect());
}

#[test]
fn a_crate_uses_only_those_above_it() {
    let mut above = BTreeSet::new();
    for name in listed_crates() {
        let used = dependencies(&name);
        assert!(used.is_subset(&above), "{name} uses {used:?}");
        above.insert(name);
    }
    assert!(above.contains("lootsmith-cli"));
}

#[test]
fn the_minecraft_front_end_needs_neither_rhai_nor_combat() {
    let used = all_dependencies("lootsmith-format-minecraft");
    assert!(used.contains("lootsmith-core"));
    assert!(!used.contains("lootsmith-script") && !used.contains("lootsmith-combat"), "{used:?}");
}

#[test]
fn only_the_loader_and_the_export_know_the_minecraft_front_end() {
    let mut users = listed_crates();
    users.retain(|name| dependencies(name).contains("lootsmith-format-minecraft"));
    assert_eq!(users, ["lootsmith-load", "lootsmith-export"]);
}
