//! All the answers that a written guide holds.

use std::collections::{BTreeMap, BTreeSet};

use lootsmith_core::support::parallel;
use lootsmith_core::{ItemId, TableId};
use serde::Serialize;

use crate::data::{
    Absences, CombatCurves, Craft, Grouping, ItemUnlock, LuckCurves, MissingFrom, Observed, PackOverview,
    Report, State, TableDetails, TestResult, Waits,
};

/// The odds of this many tables are in memory at the same time.
const TABLES_AT_ONCE: usize = 64;
/// The reason why an item does not drop takes a walk through the whole pack, so only this many items get theirs.
const MOST_ITEMS_WITH_REASONS: usize = 2000;

/// A JSON object. Each key is a topic, then `/` and an id if the topic needs one. Empty answers are left out.
pub fn all_answers(report: &Report<'_>, observed: Option<Observed>) -> serde_json::Result<String> {
    let model = &report.pack.model;
    let mut answers = Answers::default();
    let mut dropped = BTreeSet::new();
    let mut missing = BTreeMap::<ItemId, MissingFrom>::new();

    let tables: Vec<TableId> = report.scope.tables.iter().copied().collect();
    for chunk in tables.chunks(TABLES_AT_ONCE) {
        let results = parallel::map(chunk, |&table| {
            let mut odds = report.odds(table);
            let id = model.tables.name(table);
            let mut answers = Answers::default();
            answers.add(&format!("table/{id}"), &TableDetails::new(report, &odds))?;
            let unlocks = ItemUnlock::of_table(report, &odds);
            answers.add(&format!("unlocks/{id}"), &unlocks)?;
            answers.add(&format!("groups/{id}"), &Grouping::all(report, &odds))?;
            answers.add(&format!("waits/{id}"), &Waits::of_table(report, &odds))?;
            answers.add(&format!("luck/{id}"), &LuckCurves::new(report, table, &|| true))?;
            // No row names an item whose name a script computes.
            odds.missing.extend(unlocks.iter().map(|unlock| unlock.item_id));
            odds.missing.sort();
            odds.missing.dedup();
            Ok((odds, answers))
        });
        for result in results {
            let (odds, of_table) = result?;
            answers.members.push_str(&of_table.members);
            dropped.extend(odds.dropped_items().chain(odds.missing.iter().copied()));
            for item in &odds.missing {
                missing.entry(*item).or_default().add(report, &odds);
            }
        }
    }
    add_absences(&mut answers, report, missing)?;

    let overview = PackOverview { observed: observed.is_some(), ..PackOverview::new(report, dropped) };
    let crafted: Vec<_> =
        overview.crafted_items().into_iter().filter_map(|id| model.items.find(id)).collect();
    for (item, crafts) in crafted.iter().zip(Craft::of_items(report, &crafted)) {
        answers.add(&format!("crafts/{}", model.items.name(*item)), &crafts)?;
    }
    if !report.scope.is_public {
        answers.add("tests", &TestResult::all(report.pack))?;
        answers.add("combat", &CombatCurves::new(report.pack))?;
    }
    answers.add("observed", &observed.map(|observed| in_scope(report, observed)))?;
    answers.add("shared", &report.shared_rates.as_ref().map(|shared| shared.used(report)))?;
    answers.add("state", &State { pack: Some(overview), rejected: None, notes: Vec::new() })?;
    Ok(answers.into_json())
}

fn add_absences(
    answers: &mut Answers,
    report: &Report<'_>,
    missing: BTreeMap<ItemId, MissingFrom>,
) -> serde_json::Result<()> {
    let missing: Vec<_> = missing.into_iter().filter(|(_, tables)| !tables.is_empty()).enumerate().collect();
    let all = parallel::map(&missing, |(index, (item, tables))| {
        (*item, Absences::new(report, *item, tables, *index < MOST_ITEMS_WITH_REASONS))
    });
    for (item, absences) in all {
        answers.add(&format!("item/{}", report.pack.model.items.name(item)), &absences)?;
    }
    Ok(())
}

fn in_scope(report: &Report<'_>, mut observed: Observed) -> Observed {
    // A world may have events of a table that the pack no longer has.
    let is_shown = |id: &str| match report.pack.model.tables.find(id) {
        Some(table) => report.scope.tables.contains(&table),
        None => !report.scope.is_public,
    };
    observed.tables.retain(|table| is_shown(&table.table));
    if report.scope.is_public && !observed.notes.is_empty() {
        observed.notes =
            vec!["one world may be a copy of another, so some events may count twice".to_owned()];
    }
    observed
}

/// Each answer becomes text at once, which takes far less memory.
#[derive(Default)]
struct Answers {
    /// Each ends with a comma.
    members: String,
}

impl Answers {
    fn add(&mut self, key: &str, answer: &impl Serialize) -> serde_json::Result<()> {
        let json = serde_json::to_string(answer)?;
        if json != "null" && json != "[]" {
            self.members.push_str(&format!("{}:{json},", serde_json::to_string(key)?));
        }
        Ok(())
    }

    fn into_json(mut self) -> String {
        self.members.pop();
        self.members.insert(0, '{');
        self.members.push('}');
        self.members
    }
}
