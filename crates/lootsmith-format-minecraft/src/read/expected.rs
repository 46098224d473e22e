//! What may be typed at a spot in a data pack's file.

use lootsmith_format::{Expected, Spot};

use super::conditions::CONDITIONS;
use super::functions::FUNCTIONS;
use super::keys::Vocabulary;
use super::numbers::PROVIDERS;
use super::tables::ENTRIES;
use crate::layout;
use crate::layout::Kind;

pub(crate) fn at(spot: &Spot<'_>) -> Expected {
    let file = layout::resource(spot.file).map(|resource| resource.kind);
    let (shared, vocabulary): (&str, &Vocabulary) = match (spot.under, file) {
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
    let kind = spot
        .texts
        .iter()
        .find(|member| matches!(member.key, "type" | "condition" | "function"))
        .map(|member| member.text.trim_start_matches("minecraft:"));
    let types = vocabulary.iter().map(|entry| entry.split_once(' ').unwrap_or((entry, "")));
    match spot.key {
        None => {
            let own =
                types.filter(|(name, _)| Some(*name) == kind).flat_map(|(_, keys)| keys.split_whitespace());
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
