//! One player's state, and the rules that change it over time.
//!
//! Everything is kept under its id as text, so state survives a reload and outlives a definition.

mod inventory;

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::model::{ItemId, Model, Stack, StatusId, TableId, Time};
pub use inventory::{Holding, Inventory};

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default)]
pub struct Player {
    pub name: String,
    /// How many events the player has had.
    pub events: u64,
    pub inventory: Inventory,
    /// Failed tries so far.
    pub pity: BTreeMap<String, u64>,
    /// The once-per-player rows that have been chosen.
    pub chosen: BTreeSet<String>,
    pub statuses: BTreeMap<String, Granted>,
    /// The statuses from held items that have applied to an event since they began.
    pub charms_applied: BTreeSet<String>,
    pub achievements: BTreeSet<String>,
}

/// A status that was granted. One that comes from a held item is not stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Granted {
    pub stacks: u64,
    pub until: Option<Time>,
    pub uses_left: Option<u64>,
    /// Whether it has applied to an event yet.
    pub applied: bool,
}

/// Something that happened to a player, besides a drop.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Change {
    StatusGranted { status: String, stacks: u64, cause: String },
    StatusApplied { status: String },
    StatusEnded { status: String, cause: String, at: Time },
    AchievementUnlocked { achievement: String },
    Crafted { item: String, count: u64, used: Vec<(String, u64)> },
    Given { item: String, count: u64 },
    Taken { item: String, count: u64 },
}

impl Player {
    pub fn named(name: &str) -> Self {
        Self { name: name.to_owned(), ..Self::default() }
    }

    pub fn owned(&self, item: &str) -> u64 {
        self.inventory.get(item).map_or(0, |holding| holding.count)
    }

    /// The active statuses and their stacks, in the order of their ids as text.
    pub fn active_statuses(&self, model: &Model, now: Time) -> Vec<(StatusId, u64)> {
        let mut active = Vec::new();
        for (name, granted) in &self.statuses {
            if let Some(status) = model.statuses.find(name).filter(|_| granted.lasts_at(now)) {
                active.push((status, granted.stacks.min(model.statuses[status].max_stacks)));
            }
        }
        for &(item, status) in &model.held_statuses {
            if self.owned(model.items.name(item)) > 0 && active.iter().all(|(other, _)| *other != status) {
                active.push((status, 1));
            }
        }
        active.sort_by_key(|(status, _)| model.statuses.name(*status));
        active
    }

    pub fn grant(
        &mut self,
        model: &Model,
        status: StatusId,
        now: Time,
        cause: &str,
        changes: &mut Vec<Change>,
    ) {
        let (name, rule) = (model.statuses.name(status), &model.statuses[status]);
        let before = self.statuses.get(name).filter(|granted| granted.lasts_at(now));
        let stacks = before.map_or(1, |granted| granted.stacks.saturating_add(1)).min(rule.max_stacks);
        let applied = before.is_some_and(|granted| granted.applied);
        let until = rule.seconds.map(|seconds| now.plus_seconds(seconds));
        self.statuses.insert(name.to_owned(), Granted { stacks, until, uses_left: rule.uses, applied });
        changes.push(Change::StatusGranted { status: name.to_owned(), stacks, cause: cause.to_owned() });
    }

    /// Ends the statuses whose time is up.
    pub fn expire(&mut self, now: Time, changes: &mut Vec<Change>) {
        self.statuses.retain(|name, granted| {
            if let Some(at) = granted.until.filter(|until| *until <= now) {
                changes.push(Change::StatusEnded {
                    status: name.clone(),
                    cause: "its time ran out".into(),
                    at,
                });
            }
            granted.lasts_at(now)
        });
    }

    /// Spends one use of each granted status that applied to this event.
    pub fn use_statuses(&mut self, model: &Model, event: TableId, now: Time, changes: &mut Vec<Change>) {
        self.statuses.retain(|name, granted| {
            if !model.statuses.get(name).is_some_and(|status| status.applies_to(event)) {
                return true;
            }
            if !std::mem::replace(&mut granted.applied, true) {
                changes.push(Change::StatusApplied { status: name.clone() });
            }
            granted.uses_left = granted.uses_left.map(|uses| uses.saturating_sub(1));
            if granted.uses_left == Some(0) {
                changes.push(Change::StatusEnded {
                    status: name.clone(),
                    cause: "its uses ran out".into(),
                    at: now,
                });
            }
            granted.uses_left != Some(0)
        });
    }

    /// Notes the statuses from held items that applied to this event for the first time.
    pub fn use_held_statuses(
        &mut self,
        model: &Model,
        event: TableId,
        active: &[(StatusId, u64)],
        changes: &mut Vec<Change>,
    ) {
        for &(status, _) in active.iter().filter(|(status, _)| model.statuses[*status].applies_to(event)) {
            let name = model.statuses.name(status);
            if !self.charms_applied.contains(name) && !self.statuses.contains_key(name) {
                self.charms_applied.insert(name.to_owned());
                changes.push(Change::StatusApplied { status: name.to_owned() });
            }
        }
    }

    #[inline]
    pub fn gain(&mut self, model: &Model, stack: Stack, changes: &mut Vec<Change>) {
        let name = model.items.name(stack.item);
        let holding = self.inventory.entry(name, &mut 0);
        let before = holding.count;
        holding.add(stack.count);
        let gained = holding.gained;
        if before == 0
            && let Some(status) = self.status_held_only_through(model, stack.item)
        {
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
        let Some(holding) = self.inventory.get_mut(name).filter(|holding| holding.count > 0) else { return };
        holding.count = holding.count.saturating_sub(stack.count);
        if holding.count == 0
            && let Some(status) = self.status_held_only_through(model, stack.item)
        {
            self.charms_applied.remove(&status);
            changes.push(Change::StatusEnded { status, cause: format!("no {name} is left"), at: now });
        }
    }

    /// The status that holding this item gives, unless the player has it from elsewhere too.
    fn status_held_only_through(&self, model: &Model, item: ItemId) -> Option<String> {
        let status = model.items[item].while_held?;
        let name = model.statuses.name(status);
        let held = |&(other, gives): &(ItemId, StatusId)| {
            other != item && gives == status && self.owned(model.items.name(other)) > 0
        };
        (!model.held_statuses.iter().any(held) && !self.statuses.contains_key(name)).then(|| name.to_owned())
    }
}

impl Granted {
    pub fn lasts_at(&self, now: Time) -> bool {
        self.until.is_none_or(|until| now < until)
    }
}

/// The luck input plus that of the statuses which apply, rounded so that 0.1 + 0.2 reaches a gate at 0.3.
pub fn luck(model: &Model, input: f64, statuses: &[(StatusId, u64)], event: Option<TableId>) -> f64 {
    let applying = statuses.iter().map(|&(status, stacks)| (&model.statuses[status], stacks));
    let luck = applying
        .filter(|(status, _)| event.map_or(status.events.is_none(), |event| status.applies_to(event)))
        .fold(input, |luck, (status, stacks)| luck + status.luck * stacks as f64);
    // Adding zero turns a negative zero into a plain one.
    if luck.abs() < 1e6 { (luck * 1e9).round() / 1e9 + 0.0 } else { luck }
}
