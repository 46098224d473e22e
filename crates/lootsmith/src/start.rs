//! Where a question starts: the inputs, the player and the time.

use lootsmith_answers::scenario::{Setting, grant_status};
use lootsmith_core::model::time::precise_now;
use lootsmith_core::{Model, Scenario, Time};

use crate::error::Error;
use crate::player::Player;
use crate::value::Value;

#[derive(Clone, Debug, Default)]
pub(crate) struct Start {
    inputs: Vec<NamedValue>,
    pub statuses: Vec<String>,
    pub player: Option<Player>,
    pub at: Option<Time>,
}

#[derive(Clone, Debug)]
struct NamedValue {
    name: String,
    value: Value,
}

impl Start {
    pub fn set_input(&mut self, name: &str, value: Value) {
        self.inputs.push(NamedValue { name: name.to_owned(), value });
    }

    pub fn scenario(&self, model: &Model) -> Result<Scenario, Error> {
        let mut scenario = Scenario { at: self.at, ..Scenario::new(model) };
        if let Some(player) = &self.player {
            scenario.player = player.0.clone();
            scenario.at = Some(self.at.unwrap_or_else(precise_now));
        }
        for NamedValue { name, value } in &self.inputs {
            let setting = Setting::new(model, name, value.0.clone()).map_err(Error::argument)?;
            scenario.inputs.set(setting.input, setting.value);
        }
        for status in &self.statuses {
            grant_status(&mut scenario, model, status).map_err(Error::argument)?;
        }
        Ok(scenario)
    }
}
