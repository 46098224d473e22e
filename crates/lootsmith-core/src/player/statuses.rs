//! How statuses begin, apply and end.
//!
//! A granted status is stored in the player. A held status is active while the player owns its item.

use super::change::Change;
use super::{Granted, Player};
use crate::model::{HeldStatus, Model, StatusId, TableId, Time};

/// A status that a player has at some time, whether granted or held.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ActiveStatus {
    pub id: StatusId,
    pub stacks: u64,
}

impl Player {
    /// The active statuses, in the order of their ids as text.
    pub fn active_statuses(&self, model: &Model, now: Time) -> Vec<ActiveStatus> {
        let mut active = Vec::new();
        for (name, granted) in &self.statuses {
            if let Some(status) = model.statuses.find(name)
                && granted.lasts_at(now)
            {
                let stacks = granted.stacks.min(model.statuses[status].max_stacks);
                active.push(ActiveStatus { id: status, stacks });
            }
        }
        for &HeldStatus { item, status } in &model.held_statuses {
            let is_held = self.owned(model.items.name(item)) > 0;
            if is_held && active.iter().all(|other| other.id != status) {
                active.push(ActiveStatus { id: status, stacks: 1 });
            }
        }
        active.sort_by_key(|status| model.statuses.name(status.id));
        active
    }

    /// Adds one stack of a status, and starts its time and its uses again.
    pub fn grant(
        &mut self,
        model: &Model,
        status: StatusId,
        now: Time,
        cause: &str,
        changes: &mut Vec<Change>,
    ) {
        let name = model.statuses.name(status);
        let definition = &model.statuses[status];
        let before = self.statuses.get(name).filter(|granted| granted.lasts_at(now));
        let stacks_before = before.map_or(0, |granted| granted.stacks);
        let stacks = stacks_before.saturating_add(1).min(definition.max_stacks);
        let granted = Granted {
            stacks,
            until: definition.seconds.map(|seconds| now.plus_seconds(seconds)),
            uses_left: definition.uses,
            applied: before.is_some_and(|granted| granted.applied),
        };
        self.statuses.insert(name.to_owned(), granted);
        changes.push(Change::StatusGranted { status: name.to_owned(), stacks, cause: cause.to_owned() });
    }

    /// Ends the statuses whose time is up.
    pub fn expire(&mut self, now: Time, changes: &mut Vec<Change>) {
        self.statuses.retain(|name, granted| {
            if let Some(until) = granted.until
                && until <= now
            {
                let cause = "its time ran out".to_owned();
                changes.push(Change::StatusEnded { status: name.clone(), cause, at: until });
                return false;
            }
            true
        });
    }

    /// Spends one use of each granted status that applied to this event.
    pub fn use_statuses(&mut self, model: &Model, event: TableId, now: Time, changes: &mut Vec<Change>) {
        self.statuses.retain(|name, granted| {
            let applies = model.statuses.get(name).is_some_and(|status| status.applies_to(event));
            if !applies {
                return true;
            }
            if !granted.applied {
                granted.applied = true;
                changes.push(Change::StatusApplied { status: name.clone() });
            }
            granted.uses_left = granted.uses_left.map(|uses| uses.saturating_sub(1));
            if granted.uses_left == Some(0) {
                let cause = "its uses ran out".to_owned();
                changes.push(Change::StatusEnded { status: name.clone(), cause, at: now });
                return false;
            }
            true
        });
    }

    /// Records the held statuses that applied to an event for the first time.
    pub fn use_held_statuses(
        &mut self,
        model: &Model,
        event: TableId,
        active: &[ActiveStatus],
        changes: &mut Vec<Change>,
    ) {
        for status in active {
            if !model.statuses[status.id].applies_to(event) {
                continue;
            }
            let name = model.statuses.name(status.id);
            if !self.held_statuses_applied.contains(name) && !self.statuses.contains_key(name) {
                self.held_statuses_applied.insert(name.to_owned());
                changes.push(Change::StatusApplied { status: name.to_owned() });
            }
        }
    }
}
