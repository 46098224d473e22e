//! The `when` of a recipe. Most have the same result during all play, and are tested once.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::recipes::Recipes;
use crate::actions::crafting::why_closed_with_facts;
use crate::model::inputs::LUCK;
use crate::model::{Fault, Inputs, ItemId, Model, Recipe, Time};
use crate::odds::attempt::Attempt;
use crate::odds::feedback::Feedback;
use crate::odds::until::Until;
use crate::player::{ActiveStatus, Player};
use crate::script::{AnsweredFact, Fact};

/// In the steps of a budget.
const STEPS_PER_TEST: u64 = 1000;

#[derive(Default)]
pub(super) struct Gate {
    /// For the player at the start.
    pub why_closed: Option<String>,
    /// Whether events can change the result.
    pub may_change: bool,
    asked_items: Vec<ItemId>,
}

pub(super) struct GateJudge<'a> {
    until: Until<'a>,
    droppable: BTreeSet<ItemId>,
    statuses_may_change: bool,
}

/// Tests the changing gates again whenever a player has changed in a way that they can see.
pub struct GateWatcher<'a> {
    model: &'a Arc<Model>,
    inputs: &'a Inputs,
    recipes: &'a Recipes<'a>,
    /// What the last test saw. `None` before the first.
    statuses: Option<Vec<ActiveStatus>>,
    facts: Vec<AnsweredFact>,
    /// By changing gate.
    pub closed: Vec<bool>,
    pub steps: u64,
    pub fault: Option<Box<Fault>>,
}

impl Gate {
    /// The one item that it asks about, or else the recipe.
    pub fn name(&self, model: &Model, recipe: &Recipe) -> String {
        match self.asked_items[..] {
            [item] => model.items.name(item).to_owned(),
            _ => format!("the recipe for {}", model.items.name(recipe.output.item)),
        }
    }

    pub fn why_always_closed(&self) -> Option<&str> {
        self.why_closed.as_deref().filter(|_| !self.may_change)
    }

    /// Whether it asks about an item that a recipe makes, or that is among those which the goal uses up.
    pub fn crafting_may_change(&self, model: &Model, used_items: &BTreeSet<ItemId>) -> bool {
        let is_made = |item: &ItemId| model.recipes.iter().any(|recipe| recipe.output.item == *item);
        self.asked_items.iter().any(|item| used_items.contains(item) || is_made(item))
    }
}

impl<'a> GateJudge<'a> {
    pub fn new(until: &Until<'a>, feedback: &Feedback, droppable: &BTreeSet<ItemId>) -> Self {
        let gives_status = |item: &ItemId| {
            let item = &until.model().items[*item];
            item.grants.is_some() || item.while_held.is_some()
        };
        let statuses_may_change = !until.scenario.player.statuses.is_empty()
            || !feedback.reach.grants.is_empty()
            || droppable.iter().any(gives_status);
        Self { until: *until, droppable: droppable.clone(), statuses_may_change }
    }

    /// A `when` that fails is closed, and `found` hears of its fault.
    pub fn judge(&self, recipe: &Recipe, found: &Attempt) -> Gate {
        let Some(when) = &recipe.when else { return Gate::default() };
        let scenario = self.until.scenario;
        let model = self.until.calculator.model();
        let mut facts = Vec::new();
        let tested = why_closed_with_facts(
            model,
            &scenario.inputs,
            &scenario.player,
            recipe,
            scenario.now(),
            &mut facts,
        );
        let why_closed = tested.unwrap_or_else(|fault| {
            found.note_fault(&fault);
            Some(fault.message)
        });

        let mut gate = Gate { why_closed, ..Gate::default() };
        let mut reads_statuses = when.effects.inputs.contains(&LUCK);
        // The facts include those of the pack's values, even if the formula reads none of them.
        for asked in facts.iter().filter(|_| when.effects.asks()) {
            match asked.fact {
                Fact::Owned(item) | Fact::Gained(item) => gate.asked_items.push(item),
                Fact::HasStatus(_) => reads_statuses = true,
            }
        }
        gate.may_change = (reads_statuses && self.statuses_may_change)
            || gate.asked_items.iter().any(|item| self.droppable.contains(item));
        gate
    }
}

impl<'a> GateWatcher<'a> {
    pub fn new(until: &Until<'a>, recipes: &'a Recipes<'a>) -> Self {
        Self {
            model: until.calculator.model(),
            inputs: &until.scenario.inputs,
            recipes,
            statuses: None,
            facts: Vec::new(),
            closed: recipes.gates_closed_at_the_start(),
            steps: 0,
            fault: None,
        }
    }

    pub fn update(&mut self, player: &Player, now: Time) {
        if self.closed.is_empty() {
            return;
        }
        let statuses = player.active_statuses(self.model, now);
        let is_unchanged =
            |asked: &AnsweredFact| asked.fact.of(self.model, player, &statuses) == asked.answer;
        if self.statuses.as_ref() == Some(&statuses) && self.facts.iter().all(is_unchanged) {
            return;
        }
        self.facts.clear();
        self.statuses = Some(statuses);
        for (gate, closed) in self.recipes.changing_gates.iter().zip(&mut self.closed) {
            self.steps += STEPS_PER_TEST;
            let tested =
                why_closed_with_facts(self.model, self.inputs, player, gate.recipe, now, &mut self.facts);
            *closed = !matches!(tested, Ok(None));
            self.fault = self.fault.take().or(tested.err());
        }
    }
}
