//! Which statuses can affect a table, and which of those an edit changed.

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;

use super::fingerprint::Fingerprints;
use crate::model::{Model, Reach, StatusId, TableId};

/// All that an event may use, if the player has every status. A game may grant any of them.
pub(super) fn reach_with_hooks(model: &Model, table: TableId) -> Reach {
    let mut reach = Reach::of(model, [table]);
    for (_, _, status) in model.statuses.iter() {
        if let Some(hook) = &status.hook
            && status.applies_to(table)
        {
            reach.extend(model, &hook.effects);
            reach.has_hooks = true;
        }
    }
    reach
}

/// The names of the statuses that differ between the versions, other than in the events that they apply to.
pub(super) fn edited<'a>(
    models: [&'a Model; 2],
    fingerprints: &[Fingerprints<'_>; 2],
    edited_tables: &FxHashSet<&str>,
) -> BTreeSet<&'a str> {
    let mut edited = BTreeSet::new();
    for model in models {
        for (_, name, status) in model.statuses.iter() {
            let [old, new] =
                [0, 1].map(|side| models[side].statuses.find(name).map(|id| fingerprints[side].status(id)));
            let mut reach = Reach::default();
            if let Some(hook) = &status.hook {
                reach.extend(model, &hook.effects);
            }
            let mut rolled = reach.tables.iter().map(|table| model.tables.name(*table));
            if old != new || rolled.any(|table| edited_tables.contains(table)) {
                edited.insert(name);
            }
        }
    }
    edited
}

/// Whether the status applies to other events than before.
pub(super) fn events_differ(models: [&Model; 2], status: &str) -> bool {
    let [old, new] = models.map(|model| {
        let events = model.statuses.get(status)?.events.as_ref()?;
        Some(events.iter().map(|event| model.tables.name(*event)).collect::<BTreeSet<_>>())
    });
    old != new
}

pub(super) fn applies(model: &Model, status: &str, table: &str) -> bool {
    let ids = model.statuses.get(status).zip(model.tables.find(table));
    ids.is_some_and(|(status, table)| status.applies_to(table))
}

/// `reach` comes from [`reach_with_hooks`].
pub(super) fn can_affect(model: &Model, status: StatusId, table: TableId, reach: &Reach) -> bool {
    let status = &model.statuses[status];
    let changes_luck = status.luck != 0.0 && reach.reads.contains("luck");
    reach.asks || (status.applies_to(table) && (changes_luck || status.hook.is_some()))
}
