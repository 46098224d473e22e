//! What changed between two versions of a pack. Tables and items are matched by id.

mod comparison;
mod fingerprint;
mod side;

use std::collections::BTreeSet;

use serde::Serialize;

pub use comparison::Comparison;
pub use side::Side;

use super::recipes::{RecipeChange, recipe_changes};
use crate::model::{Fault, Horizon};
use crate::odds::Effort;
use crate::support::parallel;
use fingerprint::Fingerprints;
use side::TableOdds;

/// The numbers of events in a row over which a drop that runs out is compared.
const EVENT_COUNTS: [u64; 4] = [10, 100, 1000, 10_000];

#[derive(Default, Serialize)]
pub struct Diff {
    pub changes: Vec<Change>,
    pub recipes: Vec<RecipeChange>,
    /// Tables that were edited, but whose odds are the same in this scenario.
    pub unmoved: Vec<String>,
    /// Tables whose odds are too large to compare.
    pub unanswered: Vec<String>,
    /// Ways in which an event of a changed table can fail in the new version.
    #[serde(skip)]
    pub faults: Vec<Fault>,
}

#[derive(Serialize)]
pub struct Change {
    pub table: String,
    pub item: String,
    /// The first event.
    #[serde(flatten)]
    pub fresh: Comparison,
    /// Given if pity or statuses make it differ from the first event.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub long_run: Option<Comparison>,
    /// Given if nothing else shows the change, as for the pity of a row that drops once.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub within: Option<FirstEvents>,
}

#[derive(Clone, Copy, Serialize)]
pub struct FirstEvents {
    pub events: u64,
    #[serde(flatten)]
    pub comparison: Comparison,
}

pub fn diff(old: Side<'_>, new: Side<'_>, effort: Effort) -> Diff {
    let tables = affected_tables(old, new);
    // Each version of each table is a job of its own, so even one edited table uses two cores.
    let jobs: Vec<_> =
        tables.iter().flat_map(|table| [old, new].map(|side| OddsJob { table, side })).collect();
    let results = parallel::map(&jobs, |job| job.run(effort));

    let mut diff = Diff { recipes: recipe_changes(old.model, new.model), ..Diff::default() };
    for (table, results) in tables.iter().zip(results.chunks(2)) {
        let [Some(before), Some(after)] = results else {
            diff.unanswered.push(table.name.to_owned());
            continue;
        };
        let first_event = OddsPair { before: &before.first_event, after: &after.first_event };
        let long_run = match (&before.long_run, &after.long_run) {
            (Some(before), Some(after)) => Some(OddsPair { before, after }),
            _ => None,
        };

        let known_changes = diff.changes.len();
        let is_answered = !table.evolves || long_run.is_some();
        if is_answered {
            diff.add_faults(&first_event.after.faults);
            diff.add_changes(table.name, first_event, long_run);
        } else {
            diff.unanswered.push(table.name.to_owned());
        }
        if old.has_pity_and_once(table.name) || new.has_pity_and_once(table.name) {
            diff.add_changes_in_first_events(table.name, first_event, [old, new], effort);
        }
        if table.is_edited && is_answered && diff.changes.len() == known_changes {
            diff.unmoved.push(table.name.to_owned());
        }
    }
    diff
}

impl Diff {
    /// Whether there is nothing to report.
    pub fn is_empty(&self) -> bool {
        self.changes.is_empty()
            && self.recipes.is_empty()
            && self.unmoved.is_empty()
            && self.unanswered.is_empty()
    }

    fn add_faults(&mut self, faults: &[Fault]) {
        for fault in faults {
            if !self.faults.contains(fault) {
                self.faults.push(fault.clone());
            }
        }
    }

    fn add_changes(&mut self, table: &str, first_event: OddsPair<'_>, long_run: Option<OddsPair<'_>>) {
        let mut items: BTreeSet<&String> = first_event.items().collect();
        if let Some(long_run) = long_run {
            items.extend(long_run.items());
        }
        for item in items {
            let fresh = first_event.compare(item);
            let long_run = long_run.map(|odds| odds.compare(item)).filter(|later| later.differs_from(&fresh));
            if fresh.differs() || long_run.is_some_and(|later| later.differs()) {
                self.changes.push(Change {
                    table: table.to_owned(),
                    item: item.clone(),
                    fresh,
                    long_run,
                    within: None,
                });
            }
        }
    }

