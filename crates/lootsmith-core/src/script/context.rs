//! What scripts and formulas can read. It is fixed when an event fires.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use crate::model::inputs::LUCK;
use crate::model::{Effects, Fault, Formula, Inputs, Model, TableId, Value};

/// `None` if nothing has that name.
pub type Property = Option<Result<Value, Box<Fault>>>;

#[derive(Clone)]
pub struct Context {
    pub model: Arc<Model>,
    /// `None` outside an event, as when crafting.
    pub event: Option<TableId>,
    pub luck: f64,
    pub inputs: Inputs,
    /// The pack's named values. A fault in one of them matters only to the code that reads it.
    pub(super) values: Arc<Vec<Result<Value, Box<Fault>>>>,
    pub(super) operations: Arc<AtomicU64>,
}

impl Context {
    /// The same inputs and values in another event. Only scripts can tell the difference.
    pub fn in_event(&self, event: Option<TableId>) -> Arc<Self> {
        Arc::new(Self { event, ..self.clone() })
    }

    /// What evaluating formulas here has cost since the last call, in Rhai operations. The values are included.
    pub fn take_operations(&self) -> u64 {
        self.operations.swap(0, Ordering::Relaxed)
    }

    /// The input or value of this name.
    pub fn read(&self, name: &str) -> Property {
        match self.model.inputs.find(name) {
            Some(LUCK) => Some(Ok(Value::Float(self.luck))),
            Some(input) => Some(Ok(self.inputs.get(input).clone())),
            None => self.values.get(self.model.values.find(name)?).cloned(),
        }
    }

    /// What a script finds at `ctx.name`.
    pub fn property(&self, name: &str) -> Property {
        let found = self.read(name);
        if found.is_none() && name == "event" {
            let event = self.event.map_or("", |event| self.model.tables.name(event));
            return Some(Ok(Value::Text(event.into())));
        }
        found
    }

    pub fn why_false(&self, when: &Formula) -> String {
        format!("when \"{}\" is false{}", when.text, self.describe(&when.effects))
    }

    /// What some code reads, as ` (level = 3, luck = 0)`, or nothing if it reads nothing.
    pub fn describe(&self, effects: &Effects) -> String {
        self.describe_names(&effects.names(&self.model))
    }

    pub(crate) fn describe_names(&self, names: &[&str]) -> String {
        let mut values = Vec::new();
        for name in names {
            if let Some(Ok(value)) = self.read(name) {
                values.push(format!("{name} = {value}"));
            }
        }
        if values.is_empty() { String::new() } else { format!(" ({})", values.join(", ")) }
    }
}
