//! The values that a game passes in.

use std::sync::Arc;

use super::Model;
use super::registry::{Id, InputId};
use super::value::Value;

/// Every model has this input.
pub const LUCK: InputId = InputId(0);

/// One value for each input of a model.
#[derive(Clone, Debug, PartialEq)]
pub struct Inputs(Arc<Vec<Value>>);

impl Inputs {
    pub fn defaults(model: &Model) -> Self {
        Self(Arc::new(model.inputs.iter().map(|(_, _, input)| input.default.clone()).collect()))
    }

    pub fn get(&self, input: InputId) -> &Value {
        &self.0[input.index()]
    }

    /// The value must have passed [`super::Input::accept`].
    pub fn set(&mut self, input: InputId, value: Value) {
        Arc::make_mut(&mut self.0)[input.index()] = value;
    }

    pub fn luck(&self) -> f64 {
        self.0.first().and_then(Value::number).unwrap_or(0.0)
    }
}
