//! Builds the Markov chain of a player's events.
//!
//! A state is a player, without all that cannot affect the table. The outcomes of one event are the moves out of
//! that state. The search starts from the scenario's player, and goes on until it finds no new state.

use std::collections::hash_map::Entry;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::attempt::Attempt;
use super::budget::{Budgeted, TooLarge};
use super::detail::{Detail, Occurrence, Record};
use super::distribution::{Distribution, Outcome, Remainder};
use super::event::{Evaluator, PreparedPlan};
use super::feedback::Feedback;
use super::influence::Tracked;
use super::measure::Measure;
use super::question::Question;
use super::slots::SlotSet;
use crate::model::{ItemId, Model, Time};
use crate::plan::{BindInputs, Plan, PlanNode, Work};
use crate::player::{ActiveStatus, Holding, Inventory, Player};
use crate::roll::roller::apply_event;

const MOST_STATES: usize = 100_000;
/// In a state, times are counted from the next event. So states that differ only in the clock are equal.
const NOW: Time = Time(0);

/// What one event can do in one state.
pub(super) struct ChainState<M> {
    pub moves: Vec<ChainMove<M>>,
    pub remainder: Remainder,
    /// The state after a failed or unexplored event. Such an event changes nothing, but time still passes.
    pub after_remainder: usize,
}

pub(super) struct ChainMove<M> {
    pub to: usize,
    pub record: Record,
    pub measure: M,
}

pub(super) struct ChainBuilder<'a> {
    pub question: &'a Question<'a>,
    pub feedback: &'a Feedback,
    pub attempt: &'a Rc<Attempt>,
    pub detail: Detail,
    pub tracked: Tracked,
}

impl ChainBuilder<'_> {
    /// The states that the question's events can reach, with the start first.
    pub fn build<M: Measure>(&self) -> Budgeted<Vec<ChainState<M>>> {
        if self.question.horizon.events() <= 1 {
            // No event follows, so every move can lead back to the start.
            let event = self.first_event::<M>(&self.first_evaluator())?;
            return Ok(vec![ChainState::new(&event, |_| 0)]);
        }
        // Which items a script asks about shows only when it runs. Start again whenever there is a new one.
        loop {
            let asked_items = self.attempt.asked_items.borrow().clone();
            if let Some(chain) = self.search(&asked_items)? {
                return Ok(chain);
            }
        }
    }

    pub fn first_evaluator<M: Measure>(&self) -> Evaluator<M> {
        let scenario = self.question.scenario;
        self.evaluator(&scenario.player, scenario.now(), self.detail.clone())
    }

    /// The first event alone, without the state that it leaves.
    pub fn first_event<M: Measure>(&self, evaluator: &Evaluator<M>) -> Budgeted<Rc<Distribution<M>>> {
        let prepared = &evaluator.prepared;
        evaluator.event(&prepared.state_of(&self.question.scenario.player), &prepared.no_slots)
    }

    fn evaluator<M: Measure>(&self, player: &Player, now: Time, mut detail: Detail) -> Evaluator<M> {
        let Question { model, table, scenario, .. } = *self.question;
        let statuses = player.active_statuses(model, now);
        let inputs = BindInputs { inputs: &scenario.inputs, player, statuses: &statuses, at: scenario.at };
        let plan = Plan::bind(model, table, inputs);
        if may_remove_drops(&plan) {
            detail.allow_removed_drops();
        }
        let prepared = PreparedPlan::new(plan, player, &statuses, &self.tracked, self.attempt);
        Evaluator::new(Rc::new(prepared), detail)
    }

    /// A breadth-first search. `None` if a script asks about an item that is not in `asked_items`.
    fn search<M: Measure>(&self, asked_items: &BTreeSet<ItemId>) -> Budgeted<Option<Vec<ChainState<M>>>> {
        let Question { model, scenario, horizon, interval, .. } = *self.question;
        let budget = &self.attempt.budget;
        let ceilings = self.inventory_ceilings(asked_items);
        let detail = self.detail_between_events(&ceilings);
        let mut states = States::new(model, self.feedback, ceilings, &detail, &scenario.player);
        states.insert(scenario.player.clone(), scenario.now());
        let next_event = NOW.plus_seconds(interval);

        let mut evaluators = FxHashMap::<PlanKey, Evaluator<M>>::default();
        let mut chain = Vec::new();
        // The states before `depth_end` can be reached in `depth` events or fewer.
        let mut depth = 0;
        let mut depth_end = 1;
        while let Some(player) = states.players.get_index(chain.len()).cloned() {
            if chain.len() == depth_end {
                depth += 1;
                depth_end = states.players.len();
                if depth == horizon.events() {
                    break;
                }
            }
            let evaluator = self.shared_evaluator(&mut evaluators, &player, &detail)?;
            let prepared = &*evaluator.prepared;
            let lasting = prepared.lasting_slots();
            let event = evaluator.event(&prepared.state_of(&player), &lasting)?;
            if self.attempt.asked_items.borrow().len() > asked_items.len() {
                return Ok(None);
            }
            budget.spend(500 * (event.outcomes.len() + 1))?;
            budget.spend_memory(event.size())?;

            let mut state = ChainState::new(&event, |outcome| {
                states.insert(player_after(&player, outcome, &prepared.plan, &lasting), next_event)
            });
            let has_remainder = event.remainder.total() > 0.0;
            state.after_remainder =
                if has_remainder { states.insert(player, next_event) } else { chain.len() };
            chain.push(state);
            if states.players.len() > MOST_STATES {
                return Err(TooLarge);
            }
        }
        // The states that only the last event leads to need no moves.
        for index in chain.len()..states.players.len() {
            chain.push(ChainState {
                moves: Vec::new(),
                remainder: Remainder::default(),
                after_remainder: index,
            });
        }
        Ok(Some(chain))
    }

    fn shared_evaluator<'e, M: Measure>(
        &self,
        evaluators: &'e mut FxHashMap<PlanKey, Evaluator<M>>,
        player: &Player,
        detail: &Detail,
    ) -> Budgeted<&'e Evaluator<M>> {
        let statuses = player.active_statuses(self.question.model, NOW);
        match evaluators.entry(PlanKey { statuses, inventory: player.inventory.clone() }) {
            Entry::Occupied(known) => Ok(known.into_mut()),
            Entry::Vacant(place) => {
                let evaluator = place.insert(self.evaluator(player, NOW, detail.clone()));
                self.attempt.budget.spend(20_000 + 200 * evaluator.prepared.plan.nodes.len())?;
                Ok(evaluator)
            }
        }
    }

    /// The items whose counts can affect the table, each with the count above which more makes no difference.
    fn inventory_ceilings(&self, asked_items: &BTreeSet<ItemId>) -> BTreeMap<ItemId, u64> {
        let model = self.question.model;
        let mut ceilings = BTreeMap::new();
        for &item in &self.feedback.status_items {
            if model.items[item].while_held.is_some() {
                ceilings.insert(item, 1);
            }
        }
        for &item in asked_items {
            let ceiling = crate::script::host(model).and_then(|scripts| scripts.owned_ceiling(item));
            ceilings.insert(item, ceiling.unwrap_or(u64::MAX).max(1));
        }
        ceilings
    }

    /// The question's detail, and also all that is needed to find the next state.
    fn detail_between_events(&self, inventory_ceilings: &BTreeMap<ItemId, u64>) -> Detail {
        let mut detail = self.detail.clone();
        detail.recorded_grants.clone_from(&self.feedback.statuses);
        for &item in &self.feedback.status_items {
            detail.recorded_items.insert(item, 1);
        }
        detail.recorded_items.extend(inventory_ceilings);
        detail
    }
}

