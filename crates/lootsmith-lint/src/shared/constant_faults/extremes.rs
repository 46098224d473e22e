//! The inputs at which a formula must fail too, for its fault to be an error.
//!
//! This list decides which packs load, so it does not follow core's `input_points`, which may change.

use lootsmith_core::analysis::input_points::{Change, Point};
use lootsmith_core::model::InputId;
use lootsmith_core::{Inputs, Model, Value};

use crate::shared::reads::Reads;

const MOST_EXTREMES: usize = 60;
const MOST_LISTED_VALUES: usize = 8;
/// These are tried besides an input's limits, if it allows them.
const GUESSED_VALUES: [f64; 3] = [1.0, 10.0, -1.0];

pub struct Extreme {
    input: InputId,
    value: Value,
    /// Whether the value is not among the input's limits or values.
    pub is_guess: bool,
}

impl Extreme {
    pub fn inputs(&self, model: &Model) -> Inputs {
        let mut inputs = Inputs::defaults(model);
        inputs.set(self.input, self.value.clone());
        inputs
    }

    pub fn point(&self, model: &Model) -> Point {
        Point {
            changes: vec![Change { input: model.inputs.name(self.input).into(), value: self.value.clone() }],
        }
    }
}

/// Each of these inputs on its own at its limits, its listed values and a few guesses.
pub fn extremes(model: &Model, inputs: &Reads) -> impl Iterator<Item = Extreme> {
    inputs.iter().flat_map(|input| extremes_of(model, *input)).take(MOST_EXTREMES)
}

fn extremes_of(model: &Model, id: InputId) -> impl Iterator<Item = Extreme> {
    let input = &model.inputs[id];
    let limits = [input.min, input.max].into_iter().flatten().map(Value::Float);
    let listed = input.allowed.iter().take(MOST_LISTED_VALUES).cloned();
    let declared = limits.chain([true, false].map(Value::Bool)).chain(listed);

    // This also leaves out the values of the wrong type.
    let extreme = move |value: Value, is_guess| {
        let value = input.allows(&value).filter(|value| *value != input.default)?;
        Some(Extreme { input: id, value, is_guess })
    };
    let guessed = GUESSED_VALUES.into_iter().filter_map(move |guess| extreme(Value::Float(guess), true));
    declared.filter_map(move |value| extreme(value, false)).chain(guessed)
}
