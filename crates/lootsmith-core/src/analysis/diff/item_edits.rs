//! The edits to what patterns and `item(id)` read of an item. They can change an answer without moving any drop.

use std::collections::BTreeSet;

use lootsmith_diagnostics::wording::number;
use serde::Serialize;

use crate::model::{Item, Model};

#[derive(Serialize)]
pub struct ItemEdit {
    pub item: String,
    /// `rarity`, `type`, `tags` or `value`.
    pub key: &'static str,
    pub before: Setting,
    pub after: Setting,
    /// The edit in words, such as `rarity common → rare`.
    pub summary: String,
}

/// What an item has under one key.
#[derive(PartialEq, Serialize)]
#[serde(untagged)]
pub enum Setting {
    Text(Option<String>),
    Tags(BTreeSet<String>),
    Number(Option<f64>),
}

/// It leaves out the items that only one version has.
pub(super) fn item_edits(old: &Model, new: &Model) -> Vec<ItemEdit> {
    let mut edits = Vec::new();
    for (_, name, new_item) in new.items.iter() {
        let Some(old_item) = old.items.get(name) else { continue };
        for ((key, before), (_, after)) in settings(old_item).into_iter().zip(settings(new_item)) {
            // A data pack's tags show in the odds and recipes that use them. Most are not about loot at all.
            if before != after && new.minecraft.is_none() {
                let summary = format!("{key} {} → {}", before.describe(), after.describe());
                edits.push(ItemEdit { item: name.to_owned(), key, before, after, summary });
            }
        }
    }
    edits
}

fn settings(item: &Item) -> [(&'static str, Setting); 4] {
    [
        ("rarity", Setting::Text(item.rarity.clone())),
        ("type", Setting::Text(item.kind.clone())),
        ("tags", Setting::Tags(item.tags.iter().cloned().collect())),
        ("value", Setting::Number(item.value)),
    ]
}

impl Setting {
    fn describe(&self) -> String {
        match self {
            Self::Text(Some(text)) => text.clone(),
            Self::Number(Some(value)) => number(*value),
            Self::Tags(tags) if !tags.is_empty() => {
                Vec::from_iter(tags.iter().map(String::as_str)).join(", ")
            }
            Self::Text(None) | Self::Number(None) | Self::Tags(_) => "none".to_owned(),
        }
    }
}
