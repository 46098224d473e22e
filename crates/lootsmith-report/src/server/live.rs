//! Answers a live page from the latest version of the pack.

use std::path::PathBuf;

use lootsmith_answers::loot::diff::{DiffAnswer, PackVersion};
use lootsmith_answers::scenario::{ScenarioOptions, grant_status, set_input};
use lootsmith_core::analysis::diff::Depth;
use lootsmith_core::model::find;
use lootsmith_core::odds::Allowance;
use lootsmith_core::{Model, Scenario};
use tokio::sync::watch;

use super::versions::Versions;
use crate::data::{
    CombatCurves, Craft, ItemSource, LuckCurves, PackOverview, PageAnswer, Report, Roll, State, TableDetails,
    TestResult, Topic, WaitCurves,
};
use crate::worlds::observed_tables;

/// JavaScript can read every whole number below this exactly.
const SEED_LIMIT: u64 = 1 << 53;

pub struct LiveOptions {
    /// The page's own controls are applied after these.
    pub scenario: ScenarioOptions,
    pub worlds: Vec<PathBuf>,
    /// Gets each warning about the worlds.
    pub on_note: fn(&str),
}

pub(super) struct LivePack {
    pub versions: watch::Receiver<Versions>,
    pub options: LiveOptions,
}

/// What the page sends with a topic.
#[derive(Default)]
pub(super) struct PageQuery {
    /// The table or the item, if the topic needs one.
    pub id: Option<String>,
    /// Each is `NAME=VALUE`.
    settings: Vec<String>,
    statuses: Vec<String>,
}

impl LivePack {
    /// The error is a message for the page's reader. Slow work may stop early when `is_wanted` returns false.
    pub fn answer(
        &self,
        topic: Topic,
        query: &PageQuery,
        is_wanted: &dyn Fn() -> bool,
    ) -> Result<PageAnswer, String> {
        let versions = self.versions.borrow().clone();
        // The state is the only topic that has an answer before the pack is free of errors.
        let report = self.report(&versions, query);
        let id = query.id.as_deref().unwrap_or_default();
        let table = |report: &Report<'_>| find(&report.pack.model.tables, "table", id);
        let item = |report: &Report<'_>| find(&report.pack.model.items, "item", id);

        Ok(match (topic, report) {
            (Topic::State, _) => PageAnswer::State(Box::new(self.state(&versions))),
            (_, Err(problem)) => return Err(problem),
            (Topic::Table, Ok(report)) => {
                PageAnswer::Table(Box::new(TableDetails::new(&report, table(&report)?)))
            }
            (Topic::Roll, Ok(report)) => {
                PageAnswer::Roll(Roll::new(&report, table(&report)?, rand::random_range(0..SEED_LIMIT)))
            }
            (Topic::Luck, Ok(report)) => {
                PageAnswer::Luck(LuckCurves::new(&report, table(&report)?, is_wanted))
            }
            (Topic::Waits, Ok(report)) => PageAnswer::Waits(WaitCurves::new(&report, table(&report)?)),
            (Topic::Sources, Ok(report)) => PageAnswer::Sources(ItemSource::all(&report, item(&report)?)),
            (Topic::Crafts, Ok(report)) => PageAnswer::Crafts(
                Craft::of_items(&report, &[item(&report)?]).into_iter().flatten().collect(),
            ),
            (Topic::Tests, Ok(report)) => PageAnswer::Tests(TestResult::all(report.pack)),
            (Topic::Combat, Ok(report)) => PageAnswer::Combat(CombatCurves::new(report.pack)),
            (Topic::Changes, Ok(report)) => PageAnswer::Changes(self.changes(&versions, &report, query)),
            (Topic::Observed, Ok(_)) => {
                let tables = observed_tables(&self.options.worlds, self.options.on_note);
                PageAnswer::Observed(tables.map_err(|error| error.to_string())?)
            }
        })
    }

    fn state(&self, versions: &Versions) -> State {
        let rejected = versions.rejected.as_deref().cloned();
        let mut state = State { revision: versions.revision, pack: None, rejected, notes: Vec::new() };
        if let Some(pack) = &versions.current {
            let partial = self.options.scenario.build_partial(&pack.model);
            state.notes = partial.notes();
            let overview = PackOverview::new(&Report::new(pack, partial.scenario));
            state.pack = Some(PackOverview { observed: !self.options.worlds.is_empty(), ..overview });
        }
        state
    }

    /// `None` if there is no earlier version, or if it does not accept the page's inputs.
    fn changes(
        &self,
        versions: &Versions,
        report: &Report<'_>,
        query: &PageQuery,
    ) -> Option<Box<DiffAnswer>> {
        let previous = versions.previous.as_ref()?;
        let previous_scenario = self.scenario(&previous.model, query).ok()?;
        let old = PackVersion { pack: previous, scenario: &previous_scenario };
        let new = PackVersion { pack: report.pack, scenario: &report.scenario };
        Some(Box::new(DiffAnswer::compute(old, new, Depth::Page, &Allowance::default())))
    }

    fn report<'a>(&self, versions: &'a Versions, query: &PageQuery) -> Result<Report<'a>, String> {
        let pack = versions.current.as_ref().ok_or("no version of the pack has been without errors yet")?;
        Ok(Report::new(pack, self.scenario(&pack.model, query)?))
    }

    fn scenario(&self, model: &Model, query: &PageQuery) -> Result<Scenario, String> {
        let mut scenario = self.options.scenario.build_partial(model).scenario;
        for setting in &query.settings {
            set_input(&mut scenario, model, setting)?;
        }
        for status in &query.statuses {
            grant_status(&mut scenario, model, status)?;
        }
        Ok(scenario)
    }
}

impl PageQuery {
    /// Reads the keys and values of a URL's query. `set` and `status` may be repeated.
    pub fn new(pairs: Vec<(String, String)>) -> Self {
        let mut query = Self::default();
        for (key, value) in pairs {
            match key.as_str() {
                "id" if query.id.is_none() => query.id = Some(value),
                "set" => query.settings.push(value),
                "status" => query.statuses.push(value),
                _ => {}
            }
        }
        query
    }
}
