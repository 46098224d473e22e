//! Finds the tables that an edit reaches, without computing any odds. It may find too many, but never too few.
//!
//! An edit reaches a table through its rows, the tables that it rolls, the functions, values and inputs that its code
//! uses, the statuses that can affect it, and the worth of its items. Patches are already part of the rows.

mod fingerprint;
mod minecraft;
mod statuses;

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};

use super::side::Side;
use crate::model::{Id, ItemId, Model, Reach, Row};
use fingerprint::{Fingerprints, PlacedRow};

pub struct Edit<'a> {
    /// In the order of the new version. Removed tables come last.
    pub tables: Vec<ReachedTable<'a>>,
    /// Tables that are not reached, but whose failures are reported. The released exit status of `diff` depends on
    /// them: in a pack where a status has a hook, it covers every table once an id is added or removed.
    pub(super) checked_for_faults: Vec<&'a str>,
    /// For the old and the new version, by table: the rows that the other version lacks.
    rows: [FxHashMap<&'a str, Vec<&'a Row>>; 2],
    models: [&'a Model; 2],
}

/// A table whose odds may differ between the versions, at some inputs or for some player.
pub struct ReachedTable<'a> {
    pub name: &'a str,
    /// Whether it differs, or rolls a table that differs.
    pub is_edited: bool,
    /// The edited statuses that can affect it.
    pub statuses: BTreeSet<&'a str>,
    /// Whether it may drop an item whose `value` was edited.
    pub has_revalued_item: bool,
}

/// What a table uses in one version.
pub(super) struct Usage<'a> {
    /// It includes the hooks of statuses. It is empty if this version lacks the table.
    pub reach: Reach,
    /// The rows of the reached tables that the other version lacks.
    pub edited_rows: Vec<&'a Row>,
}

impl<'a> Edit<'a> {
    pub fn between(old: Side<'a>, new: Side<'a>) -> Self {
        let models = [&**old.model, &**new.model];
        let mut fingerprints = [old, new].map(Fingerprints::new);
        let removed = old.model.tables.names().filter(|name| new.model.tables.find(name).is_none());
        let names: Vec<_> = new.model.tables.names().chain(removed).collect();

        let mut edit =
            Self { tables: Vec::new(), checked_for_faults: Vec::new(), rows: Default::default(), models };
        let mut edited_tables = FxHashSet::default();
        for &name in &names {
            let tables = models.map(|model| model.tables.get(name));
            let [before, after] =
                [0, 1].map(|side| tables[side].map(|table| fingerprints[side].table(table)));
            if before != after {
                edited_tables.insert(name);
                let [before, after] = [0, 1]
                    .map(|side| tables[side].map_or(Vec::new(), |table| fingerprints[side].rows(table)));
                edit.rows[0].insert(name, rows_only_in(&before, &after));
                edit.rows[1].insert(name, rows_only_in(&after, &before));
            }
        }
        add_tables_that_roll(new.model, &mut edited_tables);

        let edited_statuses = statuses::edited(models, &fingerprints, &edited_tables);
        let mut moved_statuses: BTreeSet<_> = new.model.statuses.names().collect();
        moved_statuses.retain(|status| statuses::events_differ(models, status));
        let ids_differ = !old.model.items.names().eq(new.model.items.names())
            || !old.model.statuses.names().eq(new.model.statuses.names());
        let has_status_hooks = new.model.statuses.iter().any(|(_, _, status)| status.hook.is_some());
        let has_code = models.iter().any(|model| model.scripts.is_some());

        let revalued = revalued_items(old.model, new.model);
        for name in names {
            let mut table = ReachedTable {
                name,
                is_edited: edited_tables.contains(name),
                statuses: BTreeSet::new(),
                has_revalued_item: may_drop_one_of(new.model, name, &revalued),
            };
            let mut suspects = edited_statuses.clone();
            for &status in &moved_statuses {
                if statuses::applies(old.model, status, name) != statuses::applies(new.model, status, name) {
                    suspects.insert(status);
                }
            }
            let needs_ids = ids_differ && has_code;
            let mut may_compute_ids = false;
            if needs_ids || !suspects.is_empty() {
                for model in models {
                    may_compute_ids |= table.add_statuses(model, &suspects);
                }
            }
            if table.may_roll_differently() || table.has_revalued_item || (needs_ids && may_compute_ids) {
                edit.tables.push(table);
            } else if ids_differ && has_status_hooks {
                edit.checked_for_faults.push(name);
            }
        }
        edit
    }

