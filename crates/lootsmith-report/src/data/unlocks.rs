//! What makes a table drop the items that its odds lack.

use lootsmith_core::analysis::unlocks::{Unlock, UnlockSearch, find_unlocks};
use lootsmith_core::model::Id;
use lootsmith_core::odds::{Method, Rate};
use lootsmith_core::{ItemId, TableId};
use serde::Serialize;

use super::report::{Report, TableOdds};

/// How many missing items a table's view lists: usually, and in the largest guides.
const MOST_MISSING_ITEMS: usize = 500;
const FEWEST_MISSING_ITEMS: usize = 12;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct ItemUnlock {
    item: String,
    #[serde(skip)]
    pub item_id: ItemId,
    conditions: Vec<String>,
    #[serde(flatten)]
    rate: Rate,
    method: Method,
    /// Whether later events have the same rate.
    is_steady: bool,
}

impl ItemUnlock {
    /// Empty unless the odds show that the missing items really do not drop.
    pub fn of_table(report: &Report<'_>, odds: &TableOdds) -> Vec<Self> {
        let items = listed_missing_items(report, odds);
        if (items.is_empty() && !odds.computes_names) || !odds.is_complete() {
            return Vec::new();
        }
        let is_unnamed =
            |item| odds.computes_names && !odds.drops(item) && odds.missing.binary_search(&item).is_err();
        let is_wanted = |item| items.binary_search(&item).is_ok() || is_unnamed(item);
        let enough = if odds.computes_names { usize::MAX } else { items.len() };
        let unlocks = search(report, odds.table, &is_wanted, enough);
        let list = unlocks.iter().map(|unlock| Self::new(report, unlock)).collect();
        if items.len() == odds.missing.len() {
            report.unlocks[odds.table.index()].get_or_init(|| unlocks);
        }
        list
    }

    pub(super) fn of_item(report: &Report<'_>, table: TableId, item: ItemId) -> Option<Self> {
        let pick = |unlocks: &[Unlock]| {
            unlocks.iter().find(|unlock| unlock.item == item).map(|unlock| Self::new(report, unlock))
        };
        match report.unlocks[table.index()].get() {
            Some(known) => pick(known),
            None => pick(&search(report, table, &|other| other == item, 1)),
        }
    }

    fn new(report: &Report<'_>, unlock: &Unlock) -> Self {
        Self {
            item: report.item_name(unlock.item),
            item_id: unlock.item,
            conditions: unlock.conditions.to_vec(),
            rate: unlock.rate,
            method: unlock.method,
            is_steady: unlock.is_steady,
        }
    }
}

fn search(
    report: &Report<'_>,
    table: TableId,
    is_wanted: &dyn Fn(ItemId) -> bool,
    enough: usize,
) -> Vec<Unlock> {
    // A timed patch may be a surprise that players must not read about.
    let tries_other_times = !report.scope.is_public;
    find_unlocks(&report.question(table), UnlockSearch { is_wanted, enough, tries_other_times })
}

pub(super) fn listed_missing_items<'a>(report: &Report<'_>, odds: &'a TableOdds) -> &'a [ItemId] {
    let most = report.most_entries(MOST_MISSING_ITEMS, FEWEST_MISSING_ITEMS);
    &odds.missing[..odds.missing.len().min(most)]
}
