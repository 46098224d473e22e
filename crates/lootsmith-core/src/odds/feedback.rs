//! How one event can change the next: through statuses that it grants and items that are then owned.

use std::collections::{BTreeMap, BTreeSet};

use crate::model::{ItemId, Model, Reach, StatusId, TableId};
use crate::plan::Scenario;
use crate::player::Player;

pub(super) struct Feedback {
    pub reach: Reach,
    /// The statuses that this table can notice, with their most stacks.
    pub statuses: BTreeMap<StatusId, u64>,
    /// Items that bring one of those statuses, by dropping or by being held.
    pub carriers: BTreeSet<ItemId>,
    pub status_hooks: bool,
}

impl Feedback {
    pub fn new(model: &Model, table: TableId, scenario: &Scenario) -> Self {
        let reach = Reach::of(model, [table]);
        let mut feedback =
            Self { reach, statuses: BTreeMap::new(), carriers: BTreeSet::new(), status_hooks: false };
        if model.statuses.is_empty() {
            return feedback;
        }
        let at_start: Vec<_> = scenario.player.active_statuses(model, scenario.now());
        let brings = |item: ItemId| model.items[item].grants.into_iter().chain(model.items[item].while_held);
        // A status's hook may drop or read more, which may bring further statuses into play.
        loop {
            // A hook can rename a stack in ways that its text does not show.
            let any_item = feedback.reach.any_item || feedback.reach.has_hooks || feedback.status_hooks;
            let droppable: Vec<_> = match any_item {
                true => model.items.ids().collect(),
                false => feedback.reach.items.iter().copied().collect(),
            };
            let possible = droppable.iter().flat_map(|item| brings(*item));
            let possible =
                possible.chain(feedback.reach.grants.clone()).chain(at_start.iter().map(|(id, _)| *id));
            let before = feedback.statuses.len();
            for id in possible {
                let (status, reach) = (&model.statuses[id], &mut feedback.reach);
                let hook = status.hook.as_ref().filter(|_| status.applies_to(table));
                let adds_luck =
                    status.luck != 0.0 && status.applies_to(table) && reach.reads.contains("luck");
                if (hook.is_some() || adds_luck || reach.asks)
                    && feedback.statuses.insert(id, status.max_stacks).is_none()
                {
                    hook.into_iter().for_each(|hook| reach.extend(model, &hook.effects));
                    feedback.status_hooks |= hook.is_some();
                }
            }
            if feedback.statuses.len() == before {
                let carries =
                    |item: &ItemId| brings(*item).any(|status| feedback.statuses.contains_key(&status));
                feedback.carriers = droppable.into_iter().filter(carries).collect();
                return feedback;
            }
        }
    }

    /// Whether a later event may have other odds than the first.
    pub fn evolves(&self, model: &Model, player: &Player) -> bool {
        let changes = |id: &StatusId| {
            let granted = player.statuses.get(model.statuses.name(*id));
            self.reach.grants.contains(id)
                || granted.is_some_and(|status| status.until.is_some() || status.uses_left.is_some())
        };
        let reach = &self.reach;
        reach.has_pity
            || reach.has_once_per_player
            || reach.asks
            || !self.carriers.is_empty()
            || self.statuses.keys().any(changes)
    }
}
