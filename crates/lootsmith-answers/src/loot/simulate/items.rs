//! What a simulation saw of each item, and what that was worth.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use indexmap::IndexMap;
use lootsmith_core::model::Id;
use lootsmith_core::odds::Summary;
use lootsmith_core::simulate::Tally;
use lootsmith_core::{ItemId, Model};
use serde::Serialize;

use super::observed::{Computed, Observed};

#[derive(Serialize)]
pub struct ObservedItem {
    #[serde(skip)]
    pub item: ItemId,
    #[serde(flatten)]
    pub observed: Observed,
}

/// What the drops of one event were worth.
#[derive(Serialize)]
pub struct ObservedValue {
    pub mean: f64,
    pub computed: Option<f64>,
}

/// The most frequent item comes first. An item that can drop but never did is also listed.
pub(super) fn observed_items(
    model: &Model,
    tally: &Tally,
    computed: Option<&Computed<Summary>>,
) -> IndexMap<String, ObservedItem> {
    let mut items: BTreeSet<ItemId> = tally.dropped().map(|(item, _)| item).collect();
    if let Some(computed) = computed {
        items.extend(computed.per_event.value.items.iter().map(|(item, _)| *item));
    }
    let mut by_id = IndexMap::new();
    for item in items {
        let observed = Observed::new(tally, &tally.items[item.index()], computed, |odds| odds.rate(item));
        by_id.insert(model.items.name(item).to_owned(), ObservedItem { item, observed });
    }
    by_id.sort_by_cached_key(|_, item| Reverse(item.observed.hits));
    by_id
}

impl ObservedValue {
    /// `None` if no item of the pack has a value.
    pub(super) fn new(model: &Model, tally: &Tally, computed: Option<&Summary>) -> Option<Self> {
        let mut total = 0.0;
        for (item, counted) in tally.dropped() {
            total += counted.total as f64 * model.items[item].value.unwrap_or(0.0);
        }
        model.has_item_values().then(|| Self {
            mean: total / tally.events as f64,
            computed: computed.and_then(|summary| summary.mean_value(model)),
        })
    }
}
