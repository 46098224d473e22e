//! The combat model's curves.

use lootsmith_combat::{Amount, Evaluation};
use lootsmith_load::Loaded;
use serde_json::{Value, json};

const MOST_LEVELS: usize = 200;

pub fn answer(pack: &Loaded) -> Value {
    let Some(solution) = lootsmith_format_native::combat::solution(pack) else { return Value::Null };
    let top = solution.at(solution.parameters.max_level());
    let mut levels: Vec<_> = (1..top.level).step_by(top.level.div_ceil(MOST_LEVELS)).collect();
    levels.push(top.level);
    let standards: Vec<_> =
        levels.iter().map(|level| solution.at(*level)).map(|level| level.evaluate(&level.standard)).collect();
    let by_level = |name: &str, figure: &dyn Fn(&Evaluation) -> Option<f64>| json!({"name": name, "values": Value::from_iter(standards.iter().map(figure))});
    let multiples: Vec<_> = (4..=40).map(|step| f64::from(step) / 8.0).collect();
    // An attribute that the standard player lacks has no multiples.
    let marginal =
        Amount::ATTRIBUTES.into_iter().filter(|attribute| top.standard[*attribute] > 0.0).map(|attribute| {
            let value = |multiple: &f64| {
                top.evaluate(&top.standard.with(attribute, top.standard[attribute] * multiple))
                    .marginal_values[attribute]
            };
            json!({"name": attribute.name(), "values": Value::from_iter(multiples.iter().map(value))})
        });
    json!({
        "model": solution.parameters.roll_model.name(), "formulas": solution.formulas(), "levels": levels,
        "power": [by_level("EHP", &|standard| standard.ehp), by_level("EDPS", &|standard| Some(standard.edps))],
        "attributes": Amount::ATTRIBUTES.map(|attribute| by_level(attribute.name(), &|standard| Some(standard.build[attribute]))),
        "multiples": multiples, "marginal": Value::from_iter(marginal),
    })
}
