//! The states of a chain in which only `once`, pity and decks change.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::{ChainState, States};
use crate::odds::budget::Budgeted;
use crate::odds::event::Evaluator;
use crate::odds::measure::Measure;
use crate::odds::slots::{SlotSet, SlotState};
use crate::player::Player;

pub(super) struct SlotStates<M> {
    evaluator: Evaluator<M>,
    lasting: SlotSet,
    states: IndexSet<SlotState, FxBuildHasher>,
}

impl<M> SlotStates<M> {
    pub fn new(evaluator: Evaluator<M>, player: &Player) -> Self {
        let lasting = evaluator.prepared.lasting_slots();
        let states = IndexSet::from_iter([evaluator.prepared.state_of(player)]);
        Self { evaluator, lasting, states }
    }
}

impl<M: Measure> States<M> for SlotStates<M> {
    fn count(&self) -> usize {
        self.states.len()
    }

    fn expand(&mut self, index: usize) -> Budgeted<Option<ChainState<M>>> {
        let event = self.evaluator.event(&self.states[index], &self.lasting)?;
        self.evaluator.prepared.attempt.budget.spend_memory(event.size())?;
        let state = ChainState::new(&event, |outcome| self.states.insert_full(outcome.state.clone()).0);
        Ok(Some(ChainState { after_remainder: index, ..state }))
    }
}
