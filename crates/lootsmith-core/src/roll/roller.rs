//! Events for players: finds or binds a plan, rolls it and applies the result.

use std::sync::Arc;

use smallvec::SmallVec;

use super::cached_plan::CachedPlan;
use super::merge::merge;
use super::observer::Observer;
use super::trace::Trace;
use crate::dice::Stream;
use crate::model::{
    Fault, Id, InputId, Inputs, Instance, ItemId, Model, Stack, StatusId, TableId, Time, Value,
};
use crate::plan::{BindInputs, Scenario};
use crate::player::{ActiveStatus, Change, Player};

/// How many plans are kept for one table. A player's luck and statuses rarely take more forms than this.
const PLANS_PER_TABLE: usize = 24;

/// The result of an event.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Event {
    pub luck: f64,
    /// One stack for each item, in the order in which they first dropped.
    pub drops: SmallVec<[Stack; 3]>,
    /// Every stack in the order in which it dropped, not merged. `None` unless one of them has a property.
    ///
    /// With a `Box`, dropping any event would need a call that is not inlined.
    pub stacks: Option<Arc<[Instance]>>,
    pub changes: Vec<Change>,
}

impl Event {
    /// Its `stacks`, or else its `drops`.
    pub fn instances(&self) -> impl Iterator<Item = Instance> {
        let drops = if self.stacks.is_some() { &[] } else { &self.drops[..] };
        self.stacks
            .as_deref()
            .unwrap_or_default()
            .iter()
            .cloned()
            .chain(drops.iter().copied().map(Instance::from))
    }
}

pub struct Roller {
    model: Arc<Model>,
    inputs: Inputs,
    /// By table, the most recently used first.
    plans: Vec<Vec<CachedPlan>>,
    patches: Patches,
    /// A count of the work done so far, which is the same on every machine.
    pub(crate) effort: u64,
}

/// The time that decides which timed patches apply.
#[derive(Clone, Copy, Debug)]
pub enum Patches {
    FollowClock,
    /// With `None`, none applies.
    HeldAt(Option<Time>),
}

impl Roller {
    pub fn new(model: &Arc<Model>, inputs: Inputs, patches: Patches) -> Self {
        Self { model: model.clone(), inputs, plans: Vec::new(), patches, effort: 0 }
    }

    pub fn for_scenario(model: &Arc<Model>, scenario: &Scenario) -> Self {
        let patches = if scenario.at.is_some() { Patches::FollowClock } else { Patches::HeldAt(None) };
        Self::new(model, scenario.inputs.clone(), patches)
    }

    pub fn model(&self) -> &Arc<Model> {
        &self.model
    }

    pub fn inputs(&self) -> &Inputs {
        &self.inputs
    }

    /// The value must have passed [`crate::model::Input::accept`].
    pub fn set(&mut self, input: InputId, value: Value) {
        if *self.inputs.get(input) != value {
            self.inputs.set(input, value);
            for cached in self.plans.iter_mut().flatten() {
                cached.inputs_changed = true;
            }
        }
    }

    /// Rolls the player's next event and applies it. A failed event only uses up its number, so that the
    /// next event gets other draws.
    #[inline]
    pub fn event(
        &mut self,
        table: TableId,
        player: &mut Player,
        stream: Stream,
        now: Time,
    ) -> Result<Event, Box<Fault>> {
        match self.pick(table, player, stream, now) {
            Some(event) => Ok(event),
            None => self.event_in_full(table, player, stream, now),
        }
    }

    /// As [`Roller::event`], without trying [`Roller::pick`] first.
    #[inline]
    pub fn event_in_full(
        &mut self,
        table: TableId,
        player: &mut Player,
        stream: Stream,
        now: Time,
    ) -> Result<Event, Box<Fault>> {
        self.roll_in_full(table, player, stream, now, &mut ())
    }

    /// The shortcut for a simple event, which needs no stack. `None`, with nothing changed, if the event is not simple.
    #[inline(always)]
    pub fn pick(&mut self, table: TableId, player: &mut Player, stream: Stream, now: Time) -> Option<Event> {
        let cached = self.plans.get_mut(table.index())?.first_mut()?;
        if cached.inputs_changed {
            return None;
        }
        let picked = cached.pick.as_mut()?.roll(&self.model, player, stream, now)?;
        self.effort += picked.effort;
        // Filling the whole buffer and then setting its length avoids a branch.
        let filler = Stack { item: ItemId(0), count: 0 };
        let buffer = [picked.stack.unwrap_or(filler); 3];
        let drops = SmallVec::from_buf_and_len(buffer, usize::from(picked.stack.is_some()));
        Some(Event { luck: cached.runner.plan.context.luck, drops, stacks: None, changes: Vec::new() })
    }

