//! The values of one input.

use lootsmith_core::Value;
use lootsmith_core::model::inputs::LUCK;
use lootsmith_core::model::{Fault, Input, InputId, InputKind, Model};
use lootsmith_diagnostics::{Code, quoted};

use super::MOST_POINTS;
use super::test::{Bounds, Test};

/// One input with the values to compile at. False and true are 0 and 1.
#[derive(Clone, PartialEq)]
pub(crate) struct Axis {
    pub input: InputId,
    pub test: Test,
    /// In rising order.
    pub steps: Vec<i64>,
    /// The step for when the game has no value: no luck, a bare hand or an unset score.
    pub absent: usize,
}

impl Axis {
    pub(super) fn new(model: &Model, id: InputId, test: Test) -> Result<Self, Box<Fault>> {
        let input = &model.inputs[id];
        let name = model.inputs.name(id);
        let refuse = |problem: &str, remedy: &str| {
            let origin = input.origin.unwrap_or_default();
            Fault::new(Code::NotExportable, origin, format!("the input {} {problem}", quoted(name)))
                .help(format!("{remedy}, or give it one value with --set {name}=VALUE"))
        };
        if input.kind == InputKind::String || (input.kind == InputKind::Float && id != LUCK) {
            let kind = if input.kind == InputKind::Float { "float" } else { "string" };
            return Err(refuse(
                &format!("is a {kind}, but the game can only test whole numbers"),
                "make it an \"int\" or a \"bool\"",
            ));
        }
        let Some(range) = declared_range(input, &test) else {
            return Err(refuse(
                "has no range, so it cannot be compiled for each value",
                "give it \"min\" and \"max\"",
            ));
        };
        let limits = test.limits();
        let is_beyond_scores =
            matches!(test, Test::Score { .. }) && (range.min < limits.min || range.max > limits.max);
        let whole = range.min.max(limits.min).ceil() as i64..=range.max.min(limits.max).floor() as i64;
        if is_beyond_scores || (input.allowed.is_empty() && whole.end() - whole.start() >= MOST_POINTS as i64)
        {
            return Err(refuse(
                "has too wide a range to be compiled for each value",
                "narrow its \"min\" and \"max\"",
            ));
        }
        let mut steps: Vec<i64> = if input.allowed.is_empty() {
            whole.collect()
        } else {
            let numbers = input.allowed.iter().map(number_of).filter(|number| number.fract() == 0.0);
            numbers.map(|number| number as i64).filter(|step| whole.contains(step)).collect()
        };
        steps.sort_unstable();
        steps.dedup();
        if steps.is_empty() {
            return Err(refuse("allows no whole number that the game can have", "change its limits"));
        }
        let when_absent = if matches!(test, Test::Score { .. }) { number_of(&input.default) } else { 0.0 };
        let absent = steps.iter().rposition(|step| *step as f64 <= when_absent).unwrap_or(0);
        Ok(Self { input: id, test, steps, absent })
    }

    pub fn value(&self, model: &Model, step: usize) -> Value {
        value_of(model.inputs[self.input].kind, self.steps[step])
    }
}

pub(crate) fn value_of(kind: InputKind, number: i64) -> Value {
    match kind {
        InputKind::Bool => Value::Bool(number != 0),
        InputKind::Float => Value::Float(number as f64),
        InputKind::Int | InputKind::String => Value::Int(number),
    }
}

fn number_of(value: &Value) -> f64 {
    value.number().unwrap_or(f64::from(*value == Value::Bool(true)))
}

fn declared_range(input: &Input, test: &Test) -> Option<Bounds> {
    if input.kind == InputKind::Bool {
        return Some(Bounds { min: 0.0, max: 1.0 });
    }
    let listed = || input.allowed.iter().map(number_of);
    let min = input.min.or(listed().reduce(f64::min));
    let max = input.max.or(listed().reduce(f64::max));
    let usual = test.usual_range();
    let usual_min = usual.as_ref().map(|usual| usual.min.min(max.unwrap_or(f64::MAX).floor()));
    let usual_max = usual.as_ref().map(|usual| usual.max.max(min.unwrap_or(f64::MIN).ceil()));
    Some(Bounds { min: min.or(usual_min)?, max: max.or(usual_max)? })
}
