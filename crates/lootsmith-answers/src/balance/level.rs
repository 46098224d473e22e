//! The solved model and its standard player, at one level.

use indexmap::IndexMap;
use lootsmith_combat::{Amount, Amounts, Coefficients, Level};
use serde::Serialize;

use super::build::BuildFigures;
use super::by_amount::ByAmount;
use super::error::BalanceError;
use super::model::CombatModel;
use super::parse;
use super::request::LevelsRequest;

/// The answer of `balance --levels`.
#[derive(Serialize)]
pub struct LevelsAnswer {
    pub levels: Vec<LevelFigures>,
}

#[derive(Serialize)]
pub struct LevelFigures {
    pub roll_model: &'static str,
    pub level: usize,
    pub growth: f64,
    pub coefficients: CoefficientFigures,
    pub swing_factor: f64,
    pub standard: BuildFigures,
    pub fight_seconds: f64,
    pub fight_seconds_with_skills: f64,
    #[serde(rename = "composite_values")]
    pub composites: IndexMap<String, CompositeFigures>,
    /// The points that each gear system gives the standard player.
    pub systems: IndexMap<String, ByAmount>,
}

#[derive(Serialize)]
pub struct CoefficientFigures {
    #[serde(flatten)]
    pub ratings: ByAmount<RatingCoefficients>,
    pub dps_per_attack_power: f64,
}

#[derive(Serialize)]
pub struct RatingCoefficients {
    pub a: f64,
    /// Only a rating with diminishing returns has it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub c: Option<f64>,
}

/// One point of a composite. JSON has only its worth.
#[derive(Serialize)]
#[serde(transparent)]
pub struct CompositeFigures {
    pub worth: f64,
    #[serde(skip)]
    pub grants: Amounts,
}

impl LevelsAnswer {
    pub fn compute<'a>(model: &CombatModel<'a>, request: &LevelsRequest) -> Result<Self, BalanceError<'a>> {
        let solution = model.solve(&request.pins)?.solution;
        let levels = parse::levels(request.range.as_deref(), request.level, solution.parameters.max_level())?;
        Ok(Self { levels: levels.map(|level| LevelFigures::new(&solution.at(level))).collect() })
    }
}

impl LevelFigures {
    pub fn new(level: &Level<'_>) -> Self {
        let solution = level.solution;
        let parameters = &solution.parameters;
        let mut composites = IndexMap::new();
        for (name, grants) in &parameters.composites {
            let worth = parameters.composite_value(grants);
            composites.insert(name.clone(), CompositeFigures { worth, grants: *grants });
        }
        let mut systems = IndexMap::new();
        for (name, shares) in &parameters.systems {
            let points = Amounts::from_fn(|amount| shares[amount] * level.standard[amount]);
            systems.insert(name.clone(), ByAmount::new(&Amount::ALL, points));
        }
        Self {
            roll_model: parameters.roll_model.name(),
            level: level.level,
            growth: level.growth,
            coefficients: CoefficientFigures::new(&solution.coefficients),
            swing_factor: solution.swing_factor(),
            standard: BuildFigures::new(&level.evaluate(&level.standard)),
            fight_seconds: parameters.fight_seconds,
            fight_seconds_with_skills: parameters.fight_seconds_with_skills(),
            composites,
            systems,
        }
    }
}

impl CoefficientFigures {
    fn new(coefficients: &Coefficients) -> Self {
        let ratings = Amounts::from_fn(|rating| RatingCoefficients {
            a: coefficients.a[rating],
            c: rating.diminishes().then_some(coefficients.c[rating]),
        });
        Self {
            ratings: ByAmount::new(&Amount::RATINGS, ratings),
            dps_per_attack_power: coefficients.dps_per_attack_power,
        }
    }
}
