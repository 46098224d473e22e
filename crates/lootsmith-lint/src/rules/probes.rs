//! Sets of inputs at which to try formulas.

use std::collections::BTreeSet;
use std::sync::Arc;

use lootsmith_core::model::inputs::LUCK;
use lootsmith_core::model::{Formula, Input, InputId, InputKind};
use lootsmith_core::{Inputs, Model, Value};

const MOST_PROBES: usize = 3000;

/// Inputs that between them show every way in which these formulas can turn out. `None` if that cannot be promised.
pub(super) fn exhaustive(model: &Model, formulas: &[&Formula]) -> Option<Vec<Inputs>> {
    if formulas.iter().any(|formula| formula.effects.asks) {
        return None;
    }
    let read: BTreeSet<_> = formulas
        .iter()
        .flat_map(|formula| &formula.effects.reads)
        .filter_map(|name| model.inputs.find(name))
        .collect();
    let thresholds = formulas
        .iter()
        .map(|formula| thresholds(model, &formula.text))
        .collect::<Option<Vec<_>>>()
        .map(|all| all.concat());
    let mut probes = vec![Inputs::defaults(model)];
    for id in read {
        let input = with_statuses(model, id);
        let values = thresholds
            .as_ref()
            .and_then(|thresholds| around(&input, thresholds))
            .or_else(|| every_value(&input))?;
        if probes.len() * values.len() > MOST_PROBES {
            return None;
        }
        let with = |inputs: &Inputs, value: &Value| {
            let mut inputs = inputs.clone();
            inputs.set(id, value.clone());
            inputs
        };
        probes =
            probes.iter().flat_map(|inputs| values.iter().map(move |value| with(inputs, value))).collect();
    }
    Some(probes)
}

/// The defaults, then each input on its own at its limits. The flag says whether the author declared the value.
pub(super) fn extremes<'a>(
    model: &'a Arc<Model>,
    reads: &'a BTreeSet<String>,
) -> impl Iterator<Item = (Option<(InputId, Value)>, bool)> + 'a {
    let of_input = move |id: InputId| {
        let input = &model.inputs[id];
        let limits = [input.min, input.max]
            .into_iter()
            .flatten()
            .map(Value::Float)
            .chain([true, false].map(Value::Bool));
        let declared = limits.chain(input.allowed.iter().take(8).cloned()).map(|value| (value, true));
        let guessed = [1.0, 10.0, -1.0].map(|value| (Value::Float(value), false));
        let allowed = declared
            .chain(guessed)
            .filter_map(move |(value, declared)| Some((input.accept(value).ok()?, declared)));
        allowed
            .filter(move |(value, _)| *value != input.default)
            .map(move |(value, declared)| (Some((id, value)), declared))
    };
    [(None, true)]
        .into_iter()
        .chain(reads.iter().filter_map(|name| model.inputs.find(name)).flat_map(of_input))
}

/// An input's declaration, which for luck is widened by all that statuses can add.
pub(super) fn with_statuses(model: &Model, id: InputId) -> Input {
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
        (input.kind, input.allowed) = (InputKind::Float, Vec::new());
    }
    input
}

fn every_value(input: &Input) -> Option<Vec<Value>> {
    let values = match (input.kind, input.min, input.max) {
        _ if !input.allowed.is_empty() => input.allowed.clone(),
        (InputKind::Bool, ..) => vec![Value::Bool(false), Value::Bool(true)],
        (InputKind::Int, Some(min), Some(max)) if max - min < MOST_PROBES as f64 => {
            (min.ceil() as i64..=max.floor() as i64).map(Value::Int).collect()
        }
        _ => return None,
    };
    Some([values, vec![input.default.clone()]].concat())
}

/// A value on each threshold and in each gap between them.
fn around(input: &Input, thresholds: &[f64]) -> Option<Vec<Value>> {
    if !input.allowed.is_empty() || !matches!(input.kind, InputKind::Int | InputKind::Float) {
        return None;
    }
    let mut points: Vec<_> = thresholds.iter().copied().chain(input.min).chain(input.max).collect();
    points.sort_by(f64::total_cmp);
    let gaps: Vec<_> = points.windows(2).map(|pair| pair[0].midpoint(pair[1])).collect();
    let mut points: Vec<_> = points
        .iter()
        .flat_map(|point| [point.ceil() - 1.0, *point, point.floor() + 1.0])
        .chain(gaps)
        .collect();
    points.sort_by(f64::total_cmp);
    points.dedup();
    Some(
        points
            .into_iter()
            .filter_map(|point| input.accept(Value::Float(point)).ok())
            .chain([input.default.clone()])
            .collect(),
    )
}

/// The numbers in a formula that does nothing but compare inputs with numbers.
fn thresholds(model: &Model, formula: &str) -> Option<Vec<f64>> {
    let mut numbers = Vec::new();
    for test in formula.split(['&', '|']) {
        let sides: Vec<_> = test
            .split(['<', '>', '=', '!', '(', ')'])
            .map(str::trim)
            .filter(|side| !side.is_empty())
            .collect();
        let is_input = |name: &str| model.inputs.find(name).is_some();
        match sides[..] {
            [] => {}
            [flag] if is_input(flag) => {}
            [name, other] | [other, name]
                if is_input(name) && !is_input(other) && !other.starts_with('"') =>
            {
                numbers.push(other.parse().ok()?)
            }
            [name, text] if is_input(name) && text.starts_with('"') => {}
            _ => return None,
        }
    }
    Some(numbers)
}