    /// Adds the items that have no change yet, each with the smallest number of events that shows one.
    fn add_changes_in_first_events(
        &mut self,
        table: &str,
        first_event: OddsPair<'_>,
        sides: [Side<'_>; 2],
        effort: Effort,
    ) {
        for events in EVENT_COUNTS {
            let results = parallel::map(&sides, |side| side.odds(table, Horizon::Within(events), effort));
            let [Some(before), Some(after)] = &results[..] else { return };
            let odds = OddsPair { before, after };
            for item in odds.items() {
                let comparison = odds.compare(item);
                if comparison.chance_differs() && !self.has_change(table, item) {
                    self.changes.push(Change {
                        table: table.to_owned(),
                        item: item.clone(),
                        fresh: first_event.compare(item),
                        long_run: None,
                        within: Some(FirstEvents { events, comparison }),
                    });
                }
            }
        }
    }

    fn has_change(&self, table: &str, item: &str) -> bool {
        self.changes.iter().any(|change| change.table == table && change.item == item)
    }
}

/// A table whose odds may differ between the versions.
struct AffectedTable<'a> {
    name: &'a str,
    /// False if only something outside the table changed, such as a status.
    is_edited: bool,
    /// Whether its long run may differ from its first event, in either version.
    evolves: bool,
}

fn affected_tables<'a>(old: Side<'a>, new: Side<'a>) -> Vec<AffectedTable<'a>> {
    let mut old_fingerprints = Fingerprints::new(old.model);
    let mut new_fingerprints = Fingerprints::new(new.model);
    let shared_content_differs = old_fingerprints.shared_content != new_fingerprints.shared_content;
    let items_differ = !old.model.items.names().eq(new.model.items.names());
    let removed_tables = old.model.tables.names().filter(|name| new.model.tables.find(name).is_none());

    let mut tables = Vec::new();
    for name in new.model.tables.names().chain(removed_tables) {
        let old_fingerprint = old.model.tables.find(name).map(|id| old_fingerprints.table(id));
        let new_fingerprint = new.model.tables.find(name).map(|id| new_fingerprints.table(id));
        let is_edited = old_fingerprint != new_fingerprint;
        if is_edited || shared_content_differs || (items_differ && new.may_compute_item_ids(name)) {
            tables.push(AffectedTable { name, is_edited, evolves: old.evolves(name) || new.evolves(name) });
        }
    }
    tables
}

struct OddsJob<'a> {
    table: &'a AffectedTable<'a>,
    side: Side<'a>,
}

struct JobResult {
    first_event: TableOdds,
    /// `None` if the table does not evolve, or if its long run is too large to compute.
    long_run: Option<TableOdds>,
}

impl OddsJob<'_> {
    fn run(&self, effort: Effort) -> Option<JobResult> {
        let odds = |horizon| self.side.odds(self.table.name, horizon, effort);
        let first_event = odds(Horizon::Event)?;
        let long_run = if self.table.evolves { odds(Horizon::LongRun) } else { None };
        Some(JobResult { first_event, long_run })
    }
}

/// The odds of one table in both versions.
#[derive(Clone, Copy)]
struct OddsPair<'a> {
    before: &'a TableOdds,
    after: &'a TableOdds,
}

impl<'a> OddsPair<'a> {
    /// An item that is in both versions comes twice.
    fn items(self) -> impl Iterator<Item = &'a String> {
        self.before.items.keys().chain(self.after.items.keys())
    }

    fn compare(self, item: &str) -> Comparison {
        Comparison {
            before: self.before.items.get(item).copied().unwrap_or_default(),
            after: self.after.items.get(item).copied().unwrap_or_default(),
            method: self.before.method.max(self.after.method),
            error: self.before.error + self.after.error,
        }
    }
}
