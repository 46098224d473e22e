//! For each item, the share of its drops that has each value of one property.
//!
//! ```text
//! share = mean count of the item with that value / mean count of the item
//! ```
//!
//! So a share stays the same if the item only drops more often, which the item's own line reports.

use std::collections::BTreeMap;

use crate::analysis::diff::side::Side;
use crate::model::{Horizon, PropertyValue};
use crate::odds::{Allowance, Method, Variant};

#[derive(Default)]
pub(super) struct TableShares {
    /// The items that drop.
    pub items: BTreeMap<String, ItemShares>,
    /// `None` if this version lacks the table or the property.
    pub method: Option<Method>,
}

#[derive(Default)]
pub(super) struct ItemShares {
    /// What is missing to 1 is the share that does not have the property.
    pub by_value: BTreeMap<PropertyValue, f64>,
    /// How far a share may be off.
    pub margin: f64,
}

impl TableShares {
    /// `None` if they are too large to compute. A sample would hide the small moves of rare values.
    pub fn compute(
        side: Side<'_>,
        table: &str,
        property: &str,
        horizon: Horizon,
        allowance: &Allowance,
    ) -> Option<Self> {
        let Some(question) = side.question(table) else { return Some(Self::default()) };
        let question = question.over(horizon).with_allowance(allowance);
        let answer = match side.model.properties.find(property) {
            Some(property) => question.variants(property).ok()?,
            None => question.odds().ok()?.map(|summary| {
                summary.items.iter().map(|&(item, rate)| (Variant { item, value: None }, rate.mean)).collect()
            }),
        };
        let mut totals = BTreeMap::new();
        for (variant, mean) in &answer.value {
            *totals.entry(variant.item).or_insert(0.0) += mean;
        }
        let mut items = BTreeMap::<String, ItemShares>::new();
        for (Variant { item, value }, mean) in answer.value {
            let total: f64 = totals[&item];
            let shares = items.entry(side.model.items.name(item).to_owned()).or_default();
            shares.by_value.extend(value.map(|value| (value, mean / total)));
            // The same margin as for an item's mean. Without the property, every share is exactly 0.
            if !shares.by_value.is_empty() {
                shares.margin = answer.error * 4.0 * total.max(1.0) / total;
            }
        }
        let has_property = side.model.properties.find(property).is_some();
        Some(Self { items, method: has_property.then_some(answer.method) })
    }
}
