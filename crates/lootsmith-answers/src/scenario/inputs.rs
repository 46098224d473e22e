//! Looks up inputs by name, checks their values, and keeps them across reloads.

use std::collections::BTreeMap;

use lootsmith_core::model::InputId;
use lootsmith_core::{Model, Roller, Value};
use lootsmith_diagnostics::quoted;

/// An input of one model, with a value that the input allows.
#[derive(Clone, Debug)]
pub struct Setting {
    pub input: InputId,
    pub value: Value,
}

impl Setting {
    pub fn new(model: &Model, name: &str, value: Value) -> Result<Self, String> {
        let input = model.find_input(name)?;
        let value = model.inputs[input].accept(value).map_err(|problem| format!("{name} {problem}"))?;
        Ok(Self { input, value })
    }

    /// Reads `NAME=VALUE`.
    pub fn parse(model: &Model, text: &str) -> Result<Self, String> {
        let Some((name, value)) = text.split_once('=') else {
            return Err(format!("expected NAME=VALUE, not {}", quoted(text)));
        };
        if model.values.find(name).is_some() {
            return Err(format!("{name} is a value that the pack works out, not an input"));
        }
        let input = model.find_input(name.trim())?;
        let value = model.inputs[input].parse(value.trim()).map_err(|problem| format!("{name} {problem}"))?;
        Ok(Self { input, value })
    }
}

/// The inputs that were set on a roller, by name, so that they can be set again after a reload.
///
/// An input that the new pack lacks is kept in case it returns. A value that the new pack refuses must stop
/// all rolls until it is set again, because using the default would change the odds without a warning.
#[derive(Clone, Debug, Default)]
pub struct RememberedInputs {
    by_name: BTreeMap<String, Given>,
    refusal: Option<String>,
}

/// A value as the user gave it. A reload may change the type of its input.
#[derive(Clone, Debug)]
enum Given {
    Value(Value),
    /// The whole of `NAME=VALUE`.
    Text(String),
}

impl RememberedInputs {
    pub fn set(
        &mut self,
        model: &Model,
        roller: &mut Roller,
        name: &str,
        value: Value,
    ) -> Result<(), String> {
        self.set_given(model, roller, Setting::new(model, name, value.clone())?, Given::Value(value));
        Ok(())
    }

    /// Sets an input from `NAME=VALUE`.
    pub fn set_text(&mut self, model: &Model, roller: &mut Roller, text: &str) -> Result<(), String> {
        self.set_given(model, roller, Setting::parse(model, text)?, Given::Text(text.to_owned()));
        Ok(())
    }

    /// Sets every input again, on the roller of a reloaded pack.
    pub fn restore(&mut self, model: &Model, roller: &mut Roller) {
        self.refusal = None;
        for (name, given) in &self.by_name {
            if model.inputs.find(name).is_none() {
                continue;
            }
            let setting = match given {
                Given::Value(value) => Setting::new(model, name, value.clone()),
                Given::Text(text) => Setting::parse(model, text),
            };
            match setting {
                Ok(setting) => roller.set(setting.input, setting.value),
                Err(problem) => self.refusal = Some(problem),
            }
        }
    }

    /// What [`Self::set`] gave to the inputs that the model still has.
    pub fn values<'a>(&'a self, model: &'a Model) -> impl Iterator<Item = (&'a str, &'a Value)> {
        self.by_name.iter().filter_map(|(name, given)| match given {
            Given::Value(value) if model.inputs.find(name).is_some() => Some((name.as_str(), value)),
            _ => None,
        })
    }

    /// Why the reloaded pack refuses one of the values, if it does.
    #[inline]
    pub fn refusal(&self) -> Option<&str> {
        self.refusal.as_deref()
    }

    fn set_given(&mut self, model: &Model, roller: &mut Roller, setting: Setting, given: Given) {
        let name = model.inputs.name(setting.input);
        // A game may set an input before every roll, so the name is copied only the first time.
        if let Some(remembered) = self.by_name.get_mut(name) {
            *remembered = given;
        } else {
            self.by_name.insert(name.to_owned(), given);
        }
        roller.set(setting.input, setting.value);
        if self.refusal.is_some() {
            self.restore(model, roller);
        }
    }
}
