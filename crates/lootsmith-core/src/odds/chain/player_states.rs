//! The states of a chain in which statuses, owned items or turns at other tables change the plan.

use std::collections::BTreeMap;
use std::collections::hash_map::Entry;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{ChainBuilder, ChainState, States};
use crate::model::{Instance, ItemId, Model, TableId, Time};
use crate::odds::budget::Budgeted;
use crate::odds::detail::{Detail, Occurrence};
use crate::odds::distribution::Outcome;
use crate::odds::equal_items::EqualItems;
use crate::odds::event::Evaluator;
use crate::odds::feedback::Feedback;
use crate::odds::measure::Measure;
use crate::odds::slots::SlotSet;
use crate::plan::Plan;
use crate::player::{ActiveStatus, Holding, Inventory, Player};
use crate::roll::roller::apply_event;

/// In a state, times are counted from the next event. So states that differ only in the clock are equal.
const NOW: Time = Time(0);

pub(super) struct PlayerStates<'a, M> {
    builder: &'a ChainBuilder<'a>,
    detail: Detail,
    players: Players<'a>,
    evaluators: FxHashMap<PlanKey, Evaluator<M>>,
    /// How many items the scripts had asked about when the search began.
    asked_items: usize,
}

/// Players with the same key have the same plan.
#[derive(PartialEq, Eq, Hash)]
struct PlanKey {
    table: TableId,
    statuses: Vec<ActiveStatus>,
    inventory: Inventory,
}

impl<'a, M> PlayerStates<'a, M> {
    pub fn new(builder: &'a ChainBuilder<'a>) -> Self {
        let scenario = builder.question.scenario;
        let ceilings = inventory_ceilings(builder);
        let detail = detail_between_events(builder, &ceilings);
        let mut players = Players::new(builder, ceilings, &detail);
        players.insert(scenario.player.clone(), 0, scenario.now());
        let asked_items = builder.attempt.asked_items.borrow().len();
        Self { builder, detail, players, evaluators: FxHashMap::default(), asked_items }
    }
}

impl<M: Measure> States<M> for PlayerStates<'_, M> {
    fn count(&self) -> usize {
        self.players.players.len()
    }

    /// `None` if a script asks about a new item.
    fn expand(&mut self, index: usize) -> Budgeted<Option<ChainState<M>>> {
        let ChainBuilder { question, attempt, .. } = *self.builder;
        let PlayerAtTurn { player, turn } = self.players.players[index].clone();
        let (table, interval, next_turn) = match self.builder.turns {
            Some(turns) => (turns[turn].table, turns[turn].seconds_to_next, (turn + 1) % turns.len()),
            None => (question.table, question.interval, 0),
        };
        let statuses = player.active_statuses(question.model, NOW);
        let key = PlanKey { table, statuses, inventory: player.inventory.clone() };
        let evaluator = match self.evaluators.entry(key) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(place) => {
                let evaluator = self.builder.evaluator(table, &player, NOW, self.detail.clone())?;
                // The plan is kept until the search ends.
                attempt.budget.spend(20_000 + 200 * evaluator.prepared.plan.nodes.len())?;
                place.insert(evaluator)
            }
        };
        let prepared = &*evaluator.prepared;
        let lasting = prepared.lasting_slots();
        let event = evaluator.event(&prepared.state_of(&player), &lasting)?;
        if attempt.asked_items.borrow().len() > self.asked_items {
            return Ok(None);
        }
        let copying_cost = 500 + 50 * (entries_in(&player) + lasting.count_ones(..));
        attempt.budget.spend(copying_cost * (event.outcomes.len() + 1))?;
        attempt.budget.spend_memory(event.size())?;

        let next_event = NOW.plus_seconds(interval);
        let mut state = ChainState::new(&event, |outcome| {
            self.players.insert(
                player_after(&player, outcome, &prepared.plan, &lasting),
                next_turn,
                next_event,
            )
        });
        let has_remainder = event.remainder.total() > 0.0;
        state.after_remainder =
            if has_remainder { self.players.insert(player, next_turn, next_event) } else { index };
        Ok(Some(state))
    }
}

