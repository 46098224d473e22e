//! A shortcut for the most common event: one draw picks a fixed stack, and nothing else happens to the player.

use std::ops::Range;
use std::sync::Arc;

use crate::dice::{Stream, Weights};
use crate::model::{ItemId, Model, Stack, Time};
use crate::plan::{Plan, PlanNode, Quantity, Work};
use crate::player::{Granted, Player};
use crate::support::names;

pub(super) struct Pick {
    weights: Arc<Weights>,
    /// By outcome. `None` where more happens than a drop.
    results: Vec<Option<Picked>>,
    /// The shortcut is valid during `period`, for a player with exactly these granted statuses and no held one.
    statuses: Vec<(String, Granted)>,
    period: Range<Time>,
    /// For each item that gives a held status, the index that it would have in the inventory.
    held_item_hints: Vec<usize>,
}

#[derive(Clone, Copy)]
pub(super) struct Picked {
    pub stack: Option<Stack>,
    /// The effort that rolling the event in full would count: one for each roll.
    pub effort: u64,
    /// The index that the item had in the inventory last time.
    hint: usize,
}

impl Pick {
    /// `None` if the plan is not simple enough. The shortcut is not used until [`Pick::enable_for`] allows it.
    pub fn of(plan: &Plan) -> Option<Self> {
        let model = plan.model();
        let root = &plan.nodes[plan.root];
        let Work::Group(group) = &root.work else { return None };
        let weights = group.fixed.clone()?;
        let takes_draw = weights.certain().is_none();
        let ignores_player = plan.slots.is_empty() && plan.facts.is_empty() && plan.status_hooks.is_empty();
        if !takes_draw || !ignores_player || fixed_count(root) != Some(1) {
            return None;
        }
        let of_rows = group.children.iter().map(|child| Picked::of(model, &plan.nodes[*child]));
        let of_no_row = Some(Picked { stack: None, effort: 1, hint: 0 });
        Some(Self {
            weights,
            results: of_rows.chain([of_no_row]).collect(),
            statuses: Vec::new(),
            period: Time(0)..Time(0),
            held_item_hints: vec![0; model.held_statuses.len()],
        })
    }

    /// Allows the shortcut for players like this one, for whom the plan was chosen. It does nothing if an event
    /// would change this player's statuses.
    pub fn enable_for(&mut self, plan: &Plan, player: &Player, now: Time) {
        let model = plan.model();
        let stays_unchanged = |(name, granted): (&String, &Granted)| {
            let applies = model.statuses.get(name).is_some_and(|status| status.applies_to(plan.table));
            granted.lasts_at(now) && (!applies || (granted.applied && granted.uses_left.is_none()))
        };
        if !player.statuses.iter().all(stays_unchanged) || !self.has_no_held_status(model, player) {
            return;
        }
        // The plan stays right from the last patch time until the next one, or until a status ends.
        let passed = model.patch_times.partition_point(|time| *time <= now);
        let start = model.patch_times[..passed].last().copied().unwrap_or(Time(i64::MIN));
        let mut end = model.patch_times.get(passed).copied().unwrap_or(Time(i64::MAX));
        for until in player.statuses.values().filter_map(|granted| granted.until) {
            end = end.min(until);
        }
        self.period = start..end;
        if !self.has_same_statuses(player) {
            self.statuses = player.statuses.clone().into_iter().collect();
        }
    }

    /// Rolls and applies the player's next event. `None`, with nothing changed, if it must be rolled in full.
    #[inline]
    pub fn roll(&mut self, model: &Model, player: &mut Player, stream: Stream, now: Time) -> Option<Picked> {
        let number = player.events.wrapping_add(1);
        let outcome = self.weights.outcome(stream.event(number).draw());
        if !self.has_same_statuses(player)
            || !self.period.contains(&now)
            || !self.has_no_held_status(model, player)
        {
            return None;
        }
        let picked = self.results[outcome as usize].as_mut()?;
        player.events = number;
        if let Some(stack) = picked.stack {
            player.inventory.entry(model.items.name(stack.item), &mut picked.hint).add(stack.count);
        }
        Some(*picked)
    }

    #[inline]
    fn has_same_statuses(&self, player: &Player) -> bool {
        if self.statuses.len() != player.statuses.len() {
            return false;
        }
        // One status is the usual case, and finding it needs no search.
        if let [(id, granted)] = &self.statuses[..]
            && let Some((other_id, other)) = player.statuses.first_key_value()
        {
            return names::are_equal(id, other_id) && granted == other;
        }
        self.statuses.iter().all(|(id, granted)| player.statuses.get(id) == Some(granted))
    }

    #[inline]
    fn has_no_held_status(&mut self, model: &Model, player: &Player) -> bool {
        let mut held_statuses = model.held_statuses.iter().zip(&mut self.held_item_hints);
        held_statuses.all(|(held, hint)| player.inventory.lacks(model.items.name(held.item), hint))
    }
}

impl Picked {
    /// `None` if choosing the row does more than drop a fixed stack.
    fn of(model: &Model, node: &PlanNode) -> Option<Self> {
        let count = fixed_count(node)?;
        let stack = match node.work {
            Work::Nothing => None,
            Work::Item(item) if count > 0 && has_no_side_effect(model, item) => Some(Stack { item, count }),
            _ => return None,
        };
        Some(Self { stack, effort: 2, hint: 0 })
    }
}

/// The count of a row that is always open, rolls exactly once, and has no fallback, properties or hook.
fn fixed_count(node: &PlanNode) -> Option<u64> {
    let is_simple = node.is_always_open()
        && node.repeat_chance == 0.0
        && node.fallback.is_none()
        && node.properties.is_none()
        && node.hook.is_none();
    match (&node.rolls, &node.count) {
        (Quantity::Fixed(1), Quantity::Fixed(count)) if is_simple => Some(*count),
        _ => None,
    }
}

/// Whether gaining the item gives no status and counts for no achievement.
fn has_no_side_effect(model: &Model, item: ItemId) -> bool {
    let definition = &model.items[item];
    definition.grants.is_none()
        && definition.while_held.is_none()
        && model.achievements.iter().all(|(_, _, achievement)| achievement.item != item)
}
