//! The ids of tables and recipes in the game. They are also paths, and allow fewer characters than ours.

use std::collections::BTreeSet;

use lootsmith_format_minecraft::game_facts::GAME_NAMESPACE;

/// For a pack without a name.
const DEFAULT_NAMESPACE: &str = "lootsmith";

/// The error says what a namespace may be.
pub fn check_namespace(namespace: &str) -> Result<String, &'static str> {
    if namespace == GAME_NAMESPACE {
        Err("that namespace is the game's; to replace one of its tables, call your table minecraft:NAME")
    } else if plain_part(namespace) == namespace {
        Ok(namespace.to_owned())
    } else {
        Err("expected lower-case ASCII letters, digits, _ and -")
    }
}

pub(crate) fn namespace_of_pack(name: Option<&str>) -> String {
    let namespace = name.and_then(|name| check_namespace(&plain_part(name)).ok());
    namespace.unwrap_or_else(|| DEFAULT_NAMESPACE.to_owned())
}

/// Such as `data/mine/loot_table/chest.json`, for the id `mine:chest`.
pub(crate) fn path_of(folder: &str, id: &str) -> String {
    format!("data/{}.json", id.replacen(':', &format!("/{folder}/"), 1))
}

/// Gives out valid ids that all differ.
pub(crate) struct Ids<'a> {
    namespace: &'a str,
    used: BTreeSet<String>,
}

impl<'a> Ids<'a> {
    pub fn new(namespace: &'a str) -> Self {
        Self { namespace, used: BTreeSet::new() }
    }

    /// One id for each name. The names that are valid as they are get their ids first.
    pub fn for_all(&mut self, names: &[&str]) -> Vec<String> {
        let mut order: Vec<_> = (0..names.len()).collect();
        order.sort_by_key(|index| !self.valid_form(names[*index]).ends_with(names[*index]));
        let mut ids = vec![String::new(); names.len()];
        for index in order {
            ids[index] = self.for_name(names[index]);
        }
        ids
    }

    pub fn for_name(&mut self, name: &str) -> String {
        let wanted = self.valid_form(name);
        let mut id = wanted.clone();
        let mut number = 1;
        while !self.used.insert(id.clone()) {
            number += 1;
            id = format!("{wanted}_{number}");
        }
        id
    }

    fn valid_form(&self, name: &str) -> String {
        let (namespace, path) = name.split_once(':').unwrap_or((self.namespace, name));
        let parts: Vec<_> = path.split('/').map(plain_part).collect();
        format!("{}:{}", plain_part(namespace), parts.join("/"))
    }
}

/// A name that is valid in an id and as a folder. A dot at either end could hide it, or lead out of the pack.
/// A folder that ends with `.json` could meet a file of the same name.
fn plain_part(part: &str) -> String {
    let mut plain = String::new();
    for (offset, character) in part.char_indices() {
        let is_inside =
            offset > 0 && offset + 1 < part.len() && !part[offset..].eq_ignore_ascii_case(".json");
        match character.to_ascii_lowercase() {
            valid @ ('a'..='z' | '0'..='9' | '_' | '-') => plain.push(valid),
            '.' if is_inside => plain.push('.'),
            other if other.is_ascii() => plain.push('_'),
            other => plain += &format!("u{:04x}", u32::from(other)),
        }
    }
    if plain.is_empty() { "_".to_owned() } else { plain }
}
