//! One table: its odds and its rows.

use lootsmith_core::analysis::row_tree::RowTree;
use lootsmith_core::odds::Method;
use serde::Serialize;

use super::odds::Odds;
use super::report::{Report, TableOdds};
use super::rows::RowDetails;
use super::unlocks::listed_missing_items;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct TableDetails {
    #[serde(flatten)]
    odds: Odds,
    /// The first of the items that the rows name, and that the odds lack.
    missing: Vec<String>,
    more_missing: usize,
    /// Whether items that no row names may have an unlock.
    computes_names: bool,
    /// `None` in a public guide.
    #[serde(flatten)]
    definition: Option<Definition>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Definition {
    place: Option<String>,
    rows: RowDetails,
    #[serde(skip_serializing_if = "Option::is_none")]
    rows_method: Option<Method>,
    /// Whether the table is made for `with`, so that its rows' chances are for one stack.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    per_stack: bool,
    /// The places outside the tables that roll this one, in words.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    used_by: Vec<String>,
}

impl TableDetails {
    pub fn new(report: &Report<'_>, odds: &TableOdds) -> Self {
        let missing = listed_missing_items(report, odds);
        Self {
            odds: Odds::new(report, odds, None),
            missing: missing.iter().map(|item| report.item_name(*item)).collect(),
            more_missing: odds.missing.len() - missing.len(),
            computes_names: odds.computes_names,
            definition: (!report.scope.is_public).then(|| Definition::new(report, odds)),
        }
    }
}

impl Definition {
    fn new(report: &Report<'_>, odds: &TableOdds) -> Self {
        let model = &report.pack.model;
        let tree = RowTree::of(&report.question(odds.table));
        let uses = model.uses_of(odds.table);
        let used_by =
            uses.filter_map(|found| Some(format!("{} {}", found.kind, report.place(found.origin)?)));
        Self {
            place: report.place(model.tables[odds.table].origin),
            rows: RowDetails::of_root(model, &tree.root),
            rows_method: tree.method,
            per_stack: tree.is_per_stack,
            used_by: used_by.collect(),
        }
    }
}
