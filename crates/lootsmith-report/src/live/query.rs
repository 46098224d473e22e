//! What the page sends with a topic.

use std::collections::BTreeMap;

use lootsmith_answers::scenario::{grant_status, set_input};
use lootsmith_core::{Model, Scenario};

/// Why the model refuses each input or status, by its name.
pub(super) type Refusals = BTreeMap<String, String>;

#[derive(Clone, Default)]
pub struct PageQuery {
    /// The table or the item, if the topic needs one.
    pub(super) id: Option<String>,
    pub(super) seed: u64,
    /// Each is `NAME=VALUE`.
    settings: Vec<String>,
    statuses: Vec<String>,
}

impl PageQuery {
    /// Reads the keys and values of a URL's query. `set` and `status` may be repeated.
    pub fn new(pairs: Vec<(String, String)>) -> Self {
        let mut query = Self::default();
        for (key, value) in pairs {
            match key.as_str() {
                "id" => query.id = Some(value),
                "seed" => query.seed = value.parse().unwrap_or_default(),
                "set" => query.settings.push(value),
                "status" => query.statuses.push(value),
                _ => {}
            }
        }
        query
    }

    pub(super) fn without(&self, refusals: &Refusals) -> Self {
        let mut query = self.clone();
        query.settings.retain(|setting| !refusals.contains_key(input_name(setting)));
        query
    }

    /// Skips what the model refuses.
    pub(super) fn apply(&self, model: &Model, scenario: &mut Scenario) -> Refusals {
        let mut refusals = BTreeMap::new();
        for setting in &self.settings {
            if let Err(problem) = set_input(scenario, model, setting) {
                refusals.insert(input_name(setting).to_owned(), problem);
            }
        }
        for status in &self.statuses {
            // A status that is also a flag must not get a second stack.
            if !scenario.player.statuses.contains_key(status)
                && let Err(problem) = grant_status(scenario, model, status)
            {
                refusals.insert(status.clone(), problem);
            }
        }
        refusals
    }
}

fn input_name(setting: &str) -> &str {
    setting.split('=').next().unwrap_or_default()
}