    /// Whether the table itself differs, and not only a table that it rolls.
    pub(super) fn has_own_edit(&self, table: &str) -> bool {
        self.rows[1].contains_key(table)
    }

    /// For the old and the new version.
    pub(super) fn usage(&self, table: &str) -> [Usage<'a>; 2] {
        [0, 1].map(|side| {
            let model = self.models[side];
            let table = model.tables.find(table);
            let reach = table.map(|table| statuses::reach_with_hooks(model, table)).unwrap_or_default();
            let lists =
                reach.tables.iter().filter_map(|table| self.rows[side].get(model.tables.name(*table)));
            Usage { edited_rows: lists.flatten().copied().collect(), reach }
        })
    }
}

impl<'a> ReachedTable<'a> {
    /// Whether more than the list of ids or the worth of its items has changed.
    pub(super) fn may_roll_differently(&self) -> bool {
        self.is_edited || !self.statuses.is_empty()
    }

    /// Adds those of the statuses that can affect the table in this version.
    ///
    /// Returns whether its code may compute the id of an item or a status. Such code fails if nothing has that id.
    fn add_statuses(&mut self, model: &Model, statuses: &BTreeSet<&'a str>) -> bool {
        let Some(table) = model.tables.find(self.name) else { return false };
        let reach = statuses::reach_with_hooks(model, table);
        for &name in statuses {
            if model.statuses.find(name).is_some_and(|id| statuses::can_affect(model, id, table, &reach)) {
                self.statuses.insert(name);
            }
        }
        reach.any_item || reach.any_status || reach.asks || reach.has_hooks
    }
}

/// The items of the new version that are worth something else than before.
fn revalued_items(old: &Model, new: &Model) -> Vec<ItemId> {
    let old_value = |name| old.items.get(name).and_then(|item| item.value).unwrap_or(0.0);
    let revalued = new.items.iter().filter(|(_, name, item)| item.value.unwrap_or(0.0) != old_value(name));
    revalued.map(|(id, _, _)| id).collect()
}

fn may_drop_one_of(model: &Model, table: &str, items: &[ItemId]) -> bool {
    let Some(table) = model.tables.find(table).filter(|_| !items.is_empty()) else { return false };
    let reach = statuses::reach_with_hooks(model, table);
    reach.has_hooks || items.iter().any(|item| reach.may_drop(*item))
}

/// A row that `other` has fewer times counts too.
fn rows_only_in<'a>(rows: &[PlacedRow<'a>], other: &[PlacedRow<'_>]) -> Vec<&'a Row> {
    let mut unmatched = FxHashMap::<u64, usize>::default();
    for placed in other {
        *unmatched.entry(placed.hash).or_default() += 1;
    }
    let mut only_here = Vec::new();
    for placed in rows {
        match unmatched.get_mut(&placed.hash) {
            Some(count) if *count > 0 => *count -= 1,
            _ => only_here.push(placed.row),
        }
    }
    only_here
}

/// Adds each table that leads to one of the `edited` ones. A table that is not edited rolls the same tables in both
/// versions, so one model is enough.
fn add_tables_that_roll<'a>(model: &'a Model, edited: &mut FxHashSet<&'a str>) {
    if edited.is_empty() {
        return;
    }
    let mut rolled_by = vec![Vec::new(); model.tables.len()];
    let mut pending = Vec::new();
    for (id, name, table) in model.tables.iter() {
        let mut may_roll_any = false;
        for root in table.roots() {
            root.walk(&mut |row| {
                may_roll_any |= row.calls().any(|call| call.effects.rolls.computed);
                for rolled in row.rolled_tables() {
                    rolled_by[rolled.index()].push(id);
                }
            });
        }
        if may_roll_any || edited.contains(name) {
            edited.insert(name);
            pending.push(id);
        }
    }
    while let Some(table) = pending.pop() {
        for &parent in &rolled_by[table.index()] {
            if edited.insert(model.tables.name(parent)) {
                pending.push(parent);
            }
        }
    }
}
