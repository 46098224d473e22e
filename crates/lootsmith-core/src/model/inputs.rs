//! The values that a game passes in, checked against what the pack declares.

use std::fmt;
use std::sync::Arc;

use crate::model::{Id, Input, InputId, InputKind, Model};

pub const LUCK: InputId = InputId(0);

#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(untagged)]
pub enum Value {
    Bool(bool),
    Int(i64),
    Float(f64),
    Text(Arc<str>),
}

impl Value {
    pub fn number(&self) -> Option<f64> {
        match *self {
            Self::Int(value) => Some(value as f64),
            Self::Float(value) => Some(value),
            _ => None,
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bool(value) => value.fmt(out),
            Self::Int(value) => value.fmt(out),
            Self::Float(value) => value.fmt(out),
            Self::Text(value) => write!(out, "\"{value}\""),
        }
    }
}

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

    /// The value must have passed [`Input::accept`].
    pub fn set(&mut self, input: InputId, value: Value) {
        Arc::make_mut(&mut self.0)[input.index()] = value;
    }

    pub fn luck(&self) -> f64 {
        self.0.first().and_then(Value::number).unwrap_or(0.0)
    }
}

impl Input {
    /// Reads a value as a person types it. The error completes a sentence that starts with the input's name.
    pub fn parse(&self, text: &str) -> Result<Value, String> {
        let value = match (self.kind, text) {
            (InputKind::String, _) => None,
            (InputKind::Bool, "0" | "1") => Some(Value::Bool(text == "1")),
            (_, "true") => Some(Value::Bool(true)),
            (_, "false") => Some(Value::Bool(false)),
            _ => text.parse().map(Value::Int).or_else(|_| text.parse().map(Value::Float)).ok(),
        };
        self.accept(value.unwrap_or_else(|| Value::Text(text.into())))
    }

    /// Converts a value to this input's type and checks its limits.
    pub fn accept(&self, given: Value) -> Result<Value, String> {
        let value = self.kind.convert(&given).ok_or_else(|| format!("must be {}, not {given}", self.kind))?;
        if let Some(number) = value.number() {
            if let Some(min) = self.min.filter(|min| number < *min) {
                return Err(format!("must be at least {min}, not {value}"));
            }
            if let Some(max) = self.max.filter(|max| number > *max) {
                return Err(format!("must be at most {max}, not {value}"));
            }
        }
        if !self.allowed.is_empty() && !self.allowed.contains(&value) {
            let allowed: Vec<_> = self.allowed.iter().map(Value::to_string).collect();
            return Err(format!("must be one of {}, not {value}", allowed.join(", ")));
        }
        Ok(value)
    }
}

impl InputKind {
    pub fn convert(self, value: &Value) -> Option<Value> {
        match (self, value) {
            (Self::Int, &Value::Float(number)) if number.fract() == 0.0 && number.abs() < 9e15 => {
                Some(Value::Int(number as i64))
            }
            (Self::Float, _) => value.number().filter(|number| number.is_finite()).map(Value::Float),
            (Self::Int, Value::Int(_)) | (Self::Bool, Value::Bool(_)) | (Self::String, Value::Text(_)) => {
                Some(value.clone())
            }
            _ => None,
        }
    }

    pub fn zero(self) -> Value {
        match self {
            Self::Int => Value::Int(0),
            Self::Float => Value::Float(0.0),
            Self::Bool => Value::Bool(false),
            Self::String => Value::Text("".into()),
        }
    }
}

impl fmt::Display for InputKind {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::Int => "a whole number",
            Self::Float => "a number",
            Self::Bool => "true or false",
            Self::String => "text",
        })
    }
}
