//! Formulas and script calls, with what is known about them before they run.

use std::any::Any;
use std::sync::Arc;

use lootsmith_diagnostics::{Span, Spanned};

use super::Model;
use super::registry::{InputId, ItemId, PropertyId, StatusId, TableId};
use super::threshold::Threshold;
use super::value::ValueDefinition;

/// Code inherits the thresholds of the values that it reads, so a long chain of values needs a limit.
const MOST_THRESHOLDS: usize = 100;

/// An expression that the script host has compiled.
#[derive(Clone, Debug)]
pub struct Formula {
    pub origin: Span,
    pub text: Arc<str>,
    pub effects: Arc<Effects>,
    /// The compiled form, which only the script host can read.
    pub code: Arc<dyn Any + Send + Sync>,
}

/// A script function that a row or a status names.
#[derive(Clone, Debug)]
pub struct Call {
    pub origin: Span,
    pub name: Arc<str>,
    pub effects: Arc<Effects>,
}

/// What a piece of script may do, through every function that it calls.
#[derive(Clone, Debug)]
pub struct Effects {
    /// Whether it makes a random choice.
    pub draws: bool,
    /// The first place where it asks `owned`, `gained` or `has_status`.
    pub first_question: Option<Span>,
    /// Whether it calls `item`. The values that it reads are left out.
    pub reads_items: bool,
    /// Whether it passes properties to `drop`.
    pub drops_properties: bool,
    pub drops: Targets<ItemId>,
    pub rolls: Targets<TableId>,
    pub grants: Targets<StatusId>,
    /// The properties that it can see as a hook. It can only pass on or discard the others.
    pub seen_properties: Targets<PropertyId>,
    /// Whether, as a hook, it learns nothing about its drops but the number of stacks.
    pub only_counts_drops: bool,
    /// The inputs that it reads, by itself or through values, in order.
    pub inputs: Vec<InputId>,
    /// The values that it names, in order. Those that they read in turn are left out, since listing them for each
    /// link of a chain would take quadratic time. [`super::Reach`] has them all.
    pub values: Vec<usize>,
    /// Where it changes what it does, by itself or through values.
    pub thresholds: Vec<Threshold>,
}

impl Effects {
    /// The effects of code that only reads these names. One that is no input or value is ignored.
    pub fn of_reading<'a>(
        model: &'a Model,
        names: impl IntoIterator<Item = &'a str>,
        own_thresholds: impl IntoIterator<Item = &'a Threshold>,
    ) -> Self {
        let mut effects = Self {
            draws: false,
            first_question: None,
            reads_items: false,
            drops_properties: false,
            drops: Targets::default(),
            rolls: Targets::default(),
            grants: Targets::default(),
            seen_properties: Targets::default(),
            only_counts_drops: false,
            inputs: Vec::new(),
            values: Vec::new(),
            thresholds: Vec::new(),
        };
        effects.add_thresholds(own_thresholds);
        for name in names {
            if let Some(input) = model.inputs.find(name) {
                effects.inputs.push(input);
            } else if let Some(value) = model.values.find(name) {
                effects.values.push(value);
                if let ValueDefinition::Formula(formula) = &model.values[value].definition {
                    effects.first_question = effects.first_question.or(formula.effects.first_question);
                    effects.inputs.extend(&formula.effects.inputs);
                    effects.add_thresholds(&formula.effects.thresholds);
                }
            }
        }
        effects.inputs.sort();
        effects.inputs.dedup();
        effects.values.sort_unstable();
        effects.values.dedup();
        effects
    }

    /// Whether it asks `owned`, `gained` or `has_status`.
    pub fn asks(&self) -> bool {
        self.first_question.is_some()
    }

    /// The names of its `inputs` and `values`, in alphabetical order.
    pub fn names<'a>(&self, model: &'a Model) -> Vec<&'a str> {
        let inputs = self.inputs.iter().map(|input| model.inputs.name(*input));
        let values = self.values.iter().map(|value| model.values.name(*value));
        let mut names: Vec<_> = inputs.chain(values).collect();
        names.sort_unstable();
        names
    }

    fn add_thresholds<'a>(&mut self, thresholds: impl IntoIterator<Item = &'a Threshold>) {
        for threshold in thresholds {
            if self.thresholds.len() == MOST_THRESHOLDS {
                return;
            }
            if !self.thresholds.contains(threshold) {
                self.thresholds.push(threshold.clone());
            }
        }
    }
}

/// The items, tables, statuses or properties that a piece of script may use.
#[derive(Clone, Debug)]
pub struct Targets<I> {
    /// Those named by a literal.
    pub named: Vec<Spanned<I>>,
    /// Whether it also computes a name, which may then be any.
    pub computed: bool,
}

impl<I: Copy> Targets<I> {
    pub fn is_empty(&self) -> bool {
        self.named.is_empty() && !self.computed
    }

    /// Those named by a literal, without their places.
    pub fn ids(&self) -> impl Iterator<Item = I> {
        self.named.iter().map(|id| id.value)
    }
}

impl<I> Default for Targets<I> {
    fn default() -> Self {
        Self { named: Vec::new(), computed: false }
    }
}
