//! Finds inputs that are probably not what the user meant.
//!
//! A data pack declares no values for its inputs. So a typo cannot be refused, and a default may not fit a table.

use lootsmith_diagnostics::{Help, did_you_mean};

use super::caveat::UntestedValue;
use crate::model::{DEFAULT_NAMESPACE, Input, Model, Value, find};
use crate::odds::{Question, Summary};

/// How many of the tested values a message lists.
const MAX_LISTED_VALUES: usize = 12;

/// The inputs that the table reads, and that have a value which no condition tests for.
pub(super) fn untested_values(question: &Question<'_>) -> Vec<UntestedValue> {
    let mut untested = Vec::new();
    for (id, name, input) in question.model.inputs.iter() {
        let value = question.scenario.inputs.get(id);
        if let Value::Text(text) = value
            && *value != input.default
            && is_untested(question.model, input, text)
            && question.reads().contains(name)
        {
            untested.push(UntestedValue {
                input: name.to_owned(),
                value: text.clone(),
                help: help(input, text),
            });
        }
    }
    untested
}

/// Whether the inputs are the likely reason for a table that drops nothing.
pub(super) fn nothing_drops(question: &Question<'_>, summary: &Summary) -> bool {
    let model = question.model;
    if !model.has_inferred_inputs || !summary.items.is_empty() {
        return false;
    }
    let reads = question.reads();
    let reads_an_input = model.inputs.names().any(|name| reads.contains(name));
    reads_an_input && question.scenario.bind(model, question.table).unknowns.is_empty()
}

fn is_untested(model: &Model, input: &Input, text: &str) -> bool {
    if input.tested.is_empty() || input.tested.contains(text) {
        return false;
    }
    !(input.takes_items && find(&model.items, "item", text).is_ok())
}

fn help(input: &Input, text: &str) -> Help {
    // The set has each of the game's ids with and without its namespace. The short form is enough.
    let tested: Vec<&str> = input
        .tested
        .iter()
        .map(|value| &**value)
        .filter(|value| !value.starts_with(DEFAULT_NAMESPACE))
        .collect();
    if let Some(suggestion) = did_you_mean(text, tested.iter().copied()) {
        return suggestion;
    }
    let mut listed = tested;
    if listed.len() > MAX_LISTED_VALUES {
        listed.truncate(MAX_LISTED_VALUES);
        listed.push("…");
    }
    Help::Text(format!("they ask for {}", listed.join(", ")))
}
