//! What may be typed at a spot in a data pack's file.

use lootsmith_diagnostics::Code;
use lootsmith_format::settings::SETTINGS_FILE;
use lootsmith_format::{Expected, Spot};

use crate::ids::short_id;
use crate::layout::{ResourceKind, ResourcePath};
use crate::vocabulary::{ObjectType, conditions, entries, functions, numbers};

/// The keys that may give an object's type.
const TYPE_KEYS: [&str; 3] = ["type", "condition", "function"];

pub(crate) fn at(spot: &Spot<'_>) -> Expected {
    if spot.file == SETTINGS_FILE {
        return in_project_file(spot);
    }
    let file_kind = ResourcePath::parse(spot.file).map(|path| path.kind);
    let syntax = ObjectSyntax::of(spot.under, file_kind);
    let type_member = spot.texts.iter().find(|member| TYPE_KEYS.contains(&member.key));
    let type_name = type_member.map(|member| short_id(member.text));
    match spot.key {
        None => Expected::Words(syntax.keys(type_name)),
        Some(key) if TYPE_KEYS.contains(&key) => Expected::Words(syntax.type_ids()),
        Some("name" | "value") if type_name == Some("loot_table") => Expected::Tables,
        Some("name") if type_name == Some("item") => Expected::Items,
        Some("loot_table" | "loot_table_id" | "table" | "loot") => Expected::Tables,
        Some("item" | "items") => Expected::Items,
        Some(_) if matches!(file_kind, Some(ResourceKind::ItemTag | ResourceKind::Recipe)) => Expected::Items,
        Some(_) => Expected::Words(Vec::new()),
    }
}

fn in_project_file(spot: &Spot<'_>) -> Expected {
    let words = |words: &[&str]| Expected::Words(words.iter().map(ToString::to_string).collect());
    match (spot.under, spot.key) {
        (None, None) => words(&["base", "allow", "tests", "inputs", "keep_going"]),
        (Some("tests"), None) => words(&["name", "table", "item", "chance", "mean", "inputs", "within"]),
        (_, Some("table")) => Expected::Tables,
        (_, Some("item")) => Expected::Items,
        (_, Some("allow")) => words(&Vec::from_iter(Code::names())),
        _ => words(&[]),
    }
}

struct ObjectSyntax {
    shared_keys: &'static [&'static str],
    types: &'static [ObjectType],
}

impl ObjectSyntax {
    /// `under` is the key that holds the object. It is `None` for the outermost object of a file.
    fn of(under: Option<&str>, file_kind: Option<ResourceKind>) -> Self {
        let syntax = |shared_keys, types| Self { shared_keys, types };
        match (under, file_kind) {
            (Some("pools"), _) => {
                syntax(&["rolls", "bonus_rolls", "entries", "conditions", "functions"], &[])
            }
            (Some("entries" | "children"), _) => syntax(&["type", "conditions", "functions"], entries::TYPES),
            (Some("conditions"), _) | (None, Some(ResourceKind::Predicate)) => {
                syntax(&["condition"], conditions::TYPES)
            }
            (Some("terms" | "term"), _) => syntax(&["condition", "type"], conditions::TYPES),
            (Some("condition"), _) => syntax(&["type"], conditions::TYPES),
            (Some("functions"), _) | (None, Some(ResourceKind::Modifier)) => {
                syntax(&["function", "conditions"], functions::TYPES)
            }
            (Some("modifier"), _) => syntax(&["type", "condition"], functions::TYPES),
            (Some("rolls" | "bonus_rolls" | "count"), _)
            | (
                None,
                Some(ResourceKind::NumberProvider | ResourceKind::WholeProvider | ResourceKind::RealProvider),
            ) => syntax(&["type", "min", "max"], numbers::PROVIDERS),
            (None | Some("value"), Some(ResourceKind::Table)) => {
                syntax(&["type", "pools", "functions", "random_sequence"], &[])
            }
            (None, Some(ResourceKind::ItemTag | ResourceKind::BlockTag | ResourceKind::EntityTag)) => {
                syntax(&["values", "replace"], &[])
            }
            _ => syntax(&[], &[]),
        }
    }

    fn keys(&self, type_name: Option<&str>) -> Vec<String> {
        let own_type = self.types.iter().find(|known| Some(known.name) == type_name);
        let own_keys = own_type.map(|known| known.keys).unwrap_or_default();
        self.shared_keys.iter().chain(own_keys).map(ToString::to_string).collect()
    }

    fn type_ids(&self) -> Vec<String> {
        self.types.iter().map(|known| format!("minecraft:{}", known.name)).collect()
    }
}
