//! Keeps the greatest moves that one table shows at other inputs.

use std::collections::BTreeMap;

use serde::Serialize;

use super::change::Change;
use super::table::Compared;
use super::variation::Variation;
use crate::model::Value;

/// A move must be this many times another to count as greater, and not as a rounding of it.
pub(super) const CLEARLY_GREATER: f64 = 1.0 + 1e-6;
/// A move that shows at the given inputs is worth repeating only if it is this many times greater elsewhere.
const WORTH_REPEATING: f64 = 1.1;
const MOST_LISTED_RUNS: usize = 6;

/// A change that shows only at other inputs, or is greater there.
#[derive(Serialize)]
pub struct Elsewhere {
    #[serde(flatten)]
    pub variation: Variation,
    /// If one input is varied, its other values that were tried and gave the same figures.
    pub also_at: Vec<Value>,
    #[serde(flatten)]
    pub change: Change,
    /// Why an event fails there in the new version, if one can.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub failure: Option<String>,
    /// The variation in words, such as `at level = 45 to 55`. It is set once all variations have been tried.
    pub description: String,
}

/// An item may rise at some inputs and fall at others, so the greatest move of each kind is kept.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    Fall,
    Rise,
    RangeOnly,
}

pub(super) struct Moves {
    /// By item: the sizes of the moves at the given inputs.
    given: BTreeMap<(String, Kind), f64>,
    greatest: BTreeMap<(String, Kind), Elsewhere>,
}

impl Moves {
    pub fn new(at_given_inputs: &[Change]) -> Self {
        let given = at_given_inputs.iter().map(|change| (key(change), size(change))).collect();
        Self { given, greatest: BTreeMap::new() }
    }

    pub fn add(&mut self, variation: &Variation, compared: Compared) {
        for change in compared.changes {
            let key = key(&change);
            let failure = compared.faults.first().map(|fault| fault.message.clone());
            if let Some(known) = self.greatest.get_mut(&key)
                && known.change.has_figures_of(&change)
                && let Some(value) = value_of_same_input(&known.variation, variation)
            {
                known.add_value(value.clone(), failure);
            } else if self.is_greatest(variation, &change) {
                let variation = variation.clone();
                let description = String::new();
                self.greatest
                    .insert(key, Elsewhere { variation, also_at: Vec::new(), change, failure, description });
            }
        }
    }

    /// The greatest first.
    pub fn into_list(self) -> Vec<Elsewhere> {
        let mut list: Vec<_> = self.greatest.into_values().collect();
        for entry in &mut list {
            entry.also_at.sort_by(|a, b| order_of(a).total_cmp(&order_of(b)));
            entry.description = entry.describe();
        }
        list.sort_by(|a, b| size(&b.change).total_cmp(&size(&a.change)));
        list
    }

    fn is_greatest(&self, variation: &Variation, change: &Change) -> bool {
        let key = key(change);
        let known = self.greatest.get(&key);
        let to_beat = known
            .map(|known| size(&known.change))
            .or(self.given.get(&key).map(|size| size * WORTH_REPEATING));
        // Among many samples, some differ by a little more than their error.
        let least_size = size(change) - 2.0 * change.greatest().mean_margin();
        let Some(to_beat) = to_beat else { return least_size > 0.0 || key.1 == Kind::RangeOnly };
        if variation.is_guess && known.is_none_or(|known| !known.variation.is_guess) {
            return false;
        }
        let is_simpler =
            known.is_some_and(|known| variation.inputs.changes.len() < known.variation.inputs.changes.len());
        least_size > to_beat * CLEARLY_GREATER || (is_simpler && least_size * CLEARLY_GREATER >= to_beat)
    }
}

impl Elsewhere {
    /// The lowest number is the main one.
    fn add_value(&mut self, mut value: Value, failure: Option<String>) {
        if let [main] = &mut self.variation.inputs.changes[..]
            && order_of(&value) < order_of(&main.value)
        {
            std::mem::swap(&mut main.value, &mut value);
            self.failure = failure;
        }
        self.also_at.push(value);
    }

    fn describe(&self) -> String {
        match &self.variation.inputs.changes[..] {
            [main] => {
                format!("at {} = {}", main.input, list_values([&main.value].into_iter().chain(&self.also_at)))
            }
            _ => self.variation.describe(),
        }
    }
}

/// Texts keep the order in which they were tried.
fn order_of(value: &Value) -> f64 {
    value.number().unwrap_or(0.0)
}

/// Whole numbers in a row are shortened, as in `1, 45 to 55`.
fn list_values<'a>(values: impl Iterator<Item = &'a Value>) -> String {
    let values: Vec<_> = values.collect();
    let follows =
        |a: &&Value, b: &&Value| matches!((a, b), (Value::Int(a), Value::Int(b)) if a.abs_diff(*b) == 1);
    let mut runs = Vec::new();
    for run in values.chunk_by(follows) {
        match run {
            [first, _, .., last] => runs.push(format!("{first} to {last}")),
            _ => runs.extend(run.iter().map(ToString::to_string)),
        }
    }
    if runs.len() > MOST_LISTED_RUNS {
        runs.splice(MOST_LISTED_RUNS - 1..runs.len() - 1, ["…".to_owned()]);
    }
    runs.join(", ")
}

/// The value in `other`, if both vary the same single input.
fn value_of_same_input<'a>(known: &Variation, other: &'a Variation) -> Option<&'a Value> {
    match (&known.inputs.changes[..], &other.inputs.changes[..]) {
        ([first], [second]) if first.input == second.input => Some(&second.value),
        _ => None,
    }
}

fn key(change: &Change) -> (String, Kind) {
    let movement = change.greatest().movement();
    let kind = if movement < 0.0 {
        Kind::Fall
    } else if movement > 0.0 {
        Kind::Rise
    } else {
        Kind::RangeOnly
    };
    (change.item.clone(), kind)
}

fn size(change: &Change) -> f64 {
    change.greatest().movement().abs()
}
