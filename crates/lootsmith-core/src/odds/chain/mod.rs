//! Builds the Markov chain of a player's events.
//!
//! The outcomes of one event are the moves out of a state. The search starts from the scenario's player, and goes on
//! until it finds no new state. There are two kinds of state:
//!
//! - `slot_states`: if all the events have the same plan, a state is the values of its slots.
//! - `player_states`: otherwise it is a player, without all that cannot affect the table, and whose turn it is.

mod player_states;
mod slot_states;

use std::rc::Rc;

use super::attempt::Attempt;
use super::budget::{Budgeted, TooLarge};
use super::detail::{Detail, Record};
use super::distribution::{Distribution, Outcome, Remainder};
use super::equal_rows::{EqualRowClasses, Merged};
use super::event::{Evaluator, PreparedPlan};
use super::feedback::Feedback;
use super::focus::Focus;
use super::measure::Measure;
use super::question::Question;
use crate::model::{TableId, Time, Turn};
use crate::plan::{BindInputs, Plan};
use crate::player::Player;
use player_states::PlayerStates;
use slot_states::SlotStates;

const MOST_STATES: usize = 100_000;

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
    pub focus: &'a Focus,
    /// The cycle of events, if the player takes turns at several tables. They replace the question's table.
    pub turns: Option<&'a [Turn]>,
}

/// The states that have been found, numbered in that order. State 0 is the start.
trait States<M> {
    fn count(&self) -> usize;

    /// What one event can do in a state. The states that it leads to are added. `None` stops the search.
    fn expand(&mut self, index: usize) -> Budgeted<Option<ChainState<M>>>;
}

impl ChainBuilder<'_> {
    /// The states that the question's events can reach, with the start first.
    pub fn build<M: Measure>(&self) -> Budgeted<Vec<ChainState<M>>> {
        if self.question.horizon.events() <= 1 {
            // No event follows, so every move can lead back to the start.
            let event = self.first_event::<M>(&self.first_evaluator()?)?;
            return Ok(vec![ChainState::new(&event, |_| 0)]);
        }
        // Which items a script asks about shows only when it runs. The search starts again for each new one.
        loop {
            let chain = if self.turns.is_none() && self.feedback.has_one_plan(self.question.horizon) {
                self.search(SlotStates::new(self.first_evaluator()?, &self.question.scenario.player))?
            } else {
                self.search(PlayerStates::new(self))?
            };
            if let Some(chain) = chain {
                return Ok(chain);
            }
        }
    }

    pub fn first_evaluator<M: Measure>(&self) -> Budgeted<Evaluator<M>> {
        let scenario = self.question.scenario;
        self.evaluator(self.question.table, &scenario.player, scenario.now(), self.detail.clone())
    }

    /// The first event alone, without the state that it leaves.
    pub fn first_event<M: Measure>(&self, evaluator: &Evaluator<M>) -> Budgeted<Rc<Distribution<M>>> {
        let prepared = &evaluator.prepared;
        evaluator.event(&prepared.state_of(&self.question.scenario.player), &prepared.no_slots)
    }

    fn evaluator<M: Measure>(
        &self,
        table: TableId,
        player: &Player,
        now: Time,
        mut detail: Detail,
    ) -> Budgeted<Evaluator<M>> {
        let Question { model, scenario, .. } = *self.question;
        let statuses = player.active_statuses(model, now);
        let inputs = BindInputs { inputs: &scenario.inputs, player, statuses: &statuses, at: scenario.at };
        let mut plan = Plan::bind_selection(model, table, inputs, self.focus.rows.as_ref());
        self.attempt.budget.spend(binding_cost(&plan))?;
        if may_remove_drops(&plan) {
            detail.allow_removed_drops();
        }
        let merged = self.merge_equal_rows(&mut plan, player)?;
        let prepared = PreparedPlan::new(plan, merged, player, &statuses, &self.focus.tracked, self.attempt);
        Ok(Evaluator::new(Rc::new(prepared), detail))
    }

    fn merge_equal_rows(&self, plan: &mut Plan, player: &Player) -> Budgeted<Merged> {
        match &self.focus.items {
            Some(items) if self.feedback.merges_equal_rows(self.question.horizon) => {
                let classes = EqualRowClasses::find(plan, player, &self.attempt.budget)?;
                Ok(classes.merge(plan, items, self.focus.items_are_alike))
            }
            _ => Ok(Merged::default()),
        }
    }

    /// A breadth-first search.
    fn search<M>(&self, mut states: impl States<M>) -> Budgeted<Option<Vec<ChainState<M>>>> {
        let mut chain = Vec::new();
        // The states before `depth_end` can be reached in `depth` events or fewer.
        let mut depth = 0;
        let mut depth_end = 1;
        while chain.len() < states.count() {
            if chain.len() == depth_end {
                depth += 1;
                depth_end = states.count();
                if depth == self.question.horizon.events() {
                    break;
                }
            }
            let Some(state) = states.expand(chain.len())? else { return Ok(None) };
            chain.push(state);
            if states.count() > MOST_STATES {
                return Err(TooLarge);
            }
        }
        // The states that only the last event leads to need no moves.
        for index in chain.len()..states.count() {
            chain.push(ChainState {
                moves: Vec::new(),
                remainder: Remainder::default(),
                after_remainder: index,
            });
        }
        Ok(Some(chain))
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

/// Each node keeps two sets of slots, of one bit for each slot.
fn binding_cost(plan: &Plan) -> usize {
    1000 + plan.nodes.len() * (30 + plan.slots.len() / 4) + 300 * plan.formula_count()
}

/// Whether a hook, or a `count` of 0, can remove something that has dropped.
fn may_remove_drops(plan: &Plan) -> bool {
    !plan.status_hooks.is_empty()
        || plan.nodes.iter().any(|node| node.hook.is_some())
        || plan.may_multiply_by_zero()
}
