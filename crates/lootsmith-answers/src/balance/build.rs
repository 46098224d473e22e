//! One build, measured against the standard player.

use lootsmith_combat::{Amount, Amounts, Evaluation, Level};
use serde::Serialize;

use super::by_amount::{ByAmount, names};

/// The answer of `balance --build`.
#[derive(Serialize)]
pub struct BuildAnswer {
    #[serde(flatten)]
    pub figures: BuildFigures,
    /// The attributes in which one more point is worth most.
    pub best_next: Vec<&'static str>,
    #[serde(skip)]
    pub best_next_worth: Option<f64>,
}

#[derive(Serialize)]
pub struct BuildFigures {
    #[serde(rename = "attributes")]
    pub points: ByAmount,
    pub weapon_dps: f64,
    pub dps: f64,
    pub rates: ByAmount,
    pub ehp: Option<f64>,
    pub edps: f64,
    pub kill_seconds: Option<f64>,
    pub survive_seconds: Option<f64>,
    pub table_overflow: bool,
    pub marginal_values: ByAmount<Option<f64>>,
}

impl BuildAnswer {
    pub fn new(level: &Level<'_>, build: &Amounts) -> Self {
        let evaluation = level.evaluate(build);
        let best = evaluation.best_next();
        Self {
            figures: BuildFigures::new(&evaluation),
            best_next: names(&best.attributes),
            best_next_worth: best.worth,
        }
    }
}

impl BuildFigures {
    pub(super) fn new(evaluation: &Evaluation) -> Self {
        Self {
            points: ByAmount::new(&Amount::ATTRIBUTES, evaluation.build),
            weapon_dps: evaluation.build[Amount::WeaponDps],
            dps: evaluation.dps,
            rates: ByAmount::new(&Amount::RATINGS, evaluation.rates),
            ehp: evaluation.ehp,
            edps: evaluation.edps,
            kill_seconds: evaluation.kill_seconds,
            survive_seconds: evaluation.survive_seconds,
            table_overflow: evaluation.table_overflow,
            marginal_values: ByAmount::new(&Amount::ATTRIBUTES, evaluation.marginal_values),
        }
    }
}
