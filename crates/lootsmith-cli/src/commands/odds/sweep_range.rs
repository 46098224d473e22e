//! Reads the value of `--sweep`, such as `luck=0..10`, `luck=0..1:0.25` or `biome=swamp,desert`.

use lootsmith_answers::loot::table_odds::SweepRequest;
use lootsmith_core::model::{Input, InputKind};
use lootsmith_core::{Model, Value};

use crate::failure::{Failure, Outcome};
use crate::flags::named;

const MAX_POINTS: usize = 201;

pub fn parse(model: &Model, text: &str) -> Outcome<SweepRequest> {
    let Some((name, range)) = text.split_once('=') else {
        return Err(Failure::Usage(format!("--sweep {text}: expected NAME=FROM..TO")));
    };
    let input = named(&model.inputs, "input", name)?;
    match parse_values(&model.inputs[input], range) {
        Ok(values) => Ok(SweepRequest { input, values }),
        Err(problem) => Err(Failure::Usage(format!("--sweep {text}: {name} {problem}"))),
    }
}

/// The error completes a sentence that starts with the input's name.
fn parse_values(input: &Input, range: &str) -> Result<Vec<Value>, String> {
    let Some((from, rest)) = range.split_once("..") else {
        return range.split(',').map(|value| input.parse(value.trim())).collect();
    };
    // `0..=10` means the same as `0..10`.
    let rest = rest.trim_start_matches('=');
    let from = parse_number(from)?;
    let to;
    let step;
    if let Some((to_text, step_text)) = rest.split_once(':') {
        to = parse_number(to_text)?;
        step = parse_number(step_text)?;
    } else {
        to = parse_number(rest)?;
        step = default_step(input, from, to);
    }

    // The small addition keeps the last point when rounding puts it just past the end.
    let steps = ((to - from) / step + 1e-9).floor();
    if from > to || step <= 0.0 || steps >= MAX_POINTS as f64 {
        return Err(format!(
            "needs a range from low to high, with a step above 0 and at most {MAX_POINTS} points"
        ));
    }
    (0..=steps as usize).map(|index| to_value(input, from + step * index as f64)).collect()
}

fn parse_number(text: &str) -> Result<f64, String> {
    match text.trim().parse::<f64>() {
        Ok(number) if number.is_finite() => Ok(number),
        _ => Err(format!("needs a range of numbers, and \"{text}\" is not one")),
    }
}

/// A short range between whole numbers goes in steps of 1. Any other range has ten steps.
fn default_step(input: &Input, from: f64, to: f64) -> f64 {
    let has_whole_ends = from.fract() == 0.0 && to.fract() == 0.0;
    if from == to || (has_whole_ends && to - from <= 100.0) {
        1.0
    } else if input.kind == InputKind::Int {
        ((to - from) / 10.0).ceil()
    } else {
        (to - from) / 10.0
    }
}

fn to_value(input: &Input, number: f64) -> Result<Value, String> {
    if input.kind == InputKind::String {
        return input.parse(&number.to_string());
    }
    // Rounding turns 0.30000000000000004 into 0.3, and adding 0 turns -0 into 0.
    let rounded = if number.abs() < 1e3 { (number * 1e12).round() / 1e12 + 0.0 } else { number };
    input.accept(Value::Float(rounded))
}