impl<M: Measure> ChainState<M> {
    /// The remainder leads to the start, until the caller changes that.
    fn new(event: &Distribution<M>, mut next_state: impl FnMut(&Outcome<M>) -> usize) -> Self {
        let mut moves = Vec::with_capacity(event.outcomes.len());
        for outcome in &event.outcomes {
            let to = next_state(outcome);
            moves.push(ChainMove { to, record: outcome.record.clone(), measure: outcome.measure.clone() });
        }
        Self { moves, remainder: event.remainder, after_remainder: 0 }
    }
}

/// Players with the same key have the same plan.
#[derive(PartialEq, Eq, Hash)]
struct PlanKey {
    statuses: Vec<ActiveStatus>,
    inventory: Inventory,
}

/// The states that have been found, numbered in that order.
struct States<'a> {
    players: IndexSet<Player, FxBuildHasher>,
    model: &'a Model,
    feedback: &'a Feedback,
    /// The most of each item that a state keeps. It keeps none of the other items.
    ceilings: BTreeMap<ItemId, u64>,
}

impl<'a> States<'a> {
    fn new(
        model: &'a Model,
        feedback: &'a Feedback,
        mut ceilings: BTreeMap<ItemId, u64>,
        detail: &Detail,
        start: &Player,
    ) -> Self {
        // The count of an item that is not recorded never changes, so keeping it adds no states.
        for (name, _) in start.inventory.iter() {
            if let Some(item) = model.items.find(name)
                && !detail.recorded_items.contains_key(&item)
            {
                ceilings.insert(item, u64::MAX);
            }
        }
        Self { players: IndexSet::default(), model, feedback, ceilings }
    }

    /// The number of the state of a player whose next event is at this time.
    fn insert(&mut self, mut player: Player, next_event: Time) -> usize {
        player.achievements.clear();
        player.pity.retain(|_, misses| *misses > 0);
        player.inventory.retain(|name, holding| {
            let ceiling = self.model.items.find(name).and_then(|item| self.ceilings.get(&item));
            *holding = Holding { count: holding.count.min(ceiling.copied().unwrap_or(0)), gained: 0 };
            holding.count > 0
        });
        player.statuses.retain(|name, granted| {
            let status = self.model.statuses.find(name);
            status.is_some_and(|id| self.feedback.statuses.contains_key(&id)) && granted.lasts_at(next_event)
        });
        for granted in player.statuses.values_mut() {
            granted.applied = true;
            granted.until = granted.until.map(|until| Time(until.0.saturating_sub(next_event.0)));
        }
        let (index, _) = self.players.insert_full(player);
        index
    }
}

/// Applies an outcome to a player, with the same code that applies a rolled event.
fn player_after<M>(player: &Player, outcome: &Outcome<M>, plan: &Plan, lasting: &SlotSet) -> Player {
    let mut next = player.clone();
    for slot in lasting.ones() {
        plan.slots[slot].store(&mut next, outcome.state.get(slot));
    }
    let mut grants = Vec::new();
    for occurrence in &outcome.record.occurrences {
        if let Occurrence::StatusGranted(status) = occurrence {
            grants.push(*status);
        }
    }
    apply_event(plan.model(), plan.table, &mut next, &outcome.record.stacks, &grants, NOW, &mut Vec::new());
    next
}

/// Whether a hook, or a `count` of 0, can remove something that has dropped.
fn may_remove_drops(plan: &Plan) -> bool {
    let may_remove = |node: &PlanNode| {
        let may_multiply_by_zero = !node.count.is_always_positive() && !matches!(node.work, Work::Nothing);
        node.hook.is_some() || may_multiply_by_zero
    };
    !plan.status_hooks.is_empty() || plan.nodes.iter().any(may_remove)
}
