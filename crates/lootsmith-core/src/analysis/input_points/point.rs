//! A few inputs with new values.

use std::fmt;
use std::sync::Arc;

use crate::model::{Inputs, Model, Value};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Point {
    /// In the order of the inputs' names.
    pub changes: Vec<Change>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Change {
    pub input: Arc<str>,
    pub value: Value,
}

impl Point {
    /// `start` with these changes. An input that the model lacks is skipped. `None` if it refuses one of the values.
    pub fn apply(&self, model: &Model, start: &Inputs) -> Option<Inputs> {
        let mut inputs = start.clone();
        for change in &self.changes {
            if let Some(id) = model.inputs.find(&change.input) {
                inputs.set(id, model.inputs[id].allows(&change.value)?);
            }
        }
        Some(inputs)
    }

    /// The changes of both. Where both change an input, `later` wins.
    pub fn followed_by(&self, later: &Self) -> Self {
        let mut changes: Vec<_> = later.changes.iter().chain(&self.changes).cloned().collect();
        changes.sort_by(|a, b| a.input.cmp(&b.input));
        changes.dedup_by(|a, b| a.input == b.input);
        Self { changes }
    }
}

/// As in `boss = true, level = 40`.
impl fmt::Display for Point {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, Change { input, value }) in self.changes.iter().enumerate() {
            let separator = if index == 0 { "" } else { ", " };
            write!(out, "{separator}{input} = {value}")?;
        }
        Ok(())
    }
}
