//! What a pack declares about one input, and the check of a value against it.

use std::collections::BTreeSet;
use std::fmt;
use std::sync::Arc;

use lootsmith_diagnostics::Span;

use super::value::Value;

/// A float holds every whole number below this exactly.
const EXACT_INTEGER_LIMIT: f64 = 9e15;

#[derive(Clone, Debug)]
pub struct Input {
    /// `None` for the built-in `luck`.
    pub origin: Option<Span>,
    pub kind: InputKind,
    pub default: Value,
    pub min: Option<f64>,
    pub max: Option<f64>,
    /// The only values allowed; empty for any.
    pub allowed: Vec<Value>,
    /// The texts that Minecraft's conditions compare it with. Any other text is allowed, but may be a typo.
    /// For a property, the texts that Minecraft's functions give it.
    pub tested: BTreeSet<Arc<str>>,
    /// Whether the id of any item is also a sensible value.
    pub takes_items: bool,
}

impl Input {
    pub fn luck() -> Self {
        Self::new(InputKind::Float, Value::Float(0.0))
    }

    pub fn new(kind: InputKind, default: Value) -> Self {
        Self {
            origin: None,
            kind,
            default,
            min: None,
            max: None,
            allowed: Vec::new(),
            tested: BTreeSet::new(),
            takes_items: false,
        }
    }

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

    /// Like [`Self::accept`], without the cost of a message.
    pub fn allows(&self, given: &Value) -> Option<Value> {
        let value = self.kind.convert(given)?;
        let range = self.min.unwrap_or(f64::MIN)..=self.max.unwrap_or(f64::MAX);
        let is_in_range = value.number().is_none_or(|number| range.contains(&number));
        let is_listed = self.allowed.is_empty() || self.allowed.contains(&value);
        (is_in_range && is_listed).then_some(value)
    }

    /// Converts a value to this input's type and checks its limits.
    pub fn accept(&self, given: Value) -> Result<Value, String> {
        let Some(value) = self.kind.convert(&given) else {
            return Err(format!("must be {}, not {given}", self.kind));
        };
        if let Some(number) = value.number() {
            if let Some(min) = self.min
                && number < min
            {
                return Err(format!("must be at least {min}, not {value}"));
            }
            if let Some(max) = self.max
                && number > max
            {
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum InputKind {
    Int,
    Float,
    Bool,
    String,
}

impl InputKind {
    /// `None` if the value does not fit this kind.
    pub fn convert(self, value: &Value) -> Option<Value> {
        match (self, value) {
            (Self::Int, &Value::Float(number))
                if number.fract() == 0.0 && number.abs() < EXACT_INTEGER_LIMIT =>
            {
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