    /// As [`Roller::event`], with the same result, explaining each step.
    pub fn trace(
        &mut self,
        table: TableId,
        player: &mut Player,
        stream: Stream,
        now: Time,
        trace: &mut Trace,
    ) -> Result<Event, Box<Fault>> {
        let statuses = player.active_statuses(&self.model, now);
        trace.explain_luck(&self.model, table, self.inputs.luck(), &statuses);
        self.roll_in_full(table, player, stream, now, trace)
    }

    #[inline(never)]
    fn roll_in_full<O: Observer>(
        &mut self,
        table: TableId,
        player: &mut Player,
        stream: Stream,
        now: Time,
        observer: &mut O,
    ) -> Result<Event, Box<Fault>> {
        let has_no_status = player.statuses.is_empty() && self.model.held_statuses.is_empty();
        let statuses = if has_no_status { Vec::new() } else { player.active_statuses(&self.model, now) };
        self.select_plan(table, player, &statuses, now);
        let CachedPlan { runner, pick, .. } = &mut self.plans[table.index()][0];
        if let Some(pick) = pick {
            pick.enable_for(&runner.plan, player, now);
        }
        let number = player.events.wrapping_add(1);
        let rolled = runner.event(stream.event(number), player, &statuses, observer);
        self.effort += std::mem::take(&mut runner.state.effort);
        self.effort += effort_of_slots(runner.plan.saved_slots.len());
        player.events = number;
        rolled?;

        let plan = &*runner.plan;
        let state = &runner.state;
        let has_properties = state.drops.iter().any(|stack| !stack.properties.is_empty());
        let mut event = Event {
            luck: plan.context.luck,
            drops: merge(&state.drops),
            stacks: has_properties.then(|| state.drops[..].into()),
            changes: Vec::new(),
        };
        for &slot in &plan.saved_slots {
            plan.slots[slot].store(player, state.slots[slot]);
        }
        player.use_held_statuses(plan.model(), table, &statuses, &mut event.changes);
        apply_event(plan.model(), table, player, &event.drops, &state.grants, now, &mut event.changes);
        Ok(event)
    }

    /// Puts the plan that fits this event first among the table's plans. It is bound if there is none yet.
    #[inline]
    fn select_plan(&mut self, table: TableId, player: &Player, statuses: &[ActiveStatus], now: Time) {
        let model = &self.model;
        let at = match self.patches {
            Patches::FollowClock => Some(now),
            Patches::HeldAt(at) => at,
        };
        let patch_times_passed = at.map_or(0, |at| model.patch_times.partition_point(|time| *time <= at));
        let given = BindInputs { inputs: &self.inputs, player, statuses, at };
        if self.plans.len() <= table.index() {
            self.plans.resize_with(table.index() + 1, Vec::new);
        }
        let plans = &mut self.plans[table.index()];
        match plans.iter().position(|cached| cached.fits(model, &given, patch_times_passed)) {
            Some(0) => {}
            Some(index) => plans[..=index].rotate_right(1),
            None => {
                let cached = CachedPlan::bind(model, table, given, patch_times_passed);
                self.effort += cached.binding_effort();
                plans.truncate(PLANS_PER_TABLE - 1);
                plans.insert(0, cached);
            }
        }
        plans[0].inputs_changed = false;
    }
}

/// Each slot is loaded and stored by a search among the others. The first one counts as part of the event.
fn effort_of_slots(slots: usize) -> u64 {
    let search_depth = slots.checked_ilog2().unwrap_or(0) + 1;
    slots.saturating_sub(1) as u64 * u64::from(search_depth)
}

/// Applies an event's drops and grants to the player.
///
/// Uses are spent first, since a status that an event grants only counts from the next event.
#[inline]
pub(crate) fn apply_event(
    model: &Model,
    table: TableId,
    player: &mut Player,
    drops: &[Stack],
    grants: &[StatusId],
    now: Time,
    changes: &mut Vec<Change>,
) {
    if !player.statuses.is_empty() {
        player.expire(now, changes);
        player.use_statuses(model, table, now, changes);
    }
    for &stack in drops {
        player.gain(model, stack, changes);
        if let Some(status) = model.items[stack.item].grants {
            player.grant(model, status, now, model.items.name(stack.item), changes);
        }
    }
    for &status in grants {
        player.grant(model, status, now, "a script", changes);
    }
}
