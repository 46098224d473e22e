//! Whether the recipes for an item are open, and what they cost.

use lootsmith_answers::loot::why::Cost;
use lootsmith_core::ItemId;
use lootsmith_core::analysis::routes::{CraftRoute, Router};
use lootsmith_core::odds::Allowance;
use serde::Serialize;

use super::caveats::PlacedCaveat;
use super::report::Report;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Craft {
    #[serde(skip_serializing_if = "Option::is_none")]
    blocker: Option<Blocker>,
    /// For one of the item.
    #[serde(skip_serializing_if = "Option::is_none")]
    cost: Option<Cost>,
    #[serde(skip_serializing_if = "Option::is_none")]
    no_cost: Option<String>,
    /// What else a reader must know about the cost.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    notes: Vec<Note>,
}

#[derive(Serialize)]
struct Blocker {
    verdict: &'static str,
    /// A public guide has neither of these.
    reason: Option<String>,
    place: Option<String>,
}

#[derive(Serialize)]
struct Note {
    message: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    place: Option<String>,
}

impl Craft {
    /// For each item, an entry for each of its recipes, in the order of their definition.
    pub fn of_items(report: &Report<'_>, items: &[ItemId]) -> Vec<Vec<Self>> {
        if items.is_empty() {
            return Vec::new();
        }
        let allowance = Allowance::default();
        let router = Router::new(report.pack.calculator(), &report.scenario, &allowance);
        let crafting = router.crafting(items);
        let of_item =
            |item: &ItemId| crafting.routes(*item).iter().map(|route| Self::new(report, route)).collect();
        items.iter().map(of_item).collect()
    }

    fn new(report: &Report<'_>, route: &CraftRoute<'_>) -> Self {
        let model = &report.pack.model;
        let is_public = report.scope.is_public;
        let has_hidden_table = route
            .cost
            .iter()
            .flat_map(|cost| &cost.tables)
            .any(|source| !report.scope.tables.contains(&source.table));
        let known_cost = route.cost.as_ref().ok().filter(|_| !(is_public && has_hidden_table));
        let cost = known_cost.map(|cost| Cost::new(model, cost));
        let mut notes = Vec::new();
        for remark in cost.iter().flat_map(|cost| &cost.remarks) {
            notes.push(Note { message: format!("the cost {remark}"), place: None });
        }
        for source in known_cost.iter().flat_map(|cost| &cost.tables) {
            // The remarks already say where the long run is left out.
            let caveats =
                report.caveats(source.table, None).iter().filter(|caveat| !caveat.is_about_long_run());
            for PlacedCaveat { message, place, .. } in PlacedCaveat::list(report, caveats) {
                notes
                    .push(Note { message: format!("{}: {message}", model.tables.name(source.table)), place });
            }
        }
        let blocker = route.blocker.as_ref().map(|blocker| Blocker {
            verdict: blocker.cause.verdict(),
            reason: (!is_public).then(|| blocker.reason.clone()),
            place: report.place(blocker.origin),
        });
        Self { blocker, cost, no_cost: route.why_no_cost(model).filter(|_| !is_public), notes }
    }
}
