//! Events for players: binds a plan when the moment calls for a new one, rolls it and applies the result.

use std::sync::Arc;

use smallvec::SmallVec;

use crate::dice::Stream;
use crate::model::{Fault, Id, InputId, Inputs, Model, Stack, StatusId, TableId, Time, Value};
use crate::plan::{BindInputs, Plan, Scenario};
use crate::player::{Change, Player};
use crate::roll::pick::Pick;
use crate::roll::runner::Runner;
use crate::roll::trace::{Kind, Observer, Trace};

/// How many plans are kept for one table. A player's luck and statuses seldom take more forms than this.
const PLANS_PER_TABLE: usize = 24;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Event {
    pub luck: f64,
    /// One stack for each item, in the order in which they first dropped.
    pub drops: SmallVec<[Stack; 3]>,
    pub changes: Vec<Change>,
}

pub struct Roller {
    model: Arc<Model>,
    inputs: Inputs,
    /// By table, the most recently used first.
    plans: Vec<Vec<Bound>>,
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

struct Bound {
    runner: Box<Runner>,
    pick: Option<Pick>,
    inputs_changed: bool,
    statuses: Vec<(StatusId, u64)>,
    /// How many of the model's patch times have passed.
    epoch: usize,
}

impl Roller {
    pub fn new(model: &Arc<Model>, inputs: Inputs, patches: Patches) -> Self {
        Self { model: model.clone(), inputs, plans: Vec::new(), patches, effort: 0 }
    }

    pub fn for_scenario(model: &Arc<Model>, scenario: &Scenario) -> Self {
        Self::new(
            model,
            scenario.inputs.clone(),
            scenario.at.map_or(Patches::HeldAt(None), |_| Patches::FollowClock),
        )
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
            self.plans.iter_mut().flatten().for_each(|bound| bound.inputs_changed = true);
        }
    }

    /// Rolls the player's next event and applies it. A fault changes nothing, but spends the event's
    /// number, or the same draws would fail for ever.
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
            None => self.observe(table, player, stream, now, &mut ()),
        }
    }

    #[inline]
    fn pick(&mut self, table: TableId, player: &mut Player, stream: Stream, now: Time) -> Option<Event> {
        let bound = self.plans.get_mut(table.index())?.first_mut().filter(|bound| !bound.inputs_changed)?;
        let picked = bound.pick.as_mut()?.roll(&self.model, player, stream, now)?;
        self.effort += picked.effort;
        let filler = Stack { item: crate::model::ItemId(0), count: 0 };
        let drops =
            SmallVec::from_buf_and_len([picked.stack.unwrap_or(filler); 3], picked.stack.is_some().into());
        Some(Event { luck: bound.runner.plan.context.luck, drops, changes: Vec::new() })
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
        let model = &self.model;
        let statuses = player.active_statuses(model, now);
        let luck = crate::player::luck(model, self.inputs.luck(), &statuses, Some(table));
        trace.push(Kind::Luck, None, || match self.inputs.luck() {
            input if input == luck => format!("luck {luck}"),
            input => format!("luck {luck}, of which {input} is the input"),
        });
        for (id, stacks) in statuses {
            let (name, status) = (model.statuses.name(id), &model.statuses[id]);
            trace.push(Kind::Luck, Some(status.origin), || match status.luck * stacks as f64 {
                _ if !status.applies_to(table) => format!("status {name} does not apply to this event"),
                0.0 => format!("status {name} is active"),
                luck => format!(
                    "status {name} × {stacks} adds {} luck",
                    lootsmith_diagnostics::wording::number(luck)
                ),
            });
        }
        self.observe(table, player, stream, now, trace)
    }

    #[inline(never)]
    fn observe<O: Observer>(
        &mut self,
        table: TableId,
        player: &mut Player,
        stream: Stream,
        now: Time,
        observer: &mut O,
    ) -> Result<Event, Box<Fault>> {
        let plain = player.statuses.is_empty() && self.model.held_statuses.is_empty();
        let statuses = if plain { Vec::new() } else { player.active_statuses(&self.model, now) };
        self.prepare(table, player, &statuses, now);
        let Bound { runner, pick, .. } = &mut self.plans[table.index()][0];
        pick.iter_mut().for_each(|pick| pick.fit(&runner.plan, player, now));
        let number = player.events.wrapping_add(1);
        let rolled = runner.event(stream.event(number), player, &statuses, observer);
        self.effort += std::mem::take(&mut runner.state.effort);
        player.events = number;
        rolled?;

        let (plan, state) = (&*runner.plan, &runner.state);
        let mut event = Event { luck: plan.context.luck, drops: merge(&state.drops), changes: Vec::new() };
        for (slot, value) in plan.slots.iter().zip(&state.slots) {
            slot.store(player, *value);
        }
        player.use_held_statuses(plan.model(), table, &statuses, &mut event.changes);
        settle(plan.model(), table, player, &event.drops, &state.grants, now, &mut event.changes);
        Ok(event)
    }

    /// Puts the plan for this moment first among the table's.
    #[inline]
    fn prepare(&mut self, table: TableId, player: &Player, statuses: &[(StatusId, u64)], now: Time) {
        let (model, inputs) = (&self.model, &self.inputs);
        let at = if let Patches::HeldAt(at) = self.patches { at } else { Some(now) };
        let epoch = at.map_or(0, |at| model.patch_times.partition_point(|time| *time <= at));
        if self.plans.len() <= table.index() {
            self.plans.resize_with(table.index() + 1, Vec::new);
        }
        let plans = &mut self.plans[table.index()];
        let fits = |bound: &Bound| {
            let plan = &bound.runner.plan;
            bound.epoch == epoch
                && bound.statuses.len() == statuses.len()
                && bound.statuses.iter().zip(statuses).all(|(bound, active)| bound == active)
                && (!bound.inputs_changed || plan.context.inputs == *inputs)
                && plan.facts.iter().all(|(fact, answer)| fact.of(model, player, statuses) == *answer)
        };
        match plans.iter().position(fits) {
            Some(0) => {}
            Some(index) => plans[..=index].rotate_right(1),
            None => {
                let moment = BindInputs { inputs, player, statuses, at };
                let runner = Box::new(Runner::new(Arc::new(Plan::bind(model, table, moment))));
                self.effort += 200 + 10 * runner.plan.nodes.len() as u64;
                plans.truncate(PLANS_PER_TABLE - 1);
                let pick = Pick::of(&runner.plan);
                plans.insert(
                    0,
                    Bound { runner, pick, inputs_changed: false, statuses: statuses.to_vec(), epoch },
                );
            }
        }
        plans[0].inputs_changed = false;
    }
}

/// Applies what an event yielded. Uses are spent first, since what an event grants counts from the next one.
#[inline]
pub(crate) fn settle(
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

#[inline]
pub(crate) fn merge(stacks: &[Stack]) -> SmallVec<[Stack; 3]> {
    if stacks.len() > 32 {
        let mut totals = indexmap::IndexMap::<_, u64, rustc_hash::FxBuildHasher>::default();
        for stack in stacks {
            let total = totals.entry(stack.item).or_default();
            *total = total.saturating_add(stack.count);
        }
        return totals.into_iter().map(|(item, count)| Stack { item, count }).collect();
    }
    let mut merged = SmallVec::<[Stack; 3]>::new();
    for stack in stacks {
        match merged.iter_mut().find(|earlier| earlier.item == stack.item) {
            Some(earlier) => earlier.count += stack.count,
            None => merged.push(*stack),
        }
    }
    merged
}
