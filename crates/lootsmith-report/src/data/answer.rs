//! The topics that the page asks about, and the answers that a written page holds.

use indexmap::IndexMap;
use lootsmith_answers::loot::diff::DiffAnswer;
use lootsmith_core::TableId;
use lootsmith_core::support::parallel;
use serde::Serialize;

use super::combat::CombatCurves;
use super::crafts::Craft;
use super::curves::{LuckCurves, WaitCurves};
use super::observed::ObservedTable;
use super::overview::{PackOverview, State};
use super::report::Report;
use super::roll::Roll;
use super::sources::ItemSource;
use super::table::TableDetails;
use super::test_results::TestResult;

#[derive(Clone, Copy)]
pub enum Topic {
    State,
    Table,
    Luck,
    Waits,
    Sources,
    Crafts,
    Roll,
    Changes,
    Tests,
    Combat,
    Observed,
}

/// The answer about one [`Topic`].
#[derive(Serialize)]
#[serde(untagged)]
pub enum PageAnswer {
    State(Box<State>),
    Table(Box<TableDetails>),
    Luck(Option<LuckCurves>),
    Waits(Option<WaitCurves>),
    Sources(Vec<ItemSource>),
    Crafts(Vec<Craft>),
    Roll(Roll),
    Changes(Option<Box<DiffAnswer>>),
    Tests(Vec<TestResult>),
    Combat(Option<CombatCurves>),
    Observed(Vec<ObservedTable>),
}

impl Topic {
    pub const ALL: [Self; 11] = [
        Self::State,
        Self::Table,
        Self::Luck,
        Self::Waits,
        Self::Sources,
        Self::Crafts,
        Self::Roll,
        Self::Changes,
        Self::Tests,
        Self::Combat,
        Self::Observed,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::State => "state",
            Self::Table => "table",
            Self::Luck => "luck",
            Self::Waits => "waits",
            Self::Sources => "sources",
            Self::Crafts => "crafts",
            Self::Roll => "roll",
            Self::Changes => "changes",
            Self::Tests => "tests",
            Self::Combat => "combat",
            Self::Observed => "observed",
        }
    }

    fn key(self, id: &str) -> String {
        format!("{}/{id}", self.name())
    }
}

/// Each key is a topic's name, then `/` and an id if the topic needs one. Answers that are `None` are left out.
pub fn all_answers(
    report: &Report<'_>,
    observed: Option<Vec<ObservedTable>>,
) -> IndexMap<String, PageAnswer> {
    let model = &report.pack.model;
    let mut answers = IndexMap::new();

    let tables: Vec<_> = model.tables.ids().collect();
    for of_one_table in parallel::map(&tables, |table| table_answers(report, *table)) {
        answers.extend(of_one_table);
    }
    for (item, id, _) in model.items.iter() {
        answers.insert(Topic::Sources.key(id), PageAnswer::Sources(ItemSource::all(report, item)));
    }
    let items: Vec<_> = model.items.ids().collect();
    for (id, crafts) in model.items.names().zip(Craft::of_items(report, &items)) {
        if !crafts.is_empty() {
            answers.insert(Topic::Crafts.key(id), PageAnswer::Crafts(crafts));
        }
    }
    answers.insert(Topic::Tests.name().to_owned(), PageAnswer::Tests(TestResult::all(report.pack)));
    if let Some(combat) = CombatCurves::new(report.pack) {
        answers.insert(Topic::Combat.name().to_owned(), PageAnswer::Combat(Some(combat)));
    }

    let overview = PackOverview { observed: observed.is_some(), ..PackOverview::new(report) };
    let state = State { revision: 0, pack: Some(overview), rejected: None, notes: Vec::new() };
    answers.insert(Topic::Observed.name().to_owned(), PageAnswer::Observed(observed.unwrap_or_default()));
    answers.insert(Topic::State.name().to_owned(), PageAnswer::State(Box::new(state)));
    answers
}

fn table_answers(report: &Report<'_>, table: TableId) -> IndexMap<String, PageAnswer> {
    let id = report.pack.model.tables.name(table);
    let mut answers = IndexMap::new();
    answers.insert(Topic::Table.key(id), PageAnswer::Table(Box::new(TableDetails::new(report, table))));
    if let Some(curves) = LuckCurves::new(report, table, &|| true) {
        answers.insert(Topic::Luck.key(id), PageAnswer::Luck(Some(curves)));
    }
    if let Some(curves) = WaitCurves::new(report, table) {
        answers.insert(Topic::Waits.key(id), PageAnswer::Waits(Some(curves)));
    }
    answers
}
