//! The tables that drop an item, and those that could but do not.

use lootsmith_core::analysis::routes::{TableWithout, blockers};
use lootsmith_core::model::Reach;
use lootsmith_core::support::parallel;
use lootsmith_core::{ItemId, TableId};
use serde::Serialize;

use super::odds::Odds;
use super::report::{Report, TableOdds};
use super::unlocks::ItemUnlock;
use super::waits::Waits;

/// For one item.
const MOST_ABSENCES: usize = 8;
/// For one item and table.
const MOST_REASONS: usize = 3;

#[derive(Serialize)]
pub struct ItemDetails {
    /// A written guide holds only [`Absences`]. Its page finds the sources in the answers about tables.
    sources: Vec<Source>,
    #[serde(flatten)]
    absences: Absences,
}

#[derive(Serialize)]
struct Source {
    odds: Odds,
    waits: Option<Waits>,
}

/// The events whose odds lack an item that their rows name, or that their scripts can give.
#[derive(Clone, Default)]
pub struct MissingFrom {
    first: Vec<TableWithout>,
    count: usize,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Absences {
    absences: Vec<Absence>,
    more_absences: usize,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Absence {
    table: String,
    /// If not, the odds are sampled or too large, and the item may drop after all.
    is_certain: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    unlock: Option<ItemUnlock>,
    /// What `why` says. A public guide has none.
    reasons: Vec<Reason>,
}

#[derive(Serialize)]
struct Reason {
    message: String,
    place: Option<String>,
}

impl ItemDetails {
    pub fn new(report: &Report<'_>, item: ItemId) -> Self {
        let tables: Vec<_> = report.scope.tables.iter().copied().collect();
        let found = parallel::map(&tables, |&table| {
            let odds = may_drop(report, table, item).then(|| report.odds(table))?;
            let source = odds.drops(item).then(|| Source {
                odds: Odds::new(report, &odds, Some(item)),
                waits: Waits::of_item(report, &odds, item),
            });
            let is_unlocked_by_script = || {
                odds.computes_names
                    && source.is_none()
                    && report.scope.events.contains(&table)
                    && odds.is_complete()
                    && ItemUnlock::of_item(report, table, item).is_some()
            };
            let is_missing = odds.missing.contains(&item) || is_unlocked_by_script();
            Some((source, is_missing.then(|| table_without(&odds))))
        });
        let mut sources = Vec::new();
        let mut missing_from = MissingFrom::default();
        for (source, without) in found.into_iter().flatten() {
            sources.extend(source);
            if let Some(without) = without {
                missing_from.add_table(report, without);
            }
        }
        Self { sources, absences: Absences::new(report, item, &missing_from, true) }
    }
}

impl MissingFrom {
    pub fn add(&mut self, report: &Report<'_>, odds: &TableOdds) {
        self.add_table(report, table_without(odds));
    }

    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    fn add_table(&mut self, report: &Report<'_>, without: TableWithout) {
        if !report.scope.events.contains(&without.table) {
            return;
        }
        self.count += 1;
        if self.first.len() < MOST_ABSENCES {
            self.first.push(without);
        }
    }
}

impl Absences {
    /// Finding the reasons takes a walk through the whole pack.
    pub fn new(report: &Report<'_>, item: ItemId, missing_from: &MissingFrom, has_reasons: bool) -> Self {
        let tables = &missing_from.first;
        let mut all_blockers = Vec::new();
        if has_reasons && !report.scope.is_public && !tables.is_empty() {
            all_blockers = blockers(&report.pack.model, &report.scenario, item, tables);
        }
        let mut absences = Vec::new();
        for (index, &TableWithout { table, is_complete }) in tables.iter().enumerate() {
            let blockers = all_blockers.get(index).into_iter().flatten().take(MOST_REASONS);
            let reasons = blockers.map(|blocker| Reason {
                message: blocker.reason.clone(),
                place: report.place(blocker.origin),
            });
            absences.push(Absence {
                table: report.table_name(table),
                is_certain: is_complete,
                unlock: if is_complete { ItemUnlock::of_item(report, table, item) } else { None },
                reasons: reasons.collect(),
            });
        }
        Self { absences, more_absences: missing_from.count - tables.len() }
    }
}

fn table_without(odds: &TableOdds) -> TableWithout {
    TableWithout { table: odds.table, is_complete: odds.is_complete() }
}

/// Judged without computing any odds. A hook can change a stack into any item.
fn may_drop(report: &Report<'_>, table: TableId, item: ItemId) -> bool {
    let model = &report.pack.model;
    let reach = Reach::of(model, [table]);
    reach.may_drop(item)
        || reach.has_hooks
        || model.statuses.iter().any(|(_, _, status)| status.hook.is_some())
}
