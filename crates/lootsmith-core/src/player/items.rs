//! Gaining and losing items, with the held statuses and achievements that follow.

use super::Player;
use super::change::Change;
use crate::model::{HeldStatus, ItemId, Model, Stack, Time};

impl Player {
    #[inline]
    pub fn gain(&mut self, model: &Model, stack: Stack, changes: &mut Vec<Change>) {
        let name = model.items.name(stack.item);
        let mut hint = 0;
        let holding = self.inventory.entry(name, &mut hint);
        let had_none = holding.count == 0;
        holding.add(stack.count);
        let gained = holding.gained;
        if had_none && let Some(status) = self.status_held_only_through(model, stack.item) {
            changes.push(Change::StatusGranted { status, stacks: 1, cause: format!("holding {name}") });
        }
        for (_, id, achievement) in model.achievements.iter() {
            if achievement.item == stack.item
                && gained >= achievement.total
                && !self.achievements.contains(id)
            {
                self.achievements.insert(id.to_owned());
                changes.push(Change::AchievementUnlocked { achievement: id.to_owned() });
            }
        }
    }

    /// Takes up to the stack's count away.
    pub fn lose(&mut self, model: &Model, stack: Stack, now: Time, changes: &mut Vec<Change>) {
        let name = model.items.name(stack.item);
        let Some(holding) = self.inventory.get_mut(name) else { return };
        if holding.count == 0 {
            return;
        }
        holding.count = holding.count.saturating_sub(stack.count);
        if holding.count == 0
            && let Some(status) = self.status_held_only_through(model, stack.item)
        {
            self.held_statuses_applied.remove(&status);
            changes.push(Change::StatusEnded { status, cause: format!("no {name} is left"), at: now });
        }
    }

    /// The status that holding this item gives, unless the player has it from elsewhere too.
    fn status_held_only_through(&self, model: &Model, item: ItemId) -> Option<String> {
        let status = model.items[item].while_held?;
        let name = model.statuses.name(status);
        let is_other_source = |other: &HeldStatus| {
            other.item != item && other.status == status && self.owned(model.items.name(other.item)) > 0
        };
        if model.held_statuses.iter().any(is_other_source) || self.statuses.contains_key(name) {
            return None;
        }
        Some(name.to_owned())
    }
}
