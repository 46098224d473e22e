//! Answers a page's questions one by one, from the latest version of a pack.

mod query;
mod versions;

use std::collections::BTreeSet;

use lootsmith_answers::loot::diff::PackVersion;
use lootsmith_answers::scenario::ScenarioOptions;
use lootsmith_core::model::find;
use lootsmith_load::Loaded;
pub use query::PageQuery;
use query::Refusals;
use serde::Serialize;
pub use versions::{Edit, Versions};

use crate::data::{
    Changes, CombatCurves, Craft, Grouping, ItemDetails, ItemUnlock, LuckCurves, PackOverview, Report, Roll,
    Scope, State, TableDetails, TestResult, Waits,
};

#[derive(Default)]
pub struct LiveOptions {
    /// The page's own controls are applied after these.
    pub scenario: ScenarioOptions,
    /// As in [`Scope::new`].
    pub only: Vec<String>,
    pub has_worlds: bool,
}

pub struct LivePack<'a> {
    pub versions: &'a Versions,
    pub options: &'a LiveOptions,
}

impl LivePack<'_> {
    /// Gives JSON, or a message for the page's reader. Slow work may stop early when `is_wanted` returns false.
    pub fn answer(
        &self,
        topic: &str,
        query: &PageQuery,
        is_wanted: &dyn Fn() -> bool,
    ) -> Result<String, String> {
        if topic == "state" {
            return to_json(&self.state());
        }
        let pack =
            self.versions.current.as_ref().ok_or("no version of the pack has been without errors yet")?;
        let mut scenario = self.options.scenario.build_partial(&pack.model).scenario;
        let refusals = query.apply(&pack.model, &mut scenario);
        let report = &Report::new(pack, scenario, self.scope(pack));
        let id = query.id.as_deref().unwrap_or_default();
        let table = || find(&pack.model.tables, "table", id);
        let item = || find(&pack.model.items, "item", id);

        match topic {
            "refusals" => to_json(&refusals),
            "table" => to_json(&TableDetails::new(report, &report.odds(table()?))),
            "unlocks" => to_json(&ItemUnlock::of_table(report, &report.odds(table()?))),
            "groups" => to_json(&Grouping::all(report, &report.odds(table()?))),
            "waits" => to_json(&Waits::of_table(report, &report.odds(table()?))),
            "luck" => to_json(&LuckCurves::new(report, table()?, is_wanted)),
            "roll" => to_json(&Roll::new(report, table()?, query.seed)),
            "item" => to_json(&ItemDetails::new(report, item()?)),
            "crafts" => to_json(&Craft::of_items(report, &[item()?]).pop()),
            "tests" => to_json(&TestResult::all(pack)),
            "combat" => to_json(&CombatCurves::new(pack)),
            "changes" => to_json(&self.changes(report, query, &refusals)),
            _ => Err("there is no such topic".to_owned()),
        }
    }

    fn scope(&self, pack: &Loaded) -> Scope {
        Scope::new(&pack.model, &self.options.only, false)
    }

    /// The state is the only topic that has an answer before the pack is free of errors.
    fn state(&self) -> State {
        let rejected = self.versions.rejected.as_deref().cloned();
        let Some(pack) = &self.versions.current else {
            return State { pack: None, rejected, notes: Vec::new() };
        };
        let partial = self.options.scenario.build_partial(&pack.model);
        let scope = self.scope(pack);
        let mut notes = partial.notes();
        notes.extend(scope.problems.iter().map(|problem| format!("--only is left out: {problem}")));
        let overview = PackOverview::new(&Report::new(pack, partial.scenario, scope), BTreeSet::new());
        State { pack: Some(PackOverview { observed: self.options.has_worlds, ..overview }), rejected, notes }
    }

    /// `None` if there is no earlier version, or if it refuses an input that this one accepts.
    fn changes(&self, report: &Report<'_>, query: &PageQuery, refusals: &Refusals) -> Option<Changes> {
        let previous = self.versions.previous.as_ref()?;
        let mut previous_scenario = self.options.scenario.build_partial(&previous.model).scenario;
        // Both versions must have the same inputs, or the move of an input would pass for that of the edit.
        let refusals = query.without(refusals).apply(&previous.model, &mut previous_scenario);
        if refusals.keys().any(|name| previous.model.inputs.find(name).is_some()) {
            return None;
        }
        let old = PackVersion { pack: previous, scenario: &previous_scenario };
        let new = PackVersion { pack: report.pack, scenario: &report.scenario };
        Some(Changes::new(old, new, query.id.as_deref()))
    }
}

pub(crate) fn to_json(answer: &impl Serialize) -> Result<String, String> {
    serde_json::to_string(answer).map_err(|error| error.to_string())
}
