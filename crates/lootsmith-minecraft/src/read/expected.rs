//! What may be typed at a spot in a data pack's file.

use super::conditions::CONDITIONS;
use super::functions::FUNCTIONS;
use super::keys::Vocabulary;
use super::numbers::PROVIDERS;
use super::tables::ENTRIES;
use crate::layout::{self, Kind};

pub struct Spot<'a> {
    /// Relative to the pack.
    pub file: &'a str,
    /// The key that the innermost object stands under.
    pub under: Option<&'a str>,
    /// That object's `type`, `condition` or `function`.
    pub kind: Option<&'a str>,
    /// The key whose value is being typed. `None` while typing a key.
    pub key: Option<&'a str>,
}

pub enum Expected {
    Words(Vec<String>),
    Items,
    Tables,
}

impl Spot<'_> {
    pub fn expected(&self) -> Expected {
        let file = layout::resource(self.file).map(|resource| resource.kind);
        let (shared, vocabulary): (&str, &Vocabulary) = match (self.under, file) {
            (Some("pools"), _) => ("rolls bonus_rolls entries conditions functions", &[]),
            (Some("entries" | "children"), _) => ("type conditions functions", ENTRIES),
            (Some("conditions"), _) | (None, Some(Kind::Predicate)) => ("condition", CONDITIONS),
            (Some("terms" | "term"), _) => ("condition type", CONDITIONS),
            (Some("condition"), _) => ("type", CONDITIONS),
            (Some("functions"), _) | (None, Some(Kind::Modifier)) => ("function conditions", FUNCTIONS),
            (Some("modifier"), _) => ("type condition", FUNCTIONS),
            (Some("rolls" | "bonus_rolls" | "count"), _) | (None, Some(Kind::Number)) => {
                ("type min max", PROVIDERS)
            }
            (None | Some("value"), Some(Kind::Table)) => ("type pools functions random_sequence", &[]),
            (None, Some(Kind::ItemTag | Kind::BlockTag | Kind::EntityTag)) => ("values replace", &[]),
            _ => ("", &[]),
        };
        let kind = self.kind.map(|kind| kind.trim_start_matches("minecraft:"));
        let types = vocabulary.iter().map(|entry| entry.split_once(' ').unwrap_or((entry, "")));
        match self.key {
            None => {
                let own = types
                    .filter(|(name, _)| Some(*name) == kind)
                    .flat_map(|(_, keys)| keys.split_whitespace());
                Expected::Words(shared.split_whitespace().chain(own).map(str::to_owned).collect())
            }
            Some("type" | "condition" | "function") => {
                Expected::Words(types.map(|(name, _)| format!("minecraft:{name}")).collect())
            }
            Some("name" | "value") if kind == Some("loot_table") => Expected::Tables,
            Some("name") if kind == Some("item") => Expected::Items,
            Some("item" | "items") => Expected::Items,
            Some(_) if matches!(file, Some(Kind::ItemTag | Kind::Recipe)) => Expected::Items,
            Some(_) => Expected::Words(Vec::new()),
        }
    }
}
