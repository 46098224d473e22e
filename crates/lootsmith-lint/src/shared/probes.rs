//! Probes: sets of inputs that prove something about a formula, since they show every way in which it can turn out.
//!
//! Core's `input_points` promises no such thing, but works for any code.

use std::collections::BTreeSet;
use std::sync::Arc;

use lootsmith_core::analysis::input_points::around;
use lootsmith_core::model::inputs::LUCK;
use lootsmith_core::model::{Formula, Input, InputId, InputKind};
use lootsmith_core::script::{Context, Holdings};
use lootsmith_core::{Inputs, Model, Value};

/// Making this many probes costs about as much as evaluating one formula.
pub const PROBES_PER_EVALUATION: usize = 8;

const MOST_PROBES: usize = 3000;

/// Inputs that together show every way in which these formulas can turn out. `None` if that cannot be promised.
pub fn exhaustive(model: &Model, formulas: &[&Formula]) -> Option<Vec<Inputs>> {
    if formulas.iter().any(|formula| formula.effects.asks()) {
        return None;
    }
    let inputs_read: BTreeSet<_> = formulas.iter().flat_map(|formula| &formula.effects.inputs).collect();
    let thresholds = thresholds(model, formulas);

    let mut probes = vec![Inputs::defaults(model)];
    for &id in inputs_read {
        let input = widened_by_statuses(model, id);
        let values = match &thresholds {
            Some(thresholds) if is_number_range(&input) => values_around(&input, thresholds),
            _ => every_value(&input)?,
        };
        if probes.len() * values.len() > MOST_PROBES {
            return None;
        }
        for earlier in std::mem::take(&mut probes) {
            for value in &values {
                let mut probe = earlier.clone();
                probe.set(id, value.clone());
                probes.push(probe);
            }
        }
    }
    Some(probes)
}

/// An input's declaration. That of luck is widened by all that statuses can add.
pub fn widened_by_statuses(model: &Model, id: InputId) -> Input {
    let mut input = model.inputs[id].clone();
    let added: Vec<_> = model
        .statuses
        .iter()
        .map(|(_, _, status)| status.luck * status.max_stacks as f64)
        .filter(|luck| *luck != 0.0)
        .collect();
    if id == LUCK && !added.is_empty() {
        input.min = input.min.map(|min| min + added.iter().map(|luck| luck.min(0.0)).sum::<f64>());
        input.max = input.max.map(|max| max + added.iter().map(|luck| luck.max(0.0)).sum::<f64>());
        input.kind = InputKind::Float;
        input.allowed = Vec::new();
    }
    input
}

/// What formulas see at these inputs, outside any event.
pub fn context(model: &Arc<Model>, inputs: &Inputs, holdings: &Arc<Holdings>) -> Arc<Context> {
    Context::new(model, None, inputs.luck(), inputs, holdings, &mut Vec::new())
}

fn is_number_range(input: &Input) -> bool {
    input.allowed.is_empty() && matches!(input.kind, InputKind::Int | InputKind::Float)
}

/// `None` if there are too many.
fn every_value(input: &Input) -> Option<Vec<Value>> {
    let mut values = match (input.kind, input.min, input.max) {
        _ if !input.allowed.is_empty() => input.allowed.clone(),
        (InputKind::Bool, ..) => vec![Value::Bool(false), Value::Bool(true)],
        (InputKind::Int, Some(min), Some(max)) if max - min < MOST_PROBES as f64 => {
            (min.ceil() as i64..=max.floor() as i64).map(Value::Int).collect()
        }
        _ => return None,
    };
    values.push(input.default.clone());
    Some(values)
}

/// A value on each threshold, on both sides of it, and in each gap between two of them.
fn values_around(input: &Input, thresholds: &[f64]) -> Vec<Value> {
    let mut edges: Vec<_> = thresholds.iter().copied().chain(input.min).chain(input.max).collect();
    edges.sort_by(f64::total_cmp);

    let mut points = Vec::new();
    for edge in &edges {
        points.extend(around(*edge));
    }
    for pair in edges.windows(2) {
        points.push(pair[0].midpoint(pair[1]));
    }
    points.sort_by(f64::total_cmp);
    points.dedup();

    let mut values: Vec<_> =
        points.into_iter().filter_map(|point| input.accept(Value::Float(point)).ok()).collect();
    values.push(input.default.clone());
    values
}

/// The numbers in formulas that only compare inputs with constants. `None` if a formula does anything else.
fn thresholds(model: &Model, formulas: &[&Formula]) -> Option<Vec<f64>> {
    let is_input = |name: &str| model.inputs.find(name).is_some();
    let is_text = |side: &str| side.starts_with('"');
    let mut numbers = Vec::new();
    for test in formulas.iter().flat_map(|formula| formula.text.split(['&', '|'])) {
        let sides: Vec<_> = test
            .split(['<', '>', '=', '!', '(', ')'])
            .map(str::trim)
            .filter(|side| !side.is_empty())
            .collect();
        match sides[..] {
            [] => {}
            [flag] if is_input(flag) => {}
            [name, other] | [other, name] if is_input(name) && !is_input(other) && !is_text(other) => {
                numbers.push(other.parse().ok()?);
            }
            [name, other] if is_input(name) && is_text(other) => {}
            _ => return None,
        }
    }
    Some(numbers)
}
