//! A short way through the commonest event: one draw picks a fixed stack, and nothing else happens to the player.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use crate::dice::{Stream, Weights};
use crate::model::{Model, Stack, Time};
use crate::plan::{Gate, Plan, PlanNode, Quantity, Work};
use crate::player::{Granted, Player};

pub(crate) struct Pick {
    weights: Arc<Weights>,
    /// By outcome. `None` where more happens than a drop.
    results: Vec<Option<Picked>>,
    /// It holds for a player with just these statuses and no charm, during this time.
    statuses: BTreeMap<String, Granted>,
    period: Range<Time>,
    /// Where each charm would lie in the inventory.
    charm_hints: Vec<usize>,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Picked {
    pub stack: Option<Stack>,
    /// What rolling it in full would count as work.
    pub effort: u64,
    hint: usize,
}

impl Pick {
    pub fn of(plan: &Plan) -> Option<Self> {
        let (model, root) = (plan.model(), &plan.nodes[plan.root]);
        let Work::Group(group) = &root.work else { return None };
        let weights = group.fixed.clone().filter(|weights| weights.certain().is_none())?;
        let is_still = plan.slots.is_empty() && plan.facts.is_empty() && plan.status_hooks.is_empty();
        if !is_still || fixed_count(root) != Some(1) {
            return None;
        }
        let result = |node: &PlanNode| {
            let stack = match (&node.work, fixed_count(node)?) {
                (Work::Nothing, _) => None,
                (&Work::Item(item), count @ 1..) => {
                    Some(Some(Stack { item, count }).filter(|stack| only_adds(model, *stack))?)
                }
                _ => return None,
            };
            Some(Picked { stack, effort: 2, hint: 0 })
        };
        let no_row = Some(Picked { effort: 1, ..Picked::default() });
        let results =
            group.children.iter().map(|child| result(&plan.nodes[*child])).chain([no_row]).collect();
        Some(Self {
            weights,
            results,
            statuses: BTreeMap::new(),
            period: Time(0)..Time(0),
            charm_hints: vec![0; model.held_statuses.len()],
        })
    }

    /// Notes a player for whom the plan was chosen, unless an event would change that player's statuses.
    pub fn fit(&mut self, plan: &Plan, player: &Player, now: Time) {
        let model = plan.model();
        let is_idle = |(name, granted): (&String, &Granted)| {
            let applies = model.statuses.get(name).is_some_and(|status| status.applies_to(plan.table));
            granted.lasts_at(now) && (!applies || (granted.applied && granted.uses_left.is_none()))
        };
        if player.statuses.iter().all(is_idle) && self.has_no_charm(model, player) {
            let passed = model.patch_times.partition_point(|time| *time <= now);
            let start = model.patch_times[..passed].last().copied().unwrap_or(Time(i64::MIN));
            let ends = player
                .statuses
                .values()
                .filter_map(|granted| granted.until)
                .chain(model.patch_times.get(passed).copied());
            self.period = start..ends.min().unwrap_or(Time(i64::MAX));
            self.statuses.clone_from(&player.statuses);
        }
    }

    #[inline]
    fn has_no_charm(&mut self, model: &Model, player: &Player) -> bool {
        let mut held_statuses = model.held_statuses.iter().zip(&mut self.charm_hints);
        held_statuses.all(|((item, _), hint)| player.inventory.lacks(model.items.name(*item), hint))
    }

    /// Rolls and applies the player's next event. `None`, with nothing changed, if that needs the long way.
    #[inline]
    pub fn roll(&mut self, model: &Model, player: &mut Player, stream: Stream, now: Time) -> Option<Picked> {
        let number = player.events.wrapping_add(1);
        let outcome = self.weights.outcome(stream.event(number).draw());
        let is_same =
            (self.statuses.is_empty() && player.statuses.is_empty()) || self.statuses == player.statuses;
        if !is_same || !self.period.contains(&now) || !self.has_no_charm(model, player) {
            return None;
        }
        let picked = self.results[outcome as usize].as_mut()?;
        player.events = number;
        if let Some(stack) = picked.stack {
            player.inventory.entry(model.items.name(stack.item), &mut picked.hint).add(stack.count);
        }
        Some(*picked)
    }
}

/// The count of a row that is always open and rolls just once.
fn fixed_count(node: &PlanNode) -> Option<u64> {
    let is_plain = matches!(node.gate, Gate::Open)
        && node.chance >= 1.0
        && node.repeat_chance == 0.0
        && node.fallback.is_none()
        && node.hook.is_none();
    match (&node.rolls, &node.count) {
        (Quantity::Fixed(1), Quantity::Fixed(count)) if is_plain => Some(*count),
        _ => None,
    }
}

fn only_adds(model: &Model, stack: Stack) -> bool {
    let item = &model.items[stack.item];
    item.grants.or(item.while_held).is_none()
        && model.achievements.iter().all(|(_, _, achievement)| achievement.item != stack.item)
}
