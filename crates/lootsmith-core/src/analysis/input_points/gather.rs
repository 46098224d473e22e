//! Finds the inputs that a row or a piece of code reads, and what it compares them with.

use std::collections::BTreeMap;

use super::candidates::{Candidates, Tests};
use super::minecraft;
use crate::model::inputs::LUCK;
use crate::model::{Effects, InputId, Limit, Model, Row, Threshold, Value, ValueDefinition};

/// Each of these is tried for every input, so there must be few.
const MOST_LOOSE_LIMITS: usize = 12;

pub(super) struct Gathered<'a> {
    model: &'a Model,
    inputs: BTreeMap<InputId, Tests>,
    /// What the code compares with something that is no input, but may come from one, such as a local variable.
    loose: Vec<Value>,
}

impl<'a> Gathered<'a> {
    pub fn new(model: &'a Model) -> Self {
        Self { model, inputs: BTreeMap::new(), loose: Vec::new() }
    }

    pub fn row(&mut self, row: &Row) {
        for effects in row.effects() {
            self.code(effects);
        }
        self.luck_rules(row);
        if let Some(rules) = row.minecraft_rules() {
            minecraft::gather(rules, self);
        }
    }

    pub fn gates(&mut self, row: &Row) {
        let chance = row.chance.as_ref().and_then(|chance| chance.formula.as_deref());
        let formulas =
            [row.rules().when.as_ref(), chance, row.weight.formula.as_deref(), row.rolls.formula()];
        for formula in formulas.into_iter().flatten() {
            self.code(&formula.effects);
        }
        self.luck_rules(row);
    }

    pub fn code(&mut self, effects: &Effects) {
        for input in &effects.inputs {
            self.read(*input);
        }
        for threshold in &effects.thresholds {
            self.threshold(threshold);
        }
    }

    pub fn read(&mut self, input: InputId) -> &mut Tests {
        self.inputs.entry(input).or_default()
    }

    pub fn compare(&mut self, input: InputId, limit: Value) {
        self.read(input).limits.push(limit);
    }

    pub fn into_candidates(self) -> Candidates {
        let mut candidates = Candidates::default();
        for (input, tests) in &self.inputs {
            candidates.add_input(self.model, *input, tests, &self.loose);
        }
        candidates
    }

    fn luck_rules(&mut self, row: &Row) {
        if row.luck_scale != 0.0 {
            self.read(LUCK);
        }
        if let Some(required) = row.require_luck {
            self.compare(LUCK, Value::Float(required.value));
        }
    }

    fn threshold(&mut self, threshold: &Threshold) {
        let Some(limit) = self.value_of(&threshold.limit) else { return };
        let subject = threshold.subject.as_deref().and_then(|name| self.model.inputs.find(name));
        // A local variable may have the name of an input that is not read.
        if let Some(input) = subject.filter(|input| self.inputs.contains_key(input)) {
            self.compare(input, limit);
        } else if self.loose.len() < MOST_LOOSE_LIMITS && !self.loose.contains(&limit) {
            self.loose.push(limit);
        }
    }

    fn value_of(&self, limit: &Limit) -> Option<Value> {
        let name = match limit {
            Limit::Literal(value) => return Some(value.clone()),
            Limit::Named(name) => name,
        };
        if let Some(input) = self.model.inputs.get(name) {
            return Some(input.default.clone());
        }
        match &self.model.values.get(name)?.definition {
            ValueDefinition::Fixed(value) => Some(value.clone()),
            ValueDefinition::Formula(_) => None,
        }
    }
}
