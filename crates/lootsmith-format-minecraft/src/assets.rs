//! What a pack's assets tell about items: their ids and their names.

use lootsmith_source::File;

use crate::ids::GAME_NAMESPACE;
use crate::layout::ITEM_LIST;

/// A file that is made while a pack is read. It lists the ids that the assets of a mod suggest.
pub(crate) const ITEM_IDS: &str = "assets/item_ids.json";
const ITEM_FOLDER: &str = "items/";
const MODEL_FOLDER: &str = "models/item/";
const LANGUAGE_FILE: &str = "lang/en_us.json";

/// A path `assets/NAMESPACE/REST`.
struct AssetPath<'a> {
    namespace: &'a str,
    rest: &'a str,
}

impl<'a> AssetPath<'a> {
    fn parse(path: &'a str) -> Option<Self> {
        let inside = path.strip_prefix("assets/")?;
        let (namespace, rest) = inside.split_once('/').unwrap_or((inside, ""));
        Some(Self { namespace, rest })
    }

    /// The id of a file in this folder, as a JSON string.
    fn quoted_id(&self, folder: &str) -> Option<String> {
        let name = self.rest.strip_prefix(folder)?.strip_suffix(".json")?;
        Some(serde_json::Value::from(format!("{}:{name}", self.namespace)).to_string())
    }
}

pub(crate) fn is_language_file(path: &str) -> bool {
    AssetPath::parse(path).is_some_and(|path| path.rest == LANGUAGE_FILE)
}

pub(crate) fn is_worth_listing(path: &str) -> bool {
    let Some(AssetPath { rest, .. }) = AssetPath::parse(path) else { return false };
    [ITEM_FOLDER, MODEL_FOLDER, LANGUAGE_FILE]
        .iter()
        .any(|wanted| wanted.starts_with(rest) || rest.starts_with(wanted))
}

pub(crate) fn is_item_of_the_game(path: &str) -> bool {
    [ITEM_FOLDER, MODEL_FOLDER].iter().any(|folder| !ids_of_the_game(folder, &[path]).is_empty())
}

/// Older jars have only models, and there are a few more models than items.
pub(crate) fn item_list_of_the_game(paths: &[&str]) -> Option<File> {
    let mut ids = ids_of_the_game(ITEM_FOLDER, paths);
    if ids.is_empty() {
        ids = ids_of_the_game(MODEL_FOLDER, paths);
    }
    list_file(ITEM_LIST, ids)
}

pub(crate) fn item_ids_of_mods(paths: &[&str]) -> Option<File> {
    let of_mods = paths
        .iter()
        .filter_map(|path| AssetPath::parse(path))
        .filter(|path| path.namespace != GAME_NAMESPACE);
    list_file(
        ITEM_IDS,
        of_mods.filter_map(|path| path.quoted_id(ITEM_FOLDER).or(path.quoted_id(MODEL_FOLDER))).collect(),
    )
}

/// Only the files that are directly in the folder count.
fn ids_of_the_game(folder: &str, paths: &[&str]) -> Vec<String> {
    let of_game = paths
        .iter()
        .filter_map(|path| AssetPath::parse(path))
        .filter(|path| path.namespace == GAME_NAMESPACE);
    of_game.filter_map(|path| path.quoted_id(folder)).filter(|id| !id.contains(['/', '\\'])).collect()
}

fn list_file(path: &str, mut quoted_ids: Vec<String>) -> Option<File> {
    quoted_ids.sort();
    (!quoted_ids.is_empty()).then(|| File::new(path, format!("[{}]", quoted_ids.join(","))))
}
