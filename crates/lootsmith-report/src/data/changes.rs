//! What the last edit changed.

use indexmap::IndexSet;
use lootsmith_answers::loot::diff::{DiffAnswer, PackVersion};
use lootsmith_core::analysis::diff::{Depth, Followers, SharedEdit};
use lootsmith_core::odds::{Allowance, Answer, Method, Question, Summary};
use serde::Serialize;

/// Besides the table in view.
const MOST_TABLES_WITH_OUTCOMES: usize = 12;
/// A smaller difference comes from rounding.
const ROUNDING: f64 = 1e-12;

#[derive(Serialize)]
pub struct Changes {
    #[serde(flatten)]
    answer: DiffAnswer,
    shared: Vec<SharedEdit>,
    outcomes: Vec<OutcomeChange>,
}

/// A move in the chance that an event drops nothing, or that it fails.
#[derive(Serialize)]
struct OutcomeChange {
    table: String,
    outcome: Outcome,
    before: f64,
    after: f64,
    method: Method,
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "lowercase")]
enum Outcome {
    Empty,
    Failure,
}

impl Changes {
    /// The table in view is compared even if it only follows a shared table.
    pub fn new(old: PackVersion<'_>, new: PackVersion<'_>, table_in_view: Option<&str>) -> Self {
        let allowance = Allowance::default();
        let followers = Followers::Named { except: table_in_view };
        let mut answer = DiffAnswer::compute(old, new, Depth::Page, followers, &allowance);

        let moved: IndexSet<_> = answer.diff.changes.iter().map(|change| change.table.as_str()).collect();
        let is_wanted = |index, table| index < MOST_TABLES_WITH_OUTCOMES || table_in_view == Some(table);
        let mut outcomes = Vec::new();
        for (_, table) in moved.into_iter().enumerate().filter(|(index, table)| is_wanted(*index, *table)) {
            if let [Some(before), Some(after)] = [old, new].map(|version| odds(version, table, &allowance)) {
                outcomes.extend(OutcomeChange::list(table, &before, &after));
            }
        }
        Self { shared: std::mem::take(&mut answer.diff.shared), answer, outcomes }
    }
}

impl OutcomeChange {
    fn list(table: &str, before: &Answer<Summary>, after: &Answer<Summary>) -> Vec<Self> {
        let method = before.method.max(after.method);
        let change =
            |outcome, before, after| Self { table: table.to_owned(), outcome, before, after, method };
        let mut list = vec![
            change(Outcome::Failure, before.value.failure, after.value.failure),
            change(Outcome::Empty, before.value.empty, after.value.empty),
        ];
        list.retain(|change| (change.before - change.after).abs() > before.error + after.error + ROUNDING);
        list
    }
}

fn odds(version: PackVersion<'_>, table: &str, allowance: &Allowance) -> Option<Answer<Summary>> {
    let table = version.pack.model.tables.find(table)?;
    Question::new(version.pack.calculator(), table, version.scenario).with_allowance(allowance).odds().ok()
}