fn entries_in(player: &Player) -> usize {
    let cards: usize = player.decks.values().map(|deck| 4 + deck.len()).sum();
    player.inventory.iter().count() + cards + player.pity.len() + player.chosen.len() + player.statuses.len()
}

/// The items whose counts can affect the table, each with the count above which more makes no difference.
fn inventory_ceilings(builder: &ChainBuilder<'_>) -> BTreeMap<ItemId, u64> {
    let model = builder.question.model;
    let mut ceilings = BTreeMap::new();
    for &item in &builder.feedback.status_items {
        if model.items[item].while_held.is_some() {
            ceilings.insert(item, 1);
        }
    }
    for item in builder.attempt.asked_items.borrow().iter().copied().chain(builder.focus.equal_items.items())
    {
        let ceiling = crate::script::host(model).and_then(|scripts| scripts.owned_ceiling(item));
        ceilings.insert(item, ceiling.unwrap_or(u64::MAX).max(1));
    }
    ceilings
}

/// The question's detail, and also all that is needed to find the next state.
fn detail_between_events(builder: &ChainBuilder<'_>, inventory_ceilings: &BTreeMap<ItemId, u64>) -> Detail {
    let mut detail = builder.detail.clone();
    detail.recorded_grants.clone_from(&builder.feedback.statuses);
    for &item in &builder.feedback.status_items {
        detail.recorded_items.insert(item, 1);
    }
    detail.recorded_items.extend(inventory_ceilings);
    detail
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct PlayerAtTurn {
    player: Player,
    /// Always 0 with one table.
    turn: usize,
}

/// Players without all that cannot affect the table, numbered in the order in which they were found.
struct Players<'a> {
    players: IndexSet<PlayerAtTurn, FxBuildHasher>,
    model: &'a Model,
    feedback: &'a Feedback,
    equal_items: &'a EqualItems,
    /// The most of each item that a state keeps. It keeps none of the other items.
    ceilings: BTreeMap<ItemId, u64>,
}

impl<'a> Players<'a> {
    fn new(builder: &ChainBuilder<'a>, mut ceilings: BTreeMap<ItemId, u64>, detail: &Detail) -> Self {
        let model = builder.question.model;
        // The count of an item that is not recorded never changes, so keeping it adds no states.
        for (name, _) in builder.question.scenario.player.inventory.iter() {
            if let Some(item) = model.items.find(name)
                && !detail.recorded_items.contains_key(&item)
            {
                ceilings.insert(item, u64::MAX);
            }
        }
        Self {
            players: IndexSet::default(),
            model,
            feedback: builder.feedback,
            equal_items: &builder.focus.equal_items,
            ceilings,
        }
    }

    /// The number of the state of a player whose next event is at this time.
    fn insert(&mut self, mut player: Player, turn: usize, next_event: Time) -> usize {
        player.achievements.clear();
        player.pity.retain(|_, misses| *misses > 0);
        player.inventory.retain(|name, holding| {
            let ceiling = self.model.items.find(name).and_then(|item| self.ceilings.get(&item));
            let ceiling = ceiling.copied().unwrap_or(0);
            // Events add the same to both numbers, so keeping both adds few states.
            *holding = Holding {
                count: holding.count.min(ceiling),
                gained: holding.gained.max(holding.count).min(ceiling),
            };
            holding.gained > 0
        });
        self.equal_items.sort_holdings(self.model, &mut player.inventory);
        player.statuses.retain(|name, granted| {
            let status = self.model.statuses.find(name);
            status.is_some_and(|id| self.feedback.statuses.contains_key(&id)) && granted.lasts_at(next_event)
        });
        for granted in player.statuses.values_mut() {
            granted.applied = true;
            granted.until = granted.until.map(|until| Time(until.0.saturating_sub(next_event.0)));
        }
        let (index, _) = self.players.insert_full(PlayerAtTurn { player, turn });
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
    let drops: Vec<_> = outcome.record.stacks.iter().map(Instance::stack).collect();
    apply_event(plan.model(), plan.table, &mut next, &drops, &grants, NOW, &mut Vec::new());
    next
}
