//! How one event can change the next: through statuses that it grants, and items that the player then owns.

use std::collections::{BTreeMap, BTreeSet};

use crate::model::{Horizon, ItemId, Model, Reach, StatusId, TableId};
use crate::plan::Scenario;
use crate::player::Player;

pub(super) struct Feedback {
    /// All that the table and the hooks of `statuses` may lead to.
    pub reach: Reach,
    /// The statuses that can affect this table, each with its most stacks.
    pub statuses: BTreeMap<StatusId, u64>,
    /// The items that give one of those statuses, when they drop or while they are held.
    pub status_items: BTreeSet<ItemId>,
    pub has_status_hooks: bool,
}

impl Feedback {
    /// For a player who has events on all of these tables.
    pub fn new(model: &Model, tables: &[TableId], scenario: &Scenario) -> Self {
        let mut feedback = Self {
            reach: Reach::of(model, tables.iter().copied()),
            statuses: BTreeMap::new(),
            status_items: BTreeSet::new(),
            has_status_hooks: false,
        };
        if model.statuses.is_empty() {
            return feedback;
        }
        let active_at_start = scenario.player.active_statuses(model, scenario.now());
        // A status's hook may drop or read more, which may make more statuses matter. Repeat until none is added.
        loop {
            let droppable = feedback.droppable_items(model);
            let mut possible: Vec<_> =
                droppable.iter().flat_map(|item| statuses_from(model, *item)).collect();
            possible.extend(&feedback.reach.grants);
            possible.extend(active_at_start.iter().map(|status| status.id));

            let known = feedback.statuses.len();
            for status in possible {
                feedback.add_if_it_matters(model, tables, status);
            }
            if feedback.statuses.len() == known {
                for item in droppable {
                    if statuses_from(model, item).any(|status| feedback.statuses.contains_key(&status)) {
                        feedback.status_items.insert(item);
                    }
                }
                return feedback;
            }
        }
    }

    /// Whether a later event may have other odds than the first.
    pub fn evolves(&self, model: &Model, player: &Player) -> bool {
        let may_start_or_end = |id: &StatusId| {
            let granted = player.statuses.get(model.statuses.name(*id));
            let may_end = granted.is_some_and(|status| status.until.is_some() || status.uses_left.is_some());
            may_end || self.reach.grants.contains(id)
        };
        self.reach.has_lasting_state()
            || self.reach.asks
            || !self.status_items.is_empty()
            || self.statuses.keys().any(may_start_or_end)
    }

    /// Whether all these events have the same plan. Only `once`, pity and decks can then change between them.
    pub fn has_one_plan(&self, horizon: Horizon) -> bool {
        horizon.events() <= 1 || (self.statuses.is_empty() && !self.reach.asks)
    }

    /// Whether equal rows are merged for these events. In another plan they might not be equal.
    pub fn merges_equal_rows(&self, horizon: Horizon) -> bool {
        let has_such_rows = self.reach.has_deck || (self.reach.has_once_per_player && horizon.events() > 1);
        has_such_rows && self.has_one_plan(horizon)
    }

    pub fn droppable_items(&self, model: &Model) -> Vec<ItemId> {
        // A hook can turn a stack into any item, without naming the item in its text.
        if self.reach.any_item || self.reach.has_hooks || self.has_status_hooks {
            model.items.ids().collect()
        } else {
            self.reach.items.iter().copied().collect()
        }
    }

    fn add_if_it_matters(&mut self, model: &Model, tables: &[TableId], id: StatusId) {
        let status = &model.statuses[id];
        let applies = tables.iter().any(|table| status.applies_to(*table));
        let hook = if applies { status.hook.as_ref() } else { None };
        let changes_luck = applies && status.luck != 0.0 && self.reach.reads.contains("luck");
        let matters = hook.is_some() || changes_luck || self.reach.asks;
        if !matters || self.statuses.contains_key(&id) {
            return;
        }
        self.statuses.insert(id, status.max_stacks);
        if let Some(hook) = hook {
            self.reach.extend(model, &hook.effects);
            self.has_status_hooks = true;
        }
    }
}

fn statuses_from(model: &Model, item: ItemId) -> impl Iterator<Item = StatusId> {
    let item = &model.items[item];
    [item.grants, item.while_held].into_iter().flatten()
}
