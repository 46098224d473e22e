//! The tables that drop an item.

use lootsmith_answers::loot::CustomItemRate;
use lootsmith_core::model::Reach;
use lootsmith_core::odds::{Answer, Method, Rate, Summary};
use lootsmith_core::{ItemId, TableId};
use serde::Serialize;

use super::caveats::PlacedCaveat;
use super::report::Report;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct ItemSource {
    table: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    fresh: Option<ItemOdds>,
    #[serde(skip_serializing_if = "Option::is_none")]
    long_run: Option<ItemOdds>,
    /// Most tables have none, and a large pack has thousands of sources.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    caveats: Vec<PlacedCaveat>,
    /// The item's named and custom forms.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    variants: Vec<CustomItemRate>,
}

#[derive(Serialize)]
struct ItemOdds {
    #[serde(flatten)]
    rate: Rate,
    method: Method,
    /// The chance that the table's event fails.
    failure: f64,
}

impl ItemSource {
    /// The tables that drop the item, or that would drop it with other inputs.
    pub fn all(report: &Report<'_>, item: ItemId) -> Vec<Self> {
        let tables = report.possible_sources(item);
        report.prepare_odds(tables);
        tables.iter().filter_map(|table| Self::new(report, item, *table)).collect()
    }

    fn new(report: &Report<'_>, item: ItemId, table: TableId) -> Option<Self> {
        let model = &report.pack.model;
        let odds = report.odds(table);
        let fresh = odds.fresh.as_ref().map(|answer| ItemOdds::new(answer, item));
        let long_run = odds.long_run.as_ref().map(|answer| ItemOdds::new(answer, item));

        // A script that computes its ids could drop anything. That alone does not make its table a source.
        let drops = fresh.iter().chain(&long_run).any(|odds| odds.rate.chance > 0.0);
        let is_source = drops || fresh.is_none() || Reach::of(model, [table]).items.contains(&item);
        if !is_source {
            return None;
        }
        let caveats = PlacedCaveat::all(report, table);
        Some(Self {
            table: model.tables.name(table).to_owned(),
            fresh,
            long_run,
            caveats,
            variants: report.custom_items(table, |custom| custom.item == item),
        })
    }
}

impl ItemOdds {
    fn new(answer: &Answer<Summary>, item: ItemId) -> Self {
        Self { rate: answer.value.rate(item), method: answer.method, failure: answer.value.failure }
    }
}
