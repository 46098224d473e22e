//! The curves of the combat model.

use lootsmith_combat::{Amount, Evaluation, Level};
use lootsmith_format_native::combat;
use lootsmith_load::Loaded;
use serde::Serialize;

const MAX_LEVELS: usize = 200;

#[derive(Serialize)]
pub struct CombatCurves {
    model: &'static str,
    formulas: Vec<String>,
    levels: Vec<usize>,
    /// The standard player's EHP and EDPS at each of `levels`.
    power: Vec<Series>,
    /// The standard player's attributes at each of `levels`.
    attributes: Vec<Series>,
    /// Multiples of the standard amount of an attribute, at the top level.
    multiples: Vec<f64>,
    /// The worth of one more point of each attribute, at each of `multiples`.
    marginal: Vec<Series>,
}

#[derive(Serialize)]
struct Series {
    name: &'static str,
    values: Vec<Option<f64>>,
}

impl CombatCurves {
    /// `None` if the pack has no combat model.
    pub fn new(pack: &Loaded) -> Option<Self> {
        let solution = combat::solution(pack)?;
        let top = solution.at(solution.parameters.max_level());
        let mut levels: Vec<_> = (1..top.level).step_by(top.level.div_ceil(MAX_LEVELS)).collect();
        levels.push(top.level);

        let mut standard_players = Vec::new();
        for number in &levels {
            let level = solution.at(*number);
            standard_players.push(level.evaluate(&level.standard));
        }
        let by_level = |name, figure: &dyn Fn(&Evaluation) -> Option<f64>| Series {
            name,
            values: standard_players.iter().map(figure).collect(),
        };
        let attributes = Amount::ATTRIBUTES
            .map(|attribute| by_level(attribute.name(), &|player| Some(player.build[attribute])));

        // From 0.5 to 5, in steps of one eighth.
        let multiples: Vec<_> = (4..=40).map(|eighths| f64::from(eighths) / 8.0).collect();
        Some(Self {
            model: solution.parameters.roll_model.name(),
            formulas: solution.formulas(),
            levels,
            power: vec![by_level("EHP", &|player| player.ehp), by_level("EDPS", &|player| Some(player.edps))],
            attributes: attributes.into(),
            marginal: marginal_values(&top, &multiples),
            multiples,
        })
    }
}

fn marginal_values(level: &Level<'_>, multiples: &[f64]) -> Vec<Series> {
    let mut all = Vec::new();
    for attribute in Amount::ATTRIBUTES {
        let standard = level.standard[attribute];
        // An attribute that the standard player lacks has no multiples.
        if standard > 0.0 {
            let values = multiples.iter().map(|multiple| {
                let build = level.standard.with(attribute, standard * multiple);
                level.evaluate(&build).marginal_values[attribute]
            });
            all.push(Series { name: attribute.name(), values: values.collect() });
        }
    }
    all
}
